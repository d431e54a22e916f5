// Pick a product and see what to offer beside it.

const PRODUCTS_LISTED = 200;
const recommended = new Map(data.recommendations.lists);

function listProducts() {
  const words = searchWords("product-search");
  const found = [...recommended.keys()].filter((index) => hasWords([items[index]], words));
  const listed = found.slice(0, PRODUCTS_LISTED);
  byId("product").replaceChildren(...listed.map((index) => new Option(items[index].name, index)));
  byId("product").selectedIndex = 0;
  const part = listed.length < found.length ? `${listed.length} of ` : "";
  say("product-range", `${part}${counted(found.length, "product")}, most bought first`);
  showRecommended();
}

function showRecommended() {
  const index = byId("product").value;
  const entries = index ? recommended.get(Number(index)) : [];
  const row = ([other, confidence, lift, reason]) => element("tr", {},
    element("td", { className: "names" }, ...itemNodes([items[other]], "")),
    element("td", { className: "number" }, percent(confidence)),
    element("td", { className: "number" }, times(lift)),
    element("td", { className: "names small" }, reason ?? ""));
  say("product-name", index ? `Beside ${items[index].name}` : "No product matches");
  byId("recommended").tBodies[0].replaceChildren(...entries.map(row));
}

function startRecommendations() {
  const total = data.recommendations.item_count;
  byId("recommendations").hidden = !total;
  say("recommendations-cut", recommended.size < total
    && `This report holds the ${count(recommended.size)} most bought of ${counted(total, "product")}. The recommendations table has them all.`);
  byId("product-search").oninput = listProducts;
  byId("product").onchange = showRecommended;
  listProducts();
}

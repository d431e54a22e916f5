// Numbers and names as the page shows them. Names enter the page only as text nodes.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

const folded = (text) => text.normalize("NFKC").toLowerCase();
const items = data.items.map(([id, name]) => ({ id, name, searchText: folded(`${name}\n${id}`) }));

function formatter(options, suffix = "") {
  const format = new Intl.NumberFormat("en", options);
  return (value) => (value === null ? "–" : format.format(value) + suffix);
}

const count = formatter({ maximumFractionDigits: 0 });
const cents = formatter({ minimumFractionDigits: 2, maximumFractionDigits: 2 });
const money = (value) => (Math.abs(value) < 100 ? cents(value) : count(value));
const share = formatter({ style: "percent", maximumFractionDigits: 1 });
const smallShare = formatter({ style: "percent", maximumSignificantDigits: 2 });
const percent = (value) => (value < 0.01 ? smallShare(value) : share(value));
const multiple = formatter({ maximumSignificantDigits: 3 }, "×");
const fraction = formatter({ maximumFractionDigits: 2 }, "×");
const times = (value) => (value < 1 ? fraction(value) : multiple(value));
const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** Show `text` in the element, or hide the element if there is none. */
function say(id, text) {
  byId(id).textContent = text || "";
  byId(id).hidden = !text;
}

const label = (side) => side.map((item) => item.name).join(" + ");

function itemNodes(side, separator) {
  const node = (item) => element("bdi", { className: "item", title: `id ${item.id}` }, item.name);
  return side.flatMap((item) => [separator, node(item)]).slice(1);
}

const searchWords = (id) => folded(byId(id).value).split(/\s+/).filter(Boolean);

function hasWords(someItems, words) {
  return words.every((word) => someItems.some((item) => item.searchText.includes(word)));
}

// The families as a map: each is a cluster around its most bought product.

import { chart, wrapped } from "report/charts.js";
import { number, products } from "report/columns.js";
import { cutNotice, element, notice, productAddress, remark, section } from "report/elements.js";
import { findFamilies } from "report/families.js";
import { wantedProducts } from "report/search.js";
import { list, product } from "report/state.js";
import { table } from "report/table.js";
import { counted, place } from "report/words.js";

const MAX_FAMILIES = 20;
const COLOURS = ["#17756a", "#c8672a", "#3d6fb4", "#a2467e", "#7d8a22", "#6b55b0", "#b08a12"];
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const [CELL_WIDTH, CELL_HEIGHT, RADIUS] = [160, 200, 58];

export async function familiesView() {
  const [{ families, pairs, hints }, items] = await Promise.all([findFamilies(), list("items")]);
  const title = "Product families";
  if (!families.length) {
    return section("families", title, `No products in ${place()} are linked.`, cutNotice(pairs, "pairs"));
  }
  const baskets = new Map(items.rows.map((item) => [item.ids[0], item.baskets]));
  for (const { ids } of families) ids.sort((a, b) => (baskets.get(b) ?? 0) - (baskets.get(a) ?? 0));
  const caption = remark();
  let drawn = [];
  const map = chart(
    "Map of the product families",
    (width) => figure(drawn, baskets, width),
    (id) => {
      location.hash = productAddress(id);
    },
  );
  function onRows(rows) {
    drawn = rows.slice(0, MAX_FAMILIES);
    const all = counted(rows.length, "family", "families");
    caption.textContent =
      rows.length > drawn.length
        ? `The map shows the first ${drawn.length} of ${all}. Search the list to map others.`
        : "";
    map.redraw();
  }
  const columns = [
    products("family", "Family", (row) => row.ids),
    number("size", "Products", undefined, (row) => row.ids.length),
  ];
  return section(
    "families",
    title,
    "Each dot is a product, larger if it is in more baskets. Lines join products of a family that sell together. Choose a dot to open it.",
    hints && notice("No link here is reliable, so take these families as hints: they could be chance."),
    cutNotice(pairs, "pairs"),
    element("figure.panel", map, caption),
    table("families", families, columns, { search: wantedProducts, onRows }),
  );
}

const code = (id) => (product(id).name === id ? "" : `${wrapped(id, 10, 1)} `);

function figure(families, baskets, width) {
  const across = Math.max(1, Math.min(Math.floor(width / CELL_WIDTH), 5, families.length));
  const height = Math.max(1, Math.ceil(families.length / across)) * CELL_HEIGHT;
  const most = Math.max(...families.flatMap(({ ids }) => ids.map((id) => baskets.get(id) ?? 1)));
  const [data, annotations] = [[], []];
  for (const [at, { ids, links }] of families.entries()) {
    const x = (((at % across) + 0.5) * width) / across;
    const y = Math.floor(at / across) * CELL_HEIGHT + RADIUS + 14;
    const step = Math.min(34, RADIUS / Math.sqrt(ids.length - 1));
    const spots = new Map(
      ids.map((id, rank) => {
        const [distance, angle] = [step * Math.sqrt(rank), rank * GOLDEN_ANGLE];
        return [id, { x: x + distance * Math.cos(angle), y: y + distance * Math.sin(angle) }];
      }),
    );
    const ends = (axis) => links.flatMap((link) => [...link.ids.map((id) => spots.get(id)[axis]), null]);
    const color = COLOURS[at % COLOURS.length];
    data.push(
      { x: ends("x"), y: ends("y"), mode: "lines", line: { color, width: 1 }, opacity: 0.3, hoverinfo: "skip" },
      {
        x: ids.map((id) => spots.get(id).x),
        y: ids.map((id) => spots.get(id).y),
        mode: "markers",
        customdata: ids,
        hoverinfo: "text",
        hovertext: ids.map((id) => `${wrapped(product(id).name, 24)}<br>${code(id)}`),
        marker: { color, opacity: 1, size: ids.map((id) => 7 + 17 * Math.sqrt((baskets.get(id) ?? 1) / most)) },
      },
    );
    const text = `<b>${wrapped(product(ids[0]).name, Math.max(8, Math.floor(width / across / 9)), 2)}</b><br>${code(ids[0])}and ${ids.length - 1} more`;
    annotations.push({ x, y: y + RADIUS + 8, text, showarrow: false, yanchor: "top" });
  }
  const margin = { l: 0, r: 0, t: 0, b: 0 };
  const [xaxis, yaxis] = [
    { visible: false, range: [0, width] },
    { visible: false, range: [height, 0] },
  ];
  return { data, layout: { height, margin, annotations, xaxis, yaxis } };
}

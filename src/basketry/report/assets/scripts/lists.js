// The views that are one long list: bundles, products, rules and next purchases.

import { chart, GREEN, MINT, wrapped } from "report/charts.js";
import * as column from "report/columns.js";
import { cutNotice, element, link, notice, remark, ruleAddress, section } from "report/elements.js";
import { findProducts, wantedProducts } from "report/search.js";
import { address, list, scope, viewAddress } from "report/state.js";
import { table } from "report/table.js";
import { antecedent, consequent, count, counted, levelWord, money, names, place } from "report/words.js";

const MAX_DOTS = 1500;
const any = () => true;

/** `show` is a menu of filters, from which those that nothing passes are left out. */
async function listView({ name, part = name, noun, title, lead, columns, show = [], first, ...options }) {
  const found = await list(part);
  if (!found.total) {
    return section(
      name,
      title,
      null,
      notice(
        `There are no ${noun} in ${place()}, which has ${counted(scope().baskets, "basket")}. `,
        link(viewAddress(), "See the overview."),
      ),
    );
  }
  const asked = address().get(`${name}.show`);
  const choices = show.filter(([key, , test]) => key === asked || found.rows.some(test));
  const filters = { ...(choices.length > 1 && { show: choices }), ...options.filters };
  return section(
    name,
    title,
    lead,
    cutNotice(found, noun, first),
    table(name, found.rows, columns, { search: wantedProducts, pageLength: 15, ...options, filters }),
  );
}

export const bundlesView = () =>
  listView({
    name: "bundles",
    noun: "bundles",
    title: "Bundles",
    lead: "Products that are in one basket more often than chance explains, the most strongly linked first.",
    columns: column.bundleColumns,
    show: [
      ["all", "All bundles", any],
      ["largest", "Not inside a larger one", (row) => row.largest],
      ["across", "Across categories", (row) => row.cross_category],
    ],
  });

export const productsView = () =>
  listView({
    name: "products",
    part: "items",
    noun: "products",
    first: "the most bought",
    title: scope().level === "item" ? "Products" : levelWord(),
    lead: "Open one for its partners, and all else that is known about it.",
    search: (query) => [new Set(findProducts(query).all)],
    columns: [
      column.first(levelWord()),
      column.category,
      column.baskets,
      column.share,
      column.customers,
      column.revenue,
      column.number("basket_revenue", "Value of its baskets", money),
    ],
  });

export const nextView = () =>
  listView({
    name: "next",
    part: "next_purchases",
    noun: "purchases that often follow one another",
    title: "Bought next",
    lead: "What customers buy on their next visit.",
    columns: [column.first("After buying"), ...column.nextColumns],
    show: [
      ["others", "Reliable, another product", (row) => row.significant && !row.is_repeat],
      ["all", "All", any],
      ["one-way", "Mostly in this order", (row) => row.one_way],
      ["repeat", "Bought again", (row) => row.is_repeat],
    ],
  });

export async function rulesView() {
  const on = (side) => (rule, wanted) => wanted.every((ids) => side(rule).some((id) => ids.has(id)));
  let dots = [];
  const caption = remark();
  const plot = chart(
    "Rules by baskets and by how often they hold",
    () => scatter(dots),
    (at) => {
      location.hash = ruleAddress(dots[at]);
    },
  );
  function onRows(rows) {
    dots = rows.slice(0, MAX_DOTS);
    caption.textContent = `Each dot is a rule from the list, and reliable ones are dark. ${
      rows.length > MAX_DOTS ? `It shows ${count(MAX_DOTS)} of the ${count(rows.length)}.` : ""
    }`;
    plot.redraw();
  }
  const rules = await listView({
    name: "rules",
    noun: "rules",
    title: "Rules",
    lead: "The strongest first or, in a search, the most common. Search for two products as “tea + lemon”.",
    columns: column.ruleColumns,
    show: [
      ["reliable", "Reliable rules", (rule) => rule.reliable],
      ["all", "All rules", any],
      ["moving", "Rising or falling", (rule) => rule.trend],
      ["differs", "Different from all baskets", (rule) => rule.differs],
    ],
    filters: {
      side: [
        ["any", "On either side", any],
        ["given", "In “Baskets with”", on(antecedent)],
        ["then", "In “Also hold”", on(consequent)],
      ],
    },
    onRows,
  });
  return [
    rules,
    scope().rules > 0 && section("scatter", "Common and dependable", null, element("figure.panel", plot, caption)),
  ];
}

function scatter(rules) {
  const dots = {
    x: rules.map((rule) => rule.baskets),
    y: rules.map((rule) => rule.confidence),
    customdata: rules.map((_, at) => at),
    hovertext: rules.map(
      (rule) => `${wrapped(names(antecedent(rule)), 28)}<br>→ ${wrapped(names(consequent(rule)), 28)}`,
    ),
    hoverinfo: "text",
    mode: "markers",
    marker: { color: rules.map((rule) => (rule.reliable ? GREEN : MINT)), opacity: 0.6, size: 7 },
  };
  const xaxis = { title: { text: "Baskets", standoff: 14 }, rangemode: "tozero" };
  const yaxis = { title: { text: "How often", standoff: 14 }, tickformat: "~%", range: [0, 1.05] };
  return { data: [dots], layout: { height: 360, xaxis, yaxis } };
}

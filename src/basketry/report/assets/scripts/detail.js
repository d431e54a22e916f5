// All about one product, or one bundle, in one place.

import * as column from "report/columns.js";
import { catalog, has, scopes, WHOLE } from "report/data.js";
import {
  cutNotice,
  element,
  figures,
  hideLink,
  joined,
  link,
  notice,
  productLink,
  productName,
  remark,
  ruleAddress,
  section,
} from "report/elements.js";
import { address, changed, hiddenProducts, list, product, scope, viewAddress, whole } from "report/state.js";
import { table } from "report/table.js";
import { trendSection } from "report/trend.js";
import { antecedent, consequent, levelWord, money, percent, place, segmentWord, times } from "report/words.js";

const holds = (row, ids) => ids.every((id) => row.ids.includes(id));
const same = (ids, others) => ids.length === others.length && holds({ ids }, others);
const byBaskets = (a, b) => b.baskets - a.baskets;
const gap = (rule) => Math.abs(rule.confidence - rule.whole_confidence);
const segments = () => scopes.filter(({ segment, level }) => segment !== WHOLE && level === scope().level);
const inAll = () => scope().segment !== WHOLE && link(changed({ segment: null }), "See it in all baskets.");

/** A section with the rows of a list that pass `keep`, or a sentence if none does. */
async function listSection(id, title, options) {
  const { from, within, keep, order = () => 0, columns, lead, none, noun, first, isComplete, pageLength = 5 } = options;
  const found = await list(from, within);
  const rows = found.rows.filter(keep).sort(order);
  const cut = !isComplete?.(rows) && cutNotice(found, noun, first);
  const shown = rows.length > 0 && table(id, rows, columns, { pageLength, from: within ? whole() : scope() });
  return section(id, title, lead, shown, cut || (!shown && remark(none)));
}

/** The sections under a row of buttons that jump to them. */
async function withContents(sections) {
  const shown = (await Promise.all(sections)).filter(Boolean);
  const jump = (node) =>
    element("button", { type: "button", onclick: () => node.scrollIntoView() }, node.firstChild.textContent);
  return [element("div.contents", shown.map(jump)), shown];
}

const unknown = (ids) =>
  (!ids.length || ids.some((id) => !catalog.get(scope().level).has(id))) &&
  notice("This link names a product that is not in this report.");

export async function productView() {
  const ids = address().getAll("id").slice(0, 1);
  if (unknown(ids)) return unknown(ids);
  const [id] = ids;
  const [items, rules] = await Promise.all([list("items"), list("rules")]);
  const item = items.rows.find((row) => row.ids[0] === id);
  const mine = rules.rows.filter((rule) => rule.significant && holds(rule, ids)).sort(byBaskets);
  return [
    element(
      "div.subject",
      element("p.eyebrow", [levelWord(), product(id).category].filter(Boolean).join(" · ")),
      element("h2", productName(id)),
      element(
        "p.actions",
        link(viewAddress("rules", { "rules.search": id }), "Its rules"),
        link(viewAddress("families", { "families.search": id }), "Its family"),
        !hiddenProducts().includes(id) && hideLink(id, "Hide from the other views"),
      ),
    ),
    item
      ? figures([
          ["Baskets", item.baskets],
          ["Share of baskets", item.baskets / scope().baskets, percent],
          ["Customers", item.customers],
          ["Buy only this in its category", item.exclusive_customers],
          ["Revenue", item.revenue, money],
          ["Value of its baskets", item.basket_revenue, money],
        ])
      : cutNotice(items, "products", "the most bought") || notice(`It is in no basket of ${place()}. `, inAll()),
    await withContents([
      listSection("partners", "Partners", {
        from: "pairs",
        pageLength: 10,
        noun: "pairs",
        keep: (pair) => pair.ids[0] === id,
        lead: "What else its baskets hold: reliable partners first, the most common on top.",
        none: `No product is with it often enough to judge in ${place()}.`,
        columns: [
          column.second("Partner"),
          column.baskets,
          column.customers,
          column.confidence,
          column.lift,
          column.excess,
          column.verdict,
          column.open((pair) => ruleAddress({ ...pair, given: 1 })),
        ],
      }),
      trendSection(mine.find((rule) => same(antecedent(rule), ids)) ?? mine[0]),
      bundlesWith(ids, "Its bundles"),
      segments().length > 0 &&
        listSection("segments", `Sales by ${segmentWord}`, {
          from: "items",
          noun: "product totals",
          first: "the most bought",
          within: segments(),
          keep: (row) => row.ids[0] === id,
          order: byBaskets,
          none: "It is in none of them.",
          columns: [column.segment, column.baskets, column.share, column.customers, column.revenue],
        }),
      differences(
        "Its rules that hold clearly more or less often than in all baskets.",
        (rule) => rule.differs && holds(rule, ids),
      ),
      ...followUps(ids),
    ]),
  ];
}

export async function bundleView() {
  const ids = [...new Set(address().getAll("id"))];
  if (unknown(ids)) return unknown(ids);
  const [bundles, rules, pairs] = await Promise.all([list("bundles"), list("rules"), list("pairs")]);
  const isMine = (row) => same(row.ids, ids);
  const bundle = bundles.rows.find(isMine);
  const mine = rules.rows.filter(isMine);
  const asked = mine.find((rule) => same(consequent(rule), address().getAll("to")));
  // Only significant rules have a trend, and a bundle may owe its place to those of its pairs.
  const inside = bundle ? rules.rows.filter((rule) => holds(bundle, rule.ids)) : [];
  const followed = [asked, ...mine, ...inside].find((rule) => rule?.significant);
  const row = bundle ?? asked ?? mine[0] ?? pairs.rows.find(isMine);
  return [
    element(
      "div.subject",
      element("p.eyebrow", bundle ? "Bundle" : "Bought together"),
      element("h2", joined(ids.map(productLink), " + ")),
    ),
    row
      ? figures([
          ["Baskets", row.baskets],
          ["Customers", row.customers],
          ["Lift", row.lift, times],
          ["Revenue", row.revenue, money],
          ["Above chance", row.excess_revenue, money],
        ])
      : cutNotice(rules, "rules") || notice(`These are together too rarely to judge in ${place()}. `, inAll()),
    await withContents([
      trendSection(followed ?? asked ?? mine[0]),
      listSection("own-rules", "Its rules", {
        from: "rules",
        noun: "rules",
        keep: isMine,
        none: `It has no rule in ${place()}.`,
        columns: column.ruleColumns,
      }),
      bundlesWith(ids, "Larger bundles"),
      differences("Its rules, wherever they are common enough to count.", isMine),
      ...followUps(ids),
    ]),
  ];
}

const bundlesWith = (ids, title) =>
  listSection("its-bundles", title, {
    from: "bundles",
    noun: "bundles",
    keep: (row) => row.ids.length > ids.length && holds(row, ids),
    order: byBaskets,
    none: `There are none in ${place()}.`,
    columns: column.bundleColumns,
  });

const differences = (lead, keep) =>
  segments().length > 0 &&
  listSection("differences", "Where it differs", {
    from: "rules",
    noun: "rules",
    within: segments(),
    keep,
    order: (a, b) => b.differs - a.differs || (a.differs ? gap(b) - gap(a) : byBaskets(a, b)),
    lead: `${lead} This compares every ${segmentWord}, whichever is chosen.`,
    none: "Nowhere that the data can show.",
    columns: [
      column.segment,
      ...column.sides,
      column.baskets,
      column.confidence,
      column.wholeConfidence,
      column.comparison,
    ],
  });

/** What follows each of these products, what can stand in for it, and what to offer beside it. */
function followUps(ids) {
  const subject = (title) => (ids.length > 1 ? [column.first(title)] : []);
  const ofWhole = (name, title, lead, columns) =>
    has(name) &&
    scope().level === "item" &&
    listSection(name, title, {
      from: name,
      pageLength: name === "recommendations" ? 10 : 5,
      noun: name,
      first: "those of the most bought products",
      within: [whole()],
      keep: (row) => ids.includes(row.ids[0]) && !ids.includes(row.ids[1]),
      order: (a, b) => a.rank - b.rank,
      isComplete: (rows) => ids.every((id) => rows.some((row) => row.ids[0] === id)),
      lead: [lead, scope().segment !== WHOLE && element("strong", ` Based on all baskets, not only ${place()}.`)],
      none: "There are none.",
      columns: [...subject("For"), ...columns],
    });
  return [
    has("next_purchases") &&
      listSection("next", "Bought next", {
        from: "next_purchases",
        noun: "next purchases",
        keep: (row) => ids.includes(row.ids[0]),
        order: (a, b) => b.significant - a.significant || byBaskets(a, b),
        lead: "What its customers buy on their next visit.",
        none: `Nothing follows it often enough to judge in ${place()}.`,
        columns: [...subject("After buying"), ...column.nextColumns],
      }),
    ofWhole("alternatives", "Alternatives", "What its customers buy in the same category on visits without it.", [
      column.second("Alternative"),
      column.customers,
      column.number("share", "Share of its customers", percent),
    ]),
    ofWhole("recommendations", "Recommendations", "What to offer beside it, the best first.", [
      column.second("Offer"),
      column.number("baskets", "Baskets with both"),
      column.confidence,
      column.text("reason", "Why"),
    ]),
  ];
}

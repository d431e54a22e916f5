// The first view: the figures, the best and the most valuable bundles, and what stands out.

import * as column from "report/columns.js";
import { summary, WHOLE } from "report/data.js";
import {
  bundleAddress,
  cutNotice,
  element,
  figures,
  hideLink,
  link,
  notice,
  productLink,
  remark,
  ruleAddress,
  section,
} from "report/elements.js";
import { findFamilies } from "report/families.js";
import { changed, list, product, scope, viewAddress } from "report/state.js";
import { table } from "report/table.js";
import {
  antecedent,
  consequent,
  count,
  counted,
  levelWord,
  money,
  names,
  percent,
  place,
  times,
} from "report/words.js";

const CARDS = 6;

export async function overview() {
  const here = scope();
  const [bundles, items, { familyOf }] = await Promise.all([list("bundles"), list("items"), findFamilies()]);
  // Two bundles are alike if they share a family or a name, or lie inside one category.
  const kindsOf = ({ ids, cross_category }) => [
    ...ids.flatMap((id) => [familyOf.get(id) ?? id, product(id).name]),
    ...(cross_category === false ? [`in ${product(ids[0]).category}`] : []),
  ];
  return [
    figures([
      ["Baskets", here.baskets],
      [here.level === "item" ? "Products" : levelWord(), here.items],
      ["Customers", here.customers],
      ["Revenue", here.revenue, money],
      ["Bundles", here.bundles],
      ["Reliable rules", here.reliable_rules],
    ]),
    here.bundles > 0 && bundleSections(bundles, kindsOf),
    here.bundles < CARDS && (await hints()),
    await standingOut(),
    items.rows.length > 0 &&
      section(
        "best-sellers",
        "Best sellers",
        more("products", "See every product."),
        table("best-sellers", items.rows.slice(0, 10), [
          column.first(levelWord()),
          column.baskets,
          column.share,
          column.revenue,
        ]),
      ),
    remark(
      `Based on ${count(here.lines_used)} of the ${counted(here.lines_read, "order line")} read. `,
      more("about", "What was counted?"),
    ),
  ];
}

const more = (view, text, changes) => link(viewAddress(view, changes), text);

/** The first rows that have no kind in common: by default, no product. */
function distinct(rows, kindsOf = (row) => row.ids) {
  const [chosen, taken] = [[], new Set()];
  for (const row of rows) {
    if (chosen.length === CARDS) break;
    if (kindsOf(row).some((kind) => taken.has(kind))) continue;
    chosen.push(row);
    for (const kind of kindsOf(row)) taken.add(kind);
  }
  return chosen;
}

function card(row, [figure, unit], href, ...facts) {
  const products = row.ids.map((id) => element("li", productLink(id), hideLink(id)));
  const seen = [counted(row.baskets, "basket"), row.customers && counted(row.customers, "customer"), ...facts];
  return element(
    "li.panel.card",
    element("p.headline", element("strong", figure), ` ${unit}`),
    element("ul.products", products),
    element("p.facts", element("span", seen.filter(Boolean).join(" · ")), link(href, "Open")),
  );
}

function bundleSections(bundles, kindsOf) {
  const byValue = bundles.rows
    .filter((row) => row.excess_revenue > 0)
    .sort((a, b) => b.excess_revenue - a.excess_revenue);
  const linkCard = (row) => card(row, [times(row.lift), "as often as chance"], bundleAddress(row.ids));
  const best = distinct(bundles.rows, kindsOf);
  const across = distinct(
    bundles.rows.filter((row) => row.cross_category),
    kindsOf,
  ).filter((row) => !best.includes(row));
  const valuable = distinct(byValue, kindsOf).map((row) =>
    card(row, [money(row.excess_revenue), "revenue above chance"], bundleAddress(row.ids), `lift ${times(row.lift)}`),
  );
  return [
    section(
      "best",
      "Best bundles",
      ["The most strongly linked products, with no two bundles alike. ", more("bundles", "See every bundle.")],
      cutNotice(bundles, "bundles"),
      best.length ? element("ol.cards", best.map(linkCard)) : remark("Every bundle holds a hidden product."),
    ),
    byValue.length > 1 &&
      section(
        "valuable",
        "Most valuable bundles",
        [
          "Those that earn the most beyond chance, with no two alike. ",
          more("bundles", "See all by value.", { "bundles.sort": "excess_revenue desc" }),
        ],
        element("ol.cards", valuable),
      ),
    across.length > 0 &&
      section(
        "across",
        "Across categories",
        [
          "More bundles whose products are of different categories. ",
          more("bundles", "See them all.", { "bundles.show": "across" }),
        ],
        element("ol.cards", across.map(linkCard)),
      ),
  ];
}

/** With few bundles or none, the strongest other rules stand in, or the page says why there are none. */
async function hints() {
  const here = scope();
  const size = `${place()}, which has ${counted(here.baskets, "basket")}`;
  const wider = here.segment !== WHOLE && link(changed({ segment: null }), "See all baskets.");
  if (!here.rules && !here.bundles) {
    return section(
      "hints",
      "No bundles",
      null,
      notice(`No products are bought together often enough to judge in ${size}. `, wider),
    );
  }
  const rules = await list("rules");
  const others = rules.rows.filter((rule) => !rule.significant && !rule.redundant);
  const cards = distinct(others.sort((a, b) => b.lift_lower - a.lift_lower)).map((rule) => {
    const sentence = `of baskets with ${names(antecedent(rule))} also hold ${names(consequent(rule))}`;
    return card(rule, [percent(rule.confidence), sentence], ruleAddress(rule));
  });
  if (here.bundles && !cards.length) return null;
  const verdict = `${here.bundles ? "Few links are" : "No link is"} reliable in ${size}. `;
  return section(
    "hints",
    "Often bought together",
    null,
    notice(verdict, cards.length > 0 && "Take these as hints: they could be chance. ", wider),
    cutNotice(rules, "rules"),
    element("ol.cards", cards),
  );
}

async function standingOut() {
  const isSegment = scope().segment !== WHOLE;
  if (!scope().rules || !(isSegment || summary.period)) return null;
  const rules = await list("rules");
  const highlight = (id, title, none, test, ...columns) => {
    const found = rules.rows.filter(test).sort((a, b) => b.baskets - a.baskets);
    if (!found.length) return section(id, title, none, cutNotice(rules, "rules"));
    const all = more("rules", `See all ${count(found.length)}.`, { "rules.show": id });
    return section(
      id,
      title,
      ["The most common, with no product twice. ", all],
      table(id, distinct(found), [...column.sides, column.baskets, column.confidence, ...columns, column.openRule]),
    );
  };
  return [
    isSegment &&
      highlight(
        "differs",
        `What differs in ${place()}`,
        "No rule here clearly differs from all baskets.",
        (rule) => rule.differs,
        column.wholeConfidence,
        column.comparison,
      ),
    summary.period &&
      highlight(
        "moving",
        "Rising and falling",
        `No rule in ${place()} is clearly rising or falling.`,
        (rule) => rule.trend,
        column.verdict,
      ),
  ];
}

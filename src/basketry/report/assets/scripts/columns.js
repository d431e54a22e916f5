// The columns of each list: how a cell is sorted (`value`), shown and downloaded (`fields`).

import { scopes } from "report/data.js";
import { badge, bundleAddress, link, productLinks, ruleAddress } from "report/elements.js";
import { changed, product } from "report/state.js";
import {
  antecedent,
  consequent,
  count,
  money,
  names,
  percent,
  segmentLabel,
  segmentWord,
  times,
} from "report/words.js";

export function number(key, title, format = count, value = (row) => row[key]) {
  return { key, title, kind: "number", value, show: (row) => format(value(row)), fields: [[title, value]] };
}

export function text(key, title, value = (row) => row[key], show = value) {
  return { key, title, kind: "text", value, show, fields: [[title, value]] };
}

export function products(key, title, ids) {
  const column = text(
    key,
    title,
    (row) => names(ids(row)),
    (row) => productLinks(ids(row)),
  );
  column.fields.push([`${title} (code)`, (row) => ids(row).join(" + ")]);
  return { ...column, kind: "names" };
}

/** Badges from a function that gives [text, kind] for each that applies. */
function badges(list) {
  const present = (row) => list(row).filter(Boolean);
  const value = (row) =>
    present(row)
      .map(([label]) => label)
      .join(", ");
  const show = (row) => present(row).map((entry) => badge(...entry));
  return { ...text("verdict", "Verdict", value, show), kind: "verdict" };
}

export const open = (address) => ({
  title: "",
  kind: "open",
  show: (row) => link(address(row), "Open"),
  fields: [],
});

export const first = (title) => products("first", title, (row) => row.ids.slice(0, 1));
export const second = (title) => products("second", title, (row) => row.ids.slice(1));

export const baskets = number("baskets", "Baskets");
export const customers = number("customers", "Customers");
export const confidence = number("confidence", "How often", percent);
export const wholeConfidence = number("whole_confidence", "In all baskets", percent);
export const lift = number("lift", "Lift", times);
export const liftLower = number("lift_lower", "At least", times);
export const revenue = number("revenue", "Revenue", money);
export const excess = number("excess_revenue", "Above chance", money);
export const share = number("share", "Share", percent, (row) => row.baskets / scopes[row.scope].baskets);
export const category = text("category", "Category", (row) => product(row.ids[0]).category ?? null);

const segmentOf = (row) => scopes[row.scope].segment;
export const segment = {
  ...text(
    "segment",
    segmentWord,
    (row) => segmentLabel(segmentOf(row)),
    (row) => link(changed({ segment: segmentOf(row) }), segmentLabel(segmentOf(row))),
  ),
  kind: "names",
};

function chance({ significant, redundant }) {
  if (redundant) return ["Adds nothing"];
  if (significant === null) return ["Not tested"];
  return significant ? ["Reliable", "good"] : ["Could be chance"];
}

const difference = (rule) =>
  rule.differs && [rule.confidence > rule.whole_confidence ? "More often here" : "Less often here", "mark"];
const trend = (rule) => rule.trend && [rule.trend === "rising" ? "Rising" : "Falling", "mark"];

export const sides = [products("given", "Baskets with", antecedent), products("then", "Also hold", consequent)];
export const verdict = badges((row) => [chance(row), trend(row), difference(row)]);
export const comparison = badges((row) => [difference(row) || ["No clear difference"]]);
export const openRule = open(ruleAddress);

export const ruleColumns = [
  ...sides,
  baskets,
  customers,
  confidence,
  wholeConfidence,
  lift,
  liftLower,
  excess,
  verdict,
  openRule,
];

export const bundleColumns = [
  products("bundle", "Bundle", (row) => row.ids),
  baskets,
  customers,
  lift,
  liftLower,
  revenue,
  excess,
  open((row) => bundleAddress(row.ids)),
];

export const nextColumns = [
  second("Next visit"),
  number("baskets", "Visits"),
  customers,
  confidence,
  lift,
  number("days", "Typical days between"),
  badges((row) => [chance(row), row.is_repeat && ["Bought again", "mark"], row.one_way && ["In this order", "mark"]]),
];

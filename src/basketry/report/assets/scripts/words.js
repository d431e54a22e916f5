// Numbers and names as the page words them.

import { summary, WHOLE } from "report/data.js";
import { product, scope } from "report/state.js";

function formatter(options, suffix = "") {
  const format = new Intl.NumberFormat("en", options);
  return (value) => (value === null ? "–" : format.format(value) + suffix);
}

export const count = formatter({ maximumFractionDigits: 0 });
const cents = formatter({ minimumFractionDigits: 2, maximumFractionDigits: 2 });
export const money = (value) => (Math.abs(value) < 100 ? cents(value) : count(value));
const share = formatter({ style: "percent", minimumFractionDigits: 1, maximumFractionDigits: 1 });
const smallShare = formatter({ style: "percent", maximumSignificantDigits: 2 });
export const percent = (value) => (value < 0.01 ? smallShare(value) : share(value));
const roughTimes = formatter({ maximumFractionDigits: 0 }, "×");
const fineTimes = formatter({ minimumFractionDigits: 1, maximumFractionDigits: 1 }, "×");
export const times = (value) => (value < 100 ? fineTimes(value) : roughTimes(value));
export const counted = (number, noun, plural = `${noun}s`) => `${count(number)} ${number === 1 ? noun : plural}`;

/** A column's name as a heading: store_format becomes Store format. */
export const heading = (name) => name.replaceAll("_", " ").replace(/^./, (c) => c.toUpperCase());

export const segmentWord = heading(summary.segment_name);
export const levelWord = (level = scope().level) => (level === "item" ? "Product" : heading(level));
const SEGMENT_LABELS = new Map([
  [WHOLE, "All"],
  ["(none)", "Not given"],
]);
export const segmentLabel = (segment) => SEGMENT_LABELS.get(segment) ?? segment;

/** The chosen baskets, for use in a sentence. */
export const place = ({ segment } = scope()) =>
  segment === WHOLE ? "the data" : `${segmentWord} “${segmentLabel(segment)}”`;

export const names = (ids) => ids.map((id) => product(id).name).join(" + ");

export const antecedent = (rule) => rule.ids.slice(0, rule.given);
export const consequent = (rule) => rule.ids.slice(rule.given);

export function periodLabel({ first_day }) {
  const day = new Date(first_day);
  const year = day.getUTCFullYear();
  if (summary.period === "year") return `${year}`;
  if (summary.period === "quarter") return `Q${Math.floor(day.getUTCMonth() / 3) + 1} ${year}`;
  const options = { timeZone: "UTC", year: "numeric", month: "short" };
  if (summary.period !== "month") options.day = "numeric";
  return day.toLocaleDateString("en", options);
}

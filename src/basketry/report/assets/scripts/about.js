// What was counted, how to read it, and the analyst's notes.

import { number, text } from "report/columns.js";
import { summary } from "report/data.js";
import { element, section } from "report/elements.js";
import { scope } from "report/state.js";
import { table } from "report/table.js";
import { count, counted, heading, percent, place } from "report/words.js";

const EVALUATIONS = {
  evaluation: ({ k, tested }) => [
    "How well recommendations work",
    `How often a product hidden from a basket was among the top ${k}, in ${counted(tested, "test basket")}.`,
  ],
  offer_evaluation: ({ k, tested }) => [
    "How well personal offers work",
    `The share of a hidden last visit that was among the top ${k}, for ${counted(tested, "customer")}.`,
  ],
};

export function aboutView() {
  const here = scope();
  const settings = Object.entries(summary.settings).map(([name, value]) => [
    element("dt", name),
    element("dd", typeof value === "string" ? value : JSON.stringify(value)),
  ]);
  // The note is for the analyst, but its sentences on left-out lines suit anyone, unless they name a setting.
  const reasons = here.note?.match(/Left out: [^_]*?\.(?= |$)/g) ?? [];
  const evaluations = Object.entries(summary.evaluations).filter(([, rows]) => rows.length);
  return [
    section(
      "counted",
      "What was counted",
      null,
      element(
        "div.panel",
        element(
          "p",
          `Of the ${counted(here.lines_read, "order line")} in ${place()}, ${count(here.lines_read - here.lines_used)} took no part. `,
          summary.settings.basketry_where && "Only lines that meet the analyst's condition were read. ",
          `Products count as bought together from ${counted(here.min_count, "basket")} up. `,
          here.reached_max_length && `Groups of more than ${summary.settings.basketry_max_length} were not counted. `,
          `The results were built on ${summary.built_on}.`,
        ),
        element(
          "ul.reasons",
          reasons.map((reason) => element("li", reason)),
        ),
        element(
          "details",
          element("summary", "For the analyst: the run's note and settings"),
          element("p", { id: "note" }, here.note),
          element("dl.terms", settings),
        ),
      ),
    ),
    section(
      "terms-used",
      "How to read it",
      null,
      element("div.panel", document.getElementById("terms").content.cloneNode(true)),
    ),
    evaluations.map(([name, rows]) => {
      const [title, lead] = EVALUATIONS[name](rows[0]);
      const columns = [text("method", "Method", (row) => heading(row.method)), number("score", "Found", percent)];
      return section(name, title, `${lead} Based on all baskets.`, table(name, rows, columns));
    }),
  ];
}

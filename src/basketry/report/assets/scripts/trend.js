// One rule from period to period. Both charts show shares, which a short period does not lower.

import { chart, GREEN, MINT } from "report/charts.js";
import { part, summary, WHOLE } from "report/data.js";
import { element, joined, link, notice, productLink, remark, section } from "report/elements.js";
import { changed, scope } from "report/state.js";
import { antecedent, consequent, count, names, percent, periodLabel, place } from "report/words.js";

export async function trendSection(rule) {
  return summary.period && section("trend", `By ${summary.period}`, null, await contents(rule));
}

async function contents(rule) {
  if (!rule?.significant) {
    return remark(
      `Only links that chance does not explain are followed by ${summary.period}, and ${place()} `,
      rule ? "does not show that for this one. " : "has none for this. ",
      scope().segment !== WHOLE && link(changed({ segment: null }), "See it in all baskets."),
    );
  }
  const { periods } = scope();
  if (!periods.length) return remark(`No basket in ${place()} has a date.`);
  const series = (await part("rule_trends")).find(({ rule_index }) => rule_index === rule.index);
  if (!series) {
    return notice("This report has room for the best rules' trends only. Your analyst's tables hold this one.");
  }

  const points = periods.map((period, at) => ({
    label: periodLabel(period) + (period.is_partial ? " (part)" : ""),
    isPartial: period.is_partial,
    total: period.baskets,
    both: series.baskets[at],
    given: series.given_baskets[at],
  }));
  const [given, then] = [names(antecedent(rule)), names(consequent(rule))];
  const linked = (ids) => joined(ids.map(productLink), " + ");
  const partial = periods.filter(({ is_partial }) => is_partial).map(periodLabel);
  const figure = (caption, draw) =>
    element(
      "figure.panel",
      element("figcaption", caption),
      chart(caption, (width) => draw(points, width)),
    );
  return [
    element(
      "p.lead",
      linked(antecedent(rule)),
      " → ",
      linked(consequent(rule)),
      ": ",
      rule.trend ? `${rule.trend}.` : "no steady rise or fall.",
    ),
    element(
      "div.grid",
      figure(`Share of all baskets with ${given} (light), and with ${then} too (dark)`, shares),
      figure(`How often baskets with ${given} also hold ${then}`, confidences),
    ),
    partial.length > 0 && remark(`The data covers only part of ${partial.join(" and ")}, drawn striped or hollow.`),
  ];
}

function layout(points, width) {
  const every = Math.ceil(points.length / Math.max(2, Math.floor(width / 75)));
  const ticks = points.map(({ label }) => label).filter((_, at) => (points.length - 1 - at) % every === 0);
  return {
    barmode: "overlay",
    hovermode: "x",
    xaxis: {
      type: "category",
      showgrid: false,
      tickangle: 0,
      tickvals: ticks,
      ticktext: ticks.map((label) => label.replace(/,? (?=\d{4})/, "<br>")),
    },
    yaxis: { tickformat: "~%", rangemode: "tozero" },
  };
}

function trace(points, part, whole) {
  const ratio = (point) => (point[whole] ? point[part] / point[whole] : null);
  return {
    x: points.map(({ label }) => label),
    y: points.map(ratio),
    hovertext: points.map((point) => `${percent(ratio(point))}: ${count(point[part])} of ${count(point[whole])}`),
    hoverinfo: "x+text",
  };
}

function shares(points, width) {
  const pattern = {
    shape: points.map(({ isPartial }) => (isPartial ? "/" : "")),
    fillmode: "overlay",
    fgcolor: "#fff",
  };
  const bars = (part, color) => ({ ...trace(points, part, "total"), type: "bar", marker: { color, pattern } });
  return { data: [bars("given", MINT), bars("both", GREEN)], layout: layout(points, width) };
}

function confidences(points, width) {
  const color = points.map(({ isPartial }) => (isPartial ? "#fff" : GREEN));
  const marker = { color, size: points.length > 60 ? 4 : 8, line: { color: GREEN, width: 2 } };
  const line = { ...trace(points, "both", "given"), mode: "lines+markers", line: { color: GREEN }, marker };
  return { data: [line], layout: layout(points, width) };
}

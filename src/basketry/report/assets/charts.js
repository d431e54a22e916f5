// The charts. Plotly reads tags in any label, so every name passes through `chartText`.

const MAX_DOTS = 1500;
const REVENUE_BARS = 8;

const theme = getComputedStyle(document.body);
const color = (name) => theme.getPropertyValue(`--${name}`);

function chartText(text, longest = 70) {
  const letters = [...text];
  const half = Math.floor(longest / 2);
  // Names in a product range often differ only at one end, so the cut is made in the middle.
  const kept = letters.length > longest ? [...letters.slice(0, half), "…", ...letters.slice(-half)] : letters;
  return kept.join("").replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

const ruleText = (rule, longest) =>
  `${chartText(label(rule.antecedent), longest)}<br>→ ${chartText(label(rule.consequent), longest)}`;

/** An axis of names, placed by position so that equal names and names like 007 stay apart. */
function nameAxis(names) {
  return { tickvals: names.map((_, at) => at), ticktext: names, showgrid: false, fixedrange: true };
}

/** An axis of shares, logarithmic where they differ by more than a factor of ten. */
function shareAxis(shares) {
  if (Math.max(...shares) <= 10 * Math.min(...shares)) return { type: "linear", tickmode: "auto", tickformat: ".3~p" };
  const tickvals = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((power) => [1, 0.5, 0.2].map((step) => step / 10 ** power));
  return { type: "log", tickvals, ticktext: tickvals.map(percent) };
}

/** Colour by the logarithm of lift, so that one extreme pair does not wash out the rest. */
function liftScale(lifts) {
  const reach = Math.max(1, ...lifts.map((lift) => Math.abs(Math.log2(lift))));
  const step = Math.ceil(reach / 4);
  const ticks = [-4, -3, -2, -1, 0, 1, 2, 3, 4].map((tick) => tick * step);
  const low = lifts.some((lift) => lift < 1) ? -reach : 0;
  const above = [[0.5, "#eef0e6"], [0.75, "#5fb3a1"], [1, color("deep")]];
  return {
    cmin: low,
    cmax: reach,
    colorscale: low ? [[0, color("orange")], ...above] : above.map(([at, hue]) => [at * 2 - 1, hue]),
    colorbar: {
      title: { text: "Lift" },
      tickvals: ticks,
      ticktext: ticks.map((tick) => times(2 ** tick)),
      thickness: 12,
      outlinewidth: 0,
    },
  };
}

/** Draw a chart, or hide its panel if it has nothing to show. */
function draw(id, hasData, traces, { xaxis, yaxis, ...layout }) {
  byId(id).closest("figure").hidden = !hasData;
  if (!hasData) return;
  const axis = { automargin: true, gridcolor: color("line"), zeroline: false };
  byId(id).style.height = `${layout.height}px`;
  Plotly.react(
    id,
    traces.map((trace) => ({ hoverinfo: "text", ...trace })),
    {
      font: { family: theme.fontFamily, color: color("ink"), size: 12 },
      margin: { t: 20, r: 20, b: 40, l: 50 },
      hoverlabel: { bgcolor: "#fff", bordercolor: color("muted"), font: { color: color("ink") }, align: "left" },
      showlegend: false,
      xaxis: { ...axis, ...xaxis },
      yaxis: { ...axis, ...yaxis },
      ...layout,
      height: undefined,
    },
    { displayModeBar: false, responsive: true },
  );
}

function drawScatter(rules) {
  const dots = rules.slice(0, MAX_DOTS).reverse();
  const isCut = rules.length > dots.length;
  say("scatter-cut", isCut && `Showing the best ${count(dots.length)} of ${counted(rules.length, "rule")}.`);
  const trace = {
    mode: "markers",
    x: dots.map((rule) => rule.support),
    y: dots.map((rule) => rule.confidence),
    hovertext: dots.map((rule) =>
      `${ruleText(rule)}<br>${counted(rule.baskets, "basket")}, confidence ${percent(rule.confidence)}, lift ${times(rule.lift)}`),
    marker: {
      size: dots.length > 200 ? 8 : 13,
      color: dots.map((rule) => Math.log2(rule.lift)),
      coloraxis: "coloraxis",
      line: { color: color("green"), width: 0.5 },
    },
  };
  draw("scatter", dots.length, [trace], {
    height: 400,
    coloraxis: liftScale(dots.map((rule) => rule.lift)),
    xaxis: { title: { text: "Support" }, ...shareAxis(trace.x) },
    yaxis: { title: { text: "Confidence" }, tickformat: ".0%", rangemode: "tozero" },
  });
}

function drawHeatMap(pairs) {
  const shown = [...new Set(pairs.flatMap(([item, other]) => [item, other]))];
  const grid = () => shown.map(() => shown.map(() => null));
  const [z, hovertext] = [grid(), grid()];
  const annotations = [];
  const scale = liftScale(pairs.map(([, , , lift]) => lift));
  for (const [item, other, baskets, lift] of pairs) {
    const [one, two] = [shown.indexOf(item), shown.indexOf(other)];
    const names = [item, other].map((index) => chartText(items[index].name)).join("<br>+ ");
    for (const [x, y] of [[one, two], [two, one]]) {
      z[y][x] = Math.log2(lift);
      hovertext[y][x] = `${names}<br>${counted(baskets, "basket")}, lift ${times(lift)}`;
      const font = { size: 11, color: z[y][x] > 0.65 * scale.cmax ? "#fff" : color("ink") };
      annotations.push({ x, y, text: times(lift), font, showarrow: false });
    }
  }
  const axis = nameAxis(shown.map((index) => chartText(items[index].name, 32)));
  const trace = { type: "heatmap", z, hovertext, hoverongaps: false, xgap: 2, ygap: 2, coloraxis: "coloraxis" };
  draw("heat-map", pairs.length, [trace], {
    height: 200 + 28 * shown.length,
    coloraxis: scale,
    annotations,
    xaxis: { ...axis, tickangle: -35 },
    yaxis: { ...axis, autorange: "reversed" },
  });
}

function drawBars(id, bars, hue, xaxis) {
  const trace = {
    type: "bar",
    orientation: "h",
    x: bars.map((bar) => bar.value),
    hovertext: bars.map((bar) => bar.detail),
    marker: { color: color(hue) },
  };
  draw(id, bars.length, [trace], {
    height: 400,
    bargap: 0.35,
    xaxis: { ...xaxis, fixedrange: true },
    yaxis: { ...nameAxis(bars.map((bar) => bar.name)), autorange: "reversed", ticklabelstandoff: 6 },
  });
}

function drawTopItems(topItems) {
  const bars = topItems.map(([index, baskets, support, revenue]) => ({
    name: chartText(items[index].name, 32),
    value: support,
    detail: `${chartText(items[index].name)}<br>${counted(baskets, "basket")}`
      + (revenue === null ? "" : `, revenue ${money(revenue)}`),
  }));
  drawBars("top-items", bars, "green", { tickformat: ".2~%" });
}

function drawRevenue(rules) {
  const earning = rules.filter((rule) => rule.excess > 0).sort((a, b) => b.excess - a.excess);
  const bars = earning.slice(0, REVENUE_BARS).map((rule) => ({
    name: ruleText(rule, 32),
    value: rule.excess,
    detail: `${ruleText(rule)}<br>${money(rule.excess)} above chance, of ${money(rule.revenue)}`,
  }));
  drawBars("revenue", bars, "orange", {});
}

function drawTrend(points) {
  const x = points.map(([period]) => period);
  const hovertext = points.map(([period, baskets, confidence, lift]) =>
    `From ${period}<br>${counted(baskets, "basket")}, confidence ${percent(confidence)}, lift ${times(lift)}`);
  const traces = [
    { name: "Baskets", type: "bar", x, y: points.map(([, baskets]) => baskets), hovertext, marker: { color: "#bfdfd6" } },
    { name: "Confidence", mode: "lines+markers", x, y: points.map(([, , confidence]) => confidence), hovertext, yaxis: "y2", line: { color: color("deep") } },
  ];
  draw("trend", points.length, traces, {
    height: 340,
    showlegend: true,
    legend: { orientation: "h", y: 1.15 },
    xaxis: { type: "date" },
    yaxis: { title: { text: "Baskets" }, showgrid: false },
    yaxis2: {
      title: { text: "Confidence" },
      overlaying: "y",
      side: "right",
      tickmode: "auto",
      tickformat: ".0%",
      rangemode: "tozero",
      automargin: true,
      zeroline: false,
      gridcolor: color("line"),
    },
  });
}

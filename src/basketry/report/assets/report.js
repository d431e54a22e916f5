// Show the chosen segment and level.

const CHART_DELAY_MS = 150;

// The table answers each key at once; its charts wait for a pause in the typing.
let chartTimer;
const ruleTable = new RuleTable((rules) => {
  clearTimeout(chartTimer);
  byId("charts").ariaBusy = "true";
  chartTimer = setTimeout(() => {
    drawScatter(rules);
    drawRevenue(rules);
    // A panel that comes or goes changes the width of its neighbour.
    if (byId("top-items").offsetParent) Plotly.Plots.resize("top-items");
    byId("charts").ariaBusy = "false";
  }, CHART_DELAY_MS);
});

function showFigures(scope) {
  const figures = [
    ["Baskets", scope.total_baskets, count],
    [scope.level === "item" ? "Products" : `Groups by ${scope.level}`, scope.item_count, count],
    ["Revenue", scope.revenue, money],
    ["Rules found", scope.rule_count, count],
    ["Reliable rules", scope.best_rule_count, count],
  ].filter(([, value]) => value !== null);
  byId("figures").replaceChildren(...figures.map(([name, value, format]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, format(value)))));
}

function showLines(scope) {
  say("lines", `${count(scope.lines_used)} of ${counted(scope.lines_read, "line")} went into the analysis. `
    + `A combination had to be in at least ${counted(scope.min_count, "basket")}.`
    + (scope.left_out.length ? " Left out:" : ""));
  byId("left-out").replaceChildren(...scope.left_out.map((reason) => element("li", {}, reason)));
}

function showTrends(trends, rules) {
  const choice = byId("trend-rule");
  choice.replaceChildren(...trends.map(([place]) =>
    new Option(`${label(rules[place].antecedent)} → ${label(rules[place].consequent)}`)));
  say("trends-cut", `The list holds the leading ${counted(trends.length, "rule")}; the rule_trends table has every significant one.`);
  choice.onchange = () => drawTrend(trends[choice.selectedIndex]?.[1] ?? []);
  choice.onchange();
}

function showScope() {
  const inSegment = data.scopes.filter((scope) => scope.segment === byId("segment").value);
  const scope = inSegment.find(({ level }) => level === byId("level").value) ?? inSegment[0];
  const rules = rulesOf(scope);
  byId("level").value = scope.level;
  byId("rules").hidden = !rules.length;
  byId("charts").hidden = !scope.top_items.length;
  say("note", scope.note);
  say("rules-cut", rules.length < scope.rule_count
    && `This report holds the best ${count(rules.length)} of ${counted(scope.rule_count, "rule")} here, and searches only those. The rules table has them all.`);
  showFigures(scope);
  showCards(rules);
  showLines(scope);
  ruleTable.show(rules);
  drawHeatMap(scope.pairs);
  drawTopItems(scope.top_items);
  showTrends(scope.trends, rules);
  for (const link of document.querySelectorAll("nav a")) link.hidden = byId(link.hash.slice(1)).hidden;
}

function startFilter(column) {
  const values = [...new Set(data.scopes.map((scope) => scope[column]))];
  byId(column).append(...values.map((value) => new Option(value, value)));
  byId(column).onchange = showScope;
  byId(`${column}-filter`).hidden = values.length < 2;
}

startFilter("segment");
startFilter("level");
const segmentsShown = byId("segment").length - 1;
say("segments-cut", segmentsShown < data.segment_count
  && `This report holds the ${count(segmentsShown)} largest of ${counted(data.segment_count, "segment")}. The tables have them all.`);
startRecommendations();
showScope();

// The rules of one scope: the best as sentences, and all of them as a table, a page at a time.

const CARDS = 6;
const PAGE_SIZE = 15;
const VERDICTS = { best: "Reliable", chance: "Could be chance", redundant: "Adds nothing", untested: "Not tested" };
const COLUMNS = [
  { key: "antecedent", header: "Baskets with" },
  { key: "consequent", header: "Also hold" },
  { key: "baskets", header: "Baskets", format: count },
  { key: "support", header: "Support", format: percent },
  { key: "confidence", header: "Confidence", format: percent },
  { key: "lift", header: "Lift", format: times },
  { key: "liftLower", header: "Lift at least", format: times },
  { key: "revenue", header: "Revenue", format: money, isMoney: true },
  { key: "excess", header: "Above chance", format: money, isMoney: true },
  { key: "place", header: "Verdict" },
];

function rulesOf(scope) {
  const side = (indexes) => indexes.map((index) => items[index]);
  return scope.rules.map((row, place) => {
    const [antecedent, consequent, verdict, baskets, support, confidence, lift, liftLower, revenue, excess] = row;
    const measures = { baskets, support, confidence, lift, liftLower, revenue, excess };
    return { antecedent: side(antecedent), consequent: side(consequent), verdict, place, ...measures };
  });
}

const isBest = (rule) => rule.verdict === "best";

function card(rule) {
  const earned = rule.excess > 0 ? ` · ${money(rule.excess)} revenue above chance` : "";
  return element("li", { className: "panel" },
    element("p", { className: "lift" }, element("strong", {}, times(rule.lift)), " as likely"),
    element("p", { className: "sentence" },
      `${percent(rule.confidence)} of baskets with `, ...itemNodes(rule.antecedent, " and "),
      " also hold ", ...itemNodes(rule.consequent, " and "),
      `, against ${percent(rule.confidence / rule.lift)} of all baskets.`),
    element("p", { className: "small" }, `Seen in ${counted(rule.baskets, "basket")}${earned}`));
}

function showCards(rules) {
  const hasBest = rules.some(isBest);
  const firstOfItemset = new Map();
  for (const rule of rules.filter(hasBest ? isBest : ({ lift }) => lift > 1)) {
    const itemset = JSON.stringify([...rule.antecedent, ...rule.consequent].map((item) => item.id).sort());
    if (!firstOfItemset.has(itemset)) firstOfItemset.set(itemset, rule);
    if (firstOfItemset.size === CARDS) break;
  }
  byId("cards").replaceChildren(...[...firstOfItemset.values()].map(card));
  byId("best-lead").hidden = !hasBest;
  byId("no-best").hidden = hasBest || !rules.length;
  byId("no-rules").hidden = rules.length > 0;
}

class RuleTable {
  sort = { key: "place", direction: 1 };

  /** `onFilter` is given the rules that pass the filters, best first. */
  constructor(onFilter) {
    this.onFilter = onFilter;
    for (const id of ["search", "side", "reliable"]) byId(id).oninput = () => this.filter();
    byId("previous").onclick = () => this.turnTo(this.page - 1);
    byId("next").onclick = () => this.turnTo(this.page + 1);
  }

  show(rules) {
    this.rules = rules;
    this.hasBest = rules.some(isBest);
    const hasMoney = rules.some((rule) => rule.revenue !== null);
    this.columns = COLUMNS.filter((column) => hasMoney || !column.isMoney);
    this.headers = this.columns.map((column) =>
      element("th", { scope: "col", className: column.format ? "number" : "" },
        element("button", { type: "button", onclick: () => this.sortBy(column) }, column.header)));
    byId("rule-table").tHead.replaceChildren(element("tr", {}, ...this.headers));
    byId("reliable-filter").hidden = !this.hasBest;
    this.filter();
  }

  filter() {
    const words = searchWords("search");
    const side = byId("side").value;
    const searched = (rule) => rule[side] ?? rule.antecedent.concat(rule.consequent);
    const found = words.length ? this.rules.filter((rule) => hasWords(searched(rule), words)) : this.rules;
    this.matches = this.hasBest && byId("reliable").checked ? found.filter(isBest) : found;
    this.unreliable = found.length - this.matches.length;
    this.order();
    this.onFilter(this.matches);
  }

  sortBy({ key, format }) {
    const firstDirection = format ? -1 : 1;
    this.sort = { key, direction: this.sort.key === key ? -this.sort.direction : firstDirection };
    this.order();
  }

  order() {
    const { key, direction } = this.sort;
    const isName = key === "antecedent" || key === "consequent";
    const compare = isName ? new Intl.Collator().compare : (a, b) => a - b;
    this.sorted = this.matches
      .map((rule) => ({ rule, value: isName ? label(rule[key]) : rule[key] }))
      .sort((a, b) => (a.value === null) - (b.value === null) || direction * compare(a.value, b.value));
    this.headers.forEach((header, at) => {
      if (this.columns[at].key !== key) header.removeAttribute("aria-sort");
      else header.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    });
    this.turnTo(0);
  }

  turnTo(page) {
    this.page = page;
    const total = this.sorted.length;
    const [start, end] = [page * PAGE_SIZE, Math.min((page + 1) * PAGE_SIZE, total)];
    const row = ({ rule }) => element("tr", {}, ...this.columns.map((column) => ruleCell(rule, column)));
    byId("rule-table").tBodies[0].replaceChildren(...this.sorted.slice(start, end).map(row));
    const range = total ? `${count(start + 1)}–${count(end)} of ${counted(total, "rule")}` : "No rule matches";
    say("rule-range", range + (this.unreliable ? ` (${count(this.unreliable)} less reliable hidden)` : ""));
    byId("previous").disabled = page === 0;
    byId("next").disabled = end === total;
  }
}

function ruleCell(rule, { key, format }) {
  if (format) return element("td", { className: "number" }, format(rule[key]));
  if (key !== "place") return element("td", { className: "names" }, ...itemNodes(rule[key], " + "));
  return element("td", {}, element("span", { className: `verdict ${rule.verdict}` }, VERDICTS[rule.verdict]));
}

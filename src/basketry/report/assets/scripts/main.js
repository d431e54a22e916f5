// Draws the view that the address names, with the controls around it, whenever the address changes.

import { aboutView } from "report/about.js";
import { has, scopes, summary, WHOLE } from "report/data.js";
import { bundleView, productView } from "report/detail.js";
import { element, link, notice, productName, select } from "report/elements.js";
import { startFinder } from "report/finder.js";
import { bundlesView, nextView, productsView, rulesView } from "report/lists.js";
import { familiesView } from "report/map.js";
import { overview } from "report/overview.js";
import { address, askedScope, changed, hiddenProducts, hiding, scope, viewAddress } from "report/state.js";
import { dropOldTables } from "report/table.js";
import { count, levelWord, segmentLabel, segmentWord } from "report/words.js";

const VIEWS = [
  { name: null, title: "Overview", draw: overview },
  { name: "bundles", title: "Bundles", draw: bundlesView },
  { name: "products", title: "Products", draw: productsView },
  { name: "families", title: "Families", draw: familiesView },
  { name: "rules", title: "Rules", draw: rulesView },
  ...(has("next_purchases") ? [{ name: "next", title: "Bought next", draw: nextView }] : []),
  { name: "about", title: "About", draw: aboutView },
  { name: "product", draw: productView },
  { name: "bundle", draw: bundleView },
];

const main = document.querySelector("main");
const byId = (id) => document.getElementById(id);
const unique = (key) => [...new Set(scopes.map((scope) => scope[key]))];
const segments = unique("segment")
  .slice(1)
  .sort(new Intl.Collator("en", { numeric: true }).compare);

function chooser(label, values, current, word, destination) {
  const go = (value) => {
    location.hash = destination(value);
  };
  const options = values.map((value) => [value, word(value)]);
  return values.length > 1 && element("label", `${label} `, select(label, options, current, go));
}

function drawControls(view) {
  const tab = ({ name, title }) =>
    element("a", { href: viewAddress(name), ariaCurrent: name === view.name ? "page" : null }, title);
  byId("views").replaceChildren(...VIEWS.filter(({ title }) => title).map(tab));
  const focused = byId("choices").querySelector(":focus")?.ariaLabel;
  const choosers = [
    chooser(segmentWord, [WHOLE, ...segments], scope().segment, segmentLabel, (segment) => changed({ segment })),
    // A product of one level means nothing at another.
    chooser("Level", unique("level"), scope().level, levelWord, (level) =>
      viewAddress(view.title && view.name, { level }),
    ),
  ].filter(Boolean);
  byId("choices").replaceChildren(...choosers);
  choosers.find(({ control }) => control.ariaLabel === focused)?.control.focus();
  byId("copy-link").textContent = "Copy link";
}

function notices() {
  const hidden = hiddenProducts().map((id) =>
    element("span.chip", productName(id), " ", link(hiding(id, false), "Show")),
  );
  const cut = summary.segments_are_customers
    ? `Each ${segmentWord} has a single customer, and this report names no customer, so it shows all baskets only.`
    : `The ${segmentWord} menu has the ${count(segments.length)} largest of ${count(summary.segment_count)}.`;
  return [
    !askedScope() && notice("This link asks for baskets that this report does not have, so it shows all baskets."),
    segments.length < summary.segment_count && notice(cut),
    hidden.length > 0 && element("p", { id: "hidden" }, "Hidden from lists, but still in the totals: ", hidden),
  ];
}

const scrolled = new Map();
let shown = null;
let drawings = 0;

async function draw() {
  const drawing = ++drawings;
  const view = VIEWS.find(({ name }) => name === address().get("view")) ?? VIEWS[0];
  main.ariaBusy = "true";
  drawControls(view);
  const contents = await view.draw();
  if (drawing !== drawings) return;

  // A new choice on the same page keeps the reader's place, and so does a return to a page.
  if (shown) scrolled.set(shown, scrollY);
  shown = JSON.stringify([view.name, address().getAll("id"), address().getAll("to")]);
  main.replaceChildren(element("div", notices(), contents));
  dropOldTables();
  scrollTo(0, scrolled.get(shown) ?? 0);
  main.ariaBusy = "false";
}

byId("copy-link").addEventListener("click", async ({ target }) => {
  await navigator.clipboard.writeText(location.href);
  target.textContent = "Copied";
});
history.scrollRestoration = "manual";
window.addEventListener("hashchange", draw);
startFinder();
draw();

// The page's building blocks. Users' text enters the page here, and only as text nodes.

import { hiding, product, viewAddress } from "report/state.js";
import { antecedent, consequent, count } from "report/words.js";

/** An element from "tag.class", its properties if any, and its children. Empty ones are skipped. */
export function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  if (children[0]?.constructor === Object) Object.assign(node, children.shift());
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

export const link = (href, ...children) => element("a", { href }, ...children);
export const notice = (...children) => element("p.notice", ...children);
export const remark = (...children) => element("p.remark", ...children);
export const badge = (text, kind = "plain") => element(`span.badge.${kind}`, text);
export const joined = (nodes, separator) => nodes.flatMap((node) => [separator, node]).slice(1);

export const section = (id, title, lead, ...children) =>
  element("section", { id }, element("h2", title), lead && element("p.lead", lead), children);

export function select(label, options, value, onChange) {
  const choices = options.map(([key, text]) => new Option(text, key, false, key === value));
  const node = element("select", { ariaLabel: label, autocomplete: "off" }, choices);
  node.addEventListener("change", () => onChange(node.value));
  return node;
}

/** Headline figures from [label, value, format]. One that the data lacks is left out. */
export function figures(entries) {
  const figure = ([label, value, format = count]) => element("div", element("dt", label), element("dd", format(value)));
  return element("dl.figures", entries.filter(([, value]) => (value ?? null) !== null).map(figure));
}

export function productName(id) {
  const { name } = product(id);
  return [element("bdi.name", name), name !== id && [" ", element("bdi.code", id)]];
}

export const productAddress = (id) => viewAddress("product", { id });
export const bundleAddress = (ids) => viewAddress("bundle", { id: ids });
export const ruleAddress = (rule) =>
  viewAddress("bundle", { id: [...antecedent(rule), ...consequent(rule)], to: consequent(rule) });

export const productLink = (id) => link(productAddress(id), productName(id));
export const productLinks = (ids) =>
  element(
    "ul.products",
    ids.map((id) => element("li", productLink(id))),
  );

export const hideLink = (id, text = "Hide") =>
  element("a.hide", { href: hiding(id, true), ariaLabel: `Hide ${product(id).name}` }, text);

/** Says so if the report holds only a part of a list. */
export const cutNotice = ({ carried, total }, noun, first = "the best") =>
  carried < total &&
  notice(
    `This report holds ${count(carried)} of the ${count(total)} ${noun}, ${first} first, `,
    "so some may be missing here. Your analyst's tables hold them all.",
  );

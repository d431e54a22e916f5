// The search box in the header, which opens a product from any view.

import { element, link, productAddress, productLink } from "report/elements.js";
import { findProducts } from "report/search.js";
import { viewAddress } from "report/state.js";
import { count } from "report/words.js";

const SUGGESTIONS = 8;
const form = document.getElementById("finder");
const box = form.querySelector("input");
const found = document.getElementById("found");

function suggestions() {
  if (!box.value.trim()) return [];
  const { all } = findProducts(box.value);
  if (!all.length) return [element("p", "No product has that name or code.")];
  const rest = viewAddress("products", { "products.search": box.value });
  const links = all.slice(0, SUGGESTIONS).map(productLink);
  return all.length > SUGGESTIONS ? [...links, link(rest, `See all ${count(all.length)}`)] : links;
}

function close() {
  box.value = "";
  found.replaceChildren();
}

export function startFinder() {
  box.addEventListener("input", () => found.replaceChildren(...suggestions()));
  found.addEventListener("click", () => setTimeout(close));
  window.addEventListener("hashchange", close);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const [id] = box.value.trim() ? findProducts(box.value).all : [];
    if (id === undefined) return;
    location.hash = productAddress(id);
    close();
  });
}

// Finding products by name or code.

import { catalog } from "report/data.js";
import { scope } from "report/state.js";

const folded = (text) => text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();

/** The products with every word of the query: those it names in full, then the most bought. */
export function findProducts(query) {
  const wanted = folded(query);
  const words = wanted.split(" ");
  const [exact, others] = [[], []];
  for (const product of catalog.get(scope().level).values()) {
    product.texts ??= [folded(product.name), folded(product.id)];
    if (product.texts.includes(wanted)) exact.push(product.id);
    else if (words.every((word) => product.texts.some((text) => text.includes(word)))) {
      others.push(product.id);
    }
  }
  return { exact, all: [...exact, ...others] };
}

/**
 * The products that a row must mention: one from each set. A full name or code means that product
 * alone, and "tea + lemon" asks for both.
 */
export function wantedProducts(query) {
  const terms = findProducts(query).exact.length ? [query] : query.split(" + ");
  return terms.map(findProducts).map(({ exact, all }) => new Set(exact.length ? exact : all));
}

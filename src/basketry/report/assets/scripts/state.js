// What the reader is looking at. All of it lives in the address, after the #.

import { catalog, part, scopes, summary, WHOLE } from "report/data.js";

const KEPT_BETWEEN_VIEWS = ["segment", "level", "hide"];

export const address = () => new URLSearchParams(location.hash.slice(1));

/** The address with some values changed. An empty value removes its key, and a list repeats it. */
export function changed(changes, params = address()) {
  for (const [key, value] of Object.entries(changes)) {
    params.delete(key);
    for (const one of [value].flat()) if (one) params.append(key, one);
  }
  return `#${params}`;
}

/** The address of another view of the same baskets. */
export function viewAddress(view, changes = {}) {
  const kept = [...address()].filter(([key]) => KEPT_BETWEEN_VIEWS.includes(key));
  return changed({ view, ...changes }, new URLSearchParams(kept));
}

export const findScope = (segment, level) => scopes.find((scope) => scope.segment === segment && scope.level === level);

/** The scope that the address asks for, if the report has it. */
export const askedScope = () => findScope(address().get("segment") ?? WHOLE, address().get("level") ?? "item");

let current = {};
export function scope() {
  const { hash } = location;
  if (current.hash !== hash) current = { hash, scope: askedScope() ?? scopes[0] };
  return current.scope;
}

export const whole = () => findScope(WHOLE, scope().level);

export const product = (id) => catalog.get(scope().level).get(id) ?? { id, name: id };

/** Products of different levels may share an id, so the address names both. */
export function hiddenProducts() {
  const keys = address().getAll("hide");
  const prefix = `${scope().level}:`;
  return keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

export function hiding(id, isHidden) {
  const key = `${scope().level}:${id}`;
  const others = address()
    .getAll("hide")
    .filter((other) => other !== key);
  return changed({ hide: isHidden ? [...others, key] : others });
}

/**
 * A list's rows in these scopes, less those with a hidden product that is not open on the page.
 * `carried` of the mart's `total` rows are in the report.
 */
export async function list(name, within = [scope()]) {
  const indexes = new Set(within.map(({ index }) => index));
  const hidden = new Set(hiddenProducts());
  for (const id of address().getAll("id")) hidden.delete(id);
  const carried = (await part(name)).filter((row) => indexes.has(row.scope));
  const totals = within.map(({ scope_id }) => summary.row_counts[name]?.[scope_id] ?? 0);
  return {
    rows: carried.filter((row) => !row.ids.some((id) => hidden.has(id))),
    carried: carried.length,
    total: totals.reduce((sum, total) => sum + total, 0),
  };
}

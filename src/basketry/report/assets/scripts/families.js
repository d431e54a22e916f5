// Product families. Each product is tied to its most strongly linked partner, and to any other
// whose link is nearly as strong as the strongest of both.

import { list } from "report/state.js";

const NEARLY = 0.7;

/**
 * The families of the chosen scope, the most bought together first, each with its `ids` and the
 * `links` among them. Where no pair is reliable, they are `hints`, made of any pair above chance.
 */
export async function findFamilies() {
  const pairs = await list("pairs");
  const reliable = pairs.rows.filter((pair) => pair.significant);
  const links = reliable.length ? reliable : pairs.rows.filter((pair) => pair.lift > 1);
  const strength = (link) => (reliable.length ? link.lift_lower : link.lift) - 1;

  links.sort((a, b) => strength(a) - strength(b));
  const strongest = new Map(links.flatMap((link) => link.ids.map((id) => [id, link])));
  const isTie = (link) =>
    link.ids.some((id) => strongest.get(id) === link) ||
    link.ids.every((id) => strength(link) >= NEARLY * strength(strongest.get(id)));

  const familyOf = new Map([...strongest.keys()].map((id) => [id, { ids: [id], links: [], baskets: 0 }]));
  for (const { ids } of links.filter(isTie)) {
    const [larger, smaller] = ids.map((id) => familyOf.get(id)).sort((a, b) => b.ids.length - a.ids.length);
    if (larger === smaller) continue;
    larger.ids.push(...smaller.ids);
    for (const id of smaller.ids) familyOf.set(id, larger);
  }
  for (const link of links) {
    const [family, other] = link.ids.map((id) => familyOf.get(id));
    if (family !== other) continue;
    family.links.push(link);
    family.baskets += link.baskets;
  }
  const families = [...new Set(familyOf.values())].sort((a, b) => b.baskets - a.baskets);
  return { families, familyOf, pairs, hints: !reliable.length };
}

// The report's data and libraries, each unpacked when it is first needed.

const packOf = (name) => document.getElementById(`pack-${name}`);
export const has = (name) => packOf(name) !== null;

function once(load) {
  const loaded = new Map();
  return (name) => loaded.get(name) ?? loaded.set(name, load(name)).get(name);
}

function unpack(name) {
  const text = atob(packOf(name).textContent);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

export const library = once(async (name) => {
  const script = new Blob([await unpack(name).blob()], { type: "text/javascript" });
  return import(URL.createObjectURL(script));
});

/** Every row of a list, in every scope. A list of a feature that is off has none. */
export const part = once(async (name) => {
  if (!has(name)) return [];
  const columns = Object.entries(await unpack(name).json());
  return columns[0][1].map((_, index) => {
    const row = { index };
    for (const [key, values] of columns) row[key] = values[index];
    return row;
  });
});

export const summary = await unpack("summary").json();
export const scopes = summary.scopes.map((scope, index) => ({ ...scope, index }));
export const WHOLE = "(all)";

/** For each level, its products by id, the most bought first. */
export const catalog = new Map(scopes.map(({ level }) => [level, new Map()]));
for (const { level, id, item_name, category } of await part("names")) {
  catalog.get(level)?.set(id, { id, name: item_name ?? id, category });
}

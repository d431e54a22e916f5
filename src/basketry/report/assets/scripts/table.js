// A list to search, sort, page through and download. DataTables draws it, and the address keeps
// its state under the list's name.

import { library, WHOLE } from "report/data.js";
import { download } from "report/download.js";
import { element, joined, productLink, remark, select } from "report/elements.js";
import { wantedProducts } from "report/search.js";
import { address, changed, scope } from "report/state.js";
import { count, heading, segmentLabel } from "report/words.js";

const DataTable = (await library("datatables")).jQuery.fn.dataTable;

const commonestFirst = (a, b) => (b.reliable ?? 0) - (a.reliable ?? 0) || b.baskets - a.baskets;

/**
 * `columns` come from columns.js; one with no value in any row is left out. `filters` are menus of
 * [key, text, test(row, wanted)], of which the first is the default. `search` turns a query into
 * sets of products. `onRows` is told the rows that pass.
 */
export function table(name, rows, columns, options = {}) {
  const { filters = {}, search, pageLength = 10, onRows, from = scope() } = options;
  const saved = (key) => address().get(`${name}.${key}`) ?? "";
  const save = (key, value) => history.replaceState(null, "", changed({ [`${name}.${key}`]: value }));
  const shown = columns.filter(({ value }) => !value || rows.some((row) => value(row) !== null));
  const chosen = (key) => filters[key].find(([choice]) => choice === saved(key)) ?? filters[key][0];

  const found = remark();
  const grid = element(
    "table",
    element(
      "thead",
      element(
        "tr",
        shown.map(({ title }) => element("th", title)),
      ),
    ),
  );
  const controls = element("div.controls");
  const panel = element("div.panel.list", { id: `${name}-list` }, controls, found, grid);

  function passing() {
    const wanted = search && saved("search").trim() ? search(saved("search")) : [];
    const tests = Object.keys(filters).map((key) => chosen(key)[2]);
    const passed = rows.filter(
      (row) => wanted.every((ids) => row.ids.some((id) => ids.has(id))) && tests.every((test) => test(row, wanted)),
    );
    const products = search === wantedProducts ? wanted.flatMap((ids) => [...ids]) : [];
    found.replaceChildren(
      ...(products.length && products.length <= 4 ? ["Open ", ...joined(products.map(productLink), ", ")] : []),
    );
    if (products.length) passed.sort(commonestFirst);
    onRows?.(passed);
    return passed;
  }

  const [sortKey, direction] = saved("sort").split(" ");
  const sorted = shown.findIndex(({ key }) => key === sortKey);
  const first = passing();
  const page = Math.min(Number.parseInt(saved("page"), 10) || 1, Math.ceil(first.length / pageLength));
  const api = new DataTable(grid, {
    data: first,
    columns: shown.map(columnOptions),
    order: sorted < 0 ? [] : [[sorted, direction === "asc" ? "asc" : "desc"]],
    displayStart: Math.max(page - 1, 0) * pageLength,
    pageLength,
    autoWidth: false,
    searching: false,
    orderMulti: false,
    orderClasses: false,
    layout: {
      topStart: null,
      topEnd: null,
      bottomEnd: { paging: { type: "simple", numbers: false, firstLast: false } },
    },
    language: { emptyTable: "Nothing matches.", paginate: { previous: "Previous", next: "Next" } },
    infoCallback: (_settings, start, end, _max, total) =>
      (total ? `${count(start)}–${count(end)} of ${count(total)}` : "None") +
      (total < rows.length ? `, filtered from ${count(rows.length)}` : ""),
  });
  api.on("draw", () => {
    const [[index, order] = []] = api.order();
    save("sort", order && `${shown[index].key} ${order}`);
    save("page", api.page() && api.page() + 1);
  });

  function refilter(key, value) {
    save(key, value);
    api.clear().rows.add(passing()).draw();
  }

  if (search) controls.append(searchBox(saved("search"), (query) => refilter("search", query)));
  for (const [key, choices] of Object.entries(filters)) {
    controls.append(select(heading(key), choices, chosen(key)[0], (choice) => refilter(key, choice)));
  }
  const onclick = () => {
    const fields = shown.flatMap(({ fields }) => fields);
    const records = api
      .rows()
      .data()
      .toArray()
      .map((row) => fields.map(([, value]) => value(row)));
    const label = from.segment === WHOLE ? name : `${name} ${segmentLabel(from.segment)}`;
    download(label, [fields.map(([title]) => title), ...records]);
  };
  panel.querySelector(".dt-paging").before(element("button.download", { type: "button", onclick }, "Download CSV"));
  return panel;
}

function columnOptions({ title, kind, value, show }) {
  return {
    data: null,
    className: kind,
    type: kind === "number" ? "num" : "string",
    orderable: Boolean(value),
    orderSequence: kind === "number" ? ["desc", "asc", ""] : ["asc", "desc", ""],
    // DataTables takes a string for HTML, so a cell is always given as an element.
    render: (_data, type, row) => (type === "display" ? element("div", show(row)) : (value?.(row) ?? "")),
    createdCell: (cell) => cell.setAttribute("data-title", title),
  };
}

function searchBox(value, onSearch) {
  const placeholder = "Search by name or code";
  const box = element("input", { type: "search", value, placeholder, ariaLabel: placeholder, autocomplete: "off" });
  box.addEventListener(
    "input",
    DataTable.util.debounce(() => box.isConnected && onSearch(box.value), 150),
  );
  return box;
}

/** Frees the tables that are no longer on the page. */
export function dropOldTables() {
  for (const node of DataTable.tables()) if (!node.isConnected) new DataTable.Api(node).destroy(true);
}

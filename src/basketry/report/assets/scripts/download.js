// A list as a CSV file.

import { element } from "report/elements.js";

// Where lists are separated by semicolons or tabs, a spreadsheet starts a cell inside our text.
const FORMULA_START = /(^|[;\t\r\n])(?=[\s"]*[-+=@－＋＝＠])/g;

function cell(value) {
  if (typeof value !== "string") return value ?? "";
  return `"${value.replace(FORMULA_START, "$1'").replaceAll('"', '""')}"`;
}

export function download(name, rows) {
  const lines = rows.map((row) => `${row.map(cell).join(",")}\r\n`);
  // Excel reads UTF-8 only after a byte-order mark.
  const href = URL.createObjectURL(new Blob(["\ufeff", lines.join("")], { type: "text/csv" }));
  element("a", { href, download: `${name}.csv` }).click();
  URL.revokeObjectURL(href);
}

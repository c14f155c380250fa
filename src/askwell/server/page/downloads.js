// Files made in the browser.

import { el } from "./dom.js";

const KEPT_MILLISECONDS = 60_000;

function save(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MILLISECONDS);
}

export const saveRows = (name, rows) =>
  save(name, "application/jsonl", rows.map((row) => `${JSON.stringify(row)}\n`).join(""));

function cell(value) {
  // A spreadsheet runs what starts like a formula. Where it splits on semicolons or tabs, a cell
  // also starts after one of those, and after a line break.
  const text = String(value ?? "").replace(/(^|[;\t\r\n])(?=[ "\u3000]*[=+\-@＝＋－＠])/g, "$1'");
  return `"${text.replaceAll('"', '""')}"`;
}

/** The byte order mark tells Excel that this is UTF-8. */
export function saveTable(name, rows) {
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)].map(
    (row) => `${row.map(cell)}\r\n`,
  );
  save(name, "text/csv", `\ufeff${lines.join("")}`);
}

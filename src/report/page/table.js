"use strict";

// A table that can be sorted and saved, and that shows a few rows at a time.

const collator = new Intl.Collator("en", { numeric: true });

function compareKeys(a, b) {
  if (a === null || b === null) return (a === null) - (b === null);
  return typeof a === "string" ? collator.compare(a, b) : a - b;
}

/** As in edgeprob's own tables, text that a spreadsheet would run as a formula gets an apostrophe. */
function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  const formula = /^[' ]*[=+\-@\t\r\n]/.test(value) && !/^[+-][\d.]+(e[+-]?\d+)?$/i.test(value);
  return `"${formula ? "'" : ""}${value.replaceAll('"', '""')}"`;
}

/** records() gives objects with the same keys. Excel needs the byte order mark to read more than ASCII. */
function downloadButton(file, records) {
  const onclick = () => {
    const rows = records();
    const lines = [Object.keys(rows[0] ?? {}), ...rows.map((row) => Object.values(row).map(csvCell))];
    const text = lines.map((cells) => `${cells.join()}\n`).join("");
    const href = URL.createObjectURL(new Blob([/[^\0-\x7f]/.test(text) ? "\ufeff" : "", text], { type: "text/csv" }));
    element("a", { href, download: `${file}.csv` }).click();
  };
  return element("button", { className: "download on-screen", onclick }, "Download CSV");
}

/**
 * A column is {title, kind, key(row), cell(row)}: `key` sorts, `cell` gives text or nodes, and `kind` is its CSS
 * class. `sorted` says how the rows come, record(row) is a row of the `file`, and properties(row) are those of
 * its element.
 */
function drawTable(container, { columns, rows, noun, file, record, properties, sorted = {}, page = 10 }) {
  let { column: sortColumn, descending } = sorted;
  let shown = page;
  const body = element("tbody");
  const status = element("span", { className: "note", role: "status" });
  const more = element("button", { className: "more on-screen" }, "Show more");

  const headings = columns.map(({ title, kind, key }, index) => {
    const onclick = () => {
      descending = index === sortColumn ? !descending : !kind.includes("text");
      sortColumn = index;
      rows = [...rows].sort((a, b) => (descending ? -1 : 1) * compareKeys(key(a), key(b)));
      update();
    };
    return element("th", { className: kind, scope: "col" }, element("button", { onclick }, title));
  });

  function update() {
    headings.forEach((heading, index) => {
      if (index === sortColumn) heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
      else heading.removeAttribute("aria-sort");
    });
    const cellsOf = (row) =>
      columns.map(({ kind, key, cell = key }) => element("td", { className: kind }, ...[cell(row)].flat()));
    body.replaceChildren(...rows.slice(0, shown).map((row) => element("tr", properties?.(row), ...cellsOf(row))));
    status.textContent = (rows.length > shown ? `${whole(shown)} of ` : "") + noun;
    more.hidden = rows.length <= shown;
  }

  more.onclick = () => {
    shown = 2 * shown + page;
    update();
    if (more.hidden) save.focus({ preventScroll: true });
  };
  const head = element("thead", {}, element("tr", {}, ...headings));
  const table = element("table", { style: { "--columns": columns.length } }, head, body);
  const save = downloadButton(file, () => rows.map(record));
  container.append(element("div", { className: "scroller" }, table),
                   element("div", { className: "table-foot" }, status, more, save));
  update();
}

/** A column that draws the [estimate, lower, upper] of each row from 0 to `top`, and sorts by width. */
function intervalColumn(title, valuesOf, top) {
  return {
    title,
    kind: "interval",
    key: (row) => (valuesOf(row)[0] === null ? null : valuesOf(row)[2] - valuesOf(row)[1]),
    cell(row) {
      const [estimate, lower, upper] = valuesOf(row);
      if (estimate === null) return "";
      return element("div", {}, intervalBar(estimate, lower, upper, top),
                     element("div", { className: "limits" }, limits(lower, upper)));
    },
  };
}

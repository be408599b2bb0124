"use strict";

// A table that can be sorted and searched, and that shows a few rows at a time.

const collator = new Intl.Collator("en", { numeric: true });

/** Without case and accents, for searching. */
const plainText = (text) => text.normalize("NFD").replace(/\p{Mn}/gu, "").toLowerCase();

function compareKeys(a, b) {
  if (a === null || b === null) return (a === null) - (b === null);
  return typeof a === "string" ? collator.compare(a, b) : a - b;
}

/**
 * A column is {title, kind, key(row), cell(row, query)}: `key` sorts, `cell` gives text or a node, and `kind`
 * is its CSS class. `names(row)` lists what a search looks in, and `sorted` says how the rows come.
 */
function drawTable(container, { columns, rows, names, noun, sorted = {}, page = 10, prompt = "Search by name" }) {
  let { column: sortColumn, descending } = sorted;
  let shown = page;
  const searchable = new Map(rows.map((row) => [row, names(row).map(plainText)]));
  const search = element("input", { type: "search", placeholder: prompt, ariaLabel: prompt });
  const body = element("tbody");
  const status = element("span", { className: "note", role: "status" });
  const more = element("button", { className: "more" }, "Show more");

  const headings = columns.map(({ title, kind }, index) => {
    const onclick = () => {
      descending = index === sortColumn ? !descending : !kind.includes("text");
      sortColumn = index;
      update();
    };
    return element("th", { className: kind, scope: "col" }, element("button", { onclick }, title));
  });

  function update() {
    const query = plainText(search.value.trim());
    const found = rows.filter((row) => searchable.get(row).some((name) => name.includes(query)));
    const key = columns[sortColumn]?.key;
    if (key) found.sort((a, b) => (descending ? -1 : 1) * compareKeys(key(a), key(b)));
    headings.forEach((heading, index) => {
      if (index === sortColumn) heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
      else heading.removeAttribute("aria-sort");
    });
    const cellsOf = (row) =>
      columns.map(({ kind, key, cell = key }) => element("td", { className: kind }, cell(row, query)));
    body.replaceChildren(...found.slice(0, shown).map((row) => element("tr", {}, ...cellsOf(row))));
    const part = found.length > shown ? `${whole(shown)} of ` : "";
    status.textContent = query ? `${part}${counted(found.length, "match", "matches")} among ${noun}` : part + noun;
    more.hidden = found.length <= shown;
  }

  search.oninput = () => {
    shown = page;
    update();
  };
  more.onclick = () => {
    shown = 2 * shown + page;
    update();
  };
  const table = element("table", {}, element("thead", {}, element("tr", {}, ...headings)), body);
  container.append(search, element("div", { className: "scroller" }, table),
                   element("div", { className: "table-foot" }, status, more));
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

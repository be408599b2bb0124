"use strict";

// A simulation study: its plot, its notes, and its rows.

const spoken = (column) => column.replaceAll("_", " ");
const isFraction = (value) => typeof value === "number" && !Number.isInteger(value);
const shownValue = (value) => (isFraction(value) ? significant(value, 4) : String(value ?? "–"));
const distinct = (rows, column) => [...new Set(rows.map((row) => row[column]))];
const varying = (rows, columns) => columns.filter((column) => distinct(rows, column).length > 1);

/** The rows that agree in some columns, as a list of [label, rows]. */
function groupsOf(rows, columns) {
  const part = (row, column) => (typeof row[column] === "number" ? `${column} = ${row[column]}` : row[column]);
  const groups = new Map();
  for (const row of rows) {
    const label = columns.map((column) => part(row, column)).filter(Boolean).join(", ");
    groups.set(label, [...(groups.get(label) ?? []), row]);
  }
  return [...groups];
}

/** More curves than the eye can tell apart are split into panels, by the column with the fewest values. */
function panelsOf({ series }) {
  const columns = varying(data.rows, series);
  if (columns.length < 2 || groupsOf(data.rows, columns).length <= 8) return [["", data.rows]];
  columns.sort((a, b) => distinct(data.rows, a).length - distinct(data.rows, b).length);
  return groupsOf(data.rows, columns.slice(0, 1));
}

function drawPanel(plot, heading, panelRows) {
  const groups = groupsOf(panelRows, varying(panelRows, plot.series));
  const xs = distinct(panelRows, plot.x);
  const categories = xs.some((x) => typeof x === "string") && xs;
  const colourOf = (group) => chartColours[group % chartColours.length];
  const dashes = [undefined, [7, 5], [2, 4]];

  // In a category, the groups stand side by side.
  const xOf = (row, group) =>
    categories ? categories.indexOf(row[plot.x]) + 0.7 * ((group + 0.5) / groups.length - 0.5) : row[plot.x];
  const drawable = (value, log) => value !== null && (value > 0 || !log);
  const pointOf = (row, y, label, group) => {
    const error = y === plot.y[0] ? (row[plot.error] ?? 0) : 0;
    const about = [label, ...[plot.x, y].map((column) => `${spoken(column)} ${shownValue(row[column])}`)];
    return { x: xOf(row, group), y: row[y], low: row[y] - 2 * error, high: row[y] + 2 * error,
             about: about.filter(Boolean) };
  };
  const curves = groups.flatMap(([label, rows], group) => plot.y.map((y, index) => ({
    points: rows.filter((row) => drawable(row[plot.x], plot.log_x) && drawable(row[y], plot.log_y))
                .map((row) => pointOf(row, y, label, group)),
    colour: colourOf(group),
    line: !categories,
    dash: dashes[index % dashes.length],
    hollow: index > 0,
    dot: (categories ? 8 : 6) + (index > 0 ? 3 : 0),
  })).reverse()).filter((curve) => curve.points.length);
  if (!curves.length) return;

  const chart = element("div");
  const marks = plot.y.map((y, index) =>
    `${index ? "Hollow" : "Filled"} points${categories || !index ? "" : ["", " on dashes", " on dots"][index % 3]}: ` +
    `${spoken(y)}.`);
  const remarks = [...(marks.length > 1 ? marks : []), plot.error ? "Bars reach two standard errors each way." : ""];
  const keys = groups.length > 1 ? [keysOf(groups.map(([label], group) => [label, colourOf(group)]))] : [];
  byId("plot").append(heading && element("h3", {}, heading), ...keys, chart, note(remarks.join(" ")));
  drawChart(chart, {
    height: 440,
    curves,
    y: { label: plot.y.map(spoken).join(", "), log: plot.log_y },
    x: {
      label: spoken(plot.x),
      log: plot.log_x,
      ticks: plot.log_x && xs.length <= 6 ? xs : undefined,
      ...(categories && { range: [-0.5, categories.length - 0.5], ticks: [...categories.keys()],
                          format: (index) => categories[index], slanting: true }),
    },
  });
}

/** A verification's figures have no common scale, so each is drawn against its own accepted range. */
const rangeColumn = {
  title: "measured, on the accepted range",
  kind: "interval",
  key: (row) => row.verdict,
  cell({ measured, at_least: least, at_most: most }) {
    if (measured === null) return "";
    const [from, to] = paddedRange([measured, least ?? Math.min(0, measured), most ?? measured], false);
    return intervalBar(measured - from, (least ?? from) - from, (most ?? to) - from, to - from);
  },
};

if (data.seed !== null) byId("seed").textContent = `The graphs were drawn with the seed ${data.seed}.`;
if (data.verified !== null) {
  Object.assign(byId("verdict"), { hidden: false, textContent: data.notes.pop() });
  byId("verdict").classList.toggle("doubtful", !data.verified);
}
for (const [heading, rows] of data.plot ? panelsOf(data.plot) : []) drawPanel(data.plot, heading, rows);
byId("notes").append(...data.notes.map((text) => element("p", {}, ...withCode(spoken(text)))));
drawTable(byId("rows"), {
  rows: data.rows,
  noun: counted(data.rows.length, "row"),
  file: "study",
  record: (row) => row,
  properties: (row) => ({ className: ["FAILS", "differs"].includes(row.verdict) ? "failed" : "" }),
  page: data.rows.length,
  columns: data.columns.map((column) => ({
    title: spoken(column),
    kind: data.rows.some((row) => typeof row[column] === "string") ? "text" : "number",
    key: (row) => row[column],
    cell: (row) => shownValue(row[column]),
  })).concat(data.columns.includes("at_least") ? [rangeColumn] : []),
});

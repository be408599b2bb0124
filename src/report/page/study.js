"use strict";

// A simulation study: its plot, its notes, and its rows.

const spoken = (column) => column.replaceAll("_", " ");
const shownValue = (value) =>
  value === null ? "–" : typeof value === "number" && !Number.isInteger(value) ? significant(value, 4) : String(value);
const distinct = (column) => [...new Set(data.rows.map((row) => row[column]))];

/** The rows of each curve by its label, which leaves out the columns that never vary. */
function groupsOf(plot) {
  const varying = plot.series.filter((column) => distinct(column).length > 1);
  const part = (row, column) => (typeof row[column] === "number" ? `${column} = ${row[column]}` : row[column]);
  const groups = new Map();
  for (const row of data.rows) {
    const label = varying.map((column) => part(row, column)).filter(Boolean).join(", ");
    groups.set(label, [...(groups.get(label) ?? []), row]);
  }
  return [...groups];
}

function drawPlot(plot) {
  const groups = groupsOf(plot);
  const categories = data.rows.some((row) => typeof row[plot.x] === "string") && distinct(plot.x);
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
  byId("plot").append(...keys, chart, note(remarks.join(" ")));
  drawChart(chart, {
    height: 440,
    curves,
    y: { label: plot.y.map(spoken).join(", "), log: plot.log_y },
    x: {
      label: spoken(plot.x),
      log: plot.log_x,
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

if (data.plot) drawPlot(data.plot);
byId("notes").append(...data.notes.map((text) => element("p", {}, ...withCode(text))));
drawTable(byId("rows"), {
  rows: data.rows,
  names: (row) => Object.values(row).map(shownValue),
  noun: counted(data.rows.length, "row"),
  prompt: "Search the rows",
  page: 100,
  columns: data.columns.map((column) => ({
    title: spoken(column),
    kind: data.rows.some((row) => typeof row[column] === "string") ? "text" : "number",
    key: (row) => row[column],
    cell: (row) => shownValue(row[column]),
  })).concat(data.columns.includes("at_least") ? [rangeColumn] : []),
});

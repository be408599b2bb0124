"use strict";

// The block model and tau. An entry of the block matrix is [probability, lower, upper, edges, pairs].

const classRuns = data.blocks.classes.filter(({ label }) => label >= 0);
const membersOf = ({ first, size }) => verticesBetween(first, first + size).sort(byDegree);

function describeClasses({ model, at_limit: atLimit, classes, matrix }) {
  const [probability, lower, upper] = matrix[0]?.at(-1) ?? [null];
  const isolated = classes.reduce((sum, { label, size }) => sum + (label < 0 ? size : 0), 0);
  sentences("about-classes", [
    `A ${model === "dc" ? "degree-corrected" : "plain"} block model`,
    hasClasses ? `divides the vertices into ${matrix.length} classes.`
               : `does not divide the ${bipartite ? "sides" : "vertices"}.`,
    !hasClasses && probability !== null &&
      `Overall the probability of an ${edgeNoun} is ${chance(probability)} (${intervalName} ${limits(lower, upper)}).`,
    atLimit && "That is the most that were tried, so there may be finer ones.",
    isolated && `${counted(isolated, "vertex has", "vertices have")} no ${edgeNoun}s, and so no class.`,
    hasClasses && "The intervals take the model and the number of classes as given.",
    !hasClasses && probability > 0 && probability < 1 && "The option `--classes K` asks for a division.",
  ]);
}

function drawMembers(container, run) {
  const rows = membersOf(run);
  container.replaceChildren(element("h3", {}, `The members of class ${run.label}`));
  drawTable(container, {
    rows,
    noun: rows.length < run.size ? `the ${whole(rows.length)} that this page names, of ${whole(run.size)}`
                                 : counted(run.size, "member"),
    file: `class-${run.label}`,
    sorted: { column: 1, descending: true },
    columns: [
      { title: "Vertex", kind: "text", key: (row) => row.name, cell: nameButton },
      { title: "Degree", kind: "number", key: (row) => row.degree, cell: (row) => whole(row.degree) },
      { title: "Certainty", kind: "number", key: (row) => row.certainty, cell: (row) => row.certainty.toFixed(2) },
    ],
    record: ({ name, degree, certainty }) => ({ vertex: name, class: run.label, degree, certainty }),
  });
}

function drawClassTable({ matrix }) {
  const rows = classRuns.map((run) => ({ ...run, members: membersOf(run), inside: matrix[run.label][run.label] }));
  const opener = (run) => (text) => {
    const onclick = () => {
      drawMembers(byId("members"), run);
      byId("members").querySelector("td button")?.focus();
    };
    return element("button", { className: "name", onclick }, text);
  };
  const someMembers = (row) => someOf(row.members, row.size, innerWidth < 600 ? 3 : 6, nameButton, opener(row));
  const top = Math.max(...rows.map(({ inside }) => inside[2])) || 1;
  drawTable(byId("classes"), {
    rows: rows.sort((a, b) => a.label - b.label),
    noun: counted(rows.length, "class", "classes"),
    file: "classes",
    sorted: { column: 0, descending: false },
    page: 12,
    columns: [
      { title: "Class", kind: "number", key: (row) => row.label },
      { title: "Size", kind: "number", key: (row) => row.size, cell: (row) => whole(row.size) },
      { title: "Members, by degree", kind: "text members", key: (row) => row.members[0]?.name ?? null, cell: someMembers },
      { title: "Mean certainty", kind: "number optional", key: (row) => row.certainty,
        cell: (row) => row.certainty.toFixed(2) },
      ...(bipartite ? [{ title: "Side", kind: "number", key: (row) => sideAt(row.first) }] : [
        { title: "Probability inside", kind: "number", key: (row) => row.inside[0],
          cell: ({ inside }) => (inside[0] === null ? "no pairs" : chance(inside[0])) },
        intervalColumn(intervalName, (row) => row.inside, top),
      ]),
    ],
    record: ({ label, size, certainty, first, inside: [probability, lower, upper] }) => ({
      class: label, size, mean_certainty: certainty, ...(bipartite ? { side: sideAt(first) } : { probability, lower, upper }),
    }),
  });
}

/** In the order of the maps. The cells spell out as much as they have room for, and the rest when pointed at. */
function drawBlockMatrix({ matrix, scale }) {
  const container = byId("block-matrix");
  const [rows, columns] = maps.axes.map((axis) =>
    classRuns.filter(({ first }) => axis.cellOf({ position: first }) >= 0).map(({ label }) => label));
  const side = Math.min((Math.min(container.clientWidth, paperWidth) - 26) / columns.length, 124);
  const cellOf = (a, b) => {
    const [probability, lower, upper, edges, pairs] = matrix[a][b];
    const background = css(pairs ? colourOn(scale, probability) : noPair);
    const color = pairs && positionOn(scale, probability) > 0.5 ? "white" : "black";
    const cell = element("td", { style: { background, color } });
    if (pairs && side >= 56) cell.append(chance(probability));
    if (pairs && side >= 108) cell.append(element("small", {}, limits(lower, upper)));
    onPointing(cell, (event) => tip.show(event.clientX, event.clientY, [
      a === b ? `Inside class ${a}` : directed ? `From class ${a} to class ${b}` : `Between classes ${a} and ${b}`,
      `${counted(edges, edgeNoun)} in ${counted(pairs, "pair")}`,
      ...(pairs ? [`Probability ${chance(probability)}`, `${intervalName} ${limits(lower, upper)}`] : []),
    ]));
    return cell;
  };
  const heading = (label, scope) => element("th", { scope }, side >= 14 ? label : "");
  const head = element("tr", {}, element("th"), ...columns.map((b) => heading(b, "col")));
  const body = rows.map((a) => element("tr", {}, heading(a, "row"), ...columns.map((b) => cellOf(a, b))));
  const style = { "--cell": `${side}px`, "max-width": `${26 + side * columns.length}px`,
                  "border-spacing": side >= 7 ? "1px" : "0" };
  const records = () => rows.flatMap((a) => columns.map((b) => {
    const [probability, lower, upper, edges, pairs] = matrix[a][b];
    return { source_class: a, target_class: b, edges, pairs, probability, lower, upper };
  }));
  container.append(
    element("table", { className: "blocks", style }, element("thead", {}, head), element("tbody", {}, ...body)),
    legendOf(scale),
    element("div", { className: "table-foot on-screen" },
            element("span", { className: "note" }, "Point at a cell for its estimate and interval."),
            downloadButton("blocks", records)));
}

function drawTau({ estimate, lower, upper, notes, failure }) {
  if (failure) return byId("tau").append(nothing(`Tau could not be estimated: ${failure}.`));
  const greatest = Math.max(Math.sqrt(density * (1 - density)), upper, estimate);
  const axis = { top: greatest, root: 1, ticks: [0, greatest] };
  byId("tau").append(
    element("p", { className: "large" }, `τ = ${chance(estimate)}`),
    note(`${intervalName} ${limits(lower, upper)}`),
    ...(density > 0 && density < 1 ? [intervalBar(estimate, lower, upper, greatest), ticksOf(axis, chance)] : []),
    note("Tau is the standard deviation of the probabilities over all pairs. It is 0 if every pair is alike, " +
         "and greatest if every pair is certain."),
    ...notes.map(note));
}

describeClasses(data.blocks);
byId("block-matrix").hidden = !hasClasses;
byId("tau").hidden = !data.tau;
if (hasClasses) {
  drawClassTable(data.blocks);
  drawBlockMatrix(data.blocks);
}
if (data.tau) drawTau(data.tau);

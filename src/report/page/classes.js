"use strict";

// The block model and tau. An entry of the block matrix is [probability, lower, upper, edges, pairs].

function describeClasses({ model, at_limit: atLimit, classes, matrix }, intervalName) {
  const [probability, lower, upper] = matrix[0]?.[0] ?? [];
  const isolated = classes.find(({ label }) => label < 0)?.size;
  return [
    `A ${model === "dc" ? "degree-corrected" : "plain"} block model`,
    matrix.length > 1 ? `divides the vertices into ${matrix.length} classes.` : "does not divide the vertices.",
    matrix.length === 1 && probability !== null
      ? `In its one class the edge probability is ${chance(probability)} (${intervalName} ${limits(lower, upper)}).`
      : "",
    atLimit ? "That is the most that were tried, so there may be finer ones." : "",
    isolated ? `${counted(isolated, "vertex has", "vertices have")} no edges, and so no class.` : "",
    matrix.length > 1 ? "The intervals take the model and the number of classes as given." : "",
    matrix.length === 1 && probability > 0 && probability < 1 ? "The option --classes K asks for a division." : "",
  ].join(" ");
}

function drawClassTable({ blocks, names, degrees }, intervalName) {
  const rows = blocks.matrix.map((entries, index) => {
    const run = blocks.classes[index];
    const positions = Array.from({ length: run.size }, (_, i) => run.first + i);
    const members = positions.sort((a, b) => degrees[b] - degrees[a]).map((position) => names[position]);
    return { ...run, members, inside: entries[index] };
  });
  const someMembers = ({ members }, query) => {
    const found = members.filter((name) => plainText(name).includes(query));
    const exact = found.filter((name) => plainText(name) === query);
    const listed = [...new Set([...exact, ...found])].slice(0, innerWidth < 600 ? 3 : 6);
    const rest = members.length - listed.length;
    return listed.join(", ") + (rest ? ` and ${whole(rest)} more` : "");
  };
  const top = Math.max(...rows.map(({ inside }) => inside[2])) || 1;
  drawTable(byId("classes"), {
    rows: rows.sort((a, b) => a.label - b.label),
    names: (row) => row.members,
    noun: counted(rows.length, "class", "classes"),
    prompt: "Find a vertex's class",
    sorted: { column: 0, descending: false },
    page: 12,
    columns: [
      { title: "Class", kind: "number", key: (row) => row.label },
      { title: "Size", kind: "number", key: (row) => row.size, cell: (row) => whole(row.size) },
      { title: "Members, by degree", kind: "text members", key: (row) => row.members[0], cell: someMembers },
      { title: "Certainty of members", kind: "number optional", key: (row) => row.certainty,
        cell: (row) => row.certainty.toFixed(2) },
      { title: "Probability inside", kind: "number", key: (row) => row.inside[0],
        cell: ({ inside }) => (inside[0] === null ? "no pairs" : chance(inside[0])) },
      intervalColumn(intervalName, (row) => row.inside, top),
    ],
  });
}

/** The cells spell out as much as they have room for, and the rest when pointed at. */
function drawBlockMatrix({ classes, matrix, scale }, intervalName) {
  const container = byId("block-matrix");
  const side = clamp(Math.floor((container.clientWidth - 26) / matrix.length) - 1, 7, 124);
  const cellOf = ([probability, lower, upper, edges, pairs], a, b) => {
    const background = css(pairs ? colourOn(scale, probability) : noPair);
    const color = pairs && positionOn(scale, probability) > 0.5 ? "white" : "inherit";
    const cell = element("td", { style: { background, color } });
    if (pairs && side >= 52) cell.append(chance(probability));
    if (pairs && side >= 104) cell.append(element("small", {}, limits(lower, upper)));
    const [first, second] = [classes[a].label, classes[b].label];
    onPointing(cell, (event) => tip.show(event.clientX, event.clientY, [
      a === b ? `Inside class ${first}` : `Between classes ${first} and ${second}`,
      `${counted(edges, "edge")} in ${counted(pairs, "pair")}`,
      ...(pairs ? [`Probability ${chance(probability)}`, `${intervalName} ${limits(lower, upper)}`] : []),
    ]));
    return cell;
  };
  const heading = (index, scope) => element("th", { scope }, side >= 14 ? classes[index].label : "");
  const head = element("tr", {}, element("th"), ...matrix.map((_, b) => heading(b, "col")));
  const rows = matrix.map((entries, a) =>
    element("tr", {}, heading(a, "row"), ...entries.map((entry, b) => cellOf(entry, a, b))));
  const style = { "--cell": `${side}px`, width: `${26 + (side + 1) * matrix.length}px` };
  const table = element("table", { className: "blocks", style }, element("thead", {}, head),
                        element("tbody", {}, ...rows));
  container.append(element("div", { className: "scroller" }, table), legendOf(scale));
  if (side < 104) container.append(note("Point at a cell for its estimate and interval."));
}

function drawTau({ estimate, lower, upper, notes, failure }, density, intervalName) {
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

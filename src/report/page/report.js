"use strict";

// The report's sentences, charts and tables of links.

const vertexCount = data.names.length;
const pairCount = (vertexCount * (vertexCount - 1)) / 2;
const density = data.edges / pairCount;
const level = `${significant(100 * data.level, 8)}%`;
const intervalName = `${level} interval`;
const hasIntervals = data.interval !== "none";
const leavesEdgeOut = ["stacked", "blended", "loo"].includes(data.method);

/** Some methods use neighbourhoods only to make the interval. */
const smooths = ["blended", "loo", "classical", "refined"].includes(data.method);

const methods = {
  blended: "averages over the vertices that connect most like its two ends, and draws on their shared neighbours",
  loo: "averages over the vertices that connect most like its two ends",
  classical: "is classical neighbourhood smoothing",
  usvt: "keeps the large eigenvalues of the adjacency matrix",
  spectral: "is a low-rank fit to the adjacency matrix",
  refined: "smooths over neighbourhoods that a first estimate has refined",
  stacked: "combines several predictors, weighted by how well they found hidden pairs",
  blocks: "comes from a block model",
};

const rules = {
  cv: "chosen by cross-validation",
  "cv-rows": "the median of the sizes that cross-validation chose for each vertex",
  paper: "set by the rule 1.5 √(n ln n)",
};

const intervals = {
  calibrated: `The ${level} intervals allow for bias as well as noise.`,
  bousquet: `The ${level} intervals are finite-sample bounds from Bousquet's inequality.`,
  normal: `The ${level} intervals are normal approximations, with a cushion for bias.`,
  none: "No intervals were asked for.",
};

const sizeSentence = ({ neighbours, rule }) =>
  `The neighbourhood size is h = ${neighbours}, ${rules[rule] ?? "as given"}.`;

function drawSummary() {
  const { tuning, held_out: scores } = data;
  const figures = [
    ["vertices", whole(vertexCount)],
    ["edges", whole(data.edges)],
    ["of pairs joined", `${significant(100 * density, 3)}%`],
    ["neighbourhood size h", smooths && tuning && whole(tuning.neighbours)],
    ["held-out AUC", scores.auc?.toFixed(3)],
    [data.blocks.matrix.length === 1 ? "class" : "classes", whole(data.blocks.matrix.length)],
  ];
  for (const [name, value] of figures.filter((figure) => figure[1]))
    byId("figures").append(element("div", {}, element("dt", {}, name), element("dd", {}, value)));

  byId("about-network").textContent = [
    `The network has ${whole(vertexCount)} vertices and ${counted(data.edges, "edge")}.`,
    data.folding ? `To make it a simple undirected graph, edgeprob ${data.folding}.` : "",
    `This page estimates, for each of its ${whole(pairCount)} pairs, the probability of being joined.`,
    density === 0 || density === 1 ? "All the pairs are alike, so there is no structure to show." : "",
  ].join(" ");
  const weights = data.weights.map(([name, weight]) => `${name} ${weight.toFixed(2)}`);
  byId("about-method").textContent = [
    `The estimate of a pair, by the method “${data.method}”, ${methods[data.method]}.`,
    leavesEdgeOut ? "No edge is evidence for itself." : "",
    weights.length ? `The weights are ${weights.join(", ")}.` : "",
    smooths && tuning ? sizeSentence(tuning) : "",
    intervals[data.interval],
  ].join(" ");
  byId("command").textContent = data.command;
  byId("reproduce").hidden = !data.command;
  byId("version").textContent = ` ${data.version}`;

  const size = data.grid.cell_size;
  byId("about-maps").textContent = [
    "Rows and columns are the vertices,",
    data.blocks.matrix.length > 1 ? "grouped by the numbered classes and" : "",
    "ordered so that similar ones are adjacent.",
    size > 1 ? `Each cell is the mean of ${size} × ${size} pairs.` : "",
    "Point at a cell to read it. Double-click to zoom, then drag.",
  ].join(" ");
}

function drawTuning() {
  const { tuning } = data;
  if (!tuning?.curve.length) {
    const why = smooths && tuning ? `${sizeSentence(tuning)} No other was tried.`
                                  : `The method “${data.method}” has no neighbourhood size to choose.`;
    return byId("tuning").append(nothing(why));
  }
  const points = tuning.curve.map(([x, y]) =>
    ({ x, y, about: [`h = ${x}`, `Held-out squared error ${significant(y, 4)}`] }));
  const chosen = points.filter(({ x }) => x === tuning.neighbours);
  drawChart(byId("tuning"), {
    x: { label: "neighbourhood size h", log: true },
    y: { label: "held-out squared error" },
    curves: [{ points, colour: chartColours[0] }, { points: chosen, colour: chartColours[1], dot: 12 }],
  });
  byId("about-tuning").textContent = [
    "Small neighbourhoods are noisy, and large ones blur.",
    data.method === "refined" ? "The curve is the error on hidden pairs."
                              : "The curve is the error of plain leave-one-out smoothing.",
    sizeSentence(tuning),
    smooths ? "" : "Here it serves only the intervals.",
  ].join(" ");
}

/** Wilson's 95% interval for a share of some trials. */
function shareLimits(share, trials) {
  const k = 1.96 ** 2 / trials;
  const reach = Math.sqrt(k * share * (1 - share) + k ** 2 / 4);
  return { low: Math.max(0, (share + k / 2 - reach) / (1 + k)), high: Math.min(1, (share + k / 2 + reach) / (1 + k)) };
}

function drawCalibration() {
  const scores = data.held_out;
  if (!scores.pairs) return byId("calibration").append(nothing("The network is too small to hold pairs out."));
  const points = scores.calibration.map(({ from, to, pairs, predicted, observed }) => ({
    x: predicted,
    y: observed,
    ...shareLimits(observed, pairs),
    about: [`${counted(pairs, "pair")} predicted at ${from} to ${to}`, `Mean prediction ${chance(predicted)}`,
            `Share that are edges ${chance(observed)}`],
  }));
  const sparse = density > 0 && density < 0.02;
  const axis = { range: [0, 1], ...(sparse ? { root: 2, ticks: [0, 0.01, 0.05, 0.2, 0.4, 0.7, 1] }
                                           : { ticks: [0, 0.2, 0.4, 0.6, 0.8, 1] }) };
  drawChart(byId("calibration"), {
    x: { label: `predicted probability${sparse ? " (square-root scale)" : ""}`, ...axis },
    y: { label: "share that are edges", ...axis },
    curves: [{ points: [{ x: 0, y: 0 }, { x: 1, y: 1 }], colour: "#aab3bf", dash: [5, 5], dot: 0 },
             { points, colour: chartColours[0], dot: 8, line: false }],
  });
  const share = scores.edges / scores.pairs;
  byId("about-calibration").textContent = [
    `Each of ${counted(scores.pairs, "pair")} was predicted without its own entry.`,
    "Points near the diagonal mean that the probabilities can be taken at face value; bars show 95% sampling error.",
    scores.auc === null ? "There is no AUC, which needs both edges and other pairs."
                        : `The AUC is ${scores.auc.toFixed(3)}, where guessing gives 0.5.`,
    `The mean squared error is ${significant(scores.squared_error, 3)},`,
    `against ${significant(share * (1 - share), 3)} for a single probability.`,
  ].join(" ");
}

/** A link is [name, name, probability, lower, upper]. */
function drawLinks(id, links, { all, noun, superlative, descending, otherwise }) {
  if (!links.length) return byId(id).append(nothing(otherwise));
  const estimate = { title: "Probability", kind: "number", key: (link) => link[2], cell: (link) => chance(link[2]) };
  drawTable(byId(id), {
    rows: links,
    names: (link) => link.slice(0, 2),
    noun: links.length < all ? `the ${whole(links.length)} ${superlative} ${noun}s` : counted(all, noun),
    sorted: { column: 2, descending },
    columns: [
      { title: "Vertex", kind: "text", key: (link) => link[0] },
      { title: "and vertex", kind: "text", key: (link) => link[1] },
      estimate,
      ...(hasIntervals ? [intervalColumn(intervalName, (link) => link.slice(2), 1)] : []),
    ],
  });
}

drawSummary();
new HeatMaps(data, intervalName);
drawTuning();
drawCalibration();
drawLinks("missing", data.missing, {
  all: pairCount - data.edges,
  noun: "absent pair",
  superlative: "likeliest",
  descending: true,
  otherwise: "There are no absent pairs to list.",
});
drawLinks("spurious", data.spurious, {
  all: data.edges,
  noun: "edge",
  superlative: "most doubtful",
  descending: false,
  otherwise: "There are no edges to list.",
});
byId("about-classes").textContent = describeClasses(data.blocks, intervalName);
if (data.blocks.matrix.length > 1) {
  drawClassTable(data, intervalName);
  drawBlockMatrix(data.blocks, intervalName);
} else {
  byId("block-matrix").hidden = true;
}
drawTau(data.tau, density, intervalName);

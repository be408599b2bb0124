"use strict";

// What the report says in words, and the charts of how well the method predicts.

const { held_out: scores, tuning } = data;
const isConstant = data.weights.some(([name, weight]) => name === "constant" && weight === 1);

/** Hidden edges must outrank other pairs by three standard errors of guessing, and by enough to matter. */
const foundStructure = !isConstant &&
  scores.auc - 0.5 > Math.max(0.05, 3 * Math.sqrt((1 / scores.edges + 1 / (scores.pairs - scores.edges)) / 12));
const listsMeanLittle = !foundStructure || data.no_better_than_chance;

const methods = {
  blended: "averages over the vertices that connect most like its two ends, and draws on their shared neighbours",
  loo: "averages over the vertices that connect most like its two ends",
  classical: "is classical neighbourhood smoothing",
  usvt: "comes from the large eigenvalues of the adjacency matrix",
  spectral: "is a low-rank fit to the adjacency matrix",
  refined: "smooths over neighbourhoods that a first estimate has refined",
  stacked: "is a weighted mean of a learned predictor and of block and graphon models. The predictor reads the " +
           "ends' degrees, the walks between them and what similar vertices do, all with that pair left out. " +
           "The weights are chosen on pairs that none of them saw",
  blocks: "comes from a block model",
};

function predictorNamed(name) {
  const [, corrected, family, size] = name.match(/^(dc-)?(blocks|graphon)-(\d+)$/) ?? [];
  const plain = { learned: "the learned predictor", constant: "one probability", degrees: "the degrees alone",
                  spectral: "a low-rank fit" };
  return plain[name] ?? `a ${corrected ? "degree-corrected " : ""}` +
                        (family === "blocks" ? `block model of ${size} classes` : `graphon of ${size} steps`);
}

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

const share = (value) => `${significant(100 * value, value > 0.99 ? 4 : 2)}%`;
const sentences = (id, parts) => byId(id).replaceChildren(...withCode(parts.filter(Boolean).join(" ")));

const expectation = ({ length, expected, lower, upper, at_random: atRandom }) =>
  `Of the ${leading(length, "likeliest missing link")}, expect ${whole(Number(expected.toFixed(1)))} to be real ` +
  `(${level} range ${whole(lower)} to ${whole(upper)}), against ${significant(atRandom, 2)} of as many drawn at random.`;

const sizeSentence = ({ neighbours, rule }) =>
  `The neighbourhood size is h = ${neighbours}, ${rules[rule] ?? "as given"}.`;

function drawVerdict() {
  const { auc, average_precision: precision, edges, pairs } = scores;
  const count = data.counts.find(({ length }) => length >= 100) ?? data.counts.at(-1);
  const headline = !foundStructure ? `No structure was found that predicts ${edgeNoun}s.`
                                   : `${auc < 0.7 || data.no_better_than_chance ? "Weak" : "Clear"} structure was found.`;
  sentences("verdict", [
    auc === null ? `A test needs both ${edgeNoun}s and absent pairs.`
      : isConstant ? "No predictor did better on hidden pairs than one probability for all."
      : `In a test that hid ${counted(edges, edgeNoun)}, a few at a time, they ranked on average above ` +
        `${share(auc)} of the absent pairs, where guessing gives 50%.`,
    foundStructure && `From the top of that ranking down to a typical hidden ${edgeNoun}, ${share(precision)} of the ` +
                      `pairs were ${edgeNoun}s, against ${share(edges / pairs)} at random.`,
    listsMeanLittle && missingLinks.length && "The missing links below are hardly better than chance.",
    count && expectation(count),
  ]);
  byId("verdict").prepend(element("strong", {}, headline), " ");
  byId("verdict").classList.toggle("doubtful", listsMeanLittle);
}

function drawSummary() {
  const { rows, columns, probability } = data.grid;
  const sides = [rows, columns].map((axis) => whole(axis.vertices)).join(" × ");
  const figures = [
    ["vertices", bipartite ? sides : whole(data.vertex_count)],
    [`${edgeNoun}s`, whole(data.edge_count)],
    ["unobserved pairs", data.unobserved_count && whole(data.unobserved_count)],
    [`of ${data.unobserved_count ? "observed " : ""}pairs joined`, `${significant(100 * density, 3)}%`],
    ["held-out AUC", scores.auc?.toFixed(3)],
    ["classes", hasClasses && whole(data.blocks.matrix.length)],
  ];
  for (const [name, value] of figures.filter((figure) => figure[1]))
    byId("figures").append(element("div", {}, element("dt", {}, name), element("dd", {}, value)));

  sentences("about-network", [
    `The network is ${data.shape}, with ${whole(data.observed_count + data.unobserved_count)} pairs that could be joined.`,
    data.folding && `In reading it, edgeprob ${data.folding}.`,
    "A pair's probability is what the rest of the network says of it.",
    (density === 0 || density === 1) && "All the pairs are alike, so there is no structure to show.",
  ]);
  const listed = vertices.filter((vertex) => vertex.links).length, each = data.network.links_of_each;
  const leftOut = [
    !probability && "the maps of probabilities, which need every pair",
    !probability && "the absent pairs that are no vertex's candidates, which a ranking of this size passes over",
    each < 20 && `each vertex's links after the first ${each} of each kind`,
    listed < data.vertex_count && `the links of all but the ${whole(listed)} best connected vertices`,
    vertices.length < data.vertex_count && `the names of ${whole(data.vertex_count - vertices.length)} vertices`,
    !data.network.edges && `the ${edgeNoun}s that are not listed as doubtful`,
  ].filter(Boolean);
  sentences("left-out", leftOut.length ? [`To stay small, this page leaves out: ${leftOut.join("; ")}.`,
                                          "`edgeprob links --vertex` ranks all the pairs of any vertex."] : []);
  sentences("about-maps", [
    directed ? "An arc leads from its row to its column." : bipartite && "The rows are the first side, and the columns the second.",
    `The vertices are ${hasClasses ? "grouped by the numbered classes, and " : ""}ordered so that similar ones are adjacent.`,
    maps.binned && `Each cell is the mean of ${rows.cell_size} × ${columns.cell_size} pairs.`,
  ]);
  byId("about-maps").append(element("span", { className: "on-screen" },
    " Click a cell to choose it. Double-click or + zooms in, and dragging or the arrow keys move about."));
}

function drawMethod() {
  const weights = data.weights.map(([name, weight]) => `${Math.round(100 * weight)}% for ${predictorNamed(name)}`);
  sentences("about-method", [
    `The estimate of a pair, by the method “${data.method}”, ${methods[data.method]}.`,
    weights.length && `The weights are here ${weights.join(", ")}.`,
    data.feature_count && `It could also read ${counted(data.feature_count, "feature")} of the vertices.`,
    tuning && sizeSentence(tuning),
    `No ${edgeNoun} is evidence for itself: each has the probability that it gets when it is hidden.`,
    intervals[data.interval],
  ]);
  if (!tuning?.curve.length) return;
  const points = tuning.curve.map(([x, y]) =>
    ({ x, y, about: [`h = ${x}`, `Held-out squared error ${significant(y, 4)}`] }));
  const chosen = points.filter(({ x }) => x === tuning.neighbours);
  drawChart(byId("tuning"), {
    x: { label: "neighbourhood size h", log: true },
    y: { label: "held-out squared error" },
    curves: [{ points, colour: chartColours[0] }, { points: chosen, colour: chartColours[1], dot: 12 }],
  });
  byId("tuning").append(note("Small neighbourhoods are noisy, and large ones blur. The curve is the error " +
                             (data.method === "refined" ? "on hidden pairs." : "of plain leave-one-out smoothing.")));
}

/** Wilson's 95% interval for a share of some trials. */
function shareLimits(p, trials) {
  const k = 1.96 ** 2 / trials;
  const reach = Math.sqrt(k * p * (1 - p) + k ** 2 / 4);
  return { low: Math.max(0, (p + k / 2 - reach) / (1 + k)), high: Math.min(1, (p + k / 2 + reach) / (1 + k)) };
}

function drawCalibration() {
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
  const joined = scores.edges / scores.pairs;
  byId("calibration").append(note([
    `Each of ${counted(scores.pairs, "pair")} was predicted without its own entry.`,
    "Points near the diagonal mean that the probabilities can be taken at face value; bars show 95% sampling error.",
    `The mean squared error is ${significant(scores.squared_error, 3)},`,
    `against ${significant(joined * (1 - joined), 3)} for a single probability.`,
  ].join(" ")));
}

drawVerdict();
drawSummary();
drawMethod();
drawCalibration();

"use strict";

// The tables of links, and how many of them are real.

/** `real` adds each link's chance of being one. The other options are those of drawTable(). */
function drawLinks(container, links, { otherwise, real, ...options }) {
  container.replaceChildren();
  if (!links.length) return container.append(nothing(otherwise));
  const [first, second] = directed ? ["From", "To"] : bipartite ? ["First side", "Second side"] : ["Vertex", "and vertex"];
  const mixed = hasChances && data.unobserved_count > 0;
  const estimate = (link) => [
    element("button", { className: "name", title: "Show its cell in the maps" }, chance(link.probability)),
    mixed && link.observed === null ? element("small", {}, "unobserved") : "",
  ];
  drawTable(container, {
    ...options,
    rows: links,
    columns: [
      { title: first, kind: "text", key: ({ source }) => source.name, cell: ({ source }) => nameButton(source) },
      { title: second, kind: "text", key: ({ target }) => target.name,
        cell: ({ target }) => [directed ? "→\u00a0" : "", nameButton(target)] },
      { title: "Probability", kind: "number", key: (link) => link.probability, cell: estimate },
      hasIntervals && intervalColumn(intervalName, (link) => [link.probability, link.lower, link.upper], 1),
      real && { title: "Chance real", kind: "number", key: (link) => link.real, cell: (link) => chance(link.real) },
    ].filter(Boolean),
    properties: (link) => ({ onclick: (event) => event.target.closest(".text button") || maps.showLink(link) }),
    record: ({ source, target, observed, probability, lower, upper, real: chance }) => ({
      source: source.name, target: target.name, observed, probability,
      ...(hasIntervals && { lower, upper }), ...(real && { chance }),
    }),
  });
}

const untestedOnly = data.unobserved_count > 0 && !hasChances;
const missingNoun = untestedOnly ? "unobserved pair" : data.unobserved_count ? "absent or unobserved pair" : "absent pair";

function drawRankings() {
  const absent = untestedOnly ? 0 : data.observed_count - data.edge_count;
  const among = (links, all, superlative, noun) =>
    links.length < all ? `the ${leading(links.length, `${superlative} ${noun}`)}` : counted(all, noun);
  byId("about-missing").textContent =
    !missingLinks.length ? ""
    : listsMeanLittle ? "These rank highest, but are hardly better than chance. Do not act on them."
    : untestedOnly ? "Pairs that nobody tested, and that look as if they should be joined."
    : "Pairs that are not known to be joined, but look as if they should be.";
  byId("about-spurious").textContent =
    !spuriousLinks.length ? ""
    : foundStructure ? `The ${edgeNoun}s that the rest of the network supports least. None vouches for itself.`
    : "These rank lowest, but without structure that is no reason to doubt them.";
  drawLinks(byId("missing"), missingLinks, {
    noun: among(missingLinks, absent + data.unobserved_count, "likeliest", missingNoun),
    file: "missing-links",
    real: hasChances,
    sorted: { column: hasChances ? 3 + hasIntervals : 2, descending: true },
    otherwise: `There are no ${missingNoun}s to list.`,
  });
  drawLinks(byId("spurious"), spuriousLinks, {
    noun: among(spuriousLinks, data.edge_count, "most doubtful", edgeNoun),
    file: "doubtful-edges",
    sorted: { column: 2, descending: false },
    otherwise: `There are no ${edgeNoun}s to list.`,
  });
}

function drawRealCounts() {
  byId("real").hidden = !data.counts.length;
  if (!data.counts.length) return;
  const curve = (value, style) => ({
    points: [{ x: 0, y: 0 }, ...data.counts.map((count) => ({ x: count.length, y: count[value], about: [expectation(count)] }))],
    dot: 0,
    ...style,
  });
  const [own, range, random] = [chartColours[0], chartColours[5], "#aab3bf"];
  const chart = element("div"), { length, upper, at_random: atRandom } = data.counts.at(-1);
  byId("about-real").textContent = [
    untestedOnly ? "Each pair counts as real if a test would find it joined."
                 : `This takes the network to hold ${significant(100 * data.recall, 6)}% of the true ${edgeNoun}s.`,
    "Where the curve flattens, a longer list adds little.",
  ].join(" ");
  byId("real").append(keysOf([["expected", own], [`${level} range`, range], ["drawn at random", random]]), chart,
                      downloadButton("real-links", () => data.counts));
  drawChart(chart, {
    x: { label: "length of the list", range: [0, length] },
    y: { label: "real links", range: [0, 1.05 * Math.max(upper, atRandom, 1)] },
    curves: [curve("at_random", { colour: random }), curve("lower", { colour: range, dash: [5, 4] }),
             curve("upper", { colour: range, dash: [5, 4] }), curve("expected", { colour: own })],
  });
}

for (const word of document.querySelectorAll(".edges")) word.textContent = `${edgeNoun}s`;
drawRankings();
drawRealCounts();

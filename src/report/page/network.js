"use strict";

// The network that a report holds. report/page_vertices.cpp says how it is packed.

function unpack(base64) {
  const bytes = atob(base64), numbers = new Uint32Array(bytes.length);
  let count = 0;
  for (let i = 0, shift = 0; i < bytes.length; ++i) {
    const byte = bytes.charCodeAt(i);
    numbers[count] |= (byte & 127) << shift;
    shift = byte < 128 ? 0 : shift + 7;
    if (byte < 128) ++count;
  }
  return numbers.subarray(0, count);
}

const directed = data.shape === "directed", bipartite = data.shape === "bipartite";
const edgeNoun = directed ? "arc" : "edge";
const density = data.edge_count / data.observed_count;
const level = `${significant(100 * data.level, 8)}%`;
const intervalName = `${level} interval`;
const hasClasses = data.blocks.matrix.length > (bipartite ? 2 : 1);
const hasIntervals = data.interval !== "none";

const hasChances = data.recall !== null, linkFields = hasChances ? 5 : 4;

const sideAt = (position) => (position < data.grid.rows.vertices ? "first side" : "second side");

/** In the order of the maps. A large network's page names only some, and has the `links` of fewer. */
const vertices = (() => {
  const fields = unpack(data.network.vertices), links = unpack(data.network.links), runs = data.blocks.classes;
  let position = -1, run = 0, link = 0;
  return data.network.names.map((name, i) => {
    const [skipped, out, into, certainty, missing, spurious] = fields.subarray(6 * i, 6 * i + 6);
    position += 1 + skipped;
    while (position >= runs[run].first + runs[run].size) ++run;
    const first = link;
    if (missing) link += linkFields * (missing - 1 + spurious);
    return { name, position, out, into, degree: out + into, certainty: certainty / 100, run: runs[run],
             links: missing ? links.subarray(first, link) : null, missing: missing - 1 };
  });
})();

const byDegree = (a, b) => b.degree - a.degree;
const verticesBetween = (first, last) => vertices.filter(({ position }) => first <= position && position < last);

/** `observed` is 1 for an edge, 0 for an absent pair and null for an unobserved one. */
function linkOf(source, target, observed, micros) {
  const [probability, lower, upper, real] = Array.from(micros, (value) => value / 1e6);
  return { source, target, observed, probability, lower, upper, real };
}

const [missingLinks, spuriousLinks] = [data.network.missing, data.network.spurious].map((rows, isEdge) =>
  rows.map(([u, v, unobserved, ...values]) => linkOf(vertices[u], vertices[v], unobserved ? null : isEdge, values)));

/** Its missing links and its doubtful edges. */
function linksAt(vertex) {
  const links = Array.from({ length: (vertex.links?.length ?? 0) / linkFields }, (_, k) => {
    const [code, ...values] = vertex.links.subarray(linkFields * k, linkFields * (k + 1)), other = vertices[code >> 2];
    const observed = code & 1 ? null : Number(k >= vertex.missing);
    return code & 2 ? linkOf(other, vertex, observed, values) : linkOf(vertex, other, observed, values);
  });
  return [links.slice(0, vertex.missing), links.slice(vertex.missing)];
}

const edgeSteps = unpack(data.network.edges ?? "");

/** Each {source, target} that passes test(source, target); none if the page has no room for the edges. */
function edgesWhere(test) {
  const found = [];
  for (let source = 0, at = 0; at < edgeSteps.length; ++source) {
    for (let count = edgeSteps[at++], target = 0; count > 0; --count) {
      target += edgeSteps[at++];
      if (test(vertices[source], vertices[target])) found.push({ source: vertices[source], target: vertices[target] });
    }
  }
  return found;
}

// Each name stands in a box of its own, which its text direction cannot leave. An invisible one gets quotes.

const nameOf = ({ name }) => element("bdi", {}, /^[\s\p{Cf}]*$/u.test(name) ? `“${name}”` : name);
const nameButton = (vertex) =>
  element("button", { className: "name", onclick: () => goToVertex(vertex) }, nameOf(vertex));
const pairOf = (source, target) => [nameOf(source), directed ? " → " : " – ", nameOf(target)];

/** The first few of `count` vertices, each as show(vertex), and how many more there are. */
function someOf(some, count, most, show = nameOf, showRest = (text) => text) {
  const shown = some.slice(0, most).flatMap((vertex) => [", ", show(vertex)]).slice(1);
  const rest = count - Math.min(most, some.length);
  if (!shown.length) return [counted(count, "vertex", "vertices")];
  return rest ? [...shown, " and ", showRest(`${whole(rest)} more`)] : shown;
}

"use strict";

// A vertex, with its neighbours and its likeliest missing links on a ring around it.

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** An arc has an arrow at its middle, and bends so that it does not hide its reverse. */
function stroke([x1, y1], [x2, y2], kind) {
  const length = Math.hypot(x2 - x1, y2 - y1), degrees = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
  const transform = `translate(${x1} ${y1}) rotate(${degrees})`;
  const arrow = shape("path", { d: `M${length / 2 + 5} ${length / 24} l-10 -4 v8 z`, class: "tip" });
  return shape("g", { class: kind, transform },
               shape("path", { d: `M0 0 Q${length / 2} ${directed ? length / 12 : 0} ${length} 0` }), directed && kind !== "around" ? arrow : "");
}

function drawNeighbourhood(container, vertex, allMissing, allSpurious) {
  const radius = 115, mostNeighbours = 22;
  const otherEnd = ({ source, target }) => (source === vertex ? target : source);
  const missing = allMissing.slice(0, 6), doubtful = allSpurious.slice(0, Math.min(3, vertex.degree >> 1));
  const edges = edgesWhere((source, target) => source === vertex || target === vertex);
  const neighbours = new Set([...doubtful.map(otherEnd), ...[...edges, ...allSpurious].map(otherEnd).sort(byDegree)]);
  const ring = [...new Set([...[...neighbours].slice(0, mostNeighbours), ...missing.map(otherEnd)])];
  ring.sort((a, b) => a.position - b.position);

  const angles = new Map(ring.map((other, k) => [other, (2 * Math.PI * (k + 0.5)) / ring.length - Math.PI / 2]));
  const placeOf = (v) => (v === vertex ? [0, 0] : [radius * Math.cos(angles.get(v)), radius * Math.sin(angles.get(v))]);
  const lines = (links, kind) => links.map(({ source, target }) => stroke(placeOf(source), placeOf(target), kind));
  const isDoubtful = (edge) =>
    doubtful.some((link) => otherEnd(link) === otherEnd(edge) && (!directed || link.source === edge.source));
  const usual = (edges.length ? edges : allSpurious).filter((edge) => angles.has(otherEnd(edge)) && !isDoubtful(edge));
  const dotOf = (other) => {
    const degrees = (angles.get(other) * 180) / Math.PI, left = degrees > 90, letters = [...other.name];
    const label = shape("text", { x: left ? -9 : 9, dy: "0.35em", "text-anchor": left ? "end" : "start" },
                        letters.length > 14 ? `${letters.slice(0, 13).join("")}…` : other.name);
    const transform = `translate(${placeOf(other)}) rotate(${left ? degrees - 180 : degrees})`;
    const dot = shape("g", { class: "dot", transform }, shape("title", {}, other.name), shape("circle", { r: 4.5 }), label);
    return Object.assign(dot, { onclick: () => goToVertex(other) });
  };

  const around = edgesWhere((source, target) => angles.has(source) && angles.has(target));
  const rest = neighbours.size - ring.filter((other) => neighbours.has(other)).length;
  container.replaceChildren(
    shape("svg", { viewBox: "-225 -225 450 450", role: "img", "aria-label": "The vertex and its neighbours" },
          ...lines(around, "around"), ...lines(usual, "edge"), ...lines(doubtful, "doubtful"),
          ...lines(missing, "missing"), ...ring.map(dotOf), shape("circle", { r: 7 })),
    note([
      missing.length ? "Dashes are its likeliest missing links." : "",
      doubtful.length ? `Orange marks its most doubtful ${edgeNoun}s.` : "",
      around.length ? "Faint lines join the others to each other." : "",
      !edgeSteps.length ? `The page holds only its doubtful ${edgeNoun}s.` : rest ? `It has ${counted(rest, "more neighbour")}.` : "",
    ].join(" ")));
}

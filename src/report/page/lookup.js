"use strict";

// The search, and what the page shows of the vertex that it picks.

/** Without case and accents, and spaced as it is shown. */
const plainText = (text) => text.normalize("NFD").replace(/\p{Mn}/gu, "").replace(/\s+/g, " ").toUpperCase().trim();

/** It also knows the accents that are part of their letter, as in Ø. */
const baseLetters = new Intl.Collator("en", { sensitivity: "base" });

/** The vertices whose names hold the text, in four ranks: exactly, as plain text, at their start, and anywhere. */
function matchesOf(text) {
  const query = plainText(text), ranks = [[], [], [], []];
  for (const vertex of vertices) {
    const name = (vertex.plain ??= plainText(vertex.name)), at = name.indexOf(query);
    const alike = name.length === query.length && baseLetters.compare(name, query) === 0;
    if (alike || at >= 0) ranks[vertex.name === text ? 0 : alike ? 1 : at === 0 ? 2 : 3].push(vertex);
  }
  return ranks.map((rank) => rank.sort(byDegree));
}

function describeVertex(vertex) {
  const { out, into, run, certainty, position } = vertex;
  const edges = directed ? `${counted(out, "arc")} out and ${whole(into)} in` : counted(out, "edge");
  const row = element("button", { className: "name on-screen", onclick: () => maps.showVertex(vertex) },
                      `Show its ${position < data.grid.rows.vertices ? "row" : "column"} in the maps`);
  return [
    `It ${bipartite ? `is on the ${sideAt(position)}, and ` : ""}has ${edges}. `,
    run.label < 0 ? "So it has no class. "
    : hasClasses ? `It is in class ${run.label}, with a certainty of ${certainty.toFixed(2)}. ` : "",
    listsMeanLittle ? "This network's missing links are hardly better than chance. " : "",
    row,
  ];
}

function showVertex(vertex) {
  byId("vertex").hidden = !vertex;
  maps.pick(vertex);
  if (!vertex) return;
  byId("vertex-name").replaceChildren(nameOf(vertex));
  byId("about-vertex").replaceChildren(...describeVertex(vertex));
  const [missing, spurious] = linksAt(vertex);
  const leftOut = !vertex.links && "The page has no room for these. `edgeprob links --vertex` lists them.";
  drawLinks(byId("vertex-missing"), missing, {
    noun: `its ${leading(missing.length, `likeliest ${missingNoun}`)}`,
    file: "missing-links-of-a-vertex",
    real: hasChances,
    otherwise: leftOut || `It has no ${missingNoun}s.`,
  });
  drawLinks(byId("vertex-spurious"), spurious, {
    noun: `its ${leading(spurious.length, `most doubtful ${edgeNoun}`)}`,
    file: "doubtful-edges-of-a-vertex",
    otherwise: leftOut || `It has no ${edgeNoun}s.`,
  });
  drawNeighbourhood(byId("neighbourhood"), vertex, missing, spurious);
  byId("vertex-class").hidden = !hasClasses || vertex.run.label < 0;
  drawMembers(byId("vertex-class"), vertex.run);
}

/** A whole name picks its vertex at once, and the others that hold it are offered. */
function search() {
  const text = byId("search").value, blank = !plainText(text);
  const [exact, alike, ...partial] = matchesOf(text), found = [exact, alike, ...partial].flat();
  const picked = text && (exact[0] ?? alike[0]), others = found.filter((vertex) => vertex !== picked);
  const offer = (vertex) => element("span", {}, nameButton(vertex), bipartite ? ` (${sideAt(vertex.position)})` : "");
  const none = `No vertex ${vertices.length < data.vertex_count ? "that this page names " : ""}has such a name.`;
  byId("matches").replaceChildren(...(others.length
    ? [blank ? "The best connected: " : picked ? "Also: " : "Matches: ", ...someOf(others, others.length, 8, offer)]
    : [picked ? "" : none]));
  showVertex(picked);
  return found;
}

function goToVertex(vertex) {
  byId("search").value = vertex.name;
  byId("matches").replaceChildren();
  showVertex(vertex);
  byId("vertex-name").focus({ preventScroll: true });
  byId("lookup").scrollIntoView();
}

byId("vertex-name").tabIndex = -1;
byId("search").oninput = search;
byId("search").onkeydown = (event) => {
  const [first] = event.key === "Enter" ? search() : [];
  if (first) goToVertex(first);
};
search();

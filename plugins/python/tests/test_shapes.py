"""Directed and bipartite networks and unobserved pairs, from every host that can express them."""

import io
import json

import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy import sparse
from test_command import NUMBERS, assert_printed

import edgeprob

PEOPLE = [f"p{v}" for v in range(40)]
PLANTS = [f"plant{v}" for v in range(20)]
BEES = [f"bee{v}" for v in range(30)]
SHAPES = {
    "directed": {"n": 40, "matrix": [[0.2, 0.7], [0.05, 0.4]], "directed": True},
    "bipartite": {"n": 50, "matrix": [[0.7, 0.1], [0.2, 0.5]], "first_side": 20},
    "undirected": {"n": 40, "matrix": [[0.7, 0.1], [0.1, 0.5]]},
}
CASES = [("directed", 0), ("bipartite", 0), ("undirected", 0.2), ("directed", 0.2), ("bipartite", 0.2)]
every_case = pytest.mark.parametrize(("shape", "skipped"), CASES)


def drawn(shape, skipped=0):
    """A labelled table of zeros, ones and NaN."""
    matrix = edgeprob.simulate("blocks", unobserved_share=skipped, **SHAPES[shape]).adjacency()
    names = (PLANTS, BEES) if shape == "bipartite" else (PEOPLE, PEOPLE)
    return pd.DataFrame(np.ma.filled(matrix.astype(float), np.nan), *names)


def as_list(table):
    cells = np.argwhere(table.to_numpy() != 0).T
    ends = {"from": table.index[cells[0]], "to": table.columns[cells[1]]}
    return pd.DataFrame({**ends, "weight": table.to_numpy()[*cells]})


def assert_graph(graph, shape, table, named=True, **options):
    net = edgeprob.network(graph, **options)
    found = pd.DataFrame(np.ma.filled(net.adjacency().astype(float), np.nan), net.rows, net.columns)
    assert (net.shape, found.shape) == (shape, table.shape)
    np.testing.assert_array_equal(found.loc[table.index, table.columns] if named else found, table)


def as_networkx(table, shape):
    graph = nx.DiGraph() if shape == "directed" else nx.Graph()
    if shape == "bipartite":
        graph.add_nodes_from(
            (name, {"bipartite": int(name in BEES)}) for name in BEES[:9] + PLANTS + BEES[9:]
        )
    else:
        graph.add_nodes_from(PEOPLE)
    graph.add_weighted_edges_from(as_list(table).itertuples(index=False))
    return graph


@every_case
def test_results_are_the_commands(command, tmp_path, shape, skipped):
    table = drawn(shape, skipped)
    table.to_csv(tmp_path / "graph.csv", na_rep="NA")
    stored = [tmp_path / "graph.csv", *(["--bipartite"] if shape == "bipartite" else [])]
    fit = edgeprob.estimate(table)
    pairs, printed = fit.to_pandas(), command("estimate", *stored, "--pairs", "all")
    assert_printed(pairs, printed)
    np.testing.assert_array_equal(
        pairs["observed"].to_numpy(float, na_value=np.nan), pd.read_csv(io.StringIO(printed))["observed"]
    )
    command("estimate", *stored, "-o", tmp_path / "fit.npy")
    np.testing.assert_array_equal([fit.probability, fit.lower, fit.upper], np.load(tmp_path / "fit.npy"))
    source, target, _, probability, *_ = pairs.iloc[45]
    assert fit.matrix().loc[source, target] == fit[source, target].probability == probability

    missing, spurious = edgeprob.links(table, 4, 3)
    assert_printed(
        pd.DataFrame(missing + spurious), command("links", *stored, "--missing", 4, "--spurious", 3)
    )
    assert edgeprob.blocks(table).labels == json.loads(command("blocks", *stored, "--json"))["labels"]
    scores = json.loads(command("compare", *stored, "--json", "--methods", "spectral", "--folds", 1))
    found = edgeprob.compare(table, methods=["spectral"], folds=1).methods["spectral"]
    assert found["log_loss"] == scores["methods"]["spectral"]["log_loss"]
    if not skipped:
        curve = json.loads(command("tune", *stored, "--json"))["risk_curve"]
        assert list(edgeprob.tune(table).risk_curve.values()) == [point["risk"] for point in curve]


@every_case
def test_matrices_in_any_layout(shape, skipped):
    table = drawn(shape, skipped)
    matrix = np.ascontiguousarray(table)
    masked = np.ma.array(matrix == 1, mask=np.isnan(matrix))
    forms = [
        matrix,
        matrix * 3,
        np.asfortranarray(matrix),
        np.asfortranarray(matrix * 3),
        masked,
        masked.tolist(),
    ]
    for form in [*forms, *(sparse.coo_matrix(matrix).asformat(name) for name in ("csr", "csc", "coo"))]:
        assert_graph(form, shape, table, named=False)


@every_case
def test_tables_of_counts(shape, skipped):
    table = drawn(shape, skipped)
    counts = table * np.random.default_rng(1).integers(1, 9, table.shape)
    for form in (
        counts,
        counts.astype("Int64"),
        counts.astype(object),
        counts.reset_index(),
        pd.read_csv(io.StringIO(counts.to_csv())),
    ):
        assert_graph(form, shape, table)
    assert_graph(counts.reset_index(drop=True), shape, table, named=False)


def test_what_a_table_of_numbers_is():
    random = np.random.default_rng(2)
    counts = pd.DataFrame(random.poisson(1, (140, 60)))
    for table in (
        counts,
        counts.T,
        counts.iloc[:, :6].add_prefix("sp"),
        counts.iloc[:, :3].rename(index="s{}".format),
    ):
        assert edgeprob.network(table).adjacency().shape == table.shape
    with pytest.raises(ValueError, match=r"column .note. does not hold numbers"):
        edgeprob.network(counts.assign(note="x"))
    edges = pd.DataFrame(random.integers(1, 500, (140, 14)))
    for table in (edges.iloc[::2, :3], edges.iloc[:, :6], edges.rename(columns={0: "from", 1: "to"})):
        assert edgeprob.network(table).shape == "undirected"
    with pytest.raises(ValueError, match="format='matrix' or format='edgelist'"):
        edgeprob.network(edges)
    assert edgeprob.network(edges, format="edgelist").shape == "undirected"
    assert edgeprob.network(edges, format="matrix", min_weight=250).shape == "bipartite"
    narrow = drawn("bipartite").iloc[:, :3] * 2
    assert_graph(narrow.reset_index(), "bipartite", narrow / 2, bipartite=True)
    square = drawn("bipartite").iloc[:, :20]
    assert_graph(square, "bipartite", square, bipartite=True)
    with pytest.raises(ValueError, match="same names; bipartite=True"):
        edgeprob.network(square)


@every_case
def test_graphs_are_annotated_with_each_pairs_own_value(shape, skipped):
    table = drawn(shape, skipped)
    graph, edges = as_networkx(table, shape), as_list(table)
    other = ig.Graph.from_networkx(graph, vertex_attr_hashable="name")
    if shape == "bipartite":
        other.vs["type"] = [mark == 1 for mark in other.vs["bipartite"]]
        del other.vs["bipartite"]
    said = {} if shape == "undirected" else {shape: True}
    assert_graph(graph, shape, table)
    assert_graph(other, shape, table)
    assert_graph(edges, shape, table, **said)

    fit = edgeprob.estimate(table, method="spectral")
    edgeprob.annotate(graph, method="spectral")
    edgeprob.annotate(other, method="spectral")
    edgeprob.annotate(edges, method="spectral", **said)
    rows = [
        *graph.edges(data=True),
        *((e.source_vertex["name"], e.target_vertex["name"], e) for e in other.es),
    ]
    found = [[data[name] for name in NUMBERS] for _, _, data in rows]
    np.testing.assert_allclose(found, [fit[u, v] for u, v, _ in rows], atol=1e-5)
    own = edgeprob.estimate(edges, method="spectral", **said)  # a list orders the vertices in its own way
    np.testing.assert_allclose(
        edges[NUMBERS], [own[u, v] for u, v in zip(edges["from"], edges["to"])], atol=1e-5
    )


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("shape", ["directed", "bipartite"])
def test_graph_tool(shape):
    graph_tool = pytest.importorskip("graph_tool")
    table = drawn(shape)
    graph = graph_tool.Graph(directed=shape == "directed")
    graph.vp["name"] = names = graph.add_edge_list(as_list(table).to_numpy()[:, :2].tolist(), hashed=True)
    graph.vp["bipartite"] = graph.new_vertex_property("bool", [names[v] in BEES for v in graph.vertices()])
    assert_graph(graph, shape, table)
    fit = edgeprob.annotate(graph, method="loo")
    assert all(graph.ep["upper"][edge] == fit[edge.source(), edge.target()].upper for edge in graph.edges())


def test_options_outrank_what_a_graph_says():
    arcs, web = drawn("directed"), drawn("bipartite")
    folded = np.maximum(arcs, arcs.T)
    graph = as_networkx(arcs, "directed")
    for given in (graph, arcs, edgeprob.network(graph)):
        assert_graph(given, "undirected", folded, symmetrize=True)
    assert_graph(graph, "undirected", folded, directed=False)
    assert_graph(nx.Graph(graph), "directed", folded, directed=True)
    assert_graph(as_list(arcs).assign(Type="Directed"), "directed", arcs)
    with pytest.warns(UserWarning, match="give directed=True") as caught:
        assert_graph(as_list(arcs), "undirected", folded)
    assert caught[0].filename == __file__
    with pytest.raises(TypeError, match="converted already"):
        edgeprob.network(edgeprob.network(folded), directed=True)

    two_mode = as_networkx(web, "bipartite")
    assert edgeprob.network(two_mode, bipartite=False).vertices == list(two_mode)
    assert edgeprob.network(web.to_numpy(), symmetrize=True).vertices[19:21] == ["L19", "R0"]
    two_mode.add_edge("bee1", "bee2")
    assert edgeprob.network(two_mode).shape == "undirected"
    with pytest.raises(ValueError, match=r"bee1.*bee2.*same side; symmetrize=True"):
        edgeprob.network(two_mode, bipartite=True)


@pytest.mark.parametrize("shape", SHAPES)
def test_unobserved_pairs_may_be_listed_or_masked(tmp_path, shape):
    table = drawn(shape, 0.2)
    skipped = as_list(table.isna())
    skipped.to_csv(tmp_path / "skipped.csv", index=False)
    for pairs in (
        skipped,
        zip(skipped["from"], skipped["to"]),
        table.isna().to_numpy(),
        table.isna().iloc[::-1],
        tmp_path / "skipped.csv",
    ):
        assert_graph(table.fillna(1), shape, table, unobserved=pairs)
    with pytest.raises(ValueError, match="unobserved pairs: use method='stacked'"):
        edgeprob.estimate(table, method="loo")


def test_the_two_sides_are_named_on_their_own():
    web = drawn("bipartite")
    named, fit = (edgeprob.estimate(graph, method="loo") for graph in (web, web.to_numpy()))
    assert "20 x 30 vertices" in repr(fit)
    assert fit[3, 5] == named["plant3", "bee5"] == named["bee5", "plant3"] != fit[5, 3]
    with pytest.raises(KeyError, match="no row 'bee1'"):
        named["bee1", "bee2"]
    with pytest.raises(KeyError, match="no row 25"):
        fit[25, 3]
    assert {link.source for link in fit.missing_links(3, 2)} == {2}
    assert {link.target for link in edgeprob.links(fit.network, 3, column=2, method="loo").missing} == {2}
    assert list(edgeprob.blocks(fit.network).labels)[19:21] == ["L19", "R0"]


def test_a_method_without_a_form_folds_arcs_and_says_so_or_refuses():
    arcs, web = drawn("directed"), drawn("bipartite")
    with pytest.warns(UserWarning, match="directions were ignored"):
        fit = edgeprob.estimate(arcs, method="blended")
    folded = edgeprob.estimate(arcs, method="blended", symmetrize=True)
    pd.testing.assert_frame_equal(fit.to_pandas(), folded.to_pandas())
    with pytest.warns(UserWarning, match="tau has no directed form"):
        assert edgeprob.tau(arcs).estimate == edgeprob.tau(arcs, symmetrize=True).estimate
    for refusing in (edgeprob.theta, lambda graph: edgeprob.estimate(graph, method="blended")):
        with pytest.raises(ValueError, match="no form for a bipartite"):
            refusing(web)


@every_case
def test_the_plot_has_a_cell_for_each_pair(shape, skipped):
    fit = edgeprob.estimate(drawn(shape, skipped), method="spectral")
    ax = fit.plot(ax=Figure().subplots())
    shown, matrix = ax.images[0].get_array().filled(0), fit.matrix()
    for axis in (0, 1):
        np.testing.assert_allclose(np.sort(shown.sum(axis)), np.sort(matrix.sum(axis)), rtol=1e-4)
    assert ax.get_xlim() == (0, matrix.shape[1])


@every_case
def test_simulation(command, tmp_path, shape, skipped):
    sample = edgeprob.simulate("blocks", unobserved_share=skipped, **SHAPES[shape])
    np.savetxt(tmp_path / "blocks.txt", SHAPES[shape]["matrix"])
    said = {"directed": ["--directed"], "bipartite": ["--first-side", 20], "undirected": []}[shape]
    model = ["--model", "blocks", "--matrix", tmp_path / "blocks.txt", "-n", SHAPES[shape]["n"], *said]
    graph, truth = tmp_path / "graph.npy", tmp_path / "truth.npy"
    command("simulate", *model, "--unobserved-share", skipped, "-o", graph, "--truth", truth)
    np.testing.assert_array_equal(drawn(shape, skipped), np.load(graph))
    np.testing.assert_array_equal(sample.truth, np.load(truth).astype("f4"))

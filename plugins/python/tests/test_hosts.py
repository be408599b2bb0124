"""Every kind of graph gives the same fit, or an error that names the cause."""

import subprocess
import sys

import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import edgeprob

NUMBERS = ("probability", "lower", "upper")


def assert_graph(graph, expected, **options):
    np.testing.assert_array_equal(edgeprob.network(graph, **options).adjacency(), expected)


@pytest.mark.parametrize("dtype", [*"?bBhHiIlLefdg", ">f8", ">i4"])
def test_arrays_of_any_type_and_layout(matrix, dtype):
    typed = matrix.astype(dtype)
    assert_graph(typed, matrix)
    assert_graph(np.asfortranarray(typed * 3), matrix)
    assert_graph(typed[::2, ::2], matrix[::2, ::2])


@pytest.mark.parametrize("form", ["csr", "csc", "coo", "lil", "dok", "bsr"])
def test_sparse_matrices(matrix, form):
    assert_graph(sparse.csr_matrix(matrix).asformat(form), matrix)


def test_stored_zeros_and_repeats_of_a_sparse_matrix():
    stored = sparse.csr_matrix(([2, -1, 0, 1], [1, 1, 2, 0], [0, 3, 4, 4]), shape=(3, 3))
    assert edgeprob.network(stored).edges().tolist() == [[0, 1]]
    assert stored.nnz == 4


def test_folding(matrix):
    assert_graph(matrix.tolist(), matrix)
    assert_graph(np.triu(matrix), matrix, symmetrize=True)
    assert_graph(matrix - 0.5, matrix, min_weight=0.5)
    assert_graph(matrix * -2.0, matrix, weight="none")
    assert_graph(np.where(matrix, 1, -0.0), matrix)
    assert edgeprob.network(matrix + np.eye(70)).folded == "dropped 70 self-loops"


def test_networkx(matrix, fit):
    graph = nx.relabel_nodes(nx.from_numpy_array(matrix), lambda v: ("v", v))
    assert edgeprob.estimate(graph)[("v", 3), ("v", 8)] == fit[3, 8]
    assert_graph(nx.subgraph_view(graph, filter_node=lambda v: v[1] < 50), matrix[:50, :50])
    for kind in (nx.DiGraph, nx.MultiDiGraph):
        assert edgeprob.network(kind(graph)).shape == "undirected"
        assert_graph(kind(graph), matrix, symmetrize=True)


def test_weights_of_edges():
    graph = nx.Graph(
        [(0, 1, {"weight": 0, "cost": 5}), (1, 2, {"cost": 1}), (2, 3, {"weight": 4, "cost": 5})]
    )
    for host in (graph, ig.Graph.from_networkx(graph)):
        assert edgeprob.network(host).edges().tolist() == [[1, 2], [2, 3]]
        assert edgeprob.network(host, weight="none").edge_count == 3
        assert edgeprob.network(host, weight="cost", min_weight=2).edges().tolist() == [[0, 1], [2, 3]]
        with pytest.raises(ValueError, match="no edge attribute 'price'"):
            edgeprob.network(host, weight="price")


def test_annotating_a_multigraph(matrix, fit):
    graph = nx.MultiGraph(nx.from_numpy_array(matrix))
    graph.add_edges_from([next(iter(graph.edges())), (4, 4)])
    edgeprob.annotate(graph)
    for u, v, data in graph.edges(data=True):
        assert tuple(data[name] for name in NUMBERS) == fit[u, v]


def test_igraph(sample, fit):
    graph = ig.Graph(70, sample.edges()[::-1].tolist(), vertex_attrs={"name": [f"v{v}" for v in range(70)]})
    assert edgeprob.estimate(graph)["v3", "v8"] == fit[3, 8]
    edgeprob.annotate(graph)
    assert all(tuple(edge[name] for name in NUMBERS) == fit[edge.tuple] for edge in graph.es)
    graph.vs[0]["name"] = "v1"
    with pytest.raises(KeyError, match="several vertices"):
        edgeprob.estimate(graph)["v1", "v2"]


@pytest.mark.filterwarnings("ignore")
def test_graph_tool(sample, matrix):
    graph_tool = pytest.importorskip("graph_tool")
    graph = graph_tool.Graph(directed=False)
    graph.add_edge_list(sample.edges()[::-1])
    assert_graph(graph, matrix)
    view = graph_tool.GraphView(graph, vfilt=np.arange(70) >= 10)
    expected = edgeprob.estimate(matrix[10:, 10:])
    fit = edgeprob.annotate(view)
    for edge in view.edges():
        values = expected[int(edge.source()) - 10, int(edge.target()) - 10]
        assert tuple(view.ep[name][edge] for name in NUMBERS) == values == fit[edge.source(), edge.target()]

    graph.vp["name"] = graph.new_vertex_property("string", [f"v{v}" for v in range(70)])
    graph.ep["weight"] = graph.new_edge_property("int", np.arange(graph.num_edges()))
    named = edgeprob.estimate(graph)
    assert named.network.edge_count == sample.edge_count - 1
    assert named["v3", "v8"] == named[graph.vertex(3), graph.vertex(8)]


def test_tables_of_edges(sample, matrix, fit):
    sources, targets = sample.edges()[::-1].T
    table = pd.DataFrame({"note": "x", "to": targets, "from": sources})
    assert_graph(table, matrix)
    assert_graph(table.set_axis(["n", "p", "q"], axis=1), matrix, source="p", target="q")
    assert_graph(fit.to_pandas(), matrix)
    edgeprob.annotate(table)
    np.testing.assert_array_equal(table["upper"], fit.upper[sources, targets])

    names = pd.DataFrame([["b", "a", 1], ["a", "c", 0], ["d", "b", 2]]).astype({0: "category"})
    net = edgeprob.network(names)
    assert (net.vertices, net.edge_count) == (["b", "a", "c", "d"], 2)


def test_ends_of_different_types():
    mixed = edgeprob.network(pd.DataFrame({"from": [1, 2, 3], "to": ["2", "3", "x"]}))
    assert (mixed.vertices, mixed.edge_count) == (["1", "2", "3", "x"], 3)
    ids = [2**60 + v for v in range(4)]
    wide = pd.DataFrame({"from": np.array(ids[:3], np.int64), "to": np.array(ids[1:], np.uint64)})
    assert edgeprob.network(wide).vertices == ids
    assert edgeprob.network(pd.DataFrame({"from": [1, 2, 3], "to": [2.0, 3.0, 4.0]})).vertices == [1, 2, 3, 4]


def test_a_table_gets_the_doubts_that_a_file_would():
    path = {"regulator": ["a", "b", "c"], "gene": ["b", "c", "d"]}
    assert edgeprob.network(pd.DataFrame({**path, "rep1": [1, 2, 3], "rep2": [2, 3, 5]})).vertices == [
        *"abcd"
    ]
    with pytest.warns(UserWarning, match="give bipartite=True"):
        edgeprob.network(pd.DataFrame({"userId": [1, 1, 2], "movieId": [1, 2, 3]}))
    with pytest.warns(UserWarning, match='"a" and "A" differ only in case'):
        edgeprob.network(pd.DataFrame({**path, "gene": ["b", "c", "A"]}))
    for columns, cause in [
        ({**path, "seen": [True, False, True]}, "weight='seen'"),
        ({"from": [1, 2, 3], "to": ["2.0", "3.0", "x"]}, "two spellings"),
        ({"plant": [*"abc"], "bee": [2, 7, 3], "fly": [8, 0, 2]}, "format='matrix'"),
    ]:
        with pytest.raises(ValueError, match=cause):
            edgeprob.network(pd.DataFrame(columns))


def test_tables_that_are_matrices(matrix, fit):
    names = [f"v{v}" for v in range(70)]
    table = pd.DataFrame(matrix, names, names)
    for form in (table, table[names[::-1]], table.reset_index(drop=True), table.astype("Int64")):
        assert edgeprob.estimate(form)["v3", "v8"] == fit[3, 8]


@pytest.mark.parametrize(
    ("graph", "error", "cause"),
    [
        (np.eye(2), ValueError, "at least 3 vertices"),
        (nx.Graph(), ValueError, "at least 3 vertices"),
        (np.arange(20).reshape(10, 2), ValueError, "square.*a row for each edge$"),
        (np.full((3, 3), np.nan), ValueError, "every pair is unobserved"),
        (np.zeros(4), ValueError, "two dimensions"),
        (np.eye(3) - 1, ValueError, "negative; min_weight"),
        (np.add.outer(*[np.arange(1, 5)] * 2), ValueError, "correlation matrix"),
        (sparse.eye(70000), ValueError, r"use pairs='edges', a list of pairs, or links\(\)"),
        (sparse.coo_matrix((10_000_001,) * 2), ValueError, "at most 10000000 vertices"),
        (pd.DataFrame({"a": ["x", None], "b": ["y", "z"]}), ValueError, "missing in the row at position 1"),
        (nx.Graph([(0, 1, {"weight": "heavy"}), (1, 2)]), ValueError, "not a number"),
        ("absent.csv", FileNotFoundError, "absent.csv"),
        (np.eye(3, dtype=complex), TypeError, "real numbers"),
        ({1: [2]}, TypeError, "but got dict"),
    ],
)
def test_unusable_graphs(graph, error, cause):
    with pytest.raises(error, match=cause):
        edgeprob.estimate(graph)


def test_only_graphs_are_annotated_and_only_on_success(matrix, stored):
    for graph in (matrix, stored, sparse.csr_matrix(matrix)):
        with pytest.raises(TypeError, match="use estimate"):
            edgeprob.annotate(graph)
    graph = nx.path_graph(5)
    with pytest.raises(ValueError, match="level"):
        edgeprob.annotate(graph, level=2)
    assert not any(data for _, _, data in graph.edges(data=True))


def test_no_host_is_imported():
    script = "import sys, edgeprob; edgeprob.estimate([[0] * 4] * 4); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True, text=True).stdout
    assert not {"scipy", "pandas", "networkx", "igraph", "graph_tool", "matplotlib"} & set(loaded.split())


def test_a_graph_beyond_16_bits():
    first = 70_000
    graph = nx.empty_graph(first)
    graph.update(nx.convert_node_labels_to_integers(nx.karate_club_graph(), first))
    annotated = edgeprob.annotate(graph)
    listed = edgeprob.estimate(graph, pairs=[(first, first + 1), (0, first)])
    assert graph.edges[first, first + 1]["probability"] == listed.probability[0] > listed.probability[1]
    assert annotated.pairs.min() == first
    assert edgeprob.links(graph, 1).missing[0].source >= first

"""Features of the vertices, from each host's attributes and from tables and matrices."""

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import edgeprob

SIZE = 60
NAMES = [f"v{v}" for v in range(SIZE)]
PEOPLE = pd.DataFrame({"name": NAMES, "age": np.arange(SIZE) / 4, "town": ["Ely", "Rye", "Hay"] * 20})
PEOPLE.loc[5, "age"] = PEOPLE.loc[7, "town"] = None


@pytest.fixture(scope="module")
def villages():
    group = np.arange(SIZE) % 3
    chance = np.where(group[:, None] == group, 0.4, 0.02)
    upper = np.triu(np.random.default_rng(2).random(chance.shape) < chance, 1)
    graph = nx.relabel_nodes(nx.from_numpy_array(upper), NAMES.__getitem__)
    for _, row in PEOPLE.iterrows():
        graph.nodes[row["name"]].update(row[["age", "town"]].dropna())
    return graph


def fitted(graph, **options):
    return edgeprob.estimate(graph, interval="none", **options).probability


def test_every_source_gives_the_commands_numbers(command, villages, tmp_path):
    network, table, result = (tmp_path / name for name in ("net.graphml", "people.csv", "fit.npy"))
    nx.write_graphml(villages, network)
    PEOPLE.to_csv(table, index=False)
    command("estimate", network, "--features", table, "--interval", "none", "-o", result)
    by_igraph = igraph.Graph.from_networkx(villages)
    for found in [
        fitted(villages, attributes=["age", "town"]),
        fitted(by_igraph, attributes=("age", "town")),
        fitted(network, attributes=["age", "town"]),
        fitted(villages, features=table),
        fitted(villages, features=PEOPLE[::-1]),
        fitted(villages, features=PEOPLE.set_index("name").convert_dtypes()[::-1]),
        fitted(villages, features=PEOPLE.astype({"town": "category"})[["age", "town"]]),
        fitted(villages, attributes="age", features=PEOPLE.set_index("name")["town"]),
        fitted(edgeprob.network(villages, features=PEOPLE)),
    ]:
        np.testing.assert_array_equal(found, np.load(result)[0])


def test_graph_tools_properties(villages):
    graph = pytest.importorskip("graph_tool").Graph(directed=False)
    graph.add_edge_list(edgeprob.network(villages).edges())
    graph.vp["town"] = graph.new_vertex_property("string", PEOPLE["town"].fillna(""))
    np.testing.assert_array_equal(fitted(graph, attributes="town"), fitted(villages, attributes="town"))


def test_matrices_and_vectors(villages):
    values = np.eye(3)[np.arange(SIZE) % 3] * 2
    graph = villages.copy()
    nx.set_node_attributes(graph, dict(zip(NAMES, values)), "words")
    expected = fitted(graph, attributes="words")
    for given in (
        values,
        values.astype("u1").tolist(),
        scipy.sparse.coo_matrix(values),
        pd.DataFrame(values),
    ):
        np.testing.assert_array_equal(fitted(villages, features=given), expected)


def test_an_index_of_numbers_names_vertices_that_are_numbers(villages):
    backwards = nx.relabel_nodes(villages, {name: SIZE - 1 - v for v, name in enumerate(NAMES)})
    table = PEOPLE[["age", "town"]][::-1].reset_index(drop=True)
    np.testing.assert_array_equal(fitted(backwards, features=table), fitted(villages, features=PEOPLE))


def test_attributes_follow_the_vertices_to_their_sides():
    graph = nx.path_graph(12)
    for v in graph:
        graph.nodes[v].update({"bipartite": v % 2, "kind" if v % 2 else "size": "abc"[v % 3] if v % 2 else v})
    rows, columns = pd.Series(range(0, 12, 2), range(0, 12, 2)), pd.Series(list("bacbac"), range(1, 12, 2))
    np.testing.assert_array_equal(
        fitted(graph, attributes=["size", "kind"]), fitted(graph, features=rows, column_features=columns)
    )


def test_names_that_are_not_shared(villages):
    table = pd.concat([PEOPLE[2:], pd.DataFrame([{"name": ("a", 1), "town": "Rye"}])], ignore_index=True)
    with pytest.warns(UserWarning) as notes:
        assert edgeprob.network(villages, features=table).vertices == NAMES
    assert "left out 1 vertex" in str(notes[0].message) and "add_vertices=True" in str(notes[0].message)
    assert 'no row for 2 vertices, such as "v0"' in str(notes[1].message)
    with pytest.warns(UserWarning, match="added 1 vertex|no row"):
        assert edgeprob.network(villages, features=table, add_vertices=True).vertices == [*NAMES, ("a", 1)]


def test_a_vertex_without_edges_gets_links_within_its_group(villages):
    graph = villages.copy()
    graph.add_node("new", town="Hay")
    found = edgeprob.links(graph, 10, vertex="new", attributes="town").missing
    assert [NAMES.index(link.target) % 3 for link in found] == [2] * 10


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"attributes": "twon"}, ValueError, 'no attribute "twon"; they have age, town'),
        ({"features": np.ones((59, 2))}, ValueError, "each of the 60 vertices"),
        ({"features": pd.concat([PEOPLE, PEOPLE[:1]])}, ValueError, '"v0" has more than one row'),
        ({"features": pd.DataFrame({"who": [n.upper() for n in NAMES], "x": 1})}, ValueError, "no row names"),
        ({"features": {"v0": 1}}, TypeError, "must be a pandas table"),
        ({"column_features": PEOPLE}, ValueError, "second side"),
        ({"features": PEOPLE, "method": "loo"}, ValueError, "reads no features.*method='stacked'"),
    ],
)
def test_what_does_not_fit_is_refused(villages, options, error, cause):
    with pytest.raises(error, match=cause):
        edgeprob.estimate(villages, **options)


def test_the_other_functions(villages):
    graph = villages.copy()
    edgeprob.annotate(graph, attributes="town")
    fit = edgeprob.estimate(villages, attributes="town")
    assert all(value == fit[u, v].probability for u, v, value in graph.edges(data="probability"))
    assert "loo" in edgeprob.compare(villages, attributes="town", methods=["loo"], folds=1).methods
    with pytest.raises(TypeError, match="no option 'attributes'"):
        edgeprob.blocks(villages, attributes="town")

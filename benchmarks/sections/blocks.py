"""Block models, against graph-tool."""

import importlib
import json
import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sklearn.metrics import adjusted_rand_score

from ..common import graphs
from ..common.bench import Bench, prepare
from ..common.graphs import Edges, Graph
from ..common.tables import Table

# Vertices, classes, mean degree, the share of edges within classes, and the weight of hubs.
PLANTED = [(1000, 5, 20, 0.6, 0.0), (1000, 10, 16, 0.45, 0.0), (2000, 24, 20, 0.6, 0.4)]


class Fit(NamedTuple):
    seconds: float
    labels: Sequence[int]  # -1 for a vertex without edges


def ours(bench: Bench, graph: Graph) -> Fit:
    words = ("blocks", graph.path, "--json", "--max-classes", 32)
    labels = json.loads(bench.run(*words, threads=1))["labels"].values()
    return Fit(bench.cost(*words, threads=1).seconds, [-1 if label is None else label for label in labels])


def theirs(bench: Bench, vertices: int, edges: Edges) -> Fit:
    with warnings.catch_warnings(action="ignore"):  # It warns that it cannot draw.
        gt = importlib.import_module("graph_tool.all")
    gt.seed_rng(bench.seed + 1)
    graph = gt.Graph(directed=False)
    graph.add_vertex(vertices)
    graph.add_edge_list(edges)
    start = bench.clock()
    labels = gt.minimize_blockmodel_dl(graph).get_blocks()
    return Fit(bench.clock() - start, labels.a.tolist())


def row(bench: Bench, graph: Graph, peer: Fit, truth: Sequence[int] | None = None) -> list[object]:
    own = ours(bench, graph)
    cells: list[object] = [graph.label]
    for seconds, labels in (own, peer):
        cells += [
            seconds,
            len(set(labels) - {-1}),
            float(adjusted_rand_score(truth, labels)) if truth else None,
        ]
    return [*cells, peer.seconds / own.seconds]


def blocks(bench: Bench) -> None:
    """`edgeprob blocks` against graph-tool's minimize_blockmodel_dl, on one thread.

    Both fit the degree-corrected model with a free number of classes. ARI is the adjusted Rand index against
    the planted classes.
    """
    prepare("graph-tool")
    columns = ("edgeprob, s", "classes", "ARI", "graph-tool, s", "classes", "ARI")
    with Table("graph", *columns, "times as fast") as table:
        for graph in graphs.given(bench):
            adjacency = graphs.adjacency_of(bench, graph)
            table.row(*row(bench, graph, theirs(bench, len(adjacency), np.argwhere(np.triu(adjacency)))))
        for vertices, classes, degree, inside, hubs in [] if bench.networks else PLANTED:
            n = bench.size(vertices)
            edges = graphs.planted_edges(bench.seed, n, classes, degree, inside, hubs)
            graph = graphs.listed(bench, f"{classes} planted classes", n, edges)
            table.row(*row(bench, graph, theirs(bench, n, edges), [v % classes for v in range(n)]))

"""The default method beside boosted trees on the usual features of a pair."""

import io
import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse, stats
from scipy.sparse import csgraph
from sklearn.decomposition import TruncatedSVD
from sklearn.ensemble import HistGradientBoostingClassifier

from ..common import graphs
from ..common.bench import Bench
from ..common.graphs import Matrix
from ..common.tables import Table

Mask = NDArray[np.bool_]

HIDDEN_SHARE = 0.1
TRAINING_ROUNDS = 5
GAPS_PER_EDGE = 20


@dataclass(frozen=True)
class Network:
    name: str
    shape: str
    matrix: Matrix

    @property
    def pairs(self) -> Mask:
        """Each possible pair, once."""
        rows, columns = np.indices(self.matrix.shape)
        masks = {"undirected": rows < columns, "directed": rows != columns, "bipartite": rows >= 0}
        return np.asarray(masks[self.shape])

    def thinned(self, random: np.random.Generator) -> tuple["Network", Mask]:
        """The network without some of its edges, and those edges."""
        hidden = self.pairs & (self.matrix > 0) & (random.random(self.matrix.shape) < HIDDEN_SHARE)
        gone = hidden | hidden.T if self.shape == "undirected" else hidden
        return replace(self, matrix=self.matrix * ~gone), hidden


def read(bench: Bench, path: Path) -> Network:
    shape = json.loads(bench.run("info", path, "--json"))["shape"]
    if shape == "undirected":
        return Network(path.stem, shape, graphs.adjacency_of(bench, graphs.stored(bench, path)))
    listed = bench.run("estimate", path, "--method", "spectral", "--interval", "none")
    edges = pd.read_csv(io.StringIO(listed), dtype=str)
    table = pd.crosstab(edges["source"], edges["target"])
    if shape == "directed":
        names = table.index.union(table.columns)
        table = table.reindex(index=names, columns=names, fill_value=0)
    return Network(path.stem, shape, table.to_numpy(np.float32))


def walk_matrix(matrix: Matrix) -> sparse.csr_matrix:
    return sparse.csr_matrix(matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1))


def pair_features(network: Network) -> Iterator[Matrix]:
    a = network.matrix
    yield from np.broadcast_arrays(a.sum(axis=1, keepdims=True), a.sum(axis=0, keepdims=True))
    yield walk_matrix(a) @ (walk_matrix(a.T) @ a)
    yield sparse.csr_matrix(a) @ walk_matrix(a.T) @ walk_matrix(a).toarray()
    for rank in (8, 32):
        factors = TruncatedSVD(min(rank, min(a.shape) - 1), random_state=0)
        yield factors.inverse_transform(factors.fit_transform(sparse.csr_matrix(a)))
    if network.shape == "bipartite":
        return
    folded = np.maximum(a, a.T)
    walk, lists = walk_matrix(folded), sparse.csr_matrix(folded)
    yield from (lists @ folded, lists @ walk.toarray())
    yield np.minimum(csgraph.shortest_path(lists, unweighted=True), len(a))
    page_rank = restart = np.eye(len(a), dtype=np.float32)
    for _ in range(10):
        page_rank = restart + 0.85 * (walk @ page_rank)
    yield page_rank + page_rank.T
    if network.shape == "directed":
        yield a.T
        yield from (walk_matrix(first) @ second for first in (a, a.T) for second in (a, a.T))


def described(network: Network, chosen: Mask) -> Matrix:
    return np.column_stack([feature[chosen] for feature in pair_features(network)])


def tree_scores(network: Network, random: np.random.Generator) -> Matrix:
    """Of the absent pairs, by trees that learn to tell edges that they hide from a sample of those."""
    absent = network.pairs & (network.matrix == 0)
    inputs, labels = [], []
    for _ in range(TRAINING_ROUNDS):
        rest, hidden = network.thinned(random)
        chosen = hidden | absent & (random.random(absent.shape) < GAPS_PER_EDGE * hidden.sum() / absent.sum())
        inputs.append(described(rest, chosen))
        labels.append(hidden[chosen])
    model = HistGradientBoostingClassifier(
        learning_rate=0.05, max_depth=6, l2_regularization=5, random_state=0
    )
    model.set_params(early_stopping=False).fit(np.concatenate(inputs), np.concatenate(labels))
    return np.asarray(model.decision_function(described(network, absent)))


def typical_rank(scores: Matrix, is_hidden: Mask) -> float:
    """The geometric mean of the hidden edges' places among the pairs that really are absent."""
    places = stats.rankdata(-scores)[is_hidden] - stats.rankdata(-scores[is_hidden]) + 1
    return float(stats.gmean(places))


def contest(bench: Bench, whole: Network, draw: int) -> list[float]:
    """The typical ranks, and then the seconds: ours and the trees'."""
    random = np.random.default_rng(bench.seed + draw)
    seen, hidden = whole.thinned(random)
    absent = seen.pairs & (seen.matrix == 0)
    start = bench.clock()
    theirs = tree_scores(seen, random)
    their_seconds = bench.clock() - start

    ours = graphs.estimate(bench, seen.matrix, f"--{seen.shape}", "--interval", "none")[0][absent]
    words = ("links", graphs.saved(bench, seen.matrix).path, f"--{seen.shape}", "--missing", 100)
    ranks = [typical_rank(scores, hidden[absent]) for scores in (ours, theirs)]
    return [*ranks, bench.cost(*words, threads=1).seconds, their_seconds]


def trees(bench: Bench) -> None:
    """How high hidden edges are ranked, and how soon, beside boosted trees in scikit-learn.

    A tenth of the edges are hidden, several times in a small network. The seconds are on one thread: ours for the
    top 100 links with their intervals, and the trees' for their scores alone.
    """
    if bench.networks:
        networks = [read(bench, path) for path in bench.networks]
    else:
        networks = [Network(name, "undirected", a) for name, a in graphs.rough_networks(bench).items()]
    columns = ("typical rank", "that of the trees", "times as high", "seconds", "times as fast")
    with Table("network", "shape", "edges", *columns) as table:
        for network in networks:
            edges = int(network.matrix[network.pairs].sum())
            draws = 1 if bench.quick else min(5, 1 + 4000 // edges)
            ours, theirs, seconds, their_seconds = stats.gmean(
                [contest(bench, network, draw) for draw in range(draws)]
            )
            figures = (ours, theirs, theirs / ours, seconds, their_seconds / seconds)
            table.row(network.name, network.shape, edges, *map(float, figures))

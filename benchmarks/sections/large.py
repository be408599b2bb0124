"""The default method on networks too large for all pairs."""

import json
from pathlib import Path

import numpy as np
import pandas as pd

from ..common import graphs
from ..common.bench import Bench
from ..common.graphs import Edges
from ..common.sparse_truths import KINDS, SparseTruth, Values, distinct, written
from ..common.tables import Table
from .trees import HIDDEN_SHARE, typical_rank

# One more vertex than a network that is worked on in whole rows may have.
FEWEST_LARGE = 8001


def shuffled(bench: Bench, vertices: int, edges: Edges) -> tuple[Path, Edges]:
    """A file in which the order of the vertices tells nothing, and each vertex's number in it."""
    numbers = np.random.default_rng(bench.seed).permutation(vertices)
    return written(bench.folder / "large.mtx", vertices, distinct(numbers[edges])), numbers


def values_at(bench: Bench, path: Path, pairs: Edges, *options: object) -> Values:
    """A row for each of the probability and any ends of its interval."""
    asked, result = bench.folder / "pairs.csv", bench.folder / "values.csv"
    pd.DataFrame(pairs + 1, columns=["source", "target"]).to_csv(asked, index=False)
    bench.run("estimate", path, "--pairs", asked, "--output", result, *options)
    return np.asarray(pd.read_csv(result).filter(["probability", "lower", "upper"]).to_numpy().T)


def missing_links(bench: Bench, path: Path, *options: object) -> tuple[Edges, dict[str, float]]:
    summary = json.loads(bench.run("links", path, "--json", "--interval", "none", *options))
    ends = np.array([[int(link["source"]), int(link["target"])] for link in summary["missing"]])
    return ends - 1, summary.get("real") or {}


def spokes(count: int) -> Edges:
    return np.column_stack([np.zeros(count, np.int64), np.arange(1, count + 1)])


def shared(some: Edges, others: Edges) -> int:
    return len(some) + len(others) - len(distinct(np.vstack([some, others])))


def large_speed(bench: Bench) -> None:
    """Time and memory up to a million vertices, and on graphs of awkward shapes.

    `estimate` gives the edges with their intervals, and `links --each 10` has none.
    """
    random = np.random.default_rng(bench.seed)
    sizes = [bench.size(n) for n in (10_000, 100_000, 1_000_000)]
    cases = [("groups", n, SparseTruth.drawn("groups", n, random).edges(random)) for n in sizes]
    n = sizes[1]
    noise = random.integers(n, size=(5 * n, 2))
    cases += [
        ("random", n, noise),
        ("a star", 5 * n + 1, spokes(5 * n)),
        ("one full hub", n + 1, np.vstack([spokes(n), noise[n:] + 1])),
        ("mostly isolated", 10 * n, noise),
    ]
    output = ("--output", bench.folder / "result.csv")
    with Table("graph", "vertices", "edges", "`estimate`, s", "GB", "`links --each 10`, s", "GB") as table:
        for name, vertices, edges in cases:
            path, _ = shuffled(bench, vertices, edges)
            costs = (
                bench.cost("estimate", path, *output),
                bench.cost("links", path, "--each", 10, "--interval", "none", *output),
            )
            figures = [figure for cost in costs for figure in (cost.seconds, cost.peak_bytes / 1e9)]
            table.row(name, vertices, len(edges), *figures)


def large_promises(bench: Bench) -> None:
    """The intervals and the counts of real links, on sparse truths of 200,000 vertices.

    A tenth of the edges are hidden. The intervals are of a sample of the other edges and of as many random pairs. The
    lists are of `links --recall 0.9`, a quarter as long as the hidden edges are many.
    """
    random = np.random.default_rng(bench.seed)
    columns = (
        "coverage of all pairs",
        "of edges",
        "width over probability, on edges",
        "real",
        "said",
        "from",
        "to",
    )
    with Table("truth", *columns) as table:
        for kind in KINDS:
            truth = SparseTruth.drawn(kind, bench.size(200_000), random)
            edges = truth.edges(random)
            is_hidden = random.random(len(edges)) < HIDDEN_SHARE
            path, numbers = shuffled(bench, truth.vertices, edges[~is_hidden])
            seen = random.permutation(edges[~is_hidden])[:100_000]
            pairs = np.vstack([seen, distinct(random.integers(truth.vertices, size=seen.shape))])
            _, lower, upper = values_at(bench, path, numbers[pairs])
            p = (1 - HIDDEN_SHARE) * truth.probability(*pairs.T)
            holds, on_edges = (lower <= p) & (p <= upper), np.arange(len(pairs)) < len(seen)
            width = np.median(((upper - lower) / p)[on_edges])
            options = ("--missing", is_hidden.sum() // 4, "--recall", 1 - HIDDEN_SHARE)
            found, said = missing_links(bench, path, *options)
            real = shared(found, numbers[edges[is_hidden]])
            figures = map(float, (holds[~on_edges].mean(), holds[on_edges].mean(), width))
            table.row(kind, *figures, real, round(said["expected"]), said["lower"], said["upper"])


def candidates_hold(bench: Bench, path: Path, edges: Edges, count: int) -> int:
    """How many of the ranked links are among the likeliest of all absent pairs."""
    result = bench.folder / "all.npy"
    bench.run("estimate", path, "--interval", "none", "--output", result)
    values = np.triu(np.load(result)[0])
    values[tuple(edges.T)] = 0
    found, _ = missing_links(bench, path, "--missing", count)
    return int((values[tuple(found.T)] >= np.partition(values.ravel(), -count)[-count]).sum())


def seam(bench: Bench) -> None:
    """What a network of a few thousand vertices loses if it is treated as large.

    Isolated vertices are added to have its candidates ranked in place of all pairs. A star is added to
    give it the features of a large graph; a tenth of its own edges are then hidden, and ranked among its absent pairs.
    """
    random = np.random.default_rng(bench.seed)
    n = bench.size(5000)
    cases = {kind: SparseTruth.drawn(kind, n // 100 * 100, random).edges(random) for kind in KINDS}
    if bench.networks:
        matrices = {p.stem: graphs.adjacency_of(bench, graphs.stored(bench, p)) for p in bench.networks}
        cases = {name: np.argwhere(np.triu(a)) for name, a in matrices.items()}
    columns = ("top 1,000 among the candidates", "typical rank", "as a large graph")
    with Table("network", "vertices", *columns) as table:
        for name, edges in cases.items():
            n, path = int(edges.max()) + 1, bench.folder / "seam.mtx"
            held = candidates_hold(bench, written(path, FEWEST_LARGE, edges), edges, 1000)
            is_hidden = random.random(len(edges)) < HIDDEN_SHARE
            pairs = distinct(random.integers(n, size=(200_000, 2)))
            is_edge = np.isin(pairs @ [n, 1], edges @ [n, 1])
            pairs = np.vstack([edges[is_hidden], pairs[~is_edge]])
            ranks = []
            for added in (0, FEWEST_LARGE - len(np.unique(edges[~is_hidden]))):
                star = n + spokes(added)
                written(path, n + added + 1, np.vstack([edges[~is_hidden], star]))
                scores = values_at(bench, path, pairs, "--interval", "none")[0].astype(np.float32)
                ranks.append(typical_rank(scores, np.arange(len(pairs)) < is_hidden.sum()))
            table.row(name, n, held, *ranks)

"""How near each method comes to the truth, and how well it finds missing and false edges."""

import io
import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score

from ..common import graphs
from ..common.bench import Bench
from ..common.graphs import Matrix
from ..common.tables import Table

GRAPHONS = "smooth block wiggly rank-one spiky flat communities power-law core-periphery ring band".split()
METHODS = "stacked blocks refined spectral blended loo".split()


def estimate(bench: Bench, adjacency: Matrix, method: str, *options: object) -> Matrix:
    layers = graphs.estimate(bench, adjacency, "--method", method, "--interval", "none", *options)
    return np.asarray(layers[0])


def baselines(bench: Bench, adjacency: Matrix) -> list[Matrix]:
    """Classical smoothing at its usual size, and USVT."""
    n = len(adjacency)
    size = min(int(math.sqrt(n * math.log(n))), n - 2)
    return [estimate(bench, adjacency, "classical", "--neighbors", size), estimate(bench, adjacency, "usvt")]


def allocation(adjacency: Matrix) -> Matrix:
    shares = adjacency / np.maximum(adjacency.sum(axis=1, keepdims=True), 1)
    return np.asarray([shares[row > 0].sum(axis=0) for row in adjacency], np.float32)


def flipped(adjacency: Matrix, value: int, share: float, seed: int) -> Matrix:
    """Flips random pairs of that value, as many as `share` of the edges."""
    count = max(1, round(share * float(adjacency.sum()) / 2))
    u, v = (
        np.random.default_rng(seed)
        .choice(np.argwhere(np.triu(adjacency == value, 1)), count, replace=False)
        .T
    )
    result = adjacency.copy()
    result[u, v] = result[v, u] = 1 - value
    return result


def graphon_errors(bench: Bench, graphon: str, draw: int) -> list[float]:
    n, truth_file = bench.size(500), bench.folder / "truth.npy"
    adjacency = np.load(graphs.drawn(bench, graphon, n, draw, truth_file).path)
    truth = np.load(truth_file).reshape(n, n)
    fits = baselines(bench, adjacency) + [estimate(bench, adjacency, method) for method in METHODS]
    return [float(np.mean((fit - truth) ** 2)) for fit in fits]


def missing_precisions(bench: Bench, whole: Matrix, draw: int) -> list[float]:
    seen = flipped(whole, 1, 0.1, bench.seed + draw)
    absent = np.triu(seen == 0, 1)
    scores = [estimate(bench, seen, "stacked"), estimate(bench, seen, "blended"), allocation(seen)]
    return [
        average_precision_score(whole[absent], score[absent]) for score in scores + baselines(bench, seen)
    ]


def spurious_precisions(bench: Bench, whole: Matrix, draw: int) -> list[float]:
    seen = flipped(whole, 0, 0.05, bench.seed + draw)
    words = (
        "links",
        graphs.saved(bench, seen).path,
        "--spurious",
        int(seen.sum()) // 2,
        "--interval",
        "none",
    )
    precisions = []
    for method in ("stacked", "blended"):
        links = pd.read_csv(io.StringIO(bench.run(*words, "--method", method)))
        u, v = links["source"], links["target"]
        precisions.append(average_precision_score(1 - whole[u, v], -links["probability"]))
    return [*precisions, average_precision_score(1 - whole[u, v], -allocation(seen)[u, v])]


def mean_of_draws(bench: Bench, figures: Callable[[int], list[float]]) -> list[float]:
    return list(np.mean([figures(draw) for draw in range(1 if bench.quick else 3)], axis=0))


def print_with_median(columns: Sequence[str], rows: Iterable[tuple[str, Sequence[float]]]) -> None:
    with Table(*columns, decimals=3) as table:
        seen = []
        for label, figures in rows:
            seen.append(figures)
            table.row(label, *figures)
        table.row("median", *np.median(seen, axis=0))


def print_precisions(
    bench: Bench, precisions: Callable[[Bench, Matrix, int], list[float]], *peers: str
) -> None:
    rows = (
        (f"{name} ({len(whole):,})", mean_of_draws(bench, partial(precisions, bench, whole)))
        for name, whole in graphs.rough_networks(bench).items()
    )
    print_with_median(["network", "stacked", "blended", "resource allocation", *peers], rows)


def graphons(bench: Bench) -> None:
    """Each method's squared error, over that of the better of classical smoothing and USVT.

    The errors are means over three graphs of 500 vertices.
    """

    def ratios(graphon: str) -> list[float]:
        errors = mean_of_draws(bench, partial(graphon_errors, bench, graphon))
        return [error / min(errors[:2]) for error in errors]

    print_with_median(["graphon", "classical", "usvt", *METHODS], ((name, ratios(name)) for name in GRAPHONS))


def missing(bench: Bench) -> None:
    """Average precision in finding a tenth of the edges, once removed, among all absent pairs."""
    print_precisions(bench, missing_precisions, "classical", "usvt")


def spurious(bench: Bench) -> None:
    """Average precision in finding 5% of random false edges among all edges."""
    print_precisions(bench, spurious_precisions)


def top_lists(bench: Bench, whole: Matrix, draw: int) -> list[set[frozenset[int]]]:
    order = np.random.default_rng(bench.seed + draw).permutation(len(whole))
    path = graphs.saved(bench, whole[np.ix_(order, order)]).path
    options = ("--missing", 50, "--spurious", 20, "--interval", "none", "--seed", draw)
    links = pd.read_csv(io.StringIO(bench.run("links", path, *options)))
    return [
        set(map(frozenset, order[links[links["observed"] == kind][["source", "target"]]])) for kind in (0, 1)
    ]


def steadiness(bench: Bench) -> None:
    """The share of the top 50 missing and 20 doubtful links that survive another seed and order of vertices."""

    def shared(whole: Matrix, draw: int) -> list[float]:
        first, second = (top_lists(bench, whole, 2 * draw + turn) for turn in (0, 1))
        return [len(one & other) / len(one) for one, other in zip(first, second)]

    networks = graphs.rough_networks(bench).items()
    rows = ((name, mean_of_draws(bench, partial(shared, whole))) for name, whole in networks)
    print_with_median(["network", "missing", "doubtful"], rows)

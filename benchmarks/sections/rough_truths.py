"""Whether the intervals hold where the truth is as rough as a network."""

import numpy as np
from numpy.typing import NDArray
from sklearn.isotonic import IsotonicRegression

from ..common import graphs
from ..common.bench import Bench
from ..common.graphs import Matrix
from ..common.tables import Table

Truth = NDArray[np.float64]

INTERVALS = {"calibrated": "", "bousquet": "--interval bousquet --neighbors paper"}


def truths(bench: Bench, adjacency: Matrix) -> list[Truth]:
    smoothed = graphs.estimate(
        bench, adjacency, "--method", "classical", "--neighbors", 8, "--interval", "none"
    )
    joined = adjacency.astype(float)
    scores = joined @ (joined / joined.sum(axis=1, keepdims=True).clip(min=1))
    below = np.tril_indices_from(joined, -1)
    closure = np.zeros_like(joined)
    closure[below] = IsotonicRegression(out_of_bounds="clip").fit_transform(scores[below], joined[below])
    return [truth.clip(0.001, 0.99) for truth in (smoothed[0].astype(float), closure + closure.T)]


def figures(layers: Matrix, truth: Truth, drawn: Matrix) -> list[float]:
    """Coverage of all pairs, of the edges and of the likeliest 1%, and the mean width."""
    below = np.tril_indices_from(truth, -1)
    probability, lower, upper = (layer[below].astype(float) for layer in layers)
    holds = (lower <= truth[below]) & (truth[below] <= upper)
    likeliest = probability >= np.quantile(probability, 0.99)
    return [holds.mean(), holds[drawn[below] > 0].mean(), holds[likeliest].mean(), (upper - lower).mean()]


def rough_truths(bench: Bench) -> None:
    """Coverage of the intervals on truths that are made from networks.

    Each network gives two truths: itself smoothed over 8 neighbours, and its resource allocation scores as
    probabilities. Three graphs are drawn from each truth.
    """
    networks = graphs.rough_networks(bench)
    random = np.random.default_rng(bench.seed)
    samples = []
    for adjacency in networks.values():
        for truth in truths(bench, adjacency):
            for _ in range(3):
                half = np.tril(random.binomial(1, truth), -1)
                samples.append((truth, (half + half.T).astype(np.float32)))

    columns = ("interval", "level", "all pairs", "worst graph", "edges", "likeliest 1%", "width")
    with Table(*columns, caption=f"{len(samples)} graphs from {', '.join(networks)}:", decimals=3) as table:
        for name, options in INTERVALS.items():
            for level in ("0.8", "0.95", "0.99"):
                words = (*options.split(), "--level", level)
                rows = np.array([figures(graphs.estimate(bench, a, *words), p, a) for p, a in samples])
                overall, *others = rows.mean(axis=0)
                table.row(name, level, overall, rows[:, 0].min(), *others)

"""Whether the intervals hold where the truth is as rough as a network."""

import numpy as np

from ..common import graphs, truths
from ..common.bench import Bench
from ..common.graphs import Matrix
from ..common.tables import Table
from ..common.truths import Truth

CASES = [("stacked", "calibrated", level) for level in ("0.5", "0.8", "0.95", "0.99")]
CASES += [("blended", "calibrated", "0.95"), ("spectral", "calibrated", "0.95"), ("loo", "bousquet", "0.95")]


def figures(layers: Matrix, truth: Truth, drawn: Matrix) -> list[float]:
    """Coverage and mean width of all pairs, of the edges and of the likeliest 1%."""
    below = np.tril_indices_from(truth, -1)
    probability, lower, upper = (layer[below].astype(float) for layer in layers)
    holds = (lower <= truth[below]) & (truth[below] <= upper)
    groups = (probability >= 0, drawn[below] > 0, probability >= np.quantile(probability, 0.99))
    return [values[group].mean() for group in groups for values in (holds, upper - lower)]


def rough_truths(bench: Bench) -> None:
    """Coverage and width of the intervals on truths that are made from networks.

    Each network gives three truths: itself smoothed over 8 neighbours, and as probabilities its resource
    allocation scores and its leading components. A graph is drawn from each.
    """
    networks = graphs.rough_networks(bench)
    random = np.random.default_rng(bench.seed)
    made = [truth for adjacency in networks.values() for truth in truths.rough(bench, adjacency).values()]
    samples = [(truth, truths.drawn(random, truth)) for truth in made]

    groups = ("all pairs", "width", "edges", "width", "likeliest 1%", "width", "worst graph")
    caption = f"{len(samples)} graphs from {', '.join(networks)}:"
    with Table("method", "interval", "level", *groups, caption=caption, decimals=3) as table:
        for method, interval, level in CASES:
            words = ["--method", method, "--interval", interval, "--level", level]
            words += ["--neighbors", "paper"] if method == "loo" else []
            rows = np.array([figures(graphs.estimate(bench, a, *words), p, a) for p, a in samples])
            table.row(f"`{method}`", f"`{interval}`", level, *rows.mean(axis=0), rows[:, 0].min())

"""Coverage of the intervals on rough truths, which are made from networks.

    /usr/bin/python3 benchmarks/rough_truths.py [EDGE_LIST...]

Each network gives two matrices of true probabilities, and graphs are drawn from those. Without arguments it
uses networks that NetworkX holds or generates.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

import networkx as nx
import numpy as np
from numpy.typing import NDArray
from sklearn.isotonic import IsotonicRegression

Matrix = NDArray[np.float64]

INTERVALS: dict[str, list[str]] = {
    "calibrated": [],
    "bousquet": ["--interval", "bousquet", "--neighbors", "paper"],
}


def usual_networks() -> dict[str, nx.Graph]:
    return {
        "les-miserables": nx.les_miserables_graph(),
        "clustered-hubs": nx.powerlaw_cluster_graph(400, 6, 0.8, seed=1),
        "small-world": nx.watts_strogatz_graph(300, 14, 0.1, seed=1),
        "caves": nx.relaxed_caveman_graph(25, 12, 0.2, seed=1),
        "geometric": nx.random_geometric_graph(300, 0.45, dim=4, seed=1),
        "duplication": nx.duplication_divergence_graph(500, 0.55, seed=1),
    }


def estimate(program: Path, adjacency: Matrix, options: list[str]) -> Matrix:
    with tempfile.TemporaryDirectory() as folder:
        network, result = Path(folder, "network.npy"), Path(folder, "result.npy")
        np.save(network, adjacency.astype(np.uint8))
        subprocess.run([str(program), "estimate", str(network), "-o", str(result), *options], check=True)
        layers: Matrix = np.load(result).astype(float)
    return layers


def truths(program: Path, adjacency: Matrix) -> list[Matrix]:
    """The network smoothed over 8 neighbours, and its resource allocation scores as probabilities."""
    smoothed = estimate(
        program, adjacency, ["--method", "classical", "--neighbors", "8", "--interval", "none"]
    )[0]
    scores = adjacency @ (adjacency / adjacency.sum(axis=1, keepdims=True).clip(min=1))
    below = np.tril_indices_from(adjacency, -1)
    closure = np.zeros_like(adjacency)
    closure[below] = IsotonicRegression(out_of_bounds="clip").fit_transform(scores[below], adjacency[below])
    return [truth.clip(0.001, 0.99) for truth in (smoothed, closure + closure.T)]


def figures(layers: Matrix, truth: Matrix, drawn: Matrix) -> list[float]:
    """Coverage of all pairs, of the edges and of the likeliest 1%, and the mean width."""
    below = np.tril_indices_from(truth, -1)
    probability, lower, upper = (layer[below] for layer in layers)
    holds = (lower <= truth[below]) & (truth[below] <= upper)
    likeliest = probability >= np.quantile(probability, 0.99)
    return [holds.mean(), holds[drawn[below] > 0].mean(), holds[likeliest].mean(), (upper - lower).mean()]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("networks", type=Path, nargs="*", help="edge lists")
    parser.add_argument("--program", type=Path, default=Path("build/edgeprob"))
    parser.add_argument("--levels", nargs="+", default=["0.8", "0.95", "0.99"])
    parser.add_argument("--reps", type=int, default=3, help="graphs from each truth")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    networks = {
        path.stem: nx.read_edgelist(path, data=False) for path in arguments.networks
    } or usual_networks()
    random = np.random.default_rng(arguments.seed)
    samples = []
    for network in networks.values():
        adjacency = nx.to_numpy_array(network, weight=None)
        np.fill_diagonal(adjacency, 0)
        for truth in truths(arguments.program, adjacency):
            for _ in range(arguments.reps):
                half = np.tril(random.binomial(1, truth), -1)
                samples.append((truth, (half + half.T).astype(float)))

    print(f"{len(samples)} graphs from {', '.join(networks)}")
    print("interval    level  all pairs  worst graph  edges  likeliest 1%  width")
    for name, options in INTERVALS.items():
        for level in arguments.levels:
            fits = ((estimate(arguments.program, a, [*options, "--level", level]), p, a) for p, a in samples)
            table = np.array([figures(*fit) for fit in fits])
            overall, edges, likeliest, width = table.mean(axis=0)
            worst = table[:, 0].min()
            print(
                f"{name:11} {level:5} {overall:10.3f} {worst:12.3f} {edges:6.3f} {likeliest:13.3f} {width:6.3f}"
            )


if __name__ == "__main__":
    main()

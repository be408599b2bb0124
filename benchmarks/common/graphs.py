"""The graphs that the benchmark generates, and those that it is given."""

import io
import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .bench import Bench

Matrix = NDArray[np.float32]
Edges = NDArray[np.int64]  # A row for each edge.

# An estimate that costs next to nothing, for jobs that are about reading and writing.
TRIVIAL = ("--method", "blocks", "--classes", 1, "--interval", "none")


@dataclass(frozen=True)
class Graph:
    name: str
    path: Path
    vertices: int

    @property
    def label(self) -> str:
        return f"{self.name} ({self.vertices:,})"


def stored(bench: Bench, path: Path) -> Graph:
    return Graph(path.stem, path, json.loads(bench.run("info", path, "--json"))["vertices"])


def saved(bench: Bench, adjacency: Matrix, name: str = "graph") -> Graph:
    path = bench.folder / f"{name}.npy"
    np.save(path, adjacency.astype(np.uint8))
    return Graph(name, path, len(adjacency))


def adjacency_of(bench: Bench, graph: Graph) -> Matrix:
    """The simple graph that edgeprob makes of the file, without its isolated vertices."""
    text = bench.run("estimate", graph.path, *TRIVIAL)
    table = pd.read_csv(io.StringIO(text), dtype=str, keep_default_na=False, usecols=[0, 1, 2])
    ends, names = pd.factorize(
        table[table["observed"] == "1"][["source", "target"]].values.T.ravel(), sort=True
    )
    u, v = ends.reshape(2, -1)
    adjacency = np.zeros((len(names), len(names)), np.float32)
    adjacency[u, v] = adjacency[v, u] = 1
    return adjacency


def estimate(bench: Bench, adjacency: Matrix, *options: object) -> Matrix:
    """The probability of every pair, and any ends of its interval, as layers."""
    result = bench.folder / "estimate.npy"
    bench.run("estimate", saved(bench, adjacency).path, "-o", result, *options)
    return np.asarray(np.load(result), np.float32)


def drawn(bench: Bench, graphon: str, vertices: int, seed: int = 0, truth: Path | None = None) -> Graph:
    """From one of the graphons of `edgeprob simulate`."""
    path = bench.folder / f"{graphon}-{vertices}-{seed}.npy"
    options = ("--seed", bench.seed + seed, "--truth", truth or "none")
    bench.run("simulate", "--model", graphon, "-n", vertices, "-o", path, *options)
    return Graph(graphon, path, vertices)


def listed(bench: Bench, name: str, vertices: int, edges: Edges) -> Graph:
    """As a Matrix Market file, which keeps the vertices that have no edge."""
    path = bench.folder / f"{name}-{vertices}.mtx"
    header = f"%%MatrixMarket matrix coordinate pattern symmetric\n{vertices} {vertices} {len(edges)}"
    np.savetxt(path, -np.sort(-edges) + 1, fmt="%d", header=header, comments="")
    return Graph(name, path, vertices)


def planted_edges(seed: int, vertices: int, classes: int, degree: float, inside: float, hubs: float) -> Edges:
    """Vertex v is of class v % classes, and about the share `inside` of the edges stay within a class.

    Degrees have a Pareto tail of index 1 / hubs, so they are all alike where that is 0.
    """
    random = np.random.default_rng([seed, vertices, classes])
    weights = random.permutation(((np.arange(vertices) + 1) / vertices) ** -hubs)
    count = round(vertices * min(degree, vertices / 5) / 2)
    u, v = random.choice(vertices, (2, count), p=weights / weights.sum())
    within = random.random(count) < (inside * classes - 1) / max(1, classes - 1)
    for label in range(classes):
        members, chosen = np.arange(label, vertices, classes), within & (u % classes == label)
        v[chosen] = random.choice(members, chosen.sum(), p=weights[members] / weights[members].sum())
    return np.asarray(np.unique(np.sort(np.column_stack([u, v])[u != v]), axis=0), np.int64)


def dense(bench: Bench, vertices: int) -> Graph:
    """Half of the pairs are edges."""
    return Graph("dense", drawn(bench, "wiggly", vertices).path, vertices)


def sparse(bench: Bench, vertices: int) -> Graph:
    """Ten communities, and a mean degree of 20."""
    return listed(bench, "sparse", vertices, planted_edges(bench.seed, vertices, 10, 20, 0.6, 0))


def heavy_tailed(bench: Bench, vertices: int) -> Graph:
    """The same with degrees that follow a power law of exponent 2.5."""
    return listed(bench, "heavy-tailed", vertices, planted_edges(bench.seed, vertices, 10, 20, 0.6, 2 / 3))


def lattice(bench: Bench, vertices: int) -> Graph:
    """A square grid, whose eigenvalues crowd together."""
    side = math.isqrt(vertices)
    grid = nx.convert_node_labels_to_integers(nx.grid_2d_graph(side, vertices // side))
    return listed(bench, "lattice", len(grid), np.array(grid.edges))


Shape = Callable[[Bench, int], Graph]
SHAPES: tuple[Shape, ...] = (dense, sparse, heavy_tailed)


def given(bench: Bench) -> list[Graph]:
    return [stored(bench, path) for path in bench.networks]


def rough_networks(bench: Bench) -> dict[str, Matrix]:
    """The networks given, or else some that NetworkX holds or generates, which no graphon describes well."""
    if bench.networks:
        return {graph.name: adjacency_of(bench, graph) for graph in given(bench)}
    networks = {
        "les-miserables": nx.les_miserables_graph(),
        "clustered-hubs": nx.powerlaw_cluster_graph(400, 6, 0.8, seed=1),
        "small-world": nx.watts_strogatz_graph(300, 14, 0.1, seed=1),
        "caves": nx.relaxed_caveman_graph(25, 12, 0.2, seed=1),
        "geometric": nx.random_geometric_graph(300, 0.45, dim=4, seed=1),
        "duplication": nx.duplication_divergence_graph(500, 0.55, seed=1),
    }
    matrices = {name: nx.to_numpy_array(g, dtype=np.float32, weight=None) for name, g in networks.items()}
    for matrix in matrices.values():
        np.fill_diagonal(matrix, 0)
    return dict(list(matrices.items())[: 2 if bench.quick else None])

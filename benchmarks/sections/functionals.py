"""Theta and tau, against the same estimates in SciPy."""

import math

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.sparse.linalg import LinearOperator, eigsh

from ..common import graphs
from ..common.bench import Bench
from ..common.tables import Table

Array = NDArray[np.float64]

CASES = [(100, 0.5), (1000, 0.5), (2000, 0.5), (500, 0.02), (3000, 0.01)]  # Vertices and a0.


def draw(n: int, a0: float, random: np.random.Generator) -> Array:
    signs = random.choice([-1.0, 1.0], n)
    upper = np.triu(random.random((n, n)) < a0 + math.sqrt(a0 * (1 - a0) / n) * np.outer(signs, signs), 1)
    return np.asarray(upper | upper.T, dtype=np.float64)


def eigenvalues(graph: Array, a0: float, count: int) -> object:
    if len(graph) <= 300:
        return np.linalg.eigvalsh(graph - a0 * (1 - np.eye(len(graph))))
    adjacency = csr_matrix(graph) if a0 < 0.1 else graph
    centred = LinearOperator(graph.shape, lambda x: adjacency @ x - a0 * (x.sum() - x))
    return eigsh(centred, count, tol=1e-7)


def compare(bench: Bench, table: Table, n: int, a0: float) -> None:
    random = np.random.default_rng([bench.seed, n])
    graph = draw(n, a0, random)
    path = graphs.saved(bench, graph.astype(np.float32)).path
    replicate = bench.seconds(lambda: eigenvalues(draw(n, a0, random), a0, 1))
    peers = {
        f"theta --a0 {a0} --interval none": bench.seconds(lambda: eigenvalues(graph, a0, 1)),
        f"theta --a0 {a0}": replicate * 399 * 2 * math.log2(100 * n),
        "tau --hidden 2": bench.seconds(lambda: eigenvalues(graph, a0, 4)),
    }
    for job, peer in peers.items():
        ours = bench.cost(*job.split(), path, threads=1).seconds
        table.row(n, f"`{job}`", ours, peer, peer / ours)


def functionals(bench: Bench) -> None:
    """`edgeprob theta` and `edgeprob tau` against SciPy's eigenvalues alone, on one thread.

    Theta is at the limit of detection, where eigenvalues converge most slowly. For its interval, SciPy's time is
    that of one simulated graph, times the 399 replicates and 2 log2(100 n) bisection steps of a plain bootstrap.
    """
    with Table("vertices", "job", "edgeprob, s", "SciPy, s", "times as fast") as table:
        for n, a0 in CASES[::3] if bench.quick else CASES:
            compare(bench, table, n, a0)

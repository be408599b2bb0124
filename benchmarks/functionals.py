"""Time `edgeprob theta` and `edgeprob tau` against the same estimates in NumPy and SciPy.

    OPENBLAS_NUM_THREADS=1 python3 benchmarks/functionals.py [--program build/edgeprob] [--threads 1]

edgeprob's time is that of the whole process, with reading and the checks of the model; SciPy's is that of its
eigenvalues alone. For theta's interval SciPy's time is that of one simulated graph, times the 399 replicates
and 2 log2(100 n) bisection steps of a plain bootstrap.
"""

import argparse
import math
import subprocess
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.sparse.linalg import LinearOperator, eigsh

Array = NDArray[np.float64]

# Vertices and a0. Theta is at the limit of detection, where the eigenvalues converge most slowly.
CASES = [(100, 0.5), (1000, 0.5), (3000, 0.5), (500, 0.02), (5000, 0.01)]


def draw(n: int, a0: float, rng: np.random.Generator) -> Array:
    signs = rng.choice([-1.0, 1.0], n)
    upper = np.triu(rng.random((n, n)) < a0 + math.sqrt(a0 * (1 - a0) / n) * np.outer(signs, signs), 1)
    return np.asarray(upper | upper.T, dtype=np.float64)


def eigenvalues(graph: Array, a0: float, count: int) -> object:
    if len(graph) <= 300:
        return np.linalg.eigvalsh(graph - a0 * (1 - np.eye(len(graph))))
    adjacency = csr_matrix(graph) if a0 < 0.1 else graph
    centred = LinearOperator(graph.shape, lambda x: adjacency @ x - a0 * (x.sum() - x))
    return eigsh(centred, count, tol=1e-7)


def seconds(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1, repeat=2))


def compare(args: argparse.Namespace, path: Path, n: int, a0: float) -> None:
    rng = np.random.default_rng(n)
    graph = draw(n, a0, rng)
    np.save(path, graph.astype(np.uint8))
    replicate = seconds(lambda: eigenvalues(draw(n, a0, rng), a0, 1))
    jobs = {
        f"theta --a0 {a0} --interval none": seconds(lambda: eigenvalues(graph, a0, 1)),
        f"theta --a0 {a0}": replicate * 399 * 2 * math.log2(100 * n),
        "tau": seconds(lambda: eigenvalues(graph, a0, 4)),
    }

    def ours(job: str) -> float:
        command = [args.program, *job.split(), str(path), "--threads", str(args.threads)]
        return seconds(lambda: subprocess.run(command, check=True, capture_output=True))

    for job, baseline in jobs.items():
        taken = ours(job)
        print(f"n={n:<5} {job:32} SciPy {baseline:8.3f} s  edgeprob {taken:6.3f} s  {baseline / taken:8.1f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default="build/edgeprob")
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for n, a0 in CASES:
            compare(args, Path(folder) / "graph.npy", n, a0)


if __name__ == "__main__":
    main()

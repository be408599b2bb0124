"""The figures of docs/methods.md, docs/stacked.md and docs/links.md.

    python3 benchmarks/accuracy.py graphons [--vertices 500] [--methods stacked,usvt]
    python3 benchmarks/accuracy.py missing NETWORK...
    python3 benchmarks/accuracy.py spurious NETWORK...
    python3 benchmarks/accuracy.py time [--vertices 2000] [--threads 2]

It needs NumPy, SciPy and scikit-learn. Each check prints a Markdown table.
"""

import argparse
import csv
import io
import subprocess
import tempfile
import timeit
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import average_precision_score

Matrix = NDArray[np.float32]

GRAPHONS = "smooth block wiggly rank-one spiky flat communities power-law core-periphery ring band".split()
METHODS = "stacked,blocks,refined,spectral,blended,loo"


@dataclass
class Program:
    path: str
    threads: int
    scratch: Path

    def run(self, *words: object) -> str:
        command = [self.path, *map(str, words), "--threads", str(self.threads)]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    def saved(self, adjacency: Matrix) -> Path:
        np.save(self.scratch / "graph.npy", adjacency.astype(np.uint8))
        return self.scratch / "graph.npy"

    def estimate(self, adjacency: Matrix, method: str, *options: object) -> Matrix:
        out = self.scratch / "estimate.npy"
        self.run(
            "estimate", self.saved(adjacency), "--method", method, "--interval", "none", "-o", out, *options
        )
        return np.asarray(np.load(out)[0], np.float32)

    def baselines(self, adjacency: Matrix) -> list[Matrix]:
        """Classical smoothing at its usual size, and USVT."""
        size = min(usual_size(len(adjacency)), len(adjacency) - 2)
        return [self.estimate(adjacency, "classical", "--neighbors", size), self.estimate(adjacency, "usvt")]

    def draw(self, graphon: str, vertices: int, seed: int) -> tuple[Matrix, Matrix]:
        graph, truth = self.scratch / "drawn.npy", self.scratch / "truth.npy"
        self.run(
            "simulate", "--graphon", graphon, "-n", vertices, "--seed", seed, "-o", graph, "--truth", truth
        )
        return np.load(graph).astype(np.float32), np.load(truth).reshape(vertices, vertices)

    def read(self, network: Path) -> Matrix:
        """The simple graph that edgeprob makes of a file, without its isolated vertices."""
        table = self.run("estimate", network, "--method", "blocks", "--classes", 1, "--interval", "none")
        rows = [row for row in csv.DictReader(io.StringIO(table)) if row["observed"] == "1"]
        names, ends = np.unique(
            [[row["source"] for row in rows], [row["target"] for row in rows]], return_inverse=True
        )
        u, v = ends.reshape(2, -1)
        adjacency = np.zeros((len(names), len(names)), np.float32)
        adjacency[u, v] = adjacency[v, u] = 1
        return adjacency


def usual_size(vertices: int) -> int:
    return int(np.sqrt(vertices * np.log(vertices)))


def allocation(adjacency: Matrix) -> Matrix:
    shares = adjacency / np.maximum(adjacency.sum(axis=1, keepdims=True), 1)
    return np.asarray([shares[row > 0].sum(axis=0) for row in adjacency], np.float32)


def flipped(adjacency: Matrix, value: int, share: float, rng: np.random.Generator) -> Matrix:
    """Flips random pairs of that value, as many as `share` of the edges."""
    count = max(1, round(share * float(adjacency.sum()) / 2))
    u, v = rng.choice(np.argwhere(np.triu(adjacency == value, 1)), count, replace=False).T
    result = adjacency.copy()
    result[u, v] = result[v, u] = 1 - value
    return result


def graphon_errors(
    program: Program, graphon: str, vertices: int, methods: list[str], seed: int
) -> list[float]:
    """Squared errors against the truth, of the baselines and then of the methods."""
    adjacency, truth = program.draw(graphon, vertices, seed)
    fits = program.baselines(adjacency) + [program.estimate(adjacency, method) for method in methods]
    return [float(np.mean((fit - truth) ** 2)) for fit in fits]


def missing_precisions(program: Program, whole: Matrix, seed: int) -> list[float]:
    """Average precision in finding a tenth of the edges, once removed, among all absent pairs."""
    seen = flipped(whole, 1, 0.1, np.random.default_rng(seed))
    absent = np.triu(seen == 0, 1)
    scores = [program.estimate(seen, "stacked"), program.estimate(seen, "blended"), allocation(seen)]
    return [
        average_precision_score(whole[absent], score[absent]) for score in scores + program.baselines(seen)
    ]


def spurious_precisions(program: Program, whole: Matrix, seed: int) -> list[float]:
    """Average precision in finding 5% of random false edges among all edges."""
    seen = flipped(whole, 0, 0.05, np.random.default_rng(seed))
    precisions = []
    for method in ("stacked", "blended"):
        options = ("--spurious", int(seen.sum()) // 2, "--method", method, "--interval", "none")
        rows = list(csv.DictReader(io.StringIO(program.run("links", program.saved(seen), *options))))
        u, v = ([int(row[end]) for row in rows] for end in ("source", "target"))
        precisions.append(
            average_precision_score(1 - whole[u, v], [-float(row["probability"]) for row in rows])
        )
    return [*precisions, average_precision_score(1 - whole[u, v], -allocation(seen)[u, v])]


def scipy_smoothing(adjacency: Matrix) -> None:
    """Classical smoothing at one size, untuned and without an interval."""
    two_hops = adjacency @ adjacency
    size = int(1.5 * usual_size(len(adjacency)))
    nearest = np.argpartition(squareform(pdist(two_hops, "chebyshev")), size, axis=1)[:, :size]
    weights = np.zeros_like(adjacency)
    np.put_along_axis(weights, nearest, 1 / size, axis=1)
    weights @ adjacency


def time_ratio(program: Program, graphon: str, vertices: int) -> float:
    adjacency = program.draw(graphon, vertices, 0)[0]
    words = (
        "estimate",
        program.saved(adjacency),
        "--method",
        "stacked",
        "-o",
        program.scratch / "estimate.npy",
    )
    ours = min(timeit.repeat(lambda: program.run(*words), number=1, repeat=2))
    return ours / min(timeit.repeat(lambda: scipy_smoothing(adjacency), number=1, repeat=2))


def table(program: Program, options: argparse.Namespace) -> Iterator[list[object]]:
    seeds = range(options.seed, options.seed + options.repeats)
    rows = []
    if options.check == "time":
        yield ["graphon", "time of stacked with its interval, over SciPy's smoothing"]
        for graphon in ("wiggly", "block", "band"):
            rows.append(np.array([time_ratio(program, graphon, options.vertices or 2000)]))
            yield [graphon, *rows[-1]]
    elif options.check == "graphons":
        methods = options.methods.split(",")
        yield ["graphon", "classical", "usvt", *methods]
        for graphon in GRAPHONS:
            errors = np.mean(
                [graphon_errors(program, graphon, options.vertices or 500, methods, s) for s in seeds], 0
            )
            rows.append(errors / errors[:2].min())
            yield [graphon, *rows[-1]]
    else:
        missing = options.check == "missing"
        yield [
            "network",
            "stacked",
            "blended",
            "resource allocation",
            *(["classical", "usvt"] if missing else []),
        ]
        for network in options.networks:
            whole = program.read(network)
            precisions = missing_precisions if missing else spurious_precisions
            rows.append(np.mean([precisions(program, whole, seed) for seed in seeds], axis=0))
            yield [f"{network.stem} ({len(whole)})", *rows[-1]]
    yield ["median", *np.median(rows, axis=0)]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("check", choices=["graphons", "missing", "spurious", "time"])
    parser.add_argument("networks", nargs="*", type=Path)
    parser.add_argument("--program", default="build/edgeprob")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--vertices", type=int)
    parser.add_argument("--methods", default=METHODS)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.check in ("missing", "spurious") and not options.networks:
        parser.error(f"{options.check} needs at least one network")

    with tempfile.TemporaryDirectory() as scratch:
        for number, row in enumerate(
            table(Program(options.program, options.threads, Path(scratch)), options)
        ):
            print(
                "|",
                " | ".join(cell if isinstance(cell, str) else f"{cell:.3f}" for cell in row),
                "|",
                flush=True,
            )
            if number == 0:
                print("|---" * len(row) + "|")


if __name__ == "__main__":
    main()

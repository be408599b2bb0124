"""Times the readers against igraph, the CSV writer against pandas, and a batch on two threads against one.

    /usr/bin/python3 benchmarks/files.py [--binary build/edgeprob] [--only read write batch] [--cpu]

edgeprob is timed as a whole process on one thread, and its peers inside Python, after their imports.
"""

import argparse
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import igraph
import numpy as np
import pandas as pd


class Bench:
    def __init__(self, binary: Path, folder: Path, cpu: bool) -> None:
        self.binary = binary.resolve()
        self.folder = folder
        self.clock: Callable[[], float] = (lambda: sum(os.times()[:4])) if cpu else time.perf_counter
        self.random = np.random.default_rng(1)

    def seconds(self, work: Callable[[], object], runs: int) -> float:
        times = []
        for _ in range(runs):
            start = self.clock()
            work()
            times.append(self.clock() - start)
        return min(times)

    def run(self, *words: object, threads: int = 1) -> None:
        command = [str(self.binary), *map(str, words), "--threads", str(threads)]
        subprocess.run(command, check=True, capture_output=True)

    def graph(self, vertices: int, density: float) -> "np.typing.NDArray[np.bool_]":
        upper = np.triu(self.random.random((vertices, vertices), dtype=np.float32) < density, 1)
        return np.asarray(upper | upper.T)


def report(job: str, ours: float, peer: str, theirs: float) -> None:
    print(f"{job:28} {ours:7.3f} s   {peer:10} {theirs:7.3f} s   {theirs / ours:5.1f} times", flush=True)


def read(bench: Bench) -> None:
    """A million edges on 10,000 vertices, in files that igraph writes."""
    edges = np.argwhere(np.triu(bench.graph(10_000, 0.02)))
    bench.random.shuffle(edges)
    graph = igraph.Graph(edges.tolist())
    graph.vs["name"] = [f"protein{v}" for v in range(graph.vcount())]
    graph.es["weight"] = bench.random.integers(1, 100, graph.ecount()).tolist()
    for extension, kind in [
        ("edges", "edgelist"),
        ("ncol", "ncol"),
        ("net", "pajek"),
        ("gml", "gml"),
        ("graphml", "graphml"),
    ]:
        path = bench.folder / f"million.{extension}"
        graph.write(str(path), format=kind)
        theirs = bench.seconds(partial(igraph.Graph.Read, str(path), format=kind), 2)
        report(f"read {kind}", bench.seconds(partial(bench.run, "info", path), 3), "igraph", theirs)
        path.unlink()


def write(bench: Bench) -> None:
    """All pairs of 5,000 vertices. Ours is the time beyond that of the same estimate, stored to no file."""
    network, table, array = (bench.folder / name for name in ("network.npy", "pairs.csv", "pairs.npy"))
    adjacency = bench.graph(5000, 0.01)
    np.save(network, adjacency)
    estimate = partial(bench.run, "estimate", network, "--method", "blocks", "--classes", 1)
    estimate("-o", array)
    (bench.folder / "nothing.npy").symlink_to(os.devnull)
    alone = bench.seconds(partial(estimate, "-o", bench.folder / "nothing.npy"), 2)
    ours = bench.seconds(partial(estimate, "--pairs", "all", "-o", table), 1) - alone

    u, v = np.triu_indices(len(adjacency), 1)
    layers = dict(zip(("probability", "lower", "upper"), np.load(array)[:, u, v]))
    frame = pd.DataFrame({"source": u, "target": v, "observed": adjacency[u, v].astype(np.uint8), **layers})
    table.unlink()
    report(
        "write all pairs as CSV", ours, "pandas", bench.seconds(partial(frame.to_csv, table, index=False), 1)
    )


def batch(bench: Bench) -> None:
    """64 networks of 300 vertices, with the default options."""
    inputs, results = bench.folder / "networks", bench.folder / "results"
    inputs.mkdir()
    for i in range(64):
        np.savetxt(inputs / f"{i}.edges", np.argwhere(np.triu(bench.graph(300, 0.2))), fmt="%d")

    def afresh(threads: int) -> float:
        shutil.rmtree(results, ignore_errors=True)
        return bench.seconds(partial(bench.run, "batch", inputs, "-o", results, threads=threads), 1)

    report(
        "batch on two threads",
        min(afresh(2) for _ in range(3)),
        "one thread",
        min(afresh(1) for _ in range(3)),
    )


def main() -> None:
    parts = {part.__name__: part for part in (read, write, batch)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--binary", type=Path, default=Path("build/edgeprob"))
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--cpu", action="store_true", help="count processor time, for a busy machine")
    options = parser.parse_args()
    for name in options.only:
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Bench(options.binary, Path(folder), options.cpu))


if __name__ == "__main__":
    main()

"""Time `edgeprob blocks` against graph-tool's minimize_blockmodel_dl, and compare what they recover.

Run it with a Python that has graph-tool (conda-forge's graph-tool-base):

    python benchmarks/blocks.py [--program build/edgeprob] [--threads 1] NETWORK...

Both fit the degree-corrected model with a free number of classes. edgeprob's time is that of the whole
process, with reading and intervals; graph-tool's is that of the one call. Graphs with planted classes follow
the given networks, and get the adjusted Rand index of each fit.
"""

import argparse
import csv
import importlib
import json
import random
import statistics
import subprocess
import tempfile
import time
import warnings
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from math import comb
from pathlib import Path

Edges = list[tuple[str, str]]
Labels = dict[str, int]

# Vertices, classes, mean degree, the share of edges within classes, and whether degrees are heavy-tailed.
PLANTED = [(1000, 5, 20, 0.6, False), (1000, 10, 16, 0.45, False), (2000, 24, 20, 0.6, True)]


@dataclass
class Fit:
    seconds: float
    labels: Labels

    @property
    def classes(self) -> int:
        return len(set(self.labels.values()))


def run(*command: object) -> str:
    return subprocess.run([str(word) for word in command], check=True, capture_output=True, text=True).stdout


def folded_edges(program: str, network: Path) -> Edges:
    """The simple graph that edgeprob reads, so that both programs fit the same one."""
    table = run(program, "estimate", network, "--method", "blocks", "--classes", 1, "--interval", "none")
    return [(row["source"], row["target"]) for row in csv.DictReader(table.splitlines(keepends=True))]


def fit_edgeprob(args: argparse.Namespace, network: Path, seed: int) -> Fit:
    options = ["--json", "--seed", seed, "--threads", args.threads, "--max-classes", args.max_classes]
    start = time.perf_counter()
    output = run(args.program, "blocks", network, *options)
    seconds = time.perf_counter() - start
    labels = json.loads(output)["labels"]
    return Fit(seconds, {name: label for name, label in labels.items() if label is not None})


def fit_graph_tool(args: argparse.Namespace, edges: Edges, seed: int) -> Fit:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # It warns that it cannot draw.
        gt = importlib.import_module("graph_tool.all")
    gt.openmp_set_num_threads(args.threads)
    gt.seed_rng(seed + 1)
    graph = gt.Graph(directed=False)
    names = graph.add_edge_list(edges, hashed=True)
    start = time.perf_counter()
    blocks = gt.minimize_blockmodel_dl(graph).get_blocks()
    seconds = time.perf_counter() - start
    return Fit(seconds, {names[v]: int(blocks[v]) for v in graph.vertices()})


def planted(n: int, classes: int, degree: int, inside: float, hubs: bool) -> tuple[Edges, Labels]:
    rng = random.Random(n + classes)
    weights = [min(10.0, rng.paretovariate(2)) if hubs else 1.0 for _ in range(n)]
    scale = degree * n / sum(weights) ** 2
    within, between = scale * inside * classes, scale * (1 - inside) * classes / (classes - 1)
    edges = [
        (f"v{u}", f"v{v}")
        for u in range(n)
        for v in range(u)
        if rng.random() < weights[u] * weights[v] * (between if (u - v) % classes else within)
    ]
    return edges, {f"v{v}": v % classes for v in range(n)}


def adjusted_rand_index(found: Labels, truth: Labels) -> float:
    def alike(keys: Iterable[Hashable]) -> int:
        return sum(comb(count, 2) for count in Counter(keys).values())

    first, second = alike(found.values()), alike(truth[v] for v in found)
    chance = first * second / comb(len(found), 2)
    return (alike((found[v], truth[v]) for v in found) - chance) / ((first + second) / 2 - chance)


def compare(args: argparse.Namespace, network: Path, truth: Labels | None = None) -> None:
    edges = folded_edges(args.program, network)
    ours = [fit_edgeprob(args, network, seed) for seed in range(args.repeats)]
    theirs = [fit_graph_tool(args, edges, seed) for seed in range(args.repeats)]
    line = f"{network.name:<28}"
    seconds = [statistics.median(fit.seconds for fit in fits) for fits in (ours, theirs)]
    for fits, median in zip((ours, theirs), seconds, strict=True):
        line += f"{median:>12.3f} s{statistics.median_low(fit.classes for fit in fits):>9}"
        index = statistics.mean(adjusted_rand_index(fit.labels, truth) for fit in fits) if truth else None
        line += f"{'-':>7}" if index is None else f"{index:>7.3f}"
    print(f"{line}{seconds[1] / seconds[0]:>8.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("networks", nargs="*", type=Path)
    parser.add_argument("--program", default="build/edgeprob")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--max-classes", type=int, default=32)
    args = parser.parse_args()

    columns = "".join(f"{name:>14}{'classes':>9}{'ARI':>7}" for name in ("edgeprob", "graph-tool"))
    print(f"{'network':<28}{columns}{'ratio':>8}")
    for network in args.networks:
        compare(args, network)
    with tempfile.TemporaryDirectory() as folder:
        for design in PLANTED:
            edges, truth = planted(*design)
            network = Path(folder) / f"planted-{design[0]}-{design[1]}.csv"
            network.write_text("source,target\n" + "".join(f"{u},{v}\n" for u, v in edges))
            compare(args, network, truth)


if __name__ == "__main__":
    main()

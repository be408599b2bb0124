"""Whether as many links of a list are real as `links` says."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..common import graphs
from ..common.bench import Bench
from ..common.graphs import Matrix
from ..common.tables import Table
from .trees import Mask, Network, read

GRAPHONS = "block communities power-law ring band".split()
UNTESTED_SHARE = 0.2
FALSE_SHARE = 0.25


def drawn_pairs(network: Network, share: float, random: np.random.Generator) -> Mask:
    drawn = network.pairs & (random.random(network.matrix.shape) < share)
    return np.asarray(drawn | drawn.T if network.shape == "undirected" else drawn)


def outcome(bench: Bench, whole: Network, seen: Matrix, *options: object) -> dict[str, Any]:
    path = bench.folder / "seen.npy"
    np.save(path, seen)
    said = json.loads(bench.run("links", path, f"--{whole.shape}", "--json", "--interval", "none", *options))
    ends = [tuple(int(link[end].lstrip("LR")) for end in ("source", "target")) for link in said["missing"]]
    real = sum(whole.matrix[pair] for pair in ends)
    return {**said["real"], "real": real, "length": len(said["missing"])}


def outcomes(bench: Bench, whole: Network, draw: int) -> Iterator[tuple[str, dict[str, Any]]]:
    random = np.random.default_rng([bench.seed, draw])
    edges = whole.matrix[whole.pairs].sum()
    for recall in (0.9, 0.7):
        seen = whole.matrix * ~drawn_pairs(whole, 1 - recall, random)
        length = round(edges * (1 - recall) / 2)
        yield f"`--recall {recall}`", outcome(bench, whole, seen, "--recall", recall, "--missing", length)
    yield "`--recall 0.7 --each 3`", outcome(bench, whole, seen, "--recall", 0.7, "--each", 3)
    seen = np.where(drawn_pairs(whole, UNTESTED_SHARE, random), np.nan, whole.matrix)
    yield "untested", outcome(bench, whole, seen, "--missing", round(edges * UNTESTED_SHARE / 2))
    yield f"untested, `--fdr {FALSE_SHARE}`", outcome(bench, whole, seen, "--fdr", FALSE_SHARE)


def counts(bench: Bench) -> None:
    """The real links of a list, beside the expected number and its 95% range.

    Either edges are hidden at random, or a fifth of the pairs are untested. Unless its options say otherwise,
    a list is half as long as the number of edges that it could find.
    """
    networks = [read(bench, path) for path in bench.networks] or [
        Network(
            name, "undirected", np.load(graphs.drawn(bench, name, bench.size(300)).path).astype(np.float32)
        )
        for name in GRAPHONS
    ]
    found: dict[str, list[dict[str, Any]]] = {}
    for network in networks:
        for draw in range(1 if bench.quick else 3):
            for kind, figures in outcomes(bench, network, draw):
                found.setdefault(kind, []).append(figures)
    with Table("list", "lists", "in range", "mean length", "real", "expected", "width of the range") as table:
        for kind, lists in found.items():
            length, real, expected, lower, upper = (
                np.array([figures[key] for figures in lists], float)
                for key in ("length", "real", "expected", "lower", "upper")
            )
            held = int(((lower <= real) & (real <= upper)).sum())
            table.row(kind, len(lists), held, *(x.mean() for x in (length, real, expected, upper - lower)))

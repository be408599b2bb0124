"""The constants of the calibrated interval."""

from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import numpy as np
from numpy.random import Generator

from ..common import truths
from ..common.bench import BUILD, Bench, output_of, prepare
from ..common.tables import Table
from ..common.truths import Truth, between

FORMS = ["undirected"] * 5 + ["directed", "bipartite", "unobserved"]


def batch(bench: Bench, random: Generator) -> Iterator[tuple[str, Truth]]:
    """One truth of each family, a larger and sparser one, and rough ones of two sizes."""
    for family in truths.FAMILIES:
        n = bench.size(round(between(random, 150, 600)))
        yield "smooth", family(random, n, max(8, n * between(random, 0.04, 0.6)))
    sparse = truths.FAMILIES[random.integers(len(truths.FAMILIES))]
    yield "smooth", sparse(random, bench.size(1000), between(random, 6, 25))
    n = bench.size(round(between(random, 100, 400)))
    yield "rough", truths.many_traits(random, n, n * between(random, 0.04, 0.7))
    for sizes, degrees in ((100, 500), (8, 45)), ((50, 120), (5, 12)), ((90, 250), (20, 50)):
        n = bench.size(round(between(random, *sizes)))
        network = truths.network(random, n, min(n / 4, between(random, *degrees)))
        for truth in truths.rough(bench, network).values():
            yield "rough", truth


def training_files(bench: Bench) -> list[Path]:
    random = np.random.default_rng([bench.seed, 1])
    paths: list[Path] = []
    for _, form in zip(range(2 if bench.quick else 16), cycle(FORMS)):
        for kind, symmetric in batch(bench, random):
            truth, adjacency = truths.in_form(random, symmetric, form)
            paths.append(bench.folder / f"{form}-{len(paths):03}-{kind}.npy")
            np.save(paths[-1], adjacency)
            truth.astype(np.float32).tofile(paths[-1].with_suffix(".truth"))
    return paths


def calibration(bench: Bench) -> None:
    """Fits the constants in src/intervals/calibrated.cpp, starting from those that are there.

    They give the least interval score at four levels, with a penalty on each graph whose coverage falls
    short. The truths are random, and no other section uses them.
    """
    prepare("benchmark_calibration")
    with Table("constant", "`stacked`", "other methods") as table:
        for line in output_of(BUILD / "benchmarks" / "calibration", *training_files(bench)).splitlines():
            name, *values = line.split()
            table.row(f"`{name}`", *map(float, values))

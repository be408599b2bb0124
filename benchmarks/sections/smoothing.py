"""The main job: against SciPy, stage by stage, and at ten times the size."""

import math
import os
from functools import partial

import numpy as np
from scipy.spatial.distance import pdist, squareform

from ..common import graphs, jobs
from ..common.bench import BUILD, Bench, output_of, prepare
from ..common.graphs import Matrix
from ..common.tables import Table


def classical_smoothing(adjacency: Matrix) -> Matrix:
    """At one size, without tuning, leaving out or an interval."""
    n = len(adjacency)
    size = min(n - 2, int(1.5 * math.sqrt(n * math.log(n))))
    distances = squareform(pdist(adjacency @ adjacency, "chebyshev"))
    np.fill_diagonal(distances, np.inf)
    weights = np.zeros_like(adjacency)
    np.put_along_axis(weights, np.argpartition(distances, size - 1, axis=1)[:, :size], 1 / size, axis=1)
    one_sided = weights @ adjacency
    return np.asarray((one_sided + one_sided.T) / 2, np.float32)


def smoothing(bench: Bench) -> None:
    """All pairs, against classical smoothing in SciPy.

    The figures say how many times as fast edgeprob is, reading and writing included. `loo` is leave-one-out at
    the paper's h. `blended` and `stacked` include tuning and the calibrated interval. SciPy runs on one
    thread, and once for each number of vertices, since the edges do not change its work.
    """
    columns = {
        "loo, 1 thread": (jobs.PLAIN, 1),
        "loo, 2 threads": (jobs.PLAIN, 2),
        "with Bousquet intervals, 2 threads": (jobs.estimate(neighbors="paper", interval="bousquet"), 2),
        "blended, 2 threads": (jobs.estimate(method="blended"), 2),
        "stacked, 2 threads": (jobs.estimate(method="stacked"), 2),
    }
    generated = (shape(bench, bench.size(n)) for n in (1000, 2000) for shape in graphs.SHAPES)
    scipy: dict[int, float] = {}
    with Table("graph", "SciPy, s", *columns) as table:
        for graph in graphs.given(bench) or generated:
            if graph.vertices not in scipy:
                adjacency = graphs.adjacency_of(bench, graph)
                adjacency = np.pad(adjacency, (0, graph.vertices - len(adjacency)))
                scipy[graph.vertices] = bench.seconds(partial(classical_smoothing, adjacency))
            files = (graph.path, "-o", bench.folder / "pairs.npy")
            ours = (
                bench.cost(*job.words, *files, threads=threads, runs=2) for job, threads in columns.values()
            )
            peer = scipy[graph.vertices]
            table.row(graph.label, peer, *(peer / cost.seconds for cost in ours))


def stages(bench: Bench) -> None:
    """The stages of leave-one-out smoothing, and their share of the machine's peak."""
    prepare("benchmark_stages")
    print(output_of(BUILD / "benchmarks" / "stages", bench.size(2000)), flush=True)


def scale(bench: Bench) -> None:
    """Time and peak memory at ten times the vertices. It needs 8 GB, and some minutes.

    The work grows like n³ on a dense graph, and like n² on a sparse one, whose mean degree stays 20. The
    estimate is of the edges, and its CSV goes to no file.
    """
    (bench.folder / "edges.csv").symlink_to(os.devnull)
    blended_links = jobs.Job("links", {"method": "blended"})
    with Table("job", "small", "s", "large", "s", "ratio of times", "peak bytes / n², large") as table:
        for shape, vertices in ((graphs.dense, 2000), (graphs.sparse, 5000)):
            small, large = (shape(bench, factor * bench.size(vertices)) for factor in (1, 10))
            for job in (jobs.estimate(), blended_links):
                before = bench.cost(*job.call(small, bench.folder), runs=3)
                after = bench.cost(*job.call(large, bench.folder))
                growth = (after.seconds / before.seconds, after.peak_bytes / large.vertices**2)
                table.row(job.label, small.label, before.seconds, large.label, after.seconds, *growth)

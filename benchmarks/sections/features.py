"""Every feature through the command, on every kind of graph."""

from ..common import graphs
from ..common.bench import Bench
from ..common.graphs import Graph
from ..common.jobs import JOBS, Job
from ..common.tables import Table, figure


def sizes(bench: Bench) -> dict[str, list[Graph]]:
    shapes = (*graphs.SHAPES, graphs.lattice)
    return {
        "Tiny": [shape(bench, 36) for shape in shapes],
        "Medium": [shape(bench, bench.size(400)) for shape in shapes],
        "Large": [shape(bench, bench.size(1500 if shape is graphs.dense else 2000)) for shape in shapes],
    }


def features(bench: Bench) -> None:
    """Every method, interval, kind of tuning and subcommand.

    A cell has the milliseconds of the command, and in brackets their ratio to the first row: plain
    leave-one-out smoothing, which the section `smoothing` sets against SciPy. `info` only starts and reads.
    """
    jobs = [*JOBS, Job("info")]
    groups = {"Given": graphs.given(bench)} if bench.networks else sizes(bench)
    for size, group in groups.items():
        labels = [graph.label for graph in group]
        costs = []
        with Table("job", *labels, caption=f"{size} graphs:") as table:
            for job in jobs:
                costs.append([bench.cost(*job.call(graph, bench.folder)) for graph in group])
                pairs = ((cost.seconds, floor.seconds) for cost, floor in zip(costs[-1], costs[0]))
                table.row(job.label, *(f"{figure(1000 * own)} ({own / floor:.1f})" for own, floor in pairs))
    with Table("job", *labels, caption="Their peak memory, in bytes / n²:", decimals=1) as table:
        for job, row in zip(jobs, costs):
            table.row(job.label, *(cost.peak_bytes / graph.vertices**2 for cost, graph in zip(row, group)))

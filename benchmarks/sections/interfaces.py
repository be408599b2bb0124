"""What each interface adds to the compiled function.

call.cpp, call.py and call.R each answer requests, which are lines of JSON: the `path` and `vertices` of a
graph in a .npy file, the `host` type to hold it in, a `subcommand`, its `options`, and `threads`. The answer is
the elapsed and the processor seconds of that call alone.
"""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..common import graphs, jobs
from ..common.bench import BUILD, SOURCES, Bench, least, output_of, prepare
from ..common.graphs import Graph
from ..common.tables import Table

PLUGINS = BUILD / "benchmarks" / "plugins"
PYTHON = PLUGINS / "python" / "bin" / "python"
PROGRAMS = {
    "C++": [str(BUILD / "benchmarks" / "call")],
    "Python": [str(PYTHON), str(SOURCES / "call.py")],
    "R": ["Rscript", str(SOURCES / "call.R"), str(PLUGINS / "r")],
}
HOSTS = {
    "C++": ["simple_graph", "vecS", "listS"],
    "Python": [
        "bool array",
        "float64 array",
        "SciPy CSR",
        "pandas edges",
        "igraph",
        "NetworkX",
        "graph-tool",
    ],
    "R": ["integer matrix", "double matrix", "sparse Matrix", "igraph", "data frame"],
}


@dataclass(frozen=True)
class Caller:
    bench: Bench
    processes: dict[str, subprocess.Popen[str]]

    def seconds(self, language: str, host: str, job: jobs.Job, graph: Graph) -> float:
        process = self.processes[language]
        assert process.stdin and process.stdout
        request = {"path": str(graph.path), "vertices": graph.vertices, "host": host, **vars(job)}
        print(json.dumps(request | {"threads": self.bench.threads}), file=process.stdin, flush=True)
        answer = process.stdout.readline().split()
        if not answer:
            sys.exit(f"{language} failed on {job.label}")
        return float(answer[self.bench.cpu])


@contextmanager
def started(bench: Bench) -> Iterator[Caller]:
    for need in ("benchmark_call", "plugins", "graph-tool"):
        prepare(need)
    start = partial(subprocess.Popen, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    with ExitStack() as stack:
        yield Caller(bench, {name: stack.enter_context(start(words)) for name, words in PROGRAMS.items()})


def as_array(bench: Bench, graph: Graph) -> Graph:
    return graphs.saved(bench, graphs.adjacency_of(bench, graph), f"{graph.name}-{graph.vertices}")


def interfaces(bench: Bench) -> None:
    """Every feature through the BGL, Python, R and the command.

    The floor is the compiled function on a simple_graph that is built already, and the other columns are
    ratios to it. Python and R start from a matrix. Times are summed over a dense, a sparse and a heavy-tailed
    graph. The section `plugins` has large graphs.
    """
    columns = [("C++", host) for host in HOSTS["C++"]] + [(name, HOSTS[name][0]) for name in ("Python", "R")]
    with started(bench) as caller:
        for vertices in (36, bench.size(200)):
            group = [as_array(bench, shape(bench, vertices)) for shape in graphs.SHAPES]
            heading = ("job", "floor, ms", "BGL, vecS", "BGL, listS", "Python", "R", "command")
            with Table(*heading, caption=f"{vertices} vertices:") as table:
                for job in jobs.JOBS:
                    if job.subcommand == "report":  # Only the command has it.
                        continue
                    edges = (
                        jobs.estimate(**job.options, pairs="edges") if job.subcommand == "estimate" else job
                    )
                    trials = [partial(caller.seconds, *column, edges) for column in columns]
                    trials.append(partial(command_seconds, bench, job))
                    floor, *others = (least(partial(total, trial, group)) for trial in trials)
                    table.row(job.label, 1000 * floor, *(other / floor for other in others))


def command_seconds(bench: Bench, job: jobs.Job, graph: Graph) -> float:
    return bench.once(lambda: bench.run(*job.call(graph, bench.folder)))


def total(trial: Callable[[Graph], float], group: list[Graph]) -> float:
    return sum(map(trial, group))


def import_seconds(module: str) -> float:
    script = f"import time; start = time.process_time(); import {module}; print(time.process_time() - start)"
    return least(lambda: float(output_of(PYTHON, "-c", script)), runs=3)


def plugins(bench: Bench) -> None:
    """The default estimate of all pairs, from each type of graph.

    The figures are ratios to the compiled function on a simple_graph that is built already, so any excess is
    conversion. The types take turns, and each has the least of seven rounds.
    """
    generated = (shape(bench, bench.size(2000)) for shape in (graphs.dense, graphs.sparse))
    group = graphs.given(bench) or list(generated)
    contenders = [(language, host) for language, hosts in HOSTS.items() for host in hosts]
    with started(bench) as caller:
        times = []
        for graph in (as_array(bench, graph) for graph in group):
            rounds = [[caller.seconds(*who, jobs.estimate(), graph) for who in contenders] for _ in range(7)]
            times.append(np.min(rounds, axis=0))
    floor, *others = np.transpose(times)
    with Table("language", "type", *(graph.label for graph in group)) as table:
        table.row("C++", "simple_graph, in seconds", *floor)
        for who, seconds in zip(contenders[1:], others):
            table.row(*who, *(seconds / floor))
    ratio = import_seconds("edgeprob") / import_seconds("numpy")
    print(f"`import edgeprob` takes {ratio:.2f} times as long as `import numpy`.\n")

"""Time the default estimate of all pairs through each plugin and each kind of graph, against the C++ call.

benchmarks/plugins/run installs what this needs, and runs it. The C++ call starts from a graph that is built
already, so a plugin's excess is all of its conversion and overhead. The contenders take turns, and each
figure is the least of the rounds.
"""

import argparse
import contextlib
import importlib
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import igraph
import networkx
import numpy as np
import pandas
from scipy import sparse

import edgeprob

Seconds = tuple[float, float]  # elapsed, and of the processors
R_GRAPHS = ["double matrix", "integer matrix", "sparse Matrix", "igraph", "data frame"]


def python_graphs(sample: edgeprob.Sample) -> dict[str, Any]:
    matrix, edges = sample.adjacency(), sample.edges()
    nx_graph = networkx.empty_graph(len(matrix))
    nx_graph.add_edges_from(edges.tolist())
    graphs = {
        "bool array": matrix,
        "float64 array": matrix.astype(float),
        "SciPy CSR": sparse.csr_matrix(matrix),
        "pandas edges": pandas.DataFrame(edges, columns=["source", "target"]),
        "igraph": igraph.Graph(len(matrix), edges.tolist()),
        "NetworkX": nx_graph,
    }
    with contextlib.suppress(ImportError):
        graph = importlib.import_module("graph_tool").Graph(directed=False)
        graph.add_vertex(len(matrix))
        graph.add_edge_list(edges)
        graphs["graph-tool"] = graph
    return graphs


def time_python(graph: Any) -> Seconds:
    start, used = time.perf_counter(), time.process_time()
    fit = edgeprob.estimate(graph)
    seconds = time.perf_counter() - start, time.process_time() - used
    del fit  # the others are not charged for freeing it either
    return seconds


def time_other(process: subprocess.Popen[str], request: str) -> Seconds:
    assert process.stdin and process.stdout
    print(request, file=process.stdin, flush=True)
    elapsed, used = map(float, process.stdout.readline().split())
    return elapsed, used


def import_seconds(module: str) -> float:
    script = f"import time; start = time.process_time(); import {module}; print(time.process_time() - start)"
    return min(float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(3))


def measure(call: str, model: str, n: int, rounds: int, folder: Path) -> None:
    sample = edgeprob.simulate(model, n, seed=1)
    np.save(folder / "graph.npy", sample.adjacency())
    sample.adjacency().tofile(folder / "graph.bytes")
    start = partial(subprocess.Popen, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    script = Path(__file__).with_name("plugins") / "call.R"
    with (
        start([call, folder / "graph.npy"]) as cpp,
        start(["Rscript", script, folder / "graph.bytes", str(n)]) as r,
    ):
        contenders: dict[str, Callable[[], Seconds]] = {"C++": partial(time_other, cpp, "")}
        for kind, graph in python_graphs(sample).items():
            contenders[f"Python, {kind}"] = partial(time_python, graph)
        for kind in R_GRAPHS:
            contenders[f"R, {kind}"] = partial(time_other, r, kind)
        best = np.min([[timed() for timed in contenders.values()] for _ in range(rounds)], axis=0)

    print(f"\n{model}: {n} vertices, {sample.edge_count} edges")
    print(f"{'':24}{'seconds':>9}{'over C++':>10}{'CPU seconds':>13}{'over C++':>10}")
    for name, (elapsed, used), (slower, costlier) in zip(contenders, best, best / best[0], strict=True):
        print(f"{name:24}{elapsed:9.3f}{slower:10.2f}{used:13.3f}{costlier:10.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("call", help="the program built from benchmarks/plugins/call.cpp")
    parser.add_argument("--models", nargs="+", default=["smooth", "communities"])
    parser.add_argument("-n", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=7)
    arguments = parser.parse_args()
    print(f"import numpy {import_seconds('numpy'):.3f} s, import edgeprob {import_seconds('edgeprob'):.3f} s")
    with tempfile.TemporaryDirectory() as folder:
        for model in arguments.models:
            measure(arguments.call, model, arguments.n, arguments.rounds, Path(folder))


if __name__ == "__main__":
    main()

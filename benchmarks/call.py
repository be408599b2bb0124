"""Times calls of the Python plugin, as sections/interfaces.py describes."""

import importlib
import json
import sys
import time
import warnings
from functools import cache
from typing import Any

import igraph
import networkx
import numpy as np
import pandas
from scipy import sparse

import edgeprob


@cache
def held(path: str, host: str) -> Any:
    matrix = np.load(path).astype(bool)
    edges = np.argwhere(np.triu(matrix))
    match host:
        case "bool array":
            return matrix
        case "float64 array":
            return matrix.astype(float)
        case "SciPy CSR":
            return sparse.csr_matrix(matrix)
        case "pandas edges":
            return pandas.DataFrame(edges, columns=["source", "target"])
        case "igraph":
            return igraph.Graph(len(matrix), edges.tolist())
        case "NetworkX":
            graph = networkx.empty_graph(len(matrix))
            graph.add_edges_from(edges.tolist())
            return graph
        case "graph-tool":
            with warnings.catch_warnings(action="ignore"):
                graph = importlib.import_module("graph_tool").Graph(directed=False)
            graph.add_vertex(len(matrix))
            graph.add_edge_list(edges)
            return graph
    raise ValueError(f"no host is called {host}")


def main() -> None:
    for request in map(json.loads, sys.stdin):
        graph, function = held(request["path"], request["host"]), getattr(edgeprob, request["subcommand"])
        start, used = time.perf_counter(), time.process_time()
        result = function(graph, threads=request["threads"], **request["options"])
        print(time.perf_counter() - start, time.process_time() - used, flush=True)
        del result  # No interface is charged for freeing it.


if __name__ == "__main__":
    main()

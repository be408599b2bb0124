"""The readers, the writers and batches."""

import gzip
import os
import shutil
from functools import partial
from pathlib import Path

import igraph
import numpy as np
import pandas as pd

from ..common import graphs
from ..common.bench import Bench
from ..common.graphs import TRIVIAL, Edges
from ..common.tables import Table

# By extension, igraph's names of the formats that it both reads and writes.
IGRAPH = {"edges": "edgelist", "ncol": "ncol", "net": "pajek", "gml": "gml", "graphml": "graphml"}


def write_inputs(stem: Path, graph: igraph.Graph, edges: Edges) -> None:
    """Those formats which igraph writes, and the simple ones that neither it nor `estimate` does."""
    for extension, kind in IGRAPH.items():
        graph.write(f"{stem}.{extension}", format=kind)
    n, lines = graph.vcount(), Path(f"{stem}.edges").read_text()
    from_one = pd.DataFrame(edges[:, ::-1] + 1).to_csv(sep=" ", header=False, index=False)
    lists = graph.get_adjlist()
    texts = {
        "csv": "source,target,weight\n" + Path(f"{stem}.ncol").read_text().replace(" ", ","),
        "sif": lines.replace(" ", " pp "),
        "konect": "% sym unweighted\n" + from_one,
        "mtx": f"%%MatrixMarket matrix coordinate pattern symmetric\n{n} {n} {len(edges)}\n{from_one}",
        "metis": f"{n} {len(edges)}\n" + "".join(" ".join(str(v + 1) for v in row) + "\n" for row in lists),
        "adjlist": "".join(f"{u} {' '.join(str(v) for v in row if v > u)}\n" for u, row in enumerate(lists)),
    }
    for extension, text in texts.items():
        Path(f"{stem}.{extension}").write_text(text)
    Path(f"{stem}.edges.gz").write_bytes(gzip.compress(lines.encode(), 1))


def readers(bench: Bench, stem: Path) -> None:
    floor = bench.cost("info", f"{stem}.edges", threads=1).seconds
    with Table("read", "MB", "s", "over the edge list", "peak MB", "igraph, s", "times as fast") as table:
        for path in sorted(stem.parent.glob(f"{stem.name}.*")):
            extension = path.name.partition(".")[2]
            seconds, peak = bench.cost("info", path, threads=1, runs=1 if extension == "dot" else 3)
            row = [extension, path.stat().st_size / 1e6, seconds, seconds / floor, peak / 1e6, None, None]
            if extension in IGRAPH:
                peer = bench.seconds(partial(igraph.Graph.Read, str(path), format=IGRAPH[extension]), runs=2)
                row[-2:] = peer, peer / seconds
            table.row(*row)


def writers(bench: Bench, stem: Path) -> None:
    """Keeps the GEXF and DOT files, for the readers."""
    with Table("write", "MB", "s", "over CSV", "peak MB") as table:
        floor = 0.0
        for extension in ("csv", "tsv", "csv.gz", "graphml", "gexf", "gml", "dot", "npy", "png"):
            path = (
                Path(f"{stem}.{extension}")
                if extension in ("gexf", "dot")
                else bench.folder / f"out.{extension}"
            )
            seconds, peak = bench.cost("estimate", f"{stem}.edges", *TRIVIAL, "-o", path, threads=1)
            floor = floor or seconds
            table.row(extension, path.stat().st_size / 1e6, seconds, seconds / floor, peak / 1e6)
            if path.stem != stem.name:
                path.unlink()


def all_pairs(bench: Bench) -> None:
    graph = graphs.sparse(bench, bench.size(5000))
    text, array, nothing = (bench.folder / name for name in ("pairs.csv", "pairs.npy", "nothing.npy"))
    nothing.symlink_to(os.devnull)
    estimate = partial(bench.cost, "estimate", graph.path, threads=1)
    ours = estimate("--pairs", "all", "-o", text, runs=2).seconds - estimate("-o", nothing, runs=2).seconds
    text.unlink()

    estimate("-o", array)
    share = 20
    u, v = (ends[::share] for ends in np.triu_indices(graph.vertices, 1))
    layers = dict(zip(("probability", "lower", "upper"), np.load(array)[:, u, v]))
    frame = pd.DataFrame({"source": u, "target": v, "observed": np.zeros_like(u), **layers})
    peer = share * bench.seconds(partial(frame.to_csv, text, index=False))
    caption = (
        "All pairs as CSV. edgeprob's time is that beyond the same estimate sent to no file, and pandas's is "
        f"{share} times that for one row in {share}."
    )
    with Table("vertices", "s", "pandas, s", "times as fast", caption=caption) as table:
        table.row(graph.vertices, ours, peer, peer / ours)


def files(bench: Bench) -> None:
    """Each reader and writer on one thread, with a million edges on 10,000 vertices.

    igraph wrote the files that it reads. A writer's time includes reading the edge list and a trivial estimate,
    without an interval. `.npy` and `.png` hold all pairs, and the other outputs the edges.
    """
    n = bench.size(10_000)
    random = np.random.default_rng(bench.seed)
    edges = random.permutation(graphs.planted_edges(bench.seed, n, 1, n / 49.5, 1, 0))
    graph = igraph.Graph(n, edges.tolist())
    graph.vs["name"] = [f"protein{v}" for v in range(n)]
    graph.es["weight"] = random.integers(1, 100, len(edges)).tolist()
    stem = bench.folder / "network"
    write_inputs(stem, graph, edges)
    adjacency = np.zeros((n, n), bool)
    adjacency[tuple(edges.T)] = adjacency[tuple(edges.T[::-1])] = True
    np.save(stem, adjacency)

    writers(bench, stem)
    readers(bench, stem)
    all_pairs(bench)


def batch(bench: Bench) -> None:
    """A batch of 64 networks of 300 vertices, with the default options, on two threads against one."""
    inputs, results = bench.folder / "networks", bench.folder / "results"
    inputs.mkdir()
    for seed in range(64):
        edges = graphs.planted_edges(bench.seed + seed, bench.size(300), 3, 60, 0.5, 0)
        np.savetxt(inputs / f"{seed}.edges", edges, fmt="%d")

    def afresh(threads: int) -> float:
        shutil.rmtree(results, ignore_errors=True)
        return bench.once(partial(bench.run, "batch", inputs, "-o", results, threads=threads))

    one, two = np.min([[afresh(1), afresh(2)] for _ in range(3)], axis=0)
    with Table("1 thread, s", "2 threads, s", "times as fast") as table:
        table.row(one, two, one / two)

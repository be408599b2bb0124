"""Measures edgeprob beside its peers, and prints Markdown.

Without a section it runs all but `calibration`, `scale` and `large-speed`. Networks take the place of the
generated graphs in the sections that can use them. Peers run on one thread and are timed inside Python, after
their imports. The command is timed as a whole process. A short job is repeated, and its least time counts.
"""

import argparse
import inspect
import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from .common.bench import Bench, prepare
from .sections import (
    accuracy,
    blocks,
    calibration,
    counts,
    features,
    files,
    functionals,
    interfaces,
    large,
    rough_truths,
    shapes,
    smoothing,
    trees,
)

SECTIONS: dict[str, Callable[[Bench], None]] = {
    section.__name__.replace("_", "-"): section
    for section in (
        smoothing.smoothing,
        smoothing.stages,
        features.features,
        interfaces.interfaces,
        interfaces.plugins,
        files.files,
        files.batch,
        blocks.blocks,
        functionals.functionals,
        accuracy.graphons,
        accuracy.missing,
        accuracy.spurious,
        trees.trees,
        accuracy.steadiness,
        counts.counts,
        rough_truths.rough_truths,
        shapes.shapes,
        shapes.shape_speed,
        large.seam,
        large.large_promises,
        large.large_speed,
        calibration.calibration,
        smoothing.scale,
    )
}


def description(name: str) -> str:
    return inspect.getdoc(SECTIONS[name]) or ""


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="benchmarks/run",
        description=__doc__,
        epilog="sections:\n"
        + "\n".join(f"  {name:16}{description(name).splitlines()[0]}" for name in SECTIONS),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("words", nargs="*", metavar="SECTION|NETWORK")
    parser.add_argument("--quick", action="store_true", help="use small graphs, to see that everything runs")
    parser.add_argument("--cpu", action="store_true", help="count processor time, for a busy machine")
    parser.add_argument("--threads", type=int, default=2, help="where a section does not say (default: 2)")
    parser.add_argument("--seed", type=int, default=0, help="of the generated graphs")
    options = parser.parse_intermixed_args()
    names = [word for word in options.words if word in SECTIONS]
    networks = [Path(word) for word in options.words if word not in SECTIONS]
    for network in networks:
        if not network.is_file():
            parser.error(f"{network} is neither a section nor a file")
    if not 1 <= options.threads <= (os.cpu_count() or 1):
        parser.error("--threads must lie between 1 and the number of processors")

    prepare("edgeprob_command")
    for name in names or [name for name in SECTIONS if name not in ("calibration", "scale", "large-speed")]:
        print(f"## {name}\n\n{description(name)}\n", flush=True)
        start = time.perf_counter()
        with tempfile.TemporaryDirectory() as folder:
            SECTIONS[name](
                Bench(Path(folder), networks, options.quick, options.cpu, options.threads, options.seed)
            )
        print(f"edgeprob: {name} took {time.perf_counter() - start:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    main()

"""Running the command, and measuring time and memory."""

import resource
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

SOURCES = Path(__file__).resolve().parents[1]
BUILD = SOURCES.parent / "build"

# A job is run again until it has taken this many seconds in all, or has run this often.
ENOUGH_SECONDS = 0.25
ENOUGH_RUNS = 5


class Cost(NamedTuple):
    seconds: float
    peak_bytes: int


def output_of(*words: object) -> str:
    """Runs a program, and ends the benchmark if it fails."""
    command = [str(word) for word in words]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        sys.exit(f"this failed: {' '.join(command)}\n{result.stderr}")
    return result.stdout


@cache
def prepare(what: str) -> None:
    """Builds or installs something, as benchmarks/prepare describes."""
    if subprocess.run([SOURCES / "prepare", what], check=False).returncode:
        sys.exit(1)


def least(trial: Callable[[], float], runs: int = 1) -> float:
    """The least seconds of at least that many trials."""
    times: list[float] = []
    while len(times) < runs or (len(times) < ENOUGH_RUNS and sum(times) < ENOUGH_SECONDS):
        times.append(trial())
    return min(times)


@dataclass(frozen=True)
class Bench:
    """The settings of a run, and a scratch folder for one section."""

    folder: Path
    networks: Sequence[Path]
    quick: bool
    cpu: bool
    threads: int
    seed: int

    def size(self, full: int) -> int:
        """A number of vertices, which --quick cuts down."""
        return min(full, max(100, full // 8)) if self.quick else full

    def command(self, *words: object, threads: int | None = None) -> list[object]:
        return [BUILD / "edgeprob", *words, "--threads", threads or self.threads]

    def run(self, *words: object, threads: int | None = None) -> str:
        """The standard output of the edgeprob command."""
        return output_of(*self.command(*words, threads=threads))

    def clock(self) -> float:
        if not self.cpu:
            return time.perf_counter()
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    def once(self, work: Callable[[], object]) -> float:
        start = self.clock()
        work()
        return self.clock() - start

    def seconds(self, work: Callable[[], object], runs: int = 1) -> float:
        return least(lambda: self.once(work), runs)

    def cost(self, *words: object, threads: int | None = None, runs: int = 1) -> Cost:
        """Of the edgeprob command. A child's peak memory starts at its parent's, so GNU time stands between."""
        peak = self.folder / "peak"
        command = ["time", "--format=%M", f"--output={peak}", *self.command(*words, threads=threads)]
        return Cost(self.seconds(lambda: output_of(*command), runs), 1024 * int(peak.read_text()))

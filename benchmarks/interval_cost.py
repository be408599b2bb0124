"""What the blend and the calibrated interval add to the processor time of tuned leave-one-out smoothing.

    /usr/bin/python3 benchmarks/interval_cost.py [--program build/edgeprob] [NETWORK...]

Without networks it draws a dense, a banded and a sparse graph.
"""

import argparse
import resource
import subprocess
import tempfile
from pathlib import Path

JOBS: dict[str, list[str]] = {
    "loo": ["--method", "loo", "--interval", "none"],
    "blended": ["--interval", "none"],
    "blended with interval": [],
}


def seconds(*command: object) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([str(word) for word in command], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("networks", type=Path, nargs="*")
    parser.add_argument("--program", type=Path, default=Path("build/edgeprob"))
    parser.add_argument("-n", type=int, default=2000, help="vertices of the drawn graphs")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        networks = list(arguments.networks)
        for model in [] if networks else ["wiggly", "band", "power-law"]:
            networks.append(Path(folder, f"{model}.npy"))
            drawing = ["--model", model, "-n", arguments.n, "--truth", "none"]
            seconds(arguments.program, "simulate", *drawing, "-o", networks[-1])
        for network in networks:
            command = [
                arguments.program,
                "estimate",
                network,
                "-o",
                Path(folder, "result.npy"),
                "--threads",
                1,
            ]
            times = {job: min(seconds(*command, *options) for _ in range(3)) for job, options in JOBS.items()}
            ratios = (f"{job} {time:.2f} s ({time / times['loo']:.2f}x)" for job, time in times.items())
            print(f"{network.stem:12}", *ratios, sep="  ")


if __name__ == "__main__":
    main()

import subprocess
import sysconfig
from pathlib import Path

import numpy as np
import pytest

import edgeprob


@pytest.fixture(scope="session")
def command():
    """Runs the command that was installed with the package."""

    def run(*words):
        program = Path(sysconfig.get_path("scripts"), "edgeprob")
        return subprocess.run([program, *map(str, words)], check=True, capture_output=True, text=True).stdout

    return run


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).resolve().parents[3] / "examples"


@pytest.fixture(scope="session")
def sample():
    return edgeprob.simulate("two-class", 70, theta=0.25, a0=0.4, seed=3)


@pytest.fixture
def matrix(sample):
    return sample.adjacency()


@pytest.fixture(scope="session")
def fit(sample):
    return edgeprob.estimate(sample)


@pytest.fixture
def stored(matrix, tmp_path):
    np.save(tmp_path / "graph.npy", matrix)
    return tmp_path / "graph.npy"

"""Runs the built command in a scratch folder."""

import csv
import io
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

EDGEPROB = os.path.abspath(os.environ["EDGEPROB"])
EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
KARATE = EXAMPLES / "karate.csv"
LES_MISERABLES = EXAMPLES / "les-miserables.graphml"


def rows_of(text: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(text)))


class CommandCase(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def file(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def attempt(self, *words: object, stdin: str = "") -> subprocess.CompletedProcess[str]:
        command = [EDGEPROB, *map(str, words)]
        return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", cwd=self.folder)

    def succeed(self, *words: object, stdin: str = "") -> str:
        done = self.attempt(*words, stdin=stdin)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def refuse(self, status: int, cause: str, *words: object) -> None:
        """Expects one line that holds `cause`, and no output of any kind."""
        before = sorted(self.folder.rglob("*"))
        done = self.attempt(*words)
        self.assertEqual(
            (done.returncode, done.stdout, done.stderr.count("\n")), (status, "", 1), done.stderr
        )
        self.assertIn(cause, done.stderr)
        self.assertEqual(sorted(self.folder.rglob("*")), before)

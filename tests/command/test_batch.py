"""The command batch."""

import json
import shutil

from harness import KARATE, LES_MISERABLES, CommandCase, rows_of

RING = "a b\nb c\nc d\nd e\ne a\n"


class Batch(CommandCase):
    def batch(self, *words):
        done = self.attempt("batch", *words, "--json")
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return {row["input"]: row for row in json.loads(done.stdout)["networks"]}

    def test_results_are_those_of_estimate_and_a_bad_file_stops_nothing(self):
        self.file("in/bad.txt", "a b\nc\n")
        self.file("in/notes.md", "Not a network")
        shutil.copy(KARATE, self.folder / "in")
        done = self.attempt("batch", "in", LES_MISERABLES, "absent.csv", "-o", "out", "--threads", 2)
        self.assertEqual(done.returncode, 1)
        self.assertIn("in/bad.txt:2: expected two vertex names", done.stderr)
        self.assertIn("passed over in/notes.md", done.stderr)
        summary = rows_of((self.folder / "out/summary.csv").read_text())
        self.assertEqual(
            [(row["output"], row["status"], row["edges"]) for row in summary],
            [
                ("", "failed", ""),
                ("karate.csv", "ok", "78"),
                ("les-miserables.csv", "ok", "254"),
                ("", "failed", ""),
            ],
        )
        for row in summary[1:3]:
            self.assertEqual(
                (self.folder / "out" / row["output"]).read_text(), self.succeed("estimate", row["input"])
            )

    def test_a_rerun_does_only_what_changed(self):
        for name in "abc":
            self.file(f"in/{name}.txt", RING)

        def redone(*options):
            return [
                name for name, row in self.batch("in", "-o", "out", *options).items() if not row["reused"]
            ]

        self.assertEqual(len(redone()), 3)
        self.assertEqual(redone("--threads", 1), [])
        self.file("in/a.txt", RING.replace("e a", "e b"))
        (self.folder / "out/c.csv").unlink()
        self.assertEqual(redone(), ["in/a.txt", "in/c.txt"])
        self.assertEqual(len(redone("--level", 0.9)), 3)

    def test_no_result_replaces_another_or_an_input(self):
        names = ["x/net.txt", "x/net.edges", "y/net.txt", "z/y/net.txt", "y/NET.txt", "summary.txt"]
        for name in names:
            self.file(name, RING)
        outputs = {row["output"].lower() for row in self.batch(*names, "-o", "out").values()}
        self.assertEqual(len(outputs - {"summary.csv"}), len(names))

        first = self.batch("x/net.txt", "-o", "later")["x/net.txt"]["output"]
        self.assertNotEqual(self.batch("y/net.txt", "-o", "later")["y/net.txt"]["output"], first)

        own = self.file("same/karate.csv", KARATE.read_text())
        for reused in (False, True):
            self.assertEqual([row["reused"] for row in self.batch("same", "-o", "same").values()], [reused])
        self.assertEqual(own.read_text(), KARATE.read_text())
        self.file("mine/summary.csv", "my own")
        self.refuse(2, "would replace", "batch", "same", "-o", "mine")

    def test_a_network_beyond_the_budget_is_listed(self):
        self.file("ring.txt", RING)
        self.assertIn(
            "the budget is", self.batch("ring.txt", "-o", "out", "--memory", 1e-8)["ring.txt"]["error"]
        )

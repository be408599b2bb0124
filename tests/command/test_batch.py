"""The command batch."""

import fcntl
import json
import os
import shutil
import subprocess

from harness import EDGEPROB, KARATE, LES_MISERABLES, CommandCase, rows_of

RING = "a b\nb c\nc d\nd e\ne a\n"


class Batch(CommandCase):
    def batch(self, *words):
        done = self.attempt("batch", *words, "--json")
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return {row["input"]: row for row in json.loads(done.stdout)["networks"]}

    def outputs(self, *words):
        return [(row.get("output"), row.get("reused")) for row in self.batch(*words).values()]

    def test_a_network_beyond_16_bits(self):
        ring = "".join(f"{70000 - v} {70000 - (v + 1) % 9}\n" for v in range(9))
        self.file("large.net", "*Vertices 70000\n*Edges\n" + ring)
        self.assertEqual(self.batch("large.net", "-o", "out")["large.net"]["vertices"], 70000)
        result = self.succeed("estimate", "large.net")
        self.assertEqual((self.folder / "out/large.csv").read_text(), result)
        self.assertEqual({row["target"] for row in rows_of(result)}, {str(70000 - v) for v in range(8)})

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

    def test_a_second_batch_waits_and_both_stay_in_the_summary(self):
        self.file("x/net.txt", RING)
        self.file("y/net.txt", RING + "a c\n")
        with open(self.file("out/.edgeprob/lock", ""), "w") as lock:
            fcntl.lockf(lock, fcntl.LOCK_EX)
            both = [
                subprocess.Popen(
                    [EDGEPROB, "batch", name, "-o", "out"],
                    cwd=self.folder,
                    text=True,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.PIPE,
                )
                for name in "xy"
            ]
            notes = [process.stderr.readline() for process in both]
        for process, note in zip(both, notes, strict=True):
            self.assertEqual((process.communicate()[1], process.returncode), ("", 0))
            self.assertIn("waiting for another batch", note)
        summary = rows_of((self.folder / "out/summary.csv").read_text())
        self.assertEqual(sorted(row["input"] for row in summary), ["x/net.txt", "y/net.txt"])
        for row in summary:
            self.assertEqual(
                (self.folder / "out" / row["output"]).read_text(), self.succeed("estimate", row["input"])
            )

    def test_a_file_of_the_user_under_the_name_of_a_result_is_kept(self):
        self.file("ring.txt", RING)
        self.batch("ring.txt", "-o", "out")
        edited = (self.folder / "out/ring.csv").read_text().replace("a,b", "A,B")
        own = self.file("out/ring.csv", edited)
        for reused in (False, True):
            self.assertEqual(self.outputs("ring.txt", "-o", "out"), [("ring.txt.csv", reused)])
        self.assertEqual(own.read_text(), edited)
        own.unlink()
        self.assertEqual(self.outputs("ring.txt", "-o", "out"), [("ring.txt.csv", True)])

        with open(self.folder / "out/summary.csv", "a") as summary:
            summary.write("checked by me\n")
        self.refuse(2, "would replace", "batch", "ring.txt", "-o", "out")

    def test_a_result_full_of_zeros_is_computed_again(self):
        self.file("ring.txt", RING)
        self.batch("ring.txt", "-o", "out")
        whole = (self.folder / "out/ring.csv").read_text()
        for size in (len(whole), 0):
            result = self.file("out/ring.csv", "\0" * size)
            self.assertEqual(self.outputs("ring.txt", "-o", "out"), [("ring.csv", False)])
            self.assertEqual(result.read_text(), whole)

    def test_results_are_not_taken_for_networks(self):
        self.file("in/ring.txt", RING)
        for folder in ["in/first", "in/second", "in", "out"]:
            self.assertEqual(list(self.batch("in", "-o", folder)), ["in/ring.txt"])
        everything = [f"in/{name}" for name in os.listdir(self.folder / "in") if name[0] != "."]
        self.assertEqual(self.outputs(*everything, "-o", "in"), [("ring.csv", True)])
        self.assertEqual(self.outputs("out/ring.csv", "-o", "next"), [("ring.csv", False)])

    def test_a_pipe_is_never_opened(self):
        self.file("in/ring.txt", RING)
        os.mkfifo(self.folder / "in/pipe.csv")
        (self.folder / "in/link.csv").symlink_to("pipe.csv")
        self.assertEqual(list(self.batch("in", "-o", "out")), ["in/ring.txt"])
        self.assertIn("no pipes", self.batch("in/pipe.csv", "-o", "out")["in/pipe.csv"]["error"])
        self.refuse(1, "no pipes", "batch", "in", "-o", "out", "--pairs", "in/pipe.csv")
        (self.folder / "out/ring.csv").unlink()
        os.mkfifo(self.folder / "out/ring.csv")
        self.assertEqual(self.outputs("in", "-o", "out"), [("ring.txt.csv", False)])

    def test_folders_may_be_moved_or_copied(self):
        for name, text in [("x", RING), ("y", RING + "a c\n"), ("z", RING)]:
            self.file(f"a/in/{name}/net.txt", text)
        done = [(name, True) for name, _ in self.outputs("a/in", "-o", "a/out")]
        (self.folder / "a").rename(self.folder / "b")
        self.assertEqual(self.outputs("b/in", "-o", "b/out"), done)
        (self.folder / "b/in").rename(self.folder / "b/data")
        self.assertEqual(self.outputs("b/data", "-o", "b/out"), done)
        shutil.copytree(self.folder / "b", self.folder / "c")
        self.assertEqual(self.outputs("c/data", "-o", "c/out"), done)
        self.assertEqual(len(rows_of((self.folder / "c/out/summary.csv").read_text())), 3)

        (self.folder / "c").rename(self.folder / "d")
        self.file("d/data/x/net.txt", RING + "b d\n")
        self.assertEqual(self.outputs("d/data", "-o", "d/out"), [("x-net.csv", False), *done[1:]])

    def test_a_network_beyond_the_budget_is_listed(self):
        self.file("ring.txt", RING)
        self.assertIn(
            "the budget is", self.batch("ring.txt", "-o", "out", "--memory", 1e-8)["ring.txt"]["error"]
        )

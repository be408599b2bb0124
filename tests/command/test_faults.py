"""A full disk, a closed pipe, a signal or a limit ends every subcommand cleanly."""

import os
import resource
import signal
import subprocess
import unittest
from pathlib import Path

from harness import EDGEPROB, KARATE, CommandCase

# Each with the extensions that it writes.
WRITERS = [
    (["estimate", KARATE], "csv csv.gz npy graphml gexf gml dot png"),
    (["links", KARATE, "--method", "blended"], "csv"),
    (["blocks", KARATE], "csv graphml"),
    (["report", KARATE], "html"),
    (["simulate", "--model", "ring", "--truth", "none"], "csv npy graphml"),
    (["simulate", "--study", "accuracy", "--method", "loo", "--n", 20, "--reps", 2], "txt json html"),
]
READERS = ["info", "estimate", "tune", "links", "compare", "blocks", "theta", "tau"]
SANITIZED = b"__asan_init" in Path(EDGEPROB).read_bytes()


class Faults(CommandCase):
    def limited(self, limit, most, *words):
        return subprocess.run(
            [EDGEPROB, *map(str, words)],
            preexec_fn=lambda: resource.setrlimit(limit, (most, most)),
            capture_output=True,
            text=True,
            cwd=self.folder,
        )

    def test_a_full_disk_leaves_the_old_file(self):
        for words, extensions in WRITERS:
            for extension in extensions.split():
                old = self.file("out." + extension, "old")
                done = self.limited(resource.RLIMIT_FSIZE, 100, *words, "-o", old.name)
                self.assertRegex(done.stderr, f"^edgeprob: {old.name}: cannot write: .*\n$")
                self.assertEqual((done.returncode, old.read_text()), (1, "old"))
                old.unlink()
                self.assertEqual(os.listdir(self.folder), [])

    def test_a_full_disk_fails_a_batch_that_can_then_be_finished(self):
        done = self.limited(resource.RLIMIT_FSIZE, 1000, "batch", KARATE, "-o", "out")
        self.assertEqual((done.returncode, (self.folder / "out/karate.csv").exists()), (1, False))
        self.assertIn("1 estimated", self.succeed("batch", KARATE, "-o", "out"))

    def test_a_folder_that_cannot_be_written(self):
        self.file("plain", "")
        for words, extensions in [*WRITERS, (["batch", KARATE], "d")]:
            self.refuse(1, "plain/out", *words, "-o", "plain/out." + extensions.split()[0])

    def test_a_full_or_closed_standard_output(self):
        reading, closed = os.pipe()
        os.close(reading)
        self.addCleanup(os.close, closed)
        calls = [[name, KARATE] for name in READERS if name != "compare"]
        calls += [["report", KARATE, "-o", "-"], ["simulate", "--model", "ring"], ["--help"]]
        with open("/dev/full", "w") as full:
            for words in calls:
                done = subprocess.run([EDGEPROB, *words], stdout=full, stderr=subprocess.PIPE, text=True)
                self.assertEqual(done.returncode, 1, words)
                self.assertRegex(done.stderr, "^edgeprob: standard output: .*No space left.*\n$")
                done = subprocess.run([EDGEPROB, *words], stdout=closed, stderr=subprocess.PIPE, text=True)
                self.assertEqual((done.returncode, done.stderr), (-signal.SIGPIPE, ""), words)

    def test_a_closed_stream_puts_nothing_in_a_result(self):
        def closing(streams, *words):
            command = ["sh", "-c", f'"$@" {streams}', "sh", EDGEPROB, *words]
            return subprocess.run(command, cwd=self.folder, capture_output=True, text=True)

        self.file("loop.txt", "a b\nb c\nc d\nd d\n")  # which earns a note
        expected = self.succeed("estimate", "loop.txt")
        self.assertEqual(closing("2>&-", "estimate", "loop.txt").stdout, expected)
        for streams in ["2>&-", ">&-", "<&- >&- 2>&-"]:
            self.assertEqual(closing(streams, "estimate", "loop.txt", "-o", "out.csv").returncode, 0)
            self.assertEqual((self.folder / "out.csv").read_text(), expected)
        self.assertEqual(closing(">&-", "estimate", "loop.txt", "-o", "out.csv", "--json").returncode, 1)
        self.assertEqual((self.folder / "out.csv").read_text(), expected)

    def test_a_signal_leaves_nothing(self):
        os.mkfifo(self.folder / "slow")
        for sign in (signal.SIGKILL, signal.SIGTERM):
            with subprocess.Popen(
                [EDGEPROB, "estimate", "slow", "-o", "out.csv"], cwd=self.folder
            ) as process:
                with open(self.folder / "slow", "w"):  # returns once the output is open and the input awaited
                    process.send_signal(sign)
                    self.assertEqual(process.wait(), -sign)
            self.assertEqual(os.listdir(self.folder), ["slow"])

    def test_too_many_vertices(self):
        self.file("big.net", "*Vertices 10000001\n*Edges\n")
        for words in [*([name] for name in READERS), ["report", "-o", "out.html"]]:
            self.refuse(1, "at most 10000000", *words, "big.net")

    def test_work_on_all_pairs_of_a_large_graph_names_the_alternative(self):
        self.file("large.net", "*Vertices 65536\n*Edges\n1 65536\n")
        for advice, words in [
            ("--pairs edges or --pairs FILE", ["estimate", "--pairs", "all"]),
            ("the command links", ["estimate", "-o", "out.npy"]),
            ("use --method stacked", ["estimate", "--method", "loo"]),
            ("spectral, blocks", ["links", "--method", "usvt"]),
            ("use --method stacked", ["compare", "--methods", "refined"]),
            ("use the default method", ["tune"]),
            ("use blocks", ["theta"]),
            ("use a report", ["estimate", "-o", "out.png"]),
        ]:
            self.refuse(1, advice, *words, "large.net")

    def test_the_input_is_replaced_only_by_itself_with_more_attributes(self):
        self.file("list.gml", KARATE.read_text())
        for name in ["estimate", "blocks"]:
            self.refuse(2, "would replace", name, "list.gml", "--format", "csv", "-o", "list.gml")

    @unittest.skipIf(SANITIZED, "AddressSanitizer reserves terabytes of addresses")
    def test_a_cap_on_memory_lowers_the_threads_or_is_refused(self):
        expected = self.succeed("estimate", KARATE)
        self.succeed("simulate", "--model", "ring", "-n", 300, "-o", "ring.npy", "--truth", "none")
        self.file("wide.net", "*Vertices 15000\n*Edges\n1 2\n")
        for limit in (resource.RLIMIT_AS, resource.RLIMIT_DATA):
            self.assertEqual(
                self.limited(limit, 200 << 20, "estimate", KARATE, "--threads", 64).stdout, expected
            )
            done = self.limited(limit, 200 << 20, "estimate", "ring.npy", "--threads", 64)
            self.assertEqual(done.returncode, 0, done.stderr)
            done = self.limited(limit, 200 << 20, "estimate", "wide.net", "--method", "loo")
            self.assertRegex(done.stderr, "^edgeprob: wide.net: .* needs .* but .* is available\n$")
        done = self.limited(resource.RLIMIT_DATA, 4 << 20, "estimate", KARATE)
        self.assertIn((done.returncode, done.stderr.count("\n")), [(0, 0), (1, 1)], done.stderr)

    @unittest.skipIf(SANITIZED, "AddressSanitizer reserves terabytes of addresses")
    def test_a_short_dot_file_of_too_many_edges_fails_alone(self):
        tails, heads = ([f"{letter}{i}" for i in range(1400)] for letter in "uv")
        left, right = " ".join(tails), " ".join(heads)
        graphs = {
            "groups": f"{{{left}}} -- {{{right}}}",
            "commas": f"{','.join(tails)} -- {','.join(heads)}",
            "named": f'subgraph s {{{left}}} subgraph t {{{right}}} subgraph "s" {{}} -- subgraph t {{}}',
            "attributes": f"edge [{'=1 '.join(tails)}=1] {{{left}}} -- {{{' '.join(heads[:40])}}}",
        }
        for name, statements in graphs.items():
            self.file(f"in/{name}.dot", f"graph {{ {statements} }}")
        done = self.limited(resource.RLIMIT_AS, 300 << 20, "batch", "in", KARATE, "-o", "out")
        self.assertEqual((done.returncode, done.stderr.count("MB is available")), (1, 4), done.stderr)
        self.assertIn("1 estimated", done.stdout)

    @unittest.skipIf(SANITIZED, "AddressSanitizer reserves terabytes of addresses")
    def test_an_annotation_too_large_for_the_memory_is_refused(self):
        self.succeed("simulate", "--model", "smooth", "-n", 400, "-o", "g.graphml", "--truth", "none")
        words = ["estimate", "g.graphml", "--method", "blended", "--threads", 1, "-o", "out.graphml"]
        done = self.limited(resource.RLIMIT_DATA, 64 << 20, *words)
        self.assertRegex(done.stderr, "^edgeprob: writing out.graphml needs .* but .* is available\n$")
        self.assertEqual((done.returncode, os.listdir(self.folder)), (1, ["g.graphml"]))

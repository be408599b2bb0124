"""No output replaces an input, unless all that the input held survives."""

import os
import subprocess

from harness import EDGEPROB, KARATE, CommandCase

MATRIX = "0.6,0.2\n0.2,0.6\n"


class InputsKept(CommandCase):
    def refuse_to_replace(self, name, *words):
        before = (self.folder / name).read_bytes()
        done = self.attempt(*words)
        self.assertEqual((done.returncode, done.stdout), (2, ""), done.stderr)
        self.assertIn("would replace", done.stderr)
        self.assertEqual((self.folder / name).read_bytes(), before)

    def test_the_network_under_any_name(self):
        net = self.file("net.csv", "# collected in May\n" + KARATE.read_text())
        (self.folder / "here").symlink_to(".")
        (self.folder / "soft.csv").symlink_to("net.csv")
        os.link(net, self.folder / "hard.csv")
        for output in ["net.csv", "./net.csv", net, "here/net.csv", "soft.csv", "hard.csv"]:
            for name in ["estimate", "links", "blocks"]:
                self.refuse_to_replace("net.csv", name, "net.csv", "-o", output)
        self.refuse_to_replace("net.csv", "estimate", "soft.csv", "-o", "net.csv")
        for name, output in [("report", "page.html"), ("estimate", "map.png"), ("estimate", "net.gml")]:
            (self.folder / output).symlink_to("net.csv")
            self.refuse_to_replace("net.csv", name, "net.csv", "-o", output)

    def test_a_file_that_the_shell_opened(self):
        net = self.file("net.csv", KARATE.read_text())
        for call in ["estimate - -o net.csv < net.csv", "links net.csv 1<> net.csv"]:
            done = subprocess.run(
                ["sh", "-c", f'"$0" {call}', EDGEPROB], cwd=self.folder, capture_output=True
            )
            self.assertEqual((done.returncode, net.read_text()), (2, KARATE.read_text()))

    def test_the_files_of_options(self):
        self.file("net.txt", "a b\nb c\nc d\nd a\n")
        self.file("pairs.csv", "source,target\na,c\n")
        self.refuse_to_replace("pairs.csv", "estimate", "net.txt", "--pairs", "pairs.csv", "-o", "pairs.csv")
        for name in ["estimate", "links", "blocks"]:
            self.refuse_to_replace(
                "pairs.csv", name, "net.txt", "--unobserved", "pairs.csv", "-o", "pairs.csv"
            )

        (self.folder / "made").mkdir()
        self.succeed("simulate", "--model", "ring", "-n", 9, "-o", "made/g.csv")
        (truth,) = set(os.listdir(self.folder / "made")) - {"g.csv"}
        self.file(truth, MATRIX)
        draw = ["simulate", "--model", "blocks", "--matrix", truth]
        for output in [
            ["-o", truth],
            ["--truth", truth],
            ["-o", "g.csv"],
            ["--study", "accuracy", "-o", truth],
        ]:
            self.refuse_to_replace(truth, *draw, *output)

    def test_a_graph_file_may_gain_attributes_but_lose_none(self):
        for name in ["g.graphml", "g.gexf", "g.gml", "g.dot"]:
            self.succeed("simulate", "--model", "ring", "-n", 20, "-o", name, "--truth", "none")
            for command, attribute in [("estimate", "probability"), ("blocks", "block_class")]:
                self.succeed(command, name, "-o", name)
                self.assertIn(attribute, (self.folder / name).read_text())
                self.refuse_to_replace(name, command, name, "-o", name)

    def test_a_graph_file_that_would_be_written_anew(self):
        self.file("noted.dot", "graph { a -- b -- c -- d /* doubtful */ }")
        self.refuse_to_replace("noted.dot", "estimate", "noted.dot", "-o", "noted.dot")
        self.file("g.dot", "graph { a -- b -- c -- d }")
        self.file("pairs.csv", "source,target\na,c\n")
        self.refuse_to_replace("g.dot", "blocks", "g.dot", "--unobserved", "pairs.csv", "-o", "g.dot")

"""The commands estimate and info."""

import gzip
import json

import numpy as np
from harness import KARATE, CommandCase, rows_of

COLUMNS = ["source", "target", "observed", "probability", "lower", "upper"]


class Results(CommandCase):
    def test_tables_and_arrays_hold_the_same_values(self):
        self.succeed("estimate", KARATE, "-o", "all.npy")
        layers = np.load(self.folder / "all.npy")
        self.assertEqual((layers.shape, layers.dtype), ((3, 34, 34), np.float32))
        self.assertFalse(layers.diagonal(axis1=1, axis2=2).any())

        self.file("pairs.txt", "34 1\n2 1\n")
        for pairs, count, edges in [("edges", 78, 78), ("all", 561, 78), ("pairs.txt", 2, 1)]:
            rows = rows_of(self.succeed("estimate", KARATE, "--pairs", pairs))
            self.assertEqual(list(rows[0]), COLUMNS)
            self.assertEqual((len(rows), sum(int(row["observed"]) for row in rows)), (count, edges))
            for row in rows:
                expected = layers[:, int(row["source"]) - 1, int(row["target"]) - 1]
                np.testing.assert_array_equal(np.float32([row[name] for name in COLUMNS[3:]]), expected)

    def test_options_decide_the_columns_and_layers(self):
        self.succeed("estimate", KARATE, "--interval", "none", "-o", "one.npy")
        self.assertEqual(np.load(self.folder / "one.npy").shape, (1, 34, 34))
        self.assertEqual(
            list(rows_of(self.succeed("estimate", KARATE, "--interval", "none"))[0]), COLUMNS[:4]
        )
        self.assertIn("standard_error", rows_of(self.succeed("estimate", KARATE, "--diagnostics"))[0])
        self.assertEqual(
            len(rows_of(self.succeed("estimate", KARATE, "--one-sided", "--pairs", "all"))), 34 * 33
        )

    def test_a_table_of_all_pairs_reads_back_as_the_network(self):
        table = self.succeed("estimate", KARATE, "--pairs", "all")
        self.assertEqual(json.loads(self.succeed("info", "-", "--json", stdin=table))["edges"], 78)

    def test_arrays_of_every_type_and_order_give_the_same_graph(self):
        upper = np.triu(np.random.default_rng(1).random((70, 70)) < 0.2, 1)
        expected = [(str(u), str(v)) for u, v in zip(*upper.nonzero())]
        arrays = [
            (upper | upper.T).astype(kind) for kind in ["?", "i1", ">u2", "i8", "f2", ">f4", "f8", "g", "c8"]
        ]
        for array in [*arrays, upper, np.asfortranarray(upper * 2.5), (upper * 7).astype("u1")]:
            np.save(self.folder / "a.npy", array)
            rows = rows_of(self.succeed("estimate", "a.npy", "--interval", "none", "--method", "loo"))
            self.assertEqual([(row["source"], row["target"]) for row in rows], expected, array.dtype)

    def test_an_option_without_effect_is_pointed_out(self):
        for idle, needed in [
            (["--threshold", 3], ["--method", "usvt"]),
            (["--classes", 2], ["--method", "blocks"]),
            (["--model", "plain"], ["-o", "classes.png"]),
            (["--folds", 3], ["--neighbors", "cv-rows"]),
            (["--c-bias", 0], ["--interval", "normal"]),
        ]:
            done = self.attempt("estimate", KARATE, *idle)
            self.assertRegex(done.stderr, f"^edgeprob: {idle[0]} without .* has no effect\n$")
            method = "blended" if idle[0] == "--folds" else "stacked"
            self.assertEqual(done.stdout, self.succeed("estimate", KARATE, "--method", method))
            self.assertEqual(self.attempt("estimate", KARATE, *idle, *needed).stderr, "")

    def test_folding_is_one_line(self):
        done = self.attempt("estimate", "-", stdin="a b\nb a\nb c\nc c\nc d\n")
        self.assertRegex(
            done.stderr, "^edgeprob: standard input: merged 1 .* dropped 1 self-loop, leaving 4 vertices"
        )
        self.assertEqual(len(rows_of(done.stdout)), 3)

    def test_streams_and_gzip(self):
        expected = self.succeed("estimate", KARATE)
        self.assertEqual(self.succeed("estimate", KARATE, "-o", "/dev/stdout"), expected)
        self.assertEqual(self.succeed("estimate", KARATE, "-o", "/dev/null"), "")
        (self.folder / "in.csv.gz").write_bytes(gzip.compress(KARATE.read_bytes()))
        self.succeed("estimate", "in.csv.gz", "-o", "out.csv.gz")
        self.assertEqual(gzip.decompress((self.folder / "out.csv.gz").read_bytes()).decode(), expected)


class Refusals(CommandCase):
    def test_unusable_input(self):
        np.save(self.folder / "oblong.npy", np.ones((3, 4)))
        np.save(self.folder / "text.npy", np.full((3, 3), "a"))
        self.file("pairs.txt", "1 2\n1 Zed\n")
        for cause, *words in [
            ("absent.csv: No such file", "absent.csv"),
            ("empty.txt: the file is empty", self.file("empty.txt", "")),
            ("one.txt:2: expected two vertex names, found one", self.file("one.txt", "a b\nc\nb c\n")),
            ("oblong.npy: an adjacency matrix must be square", "oblong.npy"),
            ("text.npy: the array must hold numbers", "text.npy"),
            ("two.txt: ", self.file("two.txt", "a b\n")),
            (
                "big.net:1: a graph may have at most 10000000",
                self.file("big.net", "*Vertices 10000001\n*Edges\n"),
            ),
            ('pairs.txt:2: the network has no vertex named "Zed"', KARATE, "--pairs", "pairs.txt"),
        ]:
            self.refuse(1, cause, "estimate", *words, "-o", "out.csv")
        self.refuse(1, "absent/out.csv: cannot write", "estimate", "absent.csv", "-o", "absent/out.csv")
        self.refuse(1, "No space left", "estimate", KARATE, "-o", "/dev/full")

    def test_wrong_calls(self):
        self.file("own.csv", KARATE.read_text())
        for cause, *words in [
            ("32", "--neighbors", 33),
            ("neighb", "--neighbors", 0),
            ("level", "--level", 1),
            ("--format", "--format", "xlsx"),
            ("extension must be one of .csv", "-o", "out.xlsx"),
            ("needs a .csv", "--pairs", "all", "-o", "out.gml"),
            ("would replace", "--pairs", "all", "-o", "own.csv"),
        ]:
            self.refuse(2, cause, "estimate", "own.csv", *words)

    def test_a_mistyped_call_points_to_the_right_help(self):
        self.refuse(2, "not 'estimat': one of batch, blocks", "estimat", KARATE)
        self.refuse(2, "see edgeprob estimate --help", "estimate", KARATE, "--levels", 0.9)

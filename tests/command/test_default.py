"""One default: a pair has one probability and one interval, whichever subcommand prints it."""

import json
import re

import numpy as np
from harness import KARATE, CommandCase, rows_of

NUMBERS = ["probability", "lower", "upper"]


def values_of(table):
    return {(row["source"], row["target"]): np.float32([row[n] for n in NUMBERS]) for row in rows_of(table)}


class OneDefault(CommandCase):
    def report_data(self, *options):
        page = self.succeed("report", KARATE, "-o", "-", *options)
        return json.JSONDecoder().raw_decode(page, re.search(r'\{"title":', page).start())[0]

    def method(self, *options):
        return json.loads(self.succeed("estimate", KARATE, "-o", "out.csv", "--json", *options))["method"]

    def test_every_subcommand_gives_a_pair_the_same_values(self):
        self.file("pairs.txt", "34 1\n2 1\n")
        for options in [[], ["--seed", 4, "--level", 0.8], ["--neighbors", 6]]:
            self.succeed("estimate", KARATE, "-o", "all.npy", *options)
            layers = np.load(self.folder / "all.npy")
            self.succeed("batch", KARATE, "-o", "results", "--pairs", "all", *options)
            for table in [
                self.succeed("estimate", KARATE, *options),
                self.succeed("estimate", KARATE, "--pairs", "pairs.txt", *options),
                self.succeed("links", KARATE, "--missing", 30, *options),
                self.succeed("links", KARATE, "--missing", 5, "--vertex", 12, *options),
                (self.folder / "results/karate.csv").read_text(),
            ]:
                self.assertTrue(values_of(table))
                for (u, v), values in values_of(table).items():
                    np.testing.assert_array_equal(values, layers[:, int(u) - 1, int(v) - 1])
            page = self.report_data(*options)["network"]
            for u, v, _, *micros, _ in page["missing"]:
                row, column = (int(page["names"][end]) - 1 for end in (u, v))
                np.testing.assert_allclose(np.divide(micros, 1e6), layers[:, row, column], atol=1e-6)

    def test_the_default_is_stacked(self):
        for options in [[], ["--diagnostics"], ["--interval", "none"], ["--directed"]]:
            self.assertEqual(self.method(*options), "stacked")
        self.assertEqual(self.report_data()["method"], "stacked")

    def test_an_option_of_smoothing_asks_for_smoothing_even_at_its_default(self):
        for options in [
            ["--neighbors", 6],
            ["--neighbors", "cv"],
            ["--grid", "3,6"],
            ["--folds", 2],
            ["--trim", 0.9],
        ]:
            named = self.succeed("estimate", KARATE, "--method", "blended", *options)
            self.assertEqual(self.succeed("estimate", KARATE, *options), named)
            self.assertEqual(self.method("--directed", *options), "loo")
        self.assertIn("--method blended", self.report_data("--neighbors", "cv")["command"])

    def test_a_batch_tells_the_methods_apart(self):
        def run(*options):
            (row,) = json.loads(self.succeed("batch", KARATE, "-o", "out", "--json", *options))["networks"]
            return row["method"], row["reused"]

        self.assertEqual(run("--neighbors", "cv"), ("blended", False))
        self.assertEqual([run(), run()], [("stacked", False), ("stacked", True)])

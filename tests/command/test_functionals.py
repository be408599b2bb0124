"""The commands theta, tau and simulate."""

import json

import numpy as np
from harness import KARATE, LES_MISERABLES, CommandCase, rows_of


class Functionals(CommandCase):
    def summary(self, *words):
        return json.loads(self.succeed(*words, "--json"))

    def test_theta_and_tau_recover_a_drawn_model(self):
        self.succeed("simulate", "--model", "two-class", "--theta", -0.15, "-n", 150, "-o", "g.npy")
        truth = np.load(self.folder / "g.truth.npy")
        theta = self.summary("theta", "g.npy", "--a0", 0.5)
        self.assertTrue(theta["lower"] < -0.15 < theta["upper"] < -0.13 and theta["detectable"], theta)
        labels = np.array(list(theta["labels"].values()))
        np.testing.assert_array_equal(truth > 0.5, labels[:, None] != labels[None, :])
        tau = self.summary("tau", "g.npy", "--hidden", 2)
        self.assertTrue(0.12 < tau["lower"] < 0.15 < tau["upper"] < 0.2, tau)
        self.assertIn("90% interval", self.succeed("theta", "g.npy", "--a0", 0.5, "--level", 0.9))

    def test_tau_counts_the_degrees_and_assumes_nothing(self):
        tau = self.summary("tau", KARATE)
        density = 78 / 561
        self.assertEqual((tau["components"], tau["hidden"]), (0, None))
        self.assertTrue(
            0.05 < tau["lower"] < tau["estimate"] < (density * (1 - density)) ** 0.5 < tau["upper"], tau
        )

    def test_a_real_network_gets_a_reason_and_no_interval(self):
        for options in ([], ["--a0", 0.5], ["--a0", 0.087]):
            theta = self.summary("theta", LES_MISERABLES, *options)
            self.assertEqual((theta["lower"], theta["upper"]), (None, None))
            self.assertIn("block model", " ".join(theta["notes"]))

    def test_a_matrix_defines_the_other_classes(self):
        self.file("m.csv", "0.5,0.1\n0.1,0.8\n")
        model = ["--model", "k-class", "--theta", 0.2, "--matrix", "m.csv"]
        self.succeed("simulate", *model, "-n", 240, "-o", "g.graphml")
        self.assertIn("true_class", (self.folder / "g.graphml").read_text())
        theta = self.summary("theta", "g.graphml", "--matrix", "m.csv")
        self.assertTrue(theta["lower"] < 0.2 < theta["upper"] and theta["conditional"], theta)

    def test_the_truth_matches_the_edge_list_by_name(self):
        self.succeed("simulate", "--graphon", "ring", "-n", 40, "--seed", 3, "-o", "g.csv")
        edges = {frozenset(row.values()) for row in rows_of((self.folder / "g.csv").read_text())}
        truth = rows_of((self.folder / "g.truth.csv").read_text())
        self.assertEqual(len(truth), 40 * 39 // 2)
        observed = [row for row in truth if row["observed"] == "1"]
        self.assertEqual({frozenset((row["source"], row["target"])) for row in observed}, edges)

    def test_a_study_has_the_same_rows_in_every_form(self):
        curve = ["simulate", "--model", "polynomial", "--n", "40,60", "--c", "0,1", "--reps", 3]
        rows = rows_of(self.succeed(*curve))
        objects = self.summary(*curve)["rows"]
        self.assertEqual([float(row["mse"]) for row in rows], [row["mse"] for row in objects])
        self.succeed(*curve, "-o", "risk.txt")
        self.assertIn("polynomial model, over 3 graphs", (self.folder / "risk.txt").read_text())
        self.assertIn("table2", self.succeed("simulate", "--list"))

    def test_wrong_calls_and_matrices_are_refused(self):
        self.file("skew.csv", "0.5,0.1\n0.4,0.5\n")
        self.file("large.csv", "0.5,2\n2,0.5\n")
        self.file("many.csv", ("0.5," * 19 + "0.5\n") * 20)
        self.refuse(1, "skew.csv: the matrix must be symmetric", "theta", KARATE, "--matrix", "skew.csv")
        self.refuse(1, "within [0, 1]", "theta", KARATE, "--matrix", "large.csv")
        self.refuse(1, "too many classes", "theta", KARATE, "--matrix", "many.csv")
        self.refuse(1, "at most 32 vertices", "theta", KARATE, "--a0", 0.5, "--method", "exact")
        self.refuse(2, "a0 must lie", "theta", KARATE, "--a0", 1)
        self.refuse(2, "level must lie", "tau", KARATE, "--level", 95)
        self.refuse(2, "--model or --study", "simulate")
        self.refuse(2, "theta must lie", "simulate", "--model", "two-class", "--theta", 0.6, "-o", "g.csv")
        self.refuse(2, "extension", "simulate", "--model", "flat", "-o", "g.csv", "--truth", "t.png")
        self.refuse(2, "takes no n", "simulate", "--study", "table2", "-n", 50, "-o", "t.csv")

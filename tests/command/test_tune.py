"""The command tune, and the summary of a fit."""

import json
import math

from harness import KARATE, LES_MISERABLES, CommandCase


class Tune(CommandCase):
    def test_the_choice_is_the_least_risk_and_the_one_that_estimate_uses(self):
        tuned = json.loads(self.succeed("tune", LES_MISERABLES, "--grid", "20,2,6", "--json"))
        self.assertEqual([point["neighbors"] for point in tuned["risk_curve"]], [2, 6, 20])
        self.assertEqual(
            tuned["neighbors"], min(tuned["risk_curve"], key=lambda point: point["risk"])["neighbors"]
        )
        self.assertRegex(
            self.succeed("tune", LES_MISERABLES, "--grid", "20,2,6"), rf" {tuned['neighbors']} .*chosen"
        )

        summary = self.succeed("estimate", LES_MISERABLES, "--grid", "20,2,6", "--json", "-o", "out.csv")
        self.assertEqual(json.loads(summary)["tuning"], tuned)

    def test_by_rows_gives_each_vertex_a_size_and_the_slack(self):
        tuned = json.loads(
            self.succeed("tune", LES_MISERABLES, "--neighbors", "cv-rows", "--grid", "3,9", "--json")
        )
        self.assertIn(tuned["vertex_neighbors"]["Valjean"], [3, 9])
        self.assertAlmostEqual(tuned["oracle_slack"], 2 * math.sqrt(math.log(2 * 2 / 0.05) / 76))
        self.assertIn("oracle inequality", self.succeed("tune", KARATE, "--neighbors", "cv-rows"))

    def test_diagnostics_describe_the_fit_and_each_vertex(self):
        self.assertIn("AUC", self.attempt("estimate", KARATE, "--diagnostics").stderr)
        summary = json.loads(
            self.succeed(
                "estimate", LES_MISERABLES, "--method", "blended", "--diagnostics", "--json", "-o", "out.csv"
            )
        )
        self.assertEqual(summary["held_out"]["pairs"], 77 * 76 // 2)
        valjean = summary["trimming"]["vertices"]["Valjean"]
        self.assertAlmostEqual(valjean["ratio"], valjean["distance"] / summary["trimming"]["threshold"])

    def test_wrong_calls(self):
        self.refuse(2, "at least 1", "tune", KARATE, "--grid", "0,4")
        self.refuse(2, "folds must", "tune", KARATE, "--neighbors", "cv-rows", "--folds", "1")
        self.refuse(2, "name a file with -o", "estimate", KARATE, "--json")

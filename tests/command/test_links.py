"""What `links` says of how many links are real, and its lists for each vertex."""

import json

import numpy as np
from harness import KARATE, CommandCase, rows_of


class Links(CommandCase):
    def test_the_table_the_note_and_the_json_tell_the_same_count(self):
        words = ["links", KARATE, "--missing", 30, "--spurious", 2, "--recall", 0.8, "--interval", "none"]
        done, whole = (
            self.attempt(*words, "--level", 0.9),
            json.loads(self.succeed(*words, "--level", 0.9, "--json")),
        )
        rows, real = rows_of(done.stdout), whole["real"]
        chances = [link["chance"] for link in whole["missing"]]
        np.testing.assert_array_equal(np.float32([row["chance"] for row in rows[:30]]), np.float32(chances))
        self.assertEqual([row["chance"] for row in rows[30:]], ["", ""])
        self.assertAlmostEqual(sum(chances), real["expected"])
        self.assertIn(
            "expect {expected:.1f} of these 30 missing links to be real (90% range: {lower} to {upper})".format(
                **real
            ),
            done.stderr,
        )
        self.assertEqual((whole["level"], whole["no_better_than_chance"]), (0.9, False))
        self.assertNotIn("no effect", done.stderr)

    def test_without_recall_there_is_no_count_and_no_false_share(self):
        self.assertNotIn("chance", rows_of(self.succeed("links", KARATE))[0])
        self.assertNotIn("real", json.loads(self.succeed("links", KARATE, "--json")))
        self.refuse(2, "--recall, the share of the true edges", "links", KARATE, "--fdr", 0.2)

    def test_a_false_share_sets_the_length(self):
        words = ["links", KARATE, "--recall", 0.7, "--fdr"]
        chances = [float(row["chance"]) for row in rows_of(self.succeed(*words, 0.8))]
        self.assertGreater(len(chances), 20)
        self.assertAlmostEqual(np.mean(chances), 0.205, delta=0.005)
        done = self.attempt("links", KARATE, "--recall", 0.99, "--fdr", 0.1, "--json")
        self.assertEqual(json.loads(done.stdout)["missing"], [])
        self.assertIn("no missing link has a chance of 0.9", done.stderr)

    def test_each_vertex_gets_what_it_would_alone(self):
        rows = rows_of(self.succeed("links", KARATE, "--each", 3, "--diagnostics"))
        self.assertEqual(len(rows), 3 * 34)
        alone = rows_of(self.succeed("links", KARATE, "--vertex", 12, "--missing", 3, "--diagnostics"))
        self.assertEqual([row for row in rows if row["source"] == "12"], alone)

    def test_a_list_from_noise_says_so(self):
        np.save(self.folder / "noise.npy", np.triu(np.random.default_rng(1).random((100, 100)) < 0.1, 1))
        for options in [[], ["--recall", 0.9]]:
            self.assertIn("no better than chance", self.attempt("links", "noise.npy", *options).stderr)

    def test_wrong_calls_are_refused_before_the_file_is_read(self):
        for cause, options in [
            ("--recall must be above 0 and at most 1", ["--recall", 90]),
            ("--fdr must lie strictly between", ["--recall", 0.9, "--fdr", 0]),
            ("--each must be at least 1", ["--each", 0]),
            ("--each gives the missing links of every vertex", ["--each", 2, "--missing", 5]),
            ("--each gives the missing links of every vertex", ["--each", 2, "--vertex", 5]),
        ]:
            self.refuse(2, cause, "links", "absent.csv", *options)

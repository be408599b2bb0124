"""The pages of simulation studies."""

import shlex

from harness import rows_of
from page_case import PageCase


class StudiesTest(PageCase):
    def test_studies_of_curves_and_categories_are_plotted(self) -> None:
        for study, panels in [("row-risk", 1), ("accuracy", 2)]:
            with self.subTest(study=study):
                words = ["simulate", "--study", study, "--model", "smooth,block", "-n", "30,60", "--reps", 2]
                self.show(*words, width=390)
                self.assertEqual(len(self.find("#plot canvas")), panels)
                self.assertEqual(len(self.cells("#rows")), len(rows_of(self.succeed(*words, "--csv"))))

    def test_a_study_gives_its_command_and_seed_and_prints_whole(self) -> None:
        words = [
            "simulate",
            "--model",
            "two-class",
            "-n",
            "20,40",
            "--c",
            "1,1.5",
            "--reps",
            2,
            "--seed",
            2**63 + 1,
        ]
        page = self.show(*words)
        self.assertIn(str(2**63 + 1), self.text("#seed"))
        self.succeed(*shlex.split(self.text("#command"))[1:])
        self.assertTrue((self.folder / "study.html").read_bytes() == page.read_bytes())

        saved, expected = rows_of(self.download("#rows")), rows_of(self.succeed(*words, "--csv"))
        self.assertEqual([list(row) for row in saved], [list(row) for row in expected])
        self.assertEqual([row["n"] for row in saved], [row["n"] for row in expected])
        text = self.printed()
        for cell in self.cells("#rows")[0]:
            self.assertIn(cell, text)

    def test_a_failed_row_is_marked(self) -> None:
        page = self.show("simulate", "--study", "blocks", "--reps", 2)
        self.assertEqual(self.find(".failed, .doubtful"), [])
        failing = page.read_text(encoding="utf-8").replace('"holds"', '"FAILS"', 1)
        page.write_text(failing.replace('"verified":true', '"verified":false'), encoding="utf-8")
        self.browser.open(page)
        self.assertEqual(self.find(".failed"), self.find("#rows tbody tr")[:1])
        self.assertTrue(self.find("#verdict.doubtful")[0].is_displayed())
        self.assertIn("FAILS", self.printed())

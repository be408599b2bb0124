"""What `report` and the PNG output write and refuse. The pages themselves are tested in tests/browser."""

from harness import KARATE, CommandCase


class PicturesTest(CommandCase):
    def test_estimate_draws_a_png(self) -> None:
        self.succeed("estimate", KARATE, "-o", "map.PNG")
        self.assertEqual((self.folder / "map.PNG").read_bytes()[:4], b"\x89PNG")
        self.refuse(2, "shows all pairs", "estimate", KARATE, "--pairs", KARATE, "-o", "other.png")
        self.refuse(2, "--json does not go", "estimate", KARATE, "--json", "-o", "other.png")

    def test_a_report_goes_from_pipe_to_pipe(self) -> None:
        page = self.succeed("report", "-", "-o", "-", stdin="a b\nb c\n")
        self.assertTrue(page.startswith("<!doctype html>"))
        self.assertIn('"command":"edgeprob report - -o report.html"', page)

    def test_wrong_reports_leave_nothing(self) -> None:
        self.refuse(2, "--output", "report", KARATE)
        self.refuse(2, "must be .html", "report", KARATE, "-o", "page.pdf")
        self.refuse(2, "--links must lie", "report", KARATE, "-o", "page.html", "--links", 0)
        self.refuse(2, "one-sided", "report", KARATE, "-o", "page.html", "--one-sided")
        self.refuse(1, "two.txt", "report", self.file("two.txt", "a b\n"), "-o", "page.html")
        network = self.file("net.html", "a b\nb c\n")
        self.refuse(2, "would replace", "report", network, "-o", network)

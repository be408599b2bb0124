"""Looking a vertex up, in networks of every shape and size."""

import json
import random

from harness import KARATE, LES_MISERABLES, rows_of
from page_case import PageCase
from selenium.webdriver import Keys


class VerticesTest(PageCase):
    def drawn(self, *options: object) -> str:
        self.file(
            "matrix.txt", "0.6 0.1\n0.1 0.4\n" if "--directed" not in options else "0.6 0.3\n0.02 0.4\n"
        )
        words = ["--model", "blocks", "--matrix", "matrix.txt", "-n", 60, "--truth", "none"]
        self.succeed("simulate", *words, *options, "-o", "net.graphml")
        return "net.graphml"

    def assert_lists(self, network: object, name: str) -> None:
        self.search(name)
        self.assertEqual(self.text("#vertex-name"), name)
        for kind in ["missing", "spurious"]:
            self.assert_saves(f"#vertex-{kind}", "links", network, "--vertex", name, f"--{kind}", 20)

    def test_a_whole_name_picks_its_vertex_and_others_are_offered(self) -> None:
        self.show("report", KARATE)
        self.assertFalse(self.find("#vertex")[0].is_displayed())
        self.assert_lists(KARATE, "1")
        self.assertTrue(all("1" in name and name != "1" for name in self.texts("#matches button")))
        offered = self.texts("#matches button")[0]
        self.click("#matches button")
        self.assertEqual(self.text("#vertex-name"), offered)
        self.search("nobody")
        self.assertEqual(self.text("#matches"), "No vertex has such a name.")
        self.assertFalse(self.find("#vertex")[0].is_displayed())

    def test_a_vertex_is_shown_everywhere(self) -> None:
        self.show("report", LES_MISERABLES, "--links", 1, width=390)
        self.search("COSÉT" + Keys.ENTER)
        self.assertEqual(self.text("#vertex-name"), "Cosette")
        self.assert_lists(LES_MISERABLES, "Cosette")

        neighbours = {row["target"] for row in rows_of(self.download("#vertex-spurious"))}
        missing = {row[1] for row in self.cells("#vertex-missing")[:6]}
        self.assertEqual(set(self.texts("#neighbourhood .dot title")), neighbours | missing)
        self.assertEqual(
            [len(self.find(f"svg .{kind}")) for kind in ["missing", "doubtful", "edge"]], [6, 3, 8]
        )

        self.succeed("blocks", LES_MISERABLES, "-o", "classes.csv")
        classes = {row["vertex"]: row for row in rows_of((self.folder / "classes.csv").read_text())}
        own = classes["Cosette"]
        self.assertIn(
            f"class {own['block_class']}, with a certainty of {float(own['block_certainty']):.2f}",
            self.text("#about-vertex"),
        )
        members = rows_of(self.download("#vertex-class"))
        self.assertEqual(
            len(members), sum(row["block_class"] == own["block_class"] for row in classes.values())
        )
        for member in members:
            self.assertAlmostEqual(
                float(member["certainty"]), float(classes[member["vertex"]]["block_certainty"]), delta=0.0051
            )

        self.click("#about-vertex button")
        self.assertEqual(self.texts("figure:first-child .names .own"), ["Cosette"] * 2)
        self.assertEqual(self.point(self.find(".map")[0], 0.01, 12.5 / 24)[0].split()[0], "Cosette")
        self.click("#zoom-in")
        self.assertEqual(self.texts("figure:first-child .names.down .own"), ["Cosette"])
        other = self.cells("#vertex-missing")[0][1]
        self.click("#vertex-missing td.text button", 1)
        self.assertEqual(self.text("#vertex-name"), other)

    def test_every_shape_has_its_lists_and_its_cells(self) -> None:
        states = {"1": "An ", "0": "No ", "NA": "Unobserved", "": "Unobserved"}
        for options, rows, columns in [
            (["--directed"], 60, 60),
            (["--first-side", 20], 20, 40),
            (["--unobserved-share", 0.5], 60, 60),
            (["--directed", "--unobserved-share", 0.5], 60, 60),
        ]:
            with self.subTest(options=options):
                network = self.drawn(*options)
                self.show("report", network)
                for name in ["3", "41"]:
                    self.assert_lists(network, name)
                directed, untested = "--directed" in options, "--unobserved-share" in options
                self.assertEqual("→" in self.cells("#missing")[0][1], directed)
                self.assertEqual(bool(self.find("svg .tip")), directed)
                self.assertEqual(self.find("#real")[0].is_displayed(), untested)

                pairs = rows_of(self.succeed("estimate", network, "--pairs", "all"))
                expected = {(row["source"], row["target"]): row for row in pairs}
                frame = self.find(".map")[1]
                self.assertAlmostEqual(frame.rect["width"] / frame.rect["height"], columns / rows, delta=0.05)
                seen = set()
                for row, column in [(k % rows, (7 * k + 1) % columns) for k in range(0, 60, 5)]:
                    names, state, probability, _ = self.point(
                        frame, (column + 0.5) / columns, (row + 0.5) / rows
                    )
                    ends = tuple(names.split()[::2])
                    pair = expected[ends if directed or rows < columns else tuple(sorted(ends, key=int))]
                    self.assertIn(states[pair["observed"]], state)
                    self.assert_shown(probability, pair["probability"])
                    seen.add(state)
                self.assertEqual("Unobserved" in seen, untested)

    def test_a_name_is_found_as_it_is_shown(self) -> None:
        self.show("report", self.edge_list([("Ørsted", "two  words"), ("two  words", "Straße")]))
        for typed, name in [("orsted", "Ørsted"), ("two words", "two  words"), ("strasse", "Straße")]:
            self.search(typed)
            self.assertEqual(self.texts("#vertex:not([hidden]) #vertex-name"), [name])

    def test_a_name_on_both_sides_is_offered_twice(self) -> None:
        self.show("report", self.edge_list([("a", "a"), ("a", "b"), ("b", "c"), ("c", "c")]), "--bipartite")
        self.search("a")
        self.assertIn("on the first side, and has 2 edges", self.text("#about-vertex"))
        self.assertEqual(self.text("#matches"), "Also: a (second side)")

    def test_a_large_network_says_what_it_left_out(self) -> None:
        draw = random.Random(1)
        pairs = [(u, (u + draw.randrange(1, 12)) % 12_000) for u in range(12_000) for _ in range(2)]
        network = self.edge_list(pairs)
        page = self.show("report", network, "--classes", 2, "--interval", "none")
        self.assertLess(page.stat().st_size, 4e6)
        self.assertRegex(self.text("#left-out"), "maps of probabilities.* after the first 10 ")
        self.assertEqual(len(self.find(".map")), 1)
        self.search("777")
        links = json.loads(self.succeed("links", network, "--vertex", 777, "--interval", "none", "--json"))
        self.assertEqual(
            [row[1] for row in self.cells("#vertex-missing")[:3]],
            [link["target"] for link in links["missing"][:3]],
        )
        self.click("#vertex-spurious td.number button")
        self.assertRegex(self.text("#chosen"), r"^777 .* lies in this cell\. [1-9]\d* edges? in \d+ pairs")

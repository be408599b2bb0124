"""The parts of a report that every network has."""

import itertools
import json
import random
import re
import shlex
import shutil

from harness import KARATE, LES_MISERABLES, rows_of
from page_case import PageCase

HOSTILE = ["</script><b>", "<img src=x onerror=alert(1)>", "<!--<script>", "&amp; {{data}}", "Zoë\u2028`x`"]


class ReportTest(PageCase):
    def test_links_are_those_of_the_command_and_can_be_sorted_and_saved(self) -> None:
        self.show("report", LES_MISERABLES)
        for kind in ["missing", "spurious"]:
            expected = rows_of(self.succeed("links", LES_MISERABLES, f"--{kind}", 10))
            for shown, link in zip(self.cells(f"#{kind}"), expected, strict=True):
                self.assertEqual(shown[:2], [link["source"], link["target"]])
                self.assert_shown(" ".join(shown[2:]), link["probability"], link["lower"], link["upper"])

        self.find("#spurious .more")[0].click()
        self.assertEqual(len(self.find("#spurious tbody .bar")), 30)
        self.assert_saves("#spurious", "links", LES_MISERABLES, "--spurious", 1000)
        self.find("#spurious th button")[2].click()
        probabilities = [float(row[2]) for row in self.cells("#spurious")]
        self.assertEqual(probabilities, sorted(probabilities, reverse=True))
        for reverse in [False, True]:
            self.find("#spurious th button")[1].click()
            names = [row[1].lower() for row in self.cells("#spurious")]
            self.assertEqual(names, sorted(names, reverse=reverse))

    def test_classes_and_tau_are_those_of_their_commands(self) -> None:
        blocks = json.loads(self.succeed("blocks", LES_MISERABLES, "--json"))
        tau = json.loads(self.succeed("tau", LES_MISERABLES, "--json"))
        self.show("report", LES_MISERABLES, width=390)
        self.assertEqual([int(row[1]) for row in self.cells("#classes")], blocks["sizes"])
        self.assertEqual([int(row["size"]) for row in rows_of(self.download("#classes"))], blocks["sizes"])
        self.assertEqual(len(rows_of(self.download("#block-matrix"))), len(blocks["sizes"]) ** 2)
        self.click("#classes td.members button:last-child")
        members = {row["vertex"] for row in rows_of(self.download("#members"))}
        self.assertEqual(members, {name for name, label in blocks["labels"].items() if label == 0})
        heading, _, probability, interval = self.point(self.find(".blocks td")[1])
        a, b = map(int, re.findall(r"\d+", heading))
        block = [blocks["blocks"][key][a][b] for key in ["probability", "lower", "upper"]]
        self.assert_shown(f"{probability} {interval}", *block)
        self.assert_shown(
            " ".join(p.text for p in self.find("#tau p")[:2]), tau["estimate"], tau["lower"], tau["upper"]
        )

    def test_charts_answer_to_pointing(self) -> None:
        self.show("report", LES_MISERABLES, "--method", "blended")
        self.assertIn("pairs predicted at", self.point(self.find("#calibration .u-over")[0], 0.01, 0.99)[0])
        self.assertEqual(self.point(self.find("#tuning .u-over")[0], 0.94, 0.06)[0][:4], "h = ")

    def test_hostile_names_stay_text(self) -> None:
        self.show(
            "report", self.edge_list(list(itertools.pairwise(HOSTILE))), "--classes", 2, "--title", HOSTILE[1]
        )
        self.assertEqual({name for row in self.cells("#missing") for name in row[:2]}, set(HOSTILE))
        self.assertEqual(self.text("h1"), HOSTILE[1])
        frame = self.find(".map")[0]
        self.assertEqual({self.point(frame, at, at)[0] for at in [0.1, 0.3, 0.5, 0.7, 0.9]}, set(HOSTILE))
        self.search(HOSTILE[0])
        self.assertEqual([row[:2] for row in self.cells("#vertex-spurious")], [HOSTILE[:2]])
        self.assertEqual(self.find("img, b:not(.bar > b)"), [])

    def test_the_command_on_the_page_makes_the_same_page(self) -> None:
        network = shutil.copy(KARATE, self.folder / "Zachary's club.csv")
        options = (
            "--header yes --separator , --interval normal --c-bias 0.2 --grid 3,6 --level 0.9 --classes 2"
        )
        page = self.show(
            "report",
            network,
            *options.split(),
            "--model",
            "plain",
            "--seed",
            4,
            "--links",
            7,
            "--recall",
            0.8,
        )
        self.assertNotIn(str(self.folder), page.read_text(encoding="utf-8"))
        self.succeed(*shlex.split(self.text("#command"))[1:])
        self.assertTrue((self.folder / "report.html").read_bytes() == page.read_bytes())

    def test_parts_that_are_missing_are_explained(self) -> None:
        empty = self.file("empty.net", "*Vertices 5\n*Edges\n")
        complete = self.file("complete.txt", "a b\nb c\na c\n")
        for words, place, explanation in [
            ([empty], "#spurious", "no edges"),
            ([empty, "--model", "plain", "--method", "spectral"], "#about-network", "no structure"),
            ([complete], "#missing", "no absent pairs"),
            ([complete, "--method", "usvt"], "#about-method", "eigenvalues"),
            ([KARATE, "--interval", "none"], "#about-method", "No intervals"),
            ([KARATE, "--neighbors", 5], "#about-method", "h = 5, as given"),
            ([KARATE, "--neighbors", "cv-rows"], "#about-method", "median"),
            ([KARATE, "--method", "blocks", "--interval", "none"], "#about-method", "from a block model"),
            ([KARATE], "#about-method", "The weights are"),
            ([KARATE, "--method", "refined"], "#tuning", "hidden pairs"),
        ]:
            with self.subTest(words=words):
                self.show("report", *words, width=360)
                self.assertIn(explanation, self.text(place))
                self.assertEqual(len(self.find(".map")), 2 if "none" in words else 3)

    def test_the_verdict_tells_structure_from_noise(self) -> None:
        self.show("report", LES_MISERABLES)
        self.assertRegex(self.text("#verdict"), r"^Clear structure .* 254 edges.* above 9\d% ")
        self.assertIn("look as if they should be", self.text("#about-missing"))
        self.assertFalse(self.find("#real")[0].is_displayed())
        draw = random.Random(2)
        noise = self.edge_list(
            [pair for pair in itertools.combinations(range(150), 2) if draw.random() < 0.1]
        )
        for method in ["stacked", "blended"]:
            self.show("report", noise, "--method", method)
            self.assertRegex(self.text("#verdict"), "^No structure .* hardly better than chance")
            self.assertNotIn("look as if", self.text("body"))

    def test_the_curve_counts_real_links_as_the_command_does(self) -> None:
        self.show("report", LES_MISERABLES, "--recall", 0.8, "--links", 300)
        self.assert_saves("#missing", "links", LES_MISERABLES, "--recall", 0.8, "--missing", 300)
        counts = {int(row["length"]): row for row in rows_of(self.download("#real"))}
        for length in [30, 300, 100]:
            links = self.succeed("links", LES_MISERABLES, "--recall", 0.8, "--missing", length, "--json")
            real = json.loads(links)["real"]
            self.assertEqual({key: float(counts[length][key]) for key in real}, real)
        self.assertIn(f"range {real['lower']} to {real['upper']}", self.text("#verdict"))
        self.assertEqual(len(self.find("#real canvas")), 1)
        first = self.cells("#missing")[0]
        self.search(first[0])
        self.assertEqual(self.cells("#vertex-missing")[0], first)
        self.show("report", KARATE, "--recall", 1, "--links", 1)
        self.assertNotIn("better than chance", self.text("body"))

    def test_saved_names_are_text_as_in_the_commands_files(self) -> None:
        names = ["=1+1", "@sum", "-x", "-3", "'=y", "a;b", "007", "Zoë"]
        network = self.edge_list(list(itertools.pairwise(names)))
        self.show("report", network)
        self.assert_saves("#spurious", "links", network, "--spurious", 10)
        self.assertIn('"\'=1+1"', self.download("#missing"))

    def test_a_names_direction_leaves_its_neighbours_in_order(self) -> None:
        names = ["\u2069\u202eevil", "\u05d0\u05d1", "12", "\u05d2\u05d3", "34", "plain"]
        self.show("report", self.edge_list(list(itertools.pairwise(names))))
        lefts = """const texts = document.createTreeWalker(document.querySelector(arguments[0]), 4);
                   const range = new Range(), all = [];
                   while (texts.nextNode()) {
                     range.selectNode(texts.currentNode);
                     if (texts.currentNode.length) all.push(range.getBoundingClientRect().left);
                   }
                   return all;"""
        for row in [None, *range(5)]:
            if row is not None:
                self.click("#spurious td.number button", row)
            places = self.run_script(lefts, "#matches" if row is None else "#chosen")
            self.assertGreater(len(places), 6)
            self.assertEqual(places, sorted(places))

    def test_it_prints_whole(self) -> None:
        self.show("report", LES_MISERABLES, "--recall", 0.9, "--classes", 8)
        self.search("Cosette")
        last_column = [row[-1][:5] for row in self.cells(".blocks") if row[-1]]
        text = self.printed()
        for words in ["Its neighbourhood", "Chance real", "Width of the", *last_column]:
            self.assertIn(words, text)
        self.assertNotIn("Download", text)


class DarkTest(PageCase):
    dark = True

    def test_the_screen_is_dark_and_the_maps_follow(self) -> None:
        self.show("report", KARATE)
        body = self.find("body")[0]
        paper, ink = (
            int(re.findall(r"\d+", body.value_of_css_property(name))[0])
            for name in ["background-color", "color"]
        )
        self.assertTrue(paper < 50 and ink > 200)
        for part in [".map canvas", ".ramp", "#calibration canvas"]:
            self.assertIn("invert", self.find(part)[0].value_of_css_property("filter"))

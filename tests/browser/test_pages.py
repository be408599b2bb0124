"""Drives the pages that the built command writes. Run it with scripts/test-report."""

import itertools
import json
import random
import re
import shlex
import shutil
from pathlib import Path

from browser import Browser
from harness import KARATE, LES_MISERABLES, CommandCase, rows_of
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement

HOSTILE = ["</script><b>", "<img src=x onerror=alert(1)>", "<!--<script>", "&amp; {{data}}", "Zoë\u2028`x`"]


class PageCase(CommandCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.quit)

    def show(self, *words: object, width: int = 1280) -> Path:
        """Opens the page of a command, which must be whole, quiet, offline and no wider than the window."""
        page = self.folder / "page.html"
        self.succeed(*words, "-o", page)
        self.browser.open(page, width)
        self.assertEqual(self.browser.messages(), [])
        self.assertEqual(self.browser.requests(), [page.as_uri()])
        self.assertNotRegex(self.text("body"), r"\b(NaN|undefined|null|Infinity)\b")
        self.assertLessEqual(
            self.browser.execute_script("return document.documentElement.scrollWidth"), width
        )
        return page

    def tearDown(self) -> None:
        self.assertEqual(self.browser.messages() + self.browser.requests(), [])

    def find(self, selector: str) -> list[WebElement]:
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def text(self, selector: str) -> str:
        return self.browser.execute_script("return document.querySelector(arguments[0]).innerText", selector)

    def cells(self, table: str) -> list[list[str]]:
        script = "return [...document.querySelectorAll(arguments[0])].map(r => [...r.cells].map(c => c.textContent))"
        return self.browser.execute_script(script, f"{table} tbody tr")

    def point(self, target: WebElement, across: float = 0.5, down: float = 0.5) -> list[str]:
        """The lines of the tooltip at those shares of the target's width and height."""
        left, top, width, height = self.browser.execute_async_script(
            "const [node, done] = arguments; node.scrollIntoView({block: 'center'});"
            "requestAnimationFrame(() => { const b = node.getBoundingClientRect();"
            "done([b.left, b.top, b.width, b.height]); })",
            target,
        )
        place = {"type": "mouseMoved", "x": left + across * width, "y": top + down * height}
        self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", place)
        return [line.get_property("textContent") for line in self.find("#tip:not([hidden]) div")]

    def edge_list(self, pairs: list[tuple[object, object]]) -> Path:
        return self.file("net.csv", "source,target\n" + "".join(f'"{u}","{v}"\n' for u, v in pairs))

    def assert_shown(self, line: str, *values: str) -> None:
        shown = re.findall(r"[\d.]+", line.replace("95%", ""))
        self.assertEqual(len(shown), len(values), line)
        for text, value in zip(shown, values):
            self.assertAlmostEqual(float(text), float(value), delta=6e-4, msg=line)


class PagesTest(PageCase):
    def test_pointing_gives_what_estimate_gives(self) -> None:
        rows = rows_of(self.succeed("estimate", LES_MISERABLES, "--pairs", "all"))
        expected = {frozenset((row["source"], row["target"])): row for row in rows}
        self.show("report", LES_MISERABLES)
        maps = self.find(".map")
        self.assertEqual(len(maps), 3)
        pairs = set()
        for i, (row, column) in enumerate([(0, 1), (76, 0), (3, 40), (21, 20), (75, 76), (9, 12)]):
            names, state, probability, interval = self.point(
                maps[i % 3], (column + 0.5) / 77, (row + 0.5) / 77
            )
            pair = expected[frozenset(names.split(" \N{EN DASH} "))]
            self.assertEqual(state, {"1": "An edge", "0": "No edge"}[pair["observed"]])
            self.assert_shown(probability, pair["probability"])
            self.assert_shown(interval, pair["lower"], pair["upper"])
            pairs.add(names)
        self.assertEqual(len(pairs), 6)
        self.assertEqual(self.point(self.find("h1")[0]), [])

    def test_zooming_and_arrow_keys(self) -> None:
        self.show("report", KARATE)
        frame = self.find(".map")[1]
        whole = self.point(frame, 10.5 / 34, 2.5 / 34)
        self.find("#zoom-in")[0].click()
        self.assertEqual(self.point(frame, 10.5 / 17, 2.5 / 17), whole)
        self.point(frame, 9.5 / 17, 2.5 / 17)
        frame.send_keys(Keys.ARROW_RIGHT)
        self.assertEqual(self.text("#tip").splitlines(), whole)
        self.find("#zoom-reset")[0].click()
        self.assertEqual(self.point(frame, 10.5 / 34, 2.5 / 34), whole)
        ActionChains(self.browser).double_click(frame).perform()
        self.assertTrue(self.find("#zoom-out")[0].is_enabled())

    def test_links_are_those_of_the_command_and_can_be_sorted_and_searched(self) -> None:
        self.show("report", LES_MISERABLES)
        for kind in ["missing", "spurious"]:
            expected = rows_of(self.succeed("links", LES_MISERABLES, f"--{kind}", 10))
            for shown, link in zip(self.cells(f"#{kind}"), expected, strict=True):
                self.assertEqual(shown[:2], [link["source"], link["target"]])
                self.assert_shown(" ".join(shown[2:]), link["probability"], link["lower"], link["upper"])

        self.find("#spurious .more")[0].click()
        self.assertEqual(len(self.find("#spurious tbody .bar")), 30)
        self.find("#spurious input")[0].send_keys("VALJÉAN")
        self.assertIn("of 36 matches", self.text("#spurious .table-foot"))
        self.assertTrue(all("Valjean" in row[:2] for row in self.cells("#spurious")))
        self.find("#spurious th button")[2].click()
        probabilities = [float(row[2]) for row in self.cells("#spurious")]
        self.assertEqual(probabilities, sorted(probabilities, reverse=True))
        for reverse in [False, True]:
            self.find("#spurious th button")[1].click()
            names = [row[1].lower() for row in self.cells("#spurious")]
            self.assertEqual(names, sorted(names, reverse=reverse))
        self.find("#spurious input")[0].send_keys("nobody")
        self.assertEqual(self.cells("#spurious"), [])

    def test_classes_and_tau_are_those_of_their_commands(self) -> None:
        blocks = json.loads(self.succeed("blocks", LES_MISERABLES, "--json"))
        tau = json.loads(self.succeed("tau", LES_MISERABLES, "--json"))
        self.show("report", LES_MISERABLES, width=390)
        self.assertEqual([int(row[1]) for row in self.cells("#classes")], blocks["sizes"])
        self.find("#classes input")[0].send_keys("Napoleon")
        self.assertEqual([int(row[0]) for row in self.cells("#classes")], [blocks["labels"]["Napoleon"]])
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
        self.find("#spurious input")[0].send_keys(HOSTILE[0])
        self.assertEqual([row[:2] for row in self.cells("#spurious")], [HOSTILE[:2]])
        self.assertEqual(self.find("img, b:not(.bar > b)"), [])

    def test_the_command_on_the_page_makes_the_same_page(self) -> None:
        network = shutil.copy(KARATE, self.folder / "Zachary's club.csv")
        options = (
            "--header yes --separator , --interval normal --c-bias 0.2 --grid 3,6 --level 0.9 --classes 2"
        )
        page = self.show("report", network, *options.split(), "--model", "plain", "--seed", 4, "--links", 7)
        self.assertNotIn(str(self.folder), page.read_text(encoding="utf-8"))
        self.succeed(*shlex.split(self.text("#command"))[1:])
        self.assertTrue((self.folder / "report.html").read_bytes() == page.read_bytes())

    def test_a_large_graph_is_binned(self) -> None:
        draw = random.Random(1)
        pairs = [(u, (u + draw.randrange(1, 30)) % 2046) for u in range(2046) for _ in range(2)]
        page = self.show("report", self.edge_list(pairs), "--classes", 4, "--neighbors", 8)
        self.assertLess(page.stat().st_size, 7e6)
        lines = self.point(self.find(".map")[1], 0.3, 0.6)
        self.assertRegex(
            "|".join(lines), r"edges? in 4 pairs\|Mean probability .*\|Rows: \d+, \d+\|Columns: \d+, \d+$"
        )

    def test_parts_that_are_missing_are_explained(self) -> None:
        empty = self.file("empty.net", "*Vertices 5\n*Edges\n")
        complete = self.file("complete.txt", "a b\nb c\na c\n")
        for words, place, explanation in [
            ([empty], "#spurious", "no edges"),
            ([empty, "--model", "plain", "--method", "spectral"], "#about-network", "no structure"),
            ([complete], "#missing", "no absent pairs"),
            ([complete, "--method", "usvt"], "#about-method", "eigenvalues"),
            ([KARATE, "--interval", "none"], "#about-method", "No intervals"),
            ([KARATE, "--neighbors", 5], "#tuning", "h = 5, as given"),
            ([KARATE, "--neighbors", "cv-rows"], "#about-method", "median"),
            ([KARATE, "--method", "blocks", "--interval", "none"], "#tuning", "no neighbourhood size"),
            ([KARATE], "#about-method", "The weights are"),
            ([KARATE, "--method", "refined"], "#about-tuning", "hidden pairs"),
        ]:
            with self.subTest(words=words):
                self.show("report", *words, width=360)
                self.assertIn(explanation, self.text(place))
                self.assertEqual(len(self.find(".map")), 2 if "none" in words else 3)

    def test_studies_of_curves_and_categories_are_plotted(self) -> None:
        for study, panels in [("row-risk", 1), ("accuracy", 2)]:
            with self.subTest(study=study):
                words = ["simulate", "--study", study, "--model", "smooth,block", "-n", "30,60", "--reps", 2]
                self.show(*words, width=390)
                self.assertEqual(len(self.find("#plot canvas")), panels)
                self.assertEqual(len(self.cells("#rows")), len(rows_of(self.succeed(*words, "--csv"))))

"""Reading the heat maps, and moving about in them."""

import random

from harness import KARATE, LES_MISERABLES, rows_of
from page_case import PageCase
from selenium.webdriver import ActionChains, Keys


class MapsTest(PageCase):
    def axis_names(self) -> list[list[str]]:
        return [self.texts(f"figure:first-child .names.{way} bdi") for way in ["down", "across"]]

    def assert_chosen_is_in_view(self) -> None:
        for name, names in zip(self.texts("#chosen bdi"), self.axis_names(), strict=True):
            self.assertIn(name, names)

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
        self.click("#zoom-in")
        self.assertEqual(self.point(frame, 10.5 / 17, 2.5 / 17), whole)
        self.point(frame, 9.5 / 17, 2.5 / 17, click=True)
        frame.send_keys(Keys.ARROW_RIGHT)
        self.assertEqual(self.texts("#tip > div"), whole)
        self.click("#zoom-reset")
        self.assertEqual(self.point(frame, 10.5 / 34, 2.5 / 34), whole)
        ActionChains(self.browser).double_click(frame).perform()
        self.assertTrue(self.find("#zoom-out")[0].is_enabled())

    def test_zoom_keeps_the_chosen_cell_and_the_keyboard_pans(self) -> None:
        self.show("report", LES_MISERABLES)
        frame = self.find(".map")[0]
        self.point(frame, 0.55, 0.8, click=True)
        chosen = self.text("#chosen")
        for _ in range(2):
            self.click("#zoom-in")
        frame.send_keys("+")
        self.assertEqual(self.text("#chosen"), chosen)
        self.assert_chosen_is_in_view()
        rows, columns = self.axis_names()
        self.assertEqual((len(rows), len(columns)), (12, 12))

        frame.send_keys(Keys.ARROW_LEFT * 25)
        self.assert_chosen_is_in_view()
        self.assertEqual(self.axis_names()[0], rows)
        self.assertFalse(set(self.axis_names()[1]) & set(columns))
        frame.send_keys(Keys.SHIFT + Keys.ARROW_UP)
        self.assertEqual(self.axis_names()[0][6:], rows[:6])

    def test_dragging_pans_and_leaves_the_chosen_cell(self) -> None:
        self.show("report", LES_MISERABLES)
        self.click("#missing td.interval")
        chosen, names = self.text("#chosen"), self.axis_names()
        ActionChains(self.browser).drag_and_drop_by_offset(self.find(".map")[1], 60, 60).perform()
        self.assertNotEqual(self.axis_names(), names)
        self.assertEqual(self.text("#chosen"), chosen)

    def test_a_row_leads_to_its_cell_which_has_the_same_probability(self) -> None:
        for method in ["stacked", "spectral"]:
            self.show("report", LES_MISERABLES, "--method", method, "--links", 5)
            for table in ["#missing", "#spurious"]:
                source, target, probability, interval = self.cells(table)[2]
                self.click(f"{table} td.interval", 2)
                self.assertEqual(self.texts("#chosen bdi"), [source, target])
                self.assertIn(f"Probability {probability}. 95% interval {interval}.", self.text("#chosen"))
                self.assert_chosen_is_in_view()
                self.assertEqual(self.browser.switch_to.active_element, self.find(".map")[1])

    def test_a_large_graph_is_binned(self) -> None:
        draw = random.Random(1)
        pairs = [(u, (u + draw.randrange(1, 30)) % 2046) for u in range(2046) for _ in range(2)]
        page = self.show("report", self.edge_list(pairs), "--classes", 4, "--neighbors", 8)
        self.assertLess(page.stat().st_size, 7e6)
        lines = self.point(self.find(".map")[1], 0.3, 0.6)
        self.assertRegex(
            "|".join(lines), r"edges? in 4 pairs\|Mean probability .*\|Rows: \d+, \d+\|Columns: \d+, \d+$"
        )

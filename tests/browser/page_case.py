"""Drives the pages that the built command writes. Run the tests with scripts/test-report."""

import base64
import re
import subprocess
import tempfile
import time
from pathlib import Path

from browser import Browser
from harness import CommandCase, rows_of
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.common.print_page_options import PrintOptions
from selenium.webdriver.remote.webelement import WebElement

A4_WIDTH = 595  # in points


class PageCase(CommandCase):
    dark = False

    @classmethod
    def setUpClass(cls) -> None:
        downloads = tempfile.TemporaryDirectory()
        cls.addClassCleanup(downloads.cleanup)
        cls.downloads = Path(downloads.name)
        cls.browser = Browser(cls.downloads, cls.dark)
        cls.addClassCleanup(cls.browser.quit)

    def show(self, *words: object, width: int = 1280) -> Path:
        """Opens the page of a command, which must be whole, quiet, offline and no wider than the window."""
        page = self.folder / "page.html"
        self.succeed(*words, "-o", page)
        self.browser.open(page, width)
        self.assertTrue(self.find("#matches button, #rows tr"), "the last script has not run")
        self.check_page()
        return page

    def check_page(self) -> None:
        self.assertEqual(self.browser.complaints(), [])
        self.assertNotRegex(self.text("body"), r"\b(NaN|undefined|null|false|Infinity)\b")
        self.assertLessEqual(self.run_script("return document.documentElement.scrollWidth - innerWidth"), 0)

    def tearDown(self) -> None:
        self.check_page()

    def run_script(self, script: str, *arguments: object):
        return self.browser.execute_script(script, *arguments)

    def find(self, selector: str) -> list[WebElement]:
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def click(self, selector: str, index: int = 0) -> None:
        self.find(selector)[index].click()

    def text(self, selector: str) -> str:
        return self.run_script("return document.querySelector(arguments[0]).innerText", selector)

    def texts(self, selector: str) -> list[str]:
        return self.run_script(
            "return [...document.querySelectorAll(arguments[0])].map(n => n.textContent)", selector
        )

    def cells(self, table: str) -> list[list[str]]:
        script = "return [...document.querySelectorAll(arguments[0])].map(r => [...r.cells].map(c => c.textContent))"
        return self.run_script(script, f"{table} tbody tr")

    def search(self, name: str) -> None:
        box = self.find("#search")[0]
        box.clear()
        box.send_keys(name)

    def point(
        self, target: WebElement, across: float = 0.5, down: float = 0.5, click: bool = False
    ) -> list[str]:
        """The lines of the tooltip at those shares of the target's width and height."""
        left, top, width, height = self.browser.execute_async_script(
            "const [node, done] = arguments; node.scrollIntoView({block: 'center'});"
            "requestAnimationFrame(() => { const b = node.getBoundingClientRect();"
            "done([b.left, b.top, b.width, b.height]); })",
            target,
        )
        actions = ActionBuilder(self.browser, duration=0)
        actions.pointer_action.move_to_location(round(left + across * width), round(top + down * height))
        if click:
            actions.pointer_action.click()
        actions.perform()
        return self.texts("#tip:not([hidden]) > div")

    def download(self, part: str) -> str:
        self.click(f"{part} .download")
        for _ in range(600):
            files = list(self.downloads.iterdir())
            if len(files) == 1 and files[0].suffix == ".csv" and files[0].stat().st_size:
                text = files[0].read_text(encoding="utf-8-sig")
                files[0].unlink()
                return text
            time.sleep(0.05)
        self.fail("nothing was saved")

    def printed(self) -> str:
        """The text of the page on A4 at full size, on which no word and no picture reaches the right margin."""
        paper = PrintOptions()
        paper.page_width, paper.page_height, paper.shrink_to_fit = 21, 29.7, False
        (self.folder / "page.pdf").write_bytes(base64.b64decode(self.browser.print_page(paper)))

        def read(*words: str) -> str:
            return subprocess.check_output(words, cwd=self.folder, encoding="utf-8")

        ends = re.findall(r'xMax="([\d.]+)"', read("pdftotext", "-bbox", "page.pdf", "-"))
        self.assertLess(max(map(float, ends)), A4_WIDTH - 25)
        pictures = [line.split() for line in read("pdfimages", "-list", "page.pdf").splitlines()[2:]]
        self.assertLess(max((72 * int(p[3]) / int(p[12]) for p in pictures), default=0), A4_WIDTH - 50)
        return read("pdftotext", "-layout", "page.pdf", "-")

    def edge_list(self, pairs: list[tuple[object, object]]) -> Path:
        return self.file("net.csv", "source,target\n" + "".join(f'"{u}","{v}"\n' for u, v in pairs))

    def assert_shown(self, line: str, *values: str) -> None:
        shown = re.findall(r"[\d.]+", line.replace("95%", ""))
        self.assertEqual(len(shown), len(values), line)
        for text, value in zip(shown, values):
            self.assertAlmostEqual(float(text), float(value), delta=6e-4, msg=line)

    def assert_saves(self, part: str, *words: object) -> None:
        """That a table's file has the rows that a command writes."""
        saved, expected = rows_of(self.download(part)), rows_of(self.succeed(*words))
        for row, link in zip(saved, expected, strict=True):
            for column, value in row.items():
                if column in ["source", "target", "observed"]:
                    self.assertEqual(value, link[column].replace("NA", ""))
                else:
                    self.assertAlmostEqual(float(value), float(link[column]), delta=2e-6)

"""Markdown tables, printed a row at a time."""

import math


def figure(value: float) -> str:
    """Three significant digits, without an exponent. NaN stands for what does not exist."""
    if math.isnan(value):
        return ""
    if value == 0 or math.isinf(value):
        return f"{value:g}"
    return f"{value:,.{max(0, 2 - math.floor(math.log10(abs(value))))}f}"


class Table:
    """A context in which to print rows. Floats get three significant digits, or that many `decimals`."""

    def __init__(self, *columns: str, caption: str = "", decimals: int | None = None) -> None:
        self.decimals = decimals
        if caption:
            print(caption, end="\n\n")
        self.row(*columns)
        print("|---" * len(columns) + "|")

    def __enter__(self) -> "Table":
        return self

    def __exit__(self, *failure: object) -> None:
        print(flush=True)

    def row(self, *cells: object) -> None:
        print("|", " | ".join(map(self.text, cells)), "|", flush=True)

    def text(self, cell: object) -> str:
        if isinstance(cell, float):
            return figure(cell) if self.decimals is None else f"{cell:.{self.decimals}f}"
        if isinstance(cell, int):
            return f"{cell:,}"
        return "" if cell is None else str(cell).replace("|", r"\|")

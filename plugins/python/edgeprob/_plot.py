"""The heat map of a fit."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from . import _core
from ._fit import Fit

_LEGENDS = {
    "probability": "edge probability",
    "lower": "lower limit of the probability",
    "upper": "upper limit of the probability",
    "width": "width of the interval",
    "observed": "share of observed pairs that are edges",
}
_AXES = {
    "undirected": ("", "vertices, ordered by class"),
    "directed": ("from", "to"),
    "bipartite": ("first side", "second side"),
}
_MOST_CELLS = 800
_MOST_NAMES = 40


def heat_map(fit: Fit, what: str, ax: Axes | None, style: dict[str, Any]) -> Axes:
    if what not in _LEGENDS:
        raise ValueError(f"what must be one of {', '.join(_LEGENDS)}, but is {what!r}")
    if fit.lower is None and what not in ("probability", "observed"):
        raise ValueError("this fit has no intervals")
    order, class_starts, rows, columns, grid = fit._core.picture(
        _MOST_CELLS, _core.Runner(fit._threads, None)
    )
    shown = (
        np.subtract(np.asarray(grid["upper"]), np.asarray(grid["lower"])) if what == "width" else grid[what]
    )
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(layout="constrained")[1]

    height, row_cells, row_size = rows
    width, column_cells, column_size = columns
    usual: dict[str, Any] = {
        "cmap": "viridis",
        "extent": (0, column_cells * column_size, row_cells * row_size, 0),
        "aspect": "equal" if height == width else "auto",
    }
    if "norm" not in style:
        usual["vmin"] = 0
    image = ax.imshow(np.asarray(shown).reshape(row_cells, column_cells), **(usual | style))
    ax.figure.colorbar(image, ax=ax, label=_LEGENDS[what])
    ylabel, xlabel = _AXES[fit.network.shape]
    ax.set(xlim=(0, width), ylim=(height, 0), xlabel=xlabel, ylabel=ylabel)
    for first, count, line, ticks, angle in [
        (0, height, ax.axhline, ax.set_yticks, 0),
        (len(order) - width, width, ax.axvline, ax.set_xticks, 90),
    ]:
        for start in class_starts:
            if first < start < first + count:
                line(start - first, color="white", linewidth=0.5)
        if count <= _MOST_NAMES:
            names = [str(fit.vertices[v]) for v in order[first : first + count]]
            ticks(np.arange(count) + 0.5, names, rotation=angle, fontsize="x-small", parse_math=False)
    return ax

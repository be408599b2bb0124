"""Ranked links, and how many of them are real."""

import numbers
import operator
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._call import warn

if TYPE_CHECKING:
    import pandas


class Link(NamedTuple):
    """A ranked pair. The source is the tail of an arc, or the vertex of the first side.

    In an undirected network it is the vertex that was asked about, or else the earlier one.
    """

    source: Hashable
    target: Hashable
    probability: float
    lower: float
    upper: float


class RealCount(NamedTuple):
    """How many links of a list are real, with a range at the fit's level.

    `at_random` is the number expected of a list as long that was drawn at random.
    """

    expected: float
    lower: int
    upper: int
    at_random: float


class MissingLinks(list[Link]):
    """A list of links, the likeliest first; with `each`, source by source.

    Attributes:
        chances: Each link's chance of being real, given `recall` or unobserved pairs.
        real: Their sum, with its range.
        no_better_than_chance: Whether links drawn at random might do as well.
    """

    chances: NDArray[np.float64] | None = None
    real: RealCount | None = None
    no_better_than_chance: bool = False

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each link, with any `chance`."""
        import pandas

        table = pandas.DataFrame(self, columns=Link._fields)
        return table if self.chances is None else table.assign(chance=self.chances)


class Links(NamedTuple):
    """The likeliest absent pairs, and the least likely edges."""

    missing: MissingLinks
    spurious: list[Link]


def _count(count: int) -> int:
    if operator.index(count) < 0:
        raise ValueError(f"the number of links must be at least 0, but is {count}")
    return min(operator.index(count), 1 << 32)


def link_request(
    missing: int | None,
    spurious: int,
    of: int | None,
    each: int | None = None,
    recall: float | None = None,
    fdr: float | None = None,
) -> _core.Selection:
    for name, share in {"recall": recall, "fdr": fdr}.items():
        if not isinstance(share, numbers.Real | None):
            raise TypeError(f"{name} must be a number, but is {share!r}")
    if 0 in (missing, each) and not (missing or each):
        fdr = None  # With it, the core would take 0 for no limit.
    if missing is None:
        missing = 20 if each is None and fdr is None else 0
    return _core.Selection.ranked(_count(missing), _count(spurious), of, _count(each or 0), recall, fdr)


def links_of(
    fit: _core.Estimates, request: _core.Selection, vertices: Sequence[Hashable], threads: int | None
) -> Links:
    def named(ends: _core.Array, values: _core.Array) -> "map[Link]":
        sides = np.asarray(ends).reshape(-1, 2).T.tolist()
        names = (map(vertices.__getitem__, side) for side in sides)
        return map(Link, *names, *np.asarray(values).reshape(-1, 3).T.tolist())

    missing, spurious, chances, real, no_better = fit.links(request, _core.Runner(threads, None))
    found = MissingLinks(named(*missing))
    if real is not None:
        found.chances, found.real = np.asarray(chances), RealCount(*real)
    found.no_better_than_chance = no_better
    if no_better:
        warn("as far as the network shows, this list of missing links is no better than chance")
    return Links(found, list(named(*spurious)))

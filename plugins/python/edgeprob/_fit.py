"""The result of an estimator."""

import json
import operator
from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._network import Network, as_int32, labels_of, size_of

if TYPE_CHECKING:
    import pandas
    from matplotlib.axes import Axes

Layer = Literal["probability", "lower", "upper", "width", "observed"]


class Estimate(NamedTuple):
    """A pair's probability and its interval, which is [0, 1] under interval="none"."""

    probability: float
    lower: float
    upper: float


class Link(NamedTuple):
    """A ranked pair. The source is the vertex that was asked about, or else the earlier one."""

    source: Hashable
    target: Hashable
    probability: float
    lower: float
    upper: float


def link_count(count: int) -> int:
    if operator.index(count) < 0:
        raise ValueError(f"the number of links must be at least 0, but is {count}")
    return min(operator.index(count), 1 << 32)


class Fit:
    """Edge probabilities with their intervals; `fit[u, v]` gives those of one pair, by the vertices' names.

    The arrays are read-only float32 views of the fit's own storage. Each is an n x n matrix in the order of
    `vertices`, with a zero diagonal, or else has one value for each row of `pairs`.

    Attributes:
        network: The simple graph that was fitted.
        values: Every array by name, with "neighbors", "bias_allowance" and "berry_esseen" as diagnostics.
    """

    def __init__(self, core: _core.Estimates, network: Network, threads: int | None) -> None:
        self._core = core
        self._threads = threads
        self.network = network
        shape = (len(network.vertices),) * 2 if core.covers_all_pairs else (-1,)
        self.values: dict[str, NDArray[np.float32]] = {
            name: np.asarray(layer).reshape(shape) for name, layer in core.layers().items()
        }

    @property
    def vertices(self) -> Sequence[Hashable]:
        """The host's own names for the vertices."""
        return self.network.vertices

    @cached_property
    def pairs(self) -> NDArray[np.int32] | None:
        """The positions in `vertices` of the pairs held, as a k x 2 array; None if all are."""
        return None if self._core.covers_all_pairs else np.asarray(self._core.pairs()).reshape(-1, 2)

    @property
    def probability(self) -> NDArray[np.float32]:
        """The estimates."""
        return self.values["probability"]

    @property
    def lower(self) -> NDArray[np.float32] | None:
        """The intervals' lower ends; None under interval="none"."""
        return self.values.get("lower")

    @property
    def upper(self) -> NDArray[np.float32] | None:
        """The intervals' upper ends; None under interval="none"."""
        return self.values.get("upper")

    @property
    def standard_error(self) -> NDArray[np.float32] | None:
        """The estimates' standard errors; None under interval="none"."""
        return self.values.get("standard_error")

    @cached_property
    def summary(self) -> dict[str, Any]:
        """The method, interval and level, and whichever apply of the tuning, weights and held-out scores."""
        summary: dict[str, Any] = json.loads(self._core.summary(labels_of(self.network)))
        return summary

    def __getitem__(self, pair: tuple[Hashable, Hashable]) -> Estimate:
        """Any pair that the fit holds, edge or not. Raises KeyError for another."""
        if not isinstance(pair, tuple) or len(pair) != 2:
            raise TypeError(f"expected two vertices, as in fit[u, v], but got {pair!r}")
        u, v = map(self.network.index, pair)
        try:
            return Estimate(*self._core.at(u, v))
        except ValueError:
            raise KeyError(f"this fit holds only the pairs that were asked for, and not {pair!r}") from None

    def missing_links(self, k: int = 20, vertex: Hashable = None) -> list[Link]:
        """The k likeliest of the absent pairs, overall or of one vertex."""
        return self._links(False, k, vertex)

    def spurious_links(self, k: int = 20, vertex: Hashable = None) -> list[Link]:
        """The k least likely edges, each with a probability that was estimated without it.

        Unless the method is "loo" or "blended", the first call makes ten more fits.
        """
        return self._links(True, k, vertex)

    def _links(self, spurious: bool, k: int, vertex: Hashable) -> list[Link]:
        of = None if vertex is None else self.network.index(vertex)
        rows = self._core.links(spurious, link_count(k), of, _core.Runner(self._threads, None))
        return [Link(self.vertices[u], self.vertices[v], *values) for u, v, *values in rows]

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each pair held, in the command's columns: source, target, observed, probability, ..."""
        import pandas

        if self.pairs is not None:
            sources, targets = self.pairs.T
        elif self.summary["one_sided"]:
            sources, targets = np.nonzero(~np.eye(len(self.vertices), dtype=bool))
        else:
            sources, targets = np.triu_indices(len(self.vertices), 1)
        names = pandas.Index(self.vertices, tupleize_cols=False)
        observed = np.asarray(self.network._core.has_edges(as_int32(sources), as_int32(targets)))
        columns = {"source": names.take(sources), "target": names.take(targets), "observed": observed != 0}
        for name, layer in self.values.items():
            columns[name] = layer[sources, targets] if self.pairs is None else layer
        return pandas.DataFrame(columns)

    def plot(self, what: Layer = "probability", *, ax: "Axes | None" = None, **style: Any) -> "Axes":
        """Draw a heat map with matplotlib, with the vertices ordered to show the graph's structure.

        Args:
            what: The estimates, either end or the width of their intervals, or the observed edges.
            ax: Where to draw; a new figure by default.
            style: For imshow(), such as cmap or vmax.
        """
        from ._plot import heat_map

        return heat_map(self, what, ax, style)

    def __repr__(self) -> str:
        about = self.summary
        parts = [about["method"]]
        if "tuning" in about:
            parts.append(f"h = {about['tuning']['neighbors']}")
        bounded = self.lower is not None
        parts.append(
            f"{100 * about['level']:g}% {about['interval']} intervals" if bounded else "no intervals"
        )
        held = "all" if self.pairs is None else len(self.pairs)
        return f"<edgeprob.Fit: {', '.join(parts)}; {held} pairs of {size_of(self.network)}>"

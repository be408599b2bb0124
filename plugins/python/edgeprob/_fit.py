"""The result of an estimator."""

import json
from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._links import Link, MissingLinks, link_request, links_of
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


class Fit:
    """Edge probabilities with their intervals; `fit[u, v]` gives those of one pair, by the vertices' names.

    The arrays are read-only float32 views of the fit's own storage. Each is a matrix of `rows` x `columns`,
    or else has one value for each row of `pairs`. Unless the network is bipartite, the diagonal is zero.

    Attributes:
        network: The simple graph that was fitted.
        values: Every array by name, with whichever diagnostics the method has.
    """

    def __init__(self, core: _core.Estimates, network: Network, threads: int | None) -> None:
        self._core = core
        self._threads = threads
        self.network = network
        shape = (len(network.rows), len(network.columns)) if core.covers_all_pairs else (-1,)
        self.values: dict[str, NDArray[np.float32]] = {
            name: np.asarray(layer).reshape(shape) for name, layer in core.layers().items()
        }

    @property
    def vertices(self) -> Sequence[Hashable]:
        """The host's own names for the vertices."""
        return self.network.vertices

    @property
    def rows(self) -> Sequence[Hashable]:
        """The first side of a bipartite network; else all the vertices, as the tails of any arcs."""
        return self.network.rows

    @property
    def columns(self) -> Sequence[Hashable]:
        """The second side of a bipartite network; else all the vertices."""
        return self.network.columns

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
        u, v = self.network._pair(*pair)
        try:
            return Estimate(*self._core.at(u, v))
        except ValueError:
            raise KeyError(f"this fit holds only the pairs that were asked for, and not {pair!r}") from None

    def missing_links(
        self,
        k: int | None = None,
        vertex: Hashable = None,
        *,
        column: Hashable = None,
        each: int | None = None,
        recall: float | None = None,
        fdr: float | None = None,
    ) -> MissingLinks:
        """The k likeliest of the absent pairs, or of the unobserved ones if there are any; see links().

        `recall` needs a fit of all pairs, and makes the further fits of spurious_links().
        """
        request = link_request(k, 0, self.network._one_vertex(vertex, column), each, recall, fdr)
        return links_of(self._core, request, self.vertices, self._threads).missing

    def spurious_links(self, k: int = 20, vertex: Hashable = None, *, column: Hashable = None) -> list[Link]:
        """The k least likely edges, each with a probability that was estimated without it.

        Unless the method is "stacked", "loo" or "blended", the first call makes ten more fits.
        """
        request = link_request(0, k, self.network._one_vertex(vertex, column))
        return links_of(self._core, request, self.vertices, self._threads).spurious

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each pair held, in the command's columns: source, target, observed, probability, ...

        `observed` is missing for an unobserved pair.
        """
        import pandas

        net = self.network
        if self.pairs is None:
            possible = np.ones(self.probability.shape, np.bool_)
            if net.shape != "bipartite":
                np.fill_diagonal(possible, False)
            if net.shape == "undirected" and not self.summary["one_sided"]:
                possible = np.triu(possible)
            sources, targets = np.nonzero(possible)
            targets += net._core.first_column
            values = {name: layer[possible] for name, layer in self.values.items()}
        else:
            (sources, targets), values = self.pairs.T, self.values
        states = np.asarray(net._core.states(as_int32(sources), as_int32(targets)))
        observed = states == _core.edge
        if net._core.unobserved_count:
            observed = pandas.arrays.BooleanArray(observed, states == _core.unobserved)
        names = pandas.Index(self.vertices, tupleize_cols=False)
        ends = {"source": names.take(sources), "target": names.take(targets)}
        return pandas.DataFrame({**ends, "observed": observed, **values})

    def matrix(self, what: str = "probability") -> "pandas.DataFrame":
        """One of `values` as a table, with the names of the `rows` and of the `columns`."""
        import pandas

        if self.pairs is not None:
            raise ValueError("a matrix needs a fit of all pairs")
        if what not in self.values:
            raise ValueError(f"what must be one of {', '.join(self.values)}, but is {what!r}")
        rows, columns = (pandas.Index(side, tupleize_cols=False) for side in (self.rows, self.columns))
        return pandas.DataFrame(self.values[what], rows, columns, copy=True)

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

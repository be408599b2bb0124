"""The simple graph that every function works on."""

import os
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any, Literal, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._call import Call, as_json, warn
from ._features import with_features
from ._hosts import Entries, Matrix, arrays_of, is_instance, texts
from ._options import NetworkOptions

Ends = tuple[NDArray[np.int32], NDArray[np.int32]]

_AMBIGUOUS = -1


class Network:
    """A graph that has been converted once, for use in several calls. network() makes one.

    Attributes:
        vertices: The host's own names, with those of a bipartite network's first side first.
    """

    def __init__(
        self,
        core: _core.Network,
        vertices: Sequence[Hashable],
        name_of_handle: Callable[[Any], Hashable] | None = None,
        host_order: Sequence[int] = (),
    ) -> None:
        self._core = core
        self._name_of_handle = name_of_handle
        self._host_order = host_order  # each vertex's place in the host's graph, unless it is the same
        self.vertices = vertices

    @property
    def shape(self) -> Literal["undirected", "directed", "bipartite"]:
        """Which pairs could be edges."""
        return self._core.shape

    @property
    def rows(self) -> Sequence[Hashable]:
        """The names along every matrix's rows: the first side, or else all the vertices as tails of arcs."""
        return self.vertices[: self._core.first_column or None]

    @property
    def columns(self) -> Sequence[Hashable]:
        """The names along every matrix's columns: the second side, or else all the vertices."""
        return self.vertices[self._core.first_column :]

    @property
    def edge_count(self) -> int:
        """The number of edges or arcs, after folding."""
        return self._core.edge_count

    @property
    def folded(self) -> str:
        """What was lost in making the graph simple, such as "dropped 2 self-loops"; empty if nothing."""
        return self._core.folded

    def edges(self) -> NDArray[np.int32]:
        """The positions in `vertices` of each edge's ends, as a read-only m x 2 array."""
        return np.asarray(self._core.edges()).reshape(-1, 2)

    def unobserved(self) -> NDArray[np.int32]:
        """The same for the pairs that nobody observed."""
        return np.asarray(self._core.unobserved()).reshape(-1, 2)

    def adjacency(self) -> NDArray[np.bool_]:
        """A new matrix of rows x columns. Where pairs are unobserved, it is a masked array that hides them."""
        matrix = self._marked(self.edges())
        if self._core.unobserved_count:
            masked = matrix.view(np.ma.MaskedArray)
            masked.mask = self._marked(self.unobserved())
            return masked
        return matrix

    def index(self, vertex: Hashable) -> int:
        """The position of a vertex in `vertices`; on the first side, if both sides have that name.

        Raises KeyError for an unknown name, or one that several vertices of a side have.
        """
        return self._find(vertex, self._sides)

    def _marked(self, pairs: NDArray[np.int32]) -> NDArray[np.bool_]:
        matrix = np.zeros((len(self.rows), len(self.columns)), np.bool_)
        matrix[pairs[:, 0], pairs[:, 1] - self._core.first_column] = True
        return matrix | matrix.T if self.shape == "undirected" else matrix

    @cached_property
    def _sides(self) -> list[dict[Hashable, int]]:
        """The position of each name, for each side or for the one set of vertices."""
        sides: list[dict[Hashable, int]] = [{}, {}]
        first_column = self._core.first_column
        for position, vertex in enumerate(self.vertices):
            side = sides[position >= first_column]
            side[vertex] = _AMBIGUOUS if vertex in side else position
        return sides if first_column else sides[1:]

    def _name(self, vertex: Hashable) -> Hashable:
        if self._name_of_handle and is_instance(vertex, "graph_tool", "VertexBase"):
            return self._name_of_handle(vertex)
        return vertex

    def _find(self, vertex: Hashable, sides: Sequence[dict[Hashable, int]], what: str = "vertex") -> int:
        vertex = self._name(vertex)
        for side in sides:
            if (found := side.get(vertex)) == _AMBIGUOUS:
                raise KeyError(f"several vertices are named {vertex!r}")
            if found is not None:
                return found
        hint = f"; there is one named {str(vertex)!r}" if any(str(vertex) in side for side in sides) else ""
        raise KeyError(f"the graph has no {what} {vertex!r}{hint}")

    def _pair(self, u: Hashable, v: Hashable) -> tuple[int, int]:
        """In a bipartite network, a row and then a column, unless the names fit only the other way round."""
        if len(self._sides) == 1:
            return self.index(u), self.index(v)
        rows, columns = self._sides
        u, v = self._name(u), self._name(v)
        if u not in rows and v not in columns:
            u, v = v, u
        return self._find(u, [rows], "row"), self._find(v, [columns], "column")

    def _one_vertex(self, vertex: Hashable, column: Hashable) -> int | None:
        if vertex is not None and column is not None:
            raise TypeError("give a vertex or a column, but not both")
        if column is not None:
            return self._find(column, self._sides[-1:], "column")
        return None if vertex is None else self.index(vertex)

    def _with(self, core: _core.Network) -> "Network":
        """The same vertices in another graph."""
        vertices = self.vertices if core.shape == "bipartite" else listed_names(self)
        return Network(core, vertices, self._name_of_handle)

    def __repr__(self) -> str:
        return f"<edgeprob.Network: {size_of(self)}>"


def size_of(net: Network) -> str:
    size = f"{len(net.rows)} x {len(net.columns)}" if net.shape == "bipartite" else len(net.vertices)
    text = f"{size} vertices, {net.edge_count} {'arcs' if net.shape == 'directed' else 'edges'}"
    if net._core.unobserved_count:
        text += f", {net._core.unobserved_count} unobserved pairs"
    return f"{text} ({net.folded})" if net.folded else text


def listed_names(net: Network) -> Sequence[Hashable]:
    """The names in a result that lists all the vertices."""
    return _one_set(net.rows, net.columns) if net.shape == "bipartite" else net.vertices


def labels_of(net: Network) -> list[str]:
    return texts(listed_names(net))


def as_int32(numbers: Any) -> NDArray[np.int32]:
    return np.ascontiguousarray(numbers, np.int32)


def ends_of(net: Network, pairs: Any) -> Ends:
    """The positions of some pairs of names."""
    if is_instance(pairs, "pandas", "DataFrame"):
        pairs = pairs.iloc[:, :2].itertuples(index=False)
    try:
        return _split(as_int32([net._pair(u, v) for u, v in pairs]))
    except (TypeError, ValueError) as error:
        raise type(error)(f"expected pairs of vertices ({error})") from None


def _split(pairs: Any) -> Ends:
    sources, targets = np.asarray(pairs).reshape(-1, 2).T
    return as_int32(sources), as_int32(targets)


def _one_set(rows: Sequence[Hashable], columns: Sequence[Hashable]) -> list[Hashable]:
    """Two sides as one set of vertices. If they share names, all gain L or R."""
    if set(rows).isdisjoint(columns):
        return [*rows, *columns]
    return [*(f"L{name}" for name in rows), *(f"R{name}" for name in columns)]


def _named(
    core: _core.Network, rows: Sequence[Hashable], columns: Sequence[Hashable] | None
) -> Sequence[Hashable]:
    if columns is None or core.vertex_count == len(rows):
        return rows
    return [*rows, *columns] if core.shape == "bipartite" else _one_set(rows, columns)


def _advised(net: Network) -> Network:
    if net._core.advice:
        warn(net._core.advice)
    for note in net._core.feature_notes:
        warn(note)
    return net


def _from_matrix(matrix: Matrix, options: dict[str, Any], call: Call) -> Network:
    rows, columns, elements = matrix
    convert = _core.from_matrix[elements.dtype.name]
    core = convert(
        elements, (len(rows), len(columns)), not elements.flags.c_contiguous, as_json(options), call.run
    )
    return Network(core, _named(core, rows, columns))


def from_entries(entries: Entries, options: dict[str, Any], call: Call) -> tuple[Network, Callable[[], Ends]]:
    """The network, and a function that gives the positions in it of each entry's ends."""
    try:
        weights = None if entries.weights is None else np.ascontiguousarray(entries.weights, np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"a weight is not a number ({error}); weight='none' ignores weights") from None
    sources, targets = as_int32(entries.sources), as_int32(entries.targets)
    needs_names = entries.headings or (options.get("bipartite") and entries.columns is None)
    core, order = _core.from_entries(
        len(entries.vertices),
        None if entries.columns is None else len(entries.columns),
        entries.kind,
        sources,
        targets,
        weights,
        texts(entries.modes),
        texts([*entries.vertices, *(entries.columns or ())] if needs_names else ()),
        texts(entries.headings),
        as_json(options),
        call.run,
    )
    vertices = _named(core, entries.vertices, entries.columns)

    def ends() -> Ends:
        rank = as_int32(np.argsort(order) if order else np.arange(len(vertices)))
        first_target = 0 if entries.columns is None else len(vertices) - len(entries.columns)
        return rank[sources], rank[first_target:][targets]

    return _advised(
        Network(core, [vertices[v] for v in order] or vertices, entries.name_of_handle, order)
    ), ends


def with_unobserved(net: Network, pairs: Any) -> Network:
    if pairs is None:
        return net
    if isinstance(pairs, str | bytes | os.PathLike):
        os.stat(pairs)  # for Python's own exceptions
        ends = _split(net._core.read_pairs(os.fsencode(pairs), texts(net.vertices)))
    elif isinstance(pairs, np.ndarray) and pairs.dtype == bool:
        if pairs.shape != (shape := (len(net.rows), len(net.columns))):
            raise ValueError(f"a mask of unobserved pairs must have the shape {shape}, but has {pairs.shape}")
        ends = _split(np.argwhere(pairs) + np.array([0, net._core.first_column]))
    elif is_instance(pairs, "pandas", "DataFrame") and all(dtype.kind == "b" for dtype in pairs.dtypes):
        rows, columns = np.nonzero(pairs.to_numpy(bool))
        ends = ends_of(net, zip(pairs.index[rows], pairs.columns[columns]))
    else:
        ends = ends_of(net, pairs)
    return net._with(net._core.with_unobserved(*ends))


def _converted_before(net: Network, options: dict[str, Any]) -> Network:
    if options.pop("symmetrize", False):
        return _converted_before(net._with(net._core.symmetrized()), options)
    for name, value in options.items():
        if name not in ("directed", "bipartite") or value != (net.shape == name):
            raise TypeError(f"this graph has been converted already, so {name} does not apply")
    return net


def network_of(graph: Any, call: Call, takes_features: bool = False) -> Network:
    options = call.take_graph_options()
    unobserved = options.pop("unobserved", None)
    if isinstance(graph, Network):
        net = _converted_before(graph, options)
    elif isinstance(graph, str | bytes | os.PathLike):
        os.stat(graph)  # for Python's own exceptions
        if takes_features:
            options["attributes"] = call.job.pop("attributes", None)
        core = _core.from_file(os.fsencode(graph), as_json(options), call.run)
        net = _advised(Network(core, core.names))
    elif isinstance(arrays := arrays_of(graph, options), Matrix):
        net = _from_matrix(arrays, options, call)
    else:
        net = from_entries(arrays, options, call)[0]
    return with_unobserved(with_features(net, graph, call) if takes_features else net, unobserved)


def network(graph: Any, **options: Unpack[NetworkOptions]) -> Network:
    """Convert a graph, or read a file, once for several calls.

    Args:
        graph: As for estimate().
        options: See GraphOptions and FeatureOptions.
    """
    with Call(options) as call:
        net = network_of(graph, call, takes_features=True)
    if call.job:
        raise TypeError(f"there is no option {next(iter(call.job))!r} here")
    return net

"""The undirected simple graph that every function works on."""

import os
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._call import Call, as_json
from ._hosts import Entries, Matrix, arrays_of, is_instance
from ._options import GraphOptions

_AMBIGUOUS = -1


class Network:
    """A graph that has been converted once, for use in several calls. network() makes one.

    Attributes:
        vertices: The host's own names, in the order of every matrix's rows.
    """

    def __init__(
        self,
        core: _core.Network,
        vertices: Sequence[Hashable],
        name_of_handle: Callable[[Any], Hashable] | None = None,
    ) -> None:
        self._core = core
        self._name_of_handle = name_of_handle
        self.vertices = vertices

    @property
    def edge_count(self) -> int:
        """The number of edges, after folding."""
        return self._core.edge_count

    @property
    def folded(self) -> str:
        """What was lost in making the graph simple, such as "dropped 2 self-loops"; empty if nothing."""
        return self._core.folded

    def edges(self) -> NDArray[np.int32]:
        """The positions in `vertices` of each edge's ends, as a read-only m x 2 array."""
        return np.asarray(self._core.edges()).reshape(-1, 2)

    def adjacency(self) -> NDArray[np.bool_]:
        """A new n x n adjacency matrix."""
        matrix = np.zeros((len(self.vertices),) * 2, np.bool_)
        sources, targets = self.edges().T
        matrix[sources, targets] = matrix[targets, sources] = True
        return matrix

    def index(self, vertex: Hashable) -> int:
        """The position of a vertex in `vertices`. Raises KeyError unless exactly one has that name."""
        if self._name_of_handle and is_instance(vertex, "graph_tool", "VertexBase"):
            vertex = self._name_of_handle(vertex)
        found = self._positions.get(vertex)
        if found is None:
            hint = f"; there is one named {str(vertex)!r}" if str(vertex) in self._positions else ""
            raise KeyError(f"the graph has no vertex {vertex!r}{hint}")
        if found == _AMBIGUOUS:
            raise KeyError(f"several vertices are named {vertex!r}")
        return found

    @cached_property
    def _positions(self) -> dict[Hashable, int]:
        positions: dict[Hashable, int] = {}
        for position, vertex in enumerate(self.vertices):
            positions[vertex] = _AMBIGUOUS if vertex in positions else position
        return positions

    def __repr__(self) -> str:
        return f"<edgeprob.Network: {size_of(self)}>"


def size_of(net: Network) -> str:
    return f"{len(net.vertices)} vertices, {net.edge_count} edges" + (
        f" ({net.folded})" if net.folded else ""
    )


def labels_of(net: Network) -> list[str]:
    return [str(vertex).encode(errors="replace").decode() for vertex in net.vertices]


def as_int32(numbers: Any) -> NDArray[np.int32]:
    return np.ascontiguousarray(numbers, np.int32)


def from_arrays(arrays: Matrix | Entries, options: dict[str, Any], call: Call) -> Network:
    size = len(arrays.vertices)
    if isinstance(arrays, Matrix):
        convert = _core.from_matrix[arrays.elements.dtype.name]
        return Network(convert(arrays.elements, size, as_json(options), call.run), arrays.vertices)
    try:
        weights = None if arrays.weights is None else np.ascontiguousarray(arrays.weights, np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"a weight is not a number ({error}); weight='none' ignores weights") from None
    ends = as_int32(arrays.sources), as_int32(arrays.targets)
    core = _core.from_entries(size, arrays.kind, *ends, weights, as_json(options), call.run)
    return Network(core, arrays.vertices, arrays.name_of_handle)


def network_of(graph: Any, call: Call) -> Network:
    options = call.take_graph_options()
    if isinstance(graph, Network):
        if spare := [name for name in options if name != "symmetrize"]:
            raise TypeError(f"this graph has been converted already, so {spare[0]} does not apply")
        return graph
    if isinstance(graph, str | bytes | os.PathLike):
        os.stat(graph)  # for Python's own exceptions
        core = _core.from_file(os.fsencode(graph), as_json(options), call.run)
        return Network(core, core.names)
    return from_arrays(arrays_of(graph, options), options, call)


def network(graph: Any, **options: Unpack[GraphOptions]) -> Network:
    """Convert a graph, or read a file, once for several calls.

    Args:
        graph: As for estimate().
        options: See GraphOptions.
    """
    with Call(options) as call:
        net = network_of(graph, call)
    if call.job:
        raise TypeError(f"there is no option {next(iter(call.job))!r} here")
    return net

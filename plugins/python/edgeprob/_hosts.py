"""Each host's graph as arrays. A host is recognised through sys.modules, so none is ever imported here."""

import sys
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core

Values = dict[str, NDArray[np.float32]]


class Matrix(NamedTuple):
    vertices: Sequence[Hashable]
    elements: NDArray[Any]


class Entries(NamedTuple):
    vertices: Sequence[Hashable]
    kind: _core.EntryKind
    sources: NDArray[Any]
    targets: NDArray[Any]
    weights: Any = None
    annotate: Callable[[Values], None] | None = None  # takes a value for each entry
    name_of_handle: Callable[[Any], Any] | None = None  # for graph-tool's Vertex objects


def is_instance(value: object, module: str, name: str) -> bool:
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def arrays_of(graph: Any, options: dict[str, Any]) -> Matrix | Entries:
    """Removes from the options those that name a column or an attribute."""
    if is_instance(graph, "networkx", "Graph"):
        return _from_networkx(graph, options)
    if is_instance(graph, "igraph", "Graph"):
        return _from_igraph(graph, options)
    if is_instance(graph, "graph_tool", "Graph"):
        return _from_graph_tool(graph, options)
    if is_instance(graph, "pandas", "DataFrame"):
        return _from_pandas(graph, options)
    if "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(graph):
        return _from_sparse(graph)
    if isinstance(graph, list | tuple) or hasattr(graph, "__array__"):
        return _from_array(graph)
    raise TypeError(
        "expected a NetworkX, igraph or graph-tool graph, a matrix, a pandas table or a path, "
        f"but got {type(graph).__name__}"
    )


def _kind(directed: bool) -> _core.EntryKind:
    return _core.EntryKind.arcs if directed else _core.EntryKind.edges


def _weight_name(names: Iterable[Hashable], options: dict[str, Any], of_table: bool = False) -> Any:
    if options.get("weight") == "none":
        return None
    known = list(names)
    if "weight" not in options:
        found = _core.weight_column([str(name) for name in known], of_table)
        return None if found is None else known[found]
    name = options.pop("weight")
    if name not in known:
        raise ValueError(f"there is no {'column' if of_table else 'edge attribute'} {name!r} for weight")
    return name


def _or_one(weights: Iterable[Any]) -> list[Any]:
    """As in a file, an edge without a weight weighs 1."""
    return [1 if weight is None else weight for weight in weights]


def _require_square(shape: tuple[int, ...]) -> None:
    if len(shape) != 2 or shape[0] != shape[1]:
        raise ValueError(
            f"an adjacency matrix must be square, but this has the shape {shape}; "
            "give a list of edges as a pandas table"
        )


def _require_real(dtype: np.dtype[Any]) -> None:
    if dtype.kind not in "biuf":
        raise TypeError(f"an adjacency matrix must hold real numbers or booleans, but this holds {dtype}")


def _from_array(given: Any) -> Matrix:
    matrix = np.asarray(given)
    _require_square(matrix.shape)
    _require_real(matrix.dtype)
    if is_instance(given, "numpy.ma", "MaskedArray"):
        matrix = np.where(given.mask, np.nan, matrix)
    if matrix.dtype.kind == "b":
        matrix = matrix.view(np.uint8)
    if matrix.dtype.name not in _core.from_matrix or not matrix.dtype.isnative:
        matrix = matrix.astype(np.float32 if matrix.itemsize <= 2 else np.float64)
    # The transpose has the same simple graph.
    rows = matrix.T if matrix.flags.f_contiguous else matrix
    return Matrix(range(len(matrix)), np.require(rows, requirements=["C", "A"]))


def _from_sparse(given: Any) -> Entries:
    _require_square(given.shape)
    _require_real(given.dtype)
    matrix = given if given.format == "csc" else given.tocsr()
    if not matrix.has_canonical_format:
        matrix = matrix.copy()
        matrix.sum_duplicates()
    size = matrix.shape[0]
    lines = np.repeat(np.arange(size, dtype=np.int32), np.diff(matrix.indptr))
    return Entries(range(size), _core.EntryKind.cells, lines, matrix.indices, matrix.data)


def _from_networkx(graph: Any, options: dict[str, Any]) -> Entries:
    numbers = {vertex: number for number, vertex in enumerate(graph)}
    directed = graph.is_directed()
    sources, targets, attributes = _core.walk_adjacency(
        graph.adjacency(), numbers, directed, graph.is_multigraph()
    )
    name = _weight_name(sorted(set().union(*filter(None, attributes)), key=str), options)
    weights = None if name is None else _or_one([data.get(name) for data in attributes])

    def annotate(values: Values) -> None:
        for key, column in values.items():
            for data, value in zip(attributes, column.tolist(), strict=True):
                data[key] = value

    return Entries(
        list(numbers), _kind(directed), np.asarray(sources), np.asarray(targets), weights, annotate
    )


def _from_igraph(graph: Any, options: dict[str, Any]) -> Entries:
    vertices = graph.vs["name"] if "name" in graph.vs.attributes() else range(graph.vcount())
    sources, targets = map(np.asarray, _core.split_pairs(graph.get_edgelist()))
    name = _weight_name(graph.es.attributes(), options)
    weights = None if name is None else _or_one(graph.es[name])

    def annotate(values: Values) -> None:
        for key, column in values.items():
            graph.es[key] = column.tolist()

    return Entries(vertices, _kind(graph.is_directed()), sources, targets, weights, annotate)


def _from_graph_tool(graph: Any, options: dict[str, Any]) -> Entries:
    # A filtered view leaves gaps in the indices of both vertices and edges.
    indices = graph.get_vertices()
    numbers = np.zeros(graph.num_vertices(ignore_filter=True), np.int32)
    numbers[indices] = np.arange(len(indices))
    sources, targets, places = graph.get_edges([graph.edge_index]).T
    vertices = [graph.vp["name"][v] for v in graph.vertices()] if "name" in graph.vp else indices.tolist()
    name = _weight_name(graph.ep.keys(), options)
    weights = None
    if name is not None:
        stored = graph.ep[name]
        weights = [stored[edge] for edge in graph.edges()] if stored.a is None else stored.a[places]

    def annotate(values: Values) -> None:
        for key, column in values.items():
            graph.ep[key] = graph.new_edge_property("double")
            graph.ep[key].a[places] = column

    ends = numbers[sources], numbers[targets]
    return Entries(
        vertices, _kind(graph.is_directed()), *ends, weights, annotate, lambda v: vertices[numbers[int(v)]]
    )


def _is_numeric(column: Any) -> bool:
    return column.dtype.kind in "biuf"


def _labelled_matrix(table: Any, names_ends: bool) -> Matrix | None:
    """The table as an adjacency matrix, if it is square and numeric and no edge list would look so."""
    if len(table) != len(table.columns) or not all(dtype.kind in "biuf" for dtype in table.dtypes):
        return None
    rows, columns = list(map(str, table.index)), list(map(str, table.columns))
    if rows != columns and len(set(rows)) == len(rows) and set(rows) == set(columns):
        table = table.set_axis(columns, axis=1)[rows]
    elif rows != columns:
        if names_ends and not table.isin([0, 1]).all(axis=None):
            return None
        if not is_instance(table.index, "pandas", "RangeIndex"):
            raise ValueError("the rows and the columns of an adjacency matrix must have the same names")
        if len(table) <= 3:
            return None
        table = table.set_axis(table.columns, axis=0)
    elements = table.to_numpy()
    if elements.dtype == object:
        elements = table.astype(float).to_numpy()
    return Matrix(table.index.tolist(), _from_array(elements).elements)


def _from_pandas(table: Any, options: dict[str, Any]) -> Matrix | Entries:
    columns = table.columns.tolist()
    named = _core.end_columns([str(column) for column in columns])
    chosen = "source" in options or "target" in options
    if not chosen and (matrix := _labelled_matrix(table, named is not None)) is not None:
        return matrix
    if len(columns) < 2 or len(set(columns)) < len(columns):
        raise ValueError("a table of edges needs at least two columns, each with a name of its own")
    first = 1 if len(columns) > 2 and columns[0] == "Unnamed: 0" else 0  # row numbers that were saved too
    usual = named or (first, first + 1)
    ends = [options.pop(end, columns[at]) for end, at in zip(("source", "target"), usual, strict=True)]
    for end in ends:
        if end not in columns:
            raise ValueError(f"there is no column {end!r} in the table")
    if ends[0] == ends[1]:
        raise ValueError("the source and the target must be different columns")

    others = [column for column in columns if column not in ends]
    if "weight" in options:
        name = _weight_name(others, options, of_table=True)
    elif columns[:3] == [*ends, 2] and _is_numeric(table[2]):  # no header, so as in a plain edge list
        name = 2
    else:
        likely = [column for column in others if _is_numeric(table[column]) or column == "weight"]
        name = _weight_name(likely, options, of_table=True)
    vertices, codes = _numbered(np.column_stack([table[end].to_numpy() for end in ends]).ravel())

    def annotate(values: Values) -> None:
        for key, column in values.items():
            table[key] = column.copy()

    weights = None if name is None else table[name]
    return Entries(vertices, _core.EntryKind.edges, codes[::2], codes[1::2], weights, annotate)


def _numbered(ends: NDArray[Any]) -> tuple[list[Hashable], NDArray[Any]]:
    """In the command's order: by value if all the names are whole numbers, and else as they first appear."""
    codes, found = sys.modules["pandas"].factorize(ends)
    if (codes < 0).any():
        raise ValueError(f"a vertex's name is missing in the row at position {np.argmin(codes) // 2}")
    names = found.tolist()
    if not all(str(name).removesuffix(".0").isdecimal() for name in names):
        return names, codes
    order = sorted(range(len(names)), key=lambda v: (float(names[v]), len(str(names[v]))))
    return [names[v] for v in order], np.argsort(order).astype(np.int32)[codes]

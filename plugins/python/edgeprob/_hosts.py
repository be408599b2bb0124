"""Each host's graph as arrays. A host is recognised through sys.modules, so none is ever imported here."""

import sys
from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core

Values = dict[str, NDArray[np.float32]]


# The vertex attributes by which NetworkX and igraph mark two modes.
_MODES = ("bipartite", "type")

# What read_csv() calls a first column without a name, such as the index that to_csv() wrote.
_SAVED_INDEX = "Unnamed: 0"

# The rows that show what a column holds, as in a file.
_SAMPLE_ROWS = 200


class Matrix(NamedTuple):
    vertices: Sequence[Hashable]  # of the rows
    columns: Sequence[Hashable]
    elements: NDArray[Any]  # contiguous, in either order


class Entries(NamedTuple):
    vertices: Sequence[Hashable]
    kind: _core.EntryKind
    sources: NDArray[Any]
    targets: NDArray[Any]
    weights: Any = None
    annotate: Callable[[Values], None] | None = None  # takes a value for each entry
    modes: Iterable[Any] = ()  # an attribute of each vertex that may give its side
    columns: Sequence[Hashable] | None = None  # the names of the targets, if these are numbered on their own
    name_of_handle: Callable[[Any], Any] | None = None  # for graph-tool's Vertex objects
    headings: Sequence[Hashable] = ()  # of a table's sources and targets


def is_instance(value: object, module: str, name: str) -> bool:
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def texts(values: Iterable[Any]) -> list[str]:
    return [str(value).encode(errors="replace").decode() for value in values]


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


def _mode_name(names: Container[Hashable]) -> str | None:
    return next((name for name in _MODES if name in names), None)


def _require_matrix(matrix: Any) -> None:
    if len(matrix.shape) != 2:
        raise ValueError(f"a matrix must have two dimensions, but this has the shape {matrix.shape}")
    if matrix.dtype.kind not in "biuf":
        raise TypeError(f"a matrix must hold real numbers or booleans, but this holds {matrix.dtype}")


def _from_array(given: Any) -> Matrix:
    matrix = np.asarray(given)
    if matrix.dtype == object and all(isinstance(x, Real | np.bool_ | None) for x in matrix.flat):
        matrix = matrix.astype(float)
    _require_matrix(matrix)
    if is_instance(given, "numpy.ma", "MaskedArray") and given.mask.any():
        matrix = np.where(given.mask, np.nan, matrix)
    if matrix.dtype.kind == "b":
        matrix = matrix.view(np.uint8)
    if matrix.dtype.name not in _core.from_matrix or not matrix.dtype.isnative:
        matrix = matrix.astype(np.float32 if matrix.itemsize <= 2 else np.float64)
    matrix = np.require(matrix, requirements=["F" if matrix.flags.f_contiguous else "C", "A"])
    return Matrix(range(matrix.shape[0]), range(matrix.shape[1]), matrix)


def _from_sparse(given: Any) -> Entries:
    _require_matrix(given)
    matrix = given if given.format == "csc" else given.tocsr()
    if not matrix.has_canonical_format:
        matrix = matrix.copy()
        matrix.sum_duplicates()
    lines = np.repeat(np.arange(len(matrix.indptr) - 1, dtype=np.int32), np.diff(matrix.indptr))
    ends = (matrix.indices, lines) if matrix.format == "csc" else (lines, matrix.indices)
    rows, columns = map(range, matrix.shape)
    return Entries(rows, _core.EntryKind.cells, *ends, matrix.data, columns=columns)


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

    mode = _mode_name(next(iter(graph.nodes.values()), ()))
    modes = [data.get(mode) for data in graph.nodes.values()] if mode else ()
    ends = np.asarray(sources), np.asarray(targets)
    return Entries(list(numbers), _kind(directed), *ends, weights, annotate, modes)


def _from_igraph(graph: Any, options: dict[str, Any]) -> Entries:
    vertices = graph.vs["name"] if "name" in graph.vs.attributes() else range(graph.vcount())
    sources, targets = map(np.asarray, _core.split_pairs(graph.get_edgelist()))
    name = _weight_name(graph.es.attributes(), options)
    weights = None if name is None else _or_one(graph.es[name])

    def annotate(values: Values) -> None:
        for key, column in values.items():
            graph.es[key] = column.tolist()

    mode = _mode_name(graph.vs.attributes())
    modes = graph.vs[mode] if mode else ()
    return Entries(vertices, _kind(graph.is_directed()), sources, targets, weights, annotate, modes)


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

    mode = _mode_name(graph.vp)
    return Entries(
        vertices,
        _kind(graph.is_directed()),
        numbers[sources],
        numbers[targets],
        weights,
        annotate,
        [graph.vp[mode][v] for v in graph.vertices()] if mode else (),
        name_of_handle=lambda v: vertices[numbers[int(v)]],
    )


def _is_numeric(column: Any) -> bool:
    return column.dtype.kind in "biuf"


def _as_matrix(table: Any, is_known: bool, bipartite: bool) -> Any:
    """The table's numbers under the names of their rows, or None if it is a list of edges."""
    if len(table.columns) > 1 and table.dtypes.iloc[1] == np.dtype(object):
        table = table.infer_objects()
    numeric = np.array([dtype.kind in "biuf" for dtype in table.dtypes], np.bool_)
    if is_known and (len(numeric) < 3 - numeric[:1].sum() or not numeric[1:].all()):
        raise ValueError(
            "a matrix needs two or more columns of numbers, and no other but a first one of names"
        )
    if len(numeric) < 2 or not numeric[1]:
        return None
    has_names = not numeric[0] or table.columns[0] == _SAVED_INDEX
    text_columns = table.columns[1:][~numeric[1:]]
    numeric[0] = not has_names
    numbers = table if numeric.all() else table.iloc[:, numeric]
    if has_names:
        numbers = numbers.set_axis(table.iloc[:, 0], axis=0)
    if len(numbers.columns) < 2:
        return None
    needs_names = len(numbers) == len(numbers.columns) or not _is_numeric(numbers.index)
    first, second = (numbers.iloc[:, at].to_numpy(float, na_value=np.nan) for at in (0, 1))
    is_matrix = is_known or _core.is_matrix(
        texts(numbers.columns),
        texts(numbers.index if needs_names else ()),
        texts(table.columns)[0] if has_names else None,
        np.ascontiguousarray(first),
        np.ascontiguousarray(second),
        texts(text_columns),
        bipartite,
    )
    return numbers if is_matrix else None


def _aligned(table: Any) -> Any:
    """A square table with the same names in the same order on both sides."""
    rows, columns = list(map(str, table.index)), list(map(str, table.columns))
    if rows == columns:
        return table
    if len(set(rows)) == len(rows) and set(rows) == set(columns):
        return table.set_axis(columns, axis=1)[rows]
    unnamed = list(map(str, range(len(rows))))
    if unnamed not in (rows, columns) and not is_instance(table.index, "pandas", "RangeIndex"):
        raise ValueError(
            "the rows and the columns of an adjacency matrix must have the same names; "
            "bipartite=True reads them as two sets of vertices"
        )
    return table if columns == unnamed else table.set_axis(table.columns, axis=0)


def _from_pandas(table: Any, options: dict[str, Any]) -> Matrix | Entries:
    form = options.pop("format", "edgelist" if "source" in options or "target" in options else None)
    if form not in (None, "matrix", "edgelist"):
        raise ValueError(f"the format of a table must be 'matrix' or 'edgelist', but is {form!r}")
    bipartite = bool(options.get("bipartite"))
    numbers = None if form == "edgelist" else _as_matrix(table, form == "matrix", bipartite)
    if numbers is None:
        return _from_edge_table(table, options)
    if len(numbers) != len(numbers.columns):
        options.setdefault("bipartite", True)
    elif not bipartite:
        numbers = _aligned(numbers)
    elements = numbers.to_numpy()
    if elements.dtype == object:
        elements = numbers.to_numpy(float, na_value=np.nan)
    return Matrix(numbers.index.tolist(), numbers.columns.tolist(), _from_array(elements).elements)


def _ends(table: Any, options: dict[str, Any]) -> list[Hashable]:
    columns = table.columns.tolist()
    if len(columns) < 2 or len(set(columns)) < len(columns):
        raise ValueError("a table of edges needs at least two columns, each with a name of its own")
    if "source" not in options or "target" not in options:
        heads = [texts(column) for _, column in table.head(_SAMPLE_ROWS).items()]
        source, target = _core.end_columns(texts(columns), heads, columns[0] == _SAVED_INDEX)
        options.setdefault("source", columns[source])
        options.setdefault("target", columns[target])
    ends = [options.pop("source"), options.pop("target")]
    for end in ends:
        if end not in columns:
            raise ValueError(f"there is no column {end!r} in the table")
    if ends[0] == ends[1]:
        raise ValueError("the source and the target must be different columns")
    return ends


def _weight_column(table: Any, ends: list[Hashable], options: dict[str, Any]) -> Any:
    others = [column for column in table.columns if column not in ends]
    if "weight" in options:
        return _weight_name(others, options, of_table=True)
    if table.columns.tolist()[:3] == [*ends, 2] and _is_numeric(table[2]):
        return 2  # no header, so as in a plain edge list
    likely = [column for column in others if _is_numeric(table[column]) or column == "weight"]
    name = _weight_name(likely, options, of_table=True)
    for column in others:
        if column != name and len(set(texts(table[column].head(_SAMPLE_ROWS).dropna()))) <= 3:
            values = table[column].dropna()
            distinct = (values if _is_numeric(values) else values.astype(str)).unique()
            _core.check_ignored_column(str(column), texts(distinct[:9]), None if name is None else str(name))
    return name


def _from_edge_table(table: Any, options: dict[str, Any]) -> Entries:
    ends = _ends(table, options)
    name = _weight_column(table, ends, options)

    def annotate(values: Values) -> None:
        for key, column in values.items():
            table[key] = column.copy()

    weights = None
    if name is not None:
        weights = table[name].to_numpy(float if _is_numeric(table[name]) else object, na_value=np.nan)
    # Gephi's tables give each edge's direction.
    marks = [table[column] for column in table.columns.drop(ends) if str(column).lower() == "type"]
    directed = bool(marks) and {str(mark).lower() for mark in marks[0].unique()} == {"directed"}
    kind = _core.EntryKind.arcs if directed else _core.EntryKind.rows
    sides = [table[end] for end in ends]
    if options.get("bipartite"):
        (rows, sources), (partners, targets) = (_numbered([side]) for side in sides)
        return Entries(rows, kind, sources, targets, weights, annotate, columns=partners, headings=ends)
    vertices, codes = _numbered(sides)
    return Entries(vertices, kind, codes[::2], codes[1::2], weights, annotate, headings=ends)


def _spelling(name: Hashable) -> str:
    return str(int(name) if isinstance(name, float) and name.is_integer() else name)


def _numbered(columns: list[Any]) -> tuple[list[Hashable], NDArray[Any]]:
    """The names, and the number of each cell's name, row by row.

    The order is the command's: by value if all the names are whole numbers, and else as they first appear.
    """
    factorize = sys.modules["pandas"].factorize
    # Each column is taken alone, since a common NumPy type for two would round large ids.
    parts = [(codes, found.tolist()) for codes, found in map(factorize, columns)]
    if missing := [np.argmin(codes) for codes, _ in parts if (codes < 0).any()]:
        raise ValueError(f"a vertex's name is missing in the row at position {min(missing)}")
    distinct = dict.fromkeys(name for _, found in parts for name in found)
    # One word in a file's column makes all of it text, where the other column may hold the same ids as numbers.
    if len(set(map(_spelling, distinct))) < len(distinct):
        parts = [(codes, list(map(_spelling, found))) for codes, found in parts]
    numbers: dict[Hashable, int] = {}
    merged = [
        np.array([numbers.setdefault(name, len(numbers)) for name in found], np.int32)[codes]
        for codes, found in parts
    ]
    cells = np.column_stack(merged).ravel()
    names = list(numbers)
    spellings = list(map(_spelling, names))
    if all(map(str.isdecimal, spellings)):
        order = sorted(range(len(names)), key=lambda v: (int(spellings[v]), len(spellings[v])))
    else:
        order = factorize(cells)[1].tolist()
    return [names[v] for v in order], np.argsort(order).astype(np.int32)[cells]

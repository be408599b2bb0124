"""Features of the vertices, from a host's attributes, tables and matrices to the compiled core's columns."""

import os
import sys
from collections.abc import Callable, Hashable, Iterator, Sequence
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from . import _core
from ._call import Call, warn
from ._hosts import is_instance, texts

if TYPE_CHECKING:
    from ._network import Network


class _Frame(NamedTuple):
    rows: int
    columns: list[_core.FeatureColumn]
    names: Sequence[Hashable] | None = None
    first_column: Sequence[Hashable] | None = None  # where that may hold the names


def _numbers(name: object, rows: Any, values: Any) -> _core.FeatureColumn:
    return _core.FeatureColumn.numbers(
        texts([name])[0], np.ascontiguousarray(rows, np.int32), np.ascontiguousarray(values, np.float64)
    )


def _matrix_columns(matrix: Any, name: object = "column") -> Iterator[_core.FeatureColumn]:
    for k, column in enumerate(matrix.T):
        rows = np.flatnonzero(column)
        yield _numbers(f"{name} {k}" if matrix.shape[1] > 1 else name, rows, column[rows])


def _is_unknown(value: Any) -> bool:
    return value is None or (isinstance(value, Real) and value != value)


def _is_vector(value: Any) -> bool:
    return hasattr(value, "__len__") and not isinstance(value, str | bytes)


def _columns(name: object, values: Sequence[Any]) -> Iterator[_core.FeatureColumn]:
    """Numbers, vectors of numbers, or else categories."""
    known = [value for value in values if not _is_unknown(value)]
    if all(isinstance(value, Real | np.bool_) for value in known):
        return _matrix_columns(np.array(values, float)[:, None], name)
    if not all(map(_is_vector, known)):
        return iter([_categories(name, values)])
    blank = [np.nan] * max(map(len, known))
    try:
        rows = [list(value) if _is_vector(value) and len(value) else blank for value in values]
        return _matrix_columns(np.array(rows, float).reshape(len(rows), len(blank)), name)
    except (TypeError, ValueError):
        raise ValueError(f"the vectors of {name!r} must hold equally many numbers") from None


def _categories(name: object, values: Sequence[Any]) -> _core.FeatureColumn:
    labels = texts("" if _is_unknown(value) else value for value in values)
    return _core.FeatureColumn.categories(texts([name])[0], labels)


def _from_pandas(table: Any, vertices: Sequence[Hashable]) -> _Frame:
    columns: list[_core.FeatureColumn] = []
    for name, column in table.items():
        if column.dtype.kind in "biuf":
            columns += _matrix_columns(column.to_numpy(float, na_value=np.nan)[:, None], name)
        else:
            values = column.astype(object).where(column.notna(), None).tolist()
            is_factor = column.dtype.name == "category"
            columns += [_categories(name, values)] if is_factor else _columns(name, values)
    index = table.index.tolist()
    if table.index.name is not None or table.index.dtype.kind not in "iu":
        return _Frame(len(table), columns, index)
    # An index that only counts the rows names nothing, unless the vertices are numbers too.
    only_counts = index == list(range(len(index))) and not all(isinstance(v, Integral) for v in vertices)
    first_column = table.iloc[:, 0].tolist() if len(table.columns) > 1 else None
    return _Frame(len(table), columns, None if only_counts else index, first_column)


def _from_sparse(given: Any) -> _Frame:
    matrix = given.tocsc(copy=True)
    matrix.sum_duplicates()
    columns = [
        _numbers(f"column {k}", matrix.indices[start:end], matrix.data[start:end])
        for k, (start, end) in enumerate(zip(matrix.indptr, matrix.indptr[1:]))
    ]
    return _Frame(matrix.shape[0], columns)


def _frame_of(given: Any, vertices: Sequence[Hashable], option: str) -> _Frame:
    if is_instance(given, "pandas", "Series"):
        given = given.to_frame()
    if is_instance(given, "pandas", "DataFrame"):
        return _from_pandas(given, vertices)
    is_sparse = "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(given)
    matrix = given if is_sparse else np.asarray(given)
    if matrix.dtype.kind not in "biuf" or matrix.ndim not in (1, 2):
        raise TypeError(f"{option} must be a pandas table, a matrix of real numbers or a path")
    if is_sparse:
        return _from_sparse(matrix)
    if is_instance(given, "numpy.ma", "MaskedArray"):
        matrix = np.where(given.mask, np.nan, matrix)
    return _Frame(len(matrix), list(_matrix_columns(matrix if matrix.ndim == 2 else matrix[:, None])))


def _host_attributes(graph: Any) -> tuple[list[Any], Callable[[Any], Sequence[Any]]]:
    """Their names, and a function from one of those to the values in the host's order."""
    if is_instance(graph, "networkx", "Graph"):
        known = dict.fromkeys(name for data in graph.nodes.values() for name in data)
        return list(known), lambda name: [data.get(name) for data in graph.nodes.values()]
    if is_instance(graph, "igraph", "Graph"):
        return graph.vs.attributes(), lambda name: list(graph.vs[name])
    if is_instance(graph, "graph_tool", "Graph"):
        return list(graph.vp.keys()), lambda name: [graph.vp[name][v] for v in graph.vertices()]
    return [], lambda _: []


def _attributes(graph: Any, wanted: Any, order: Sequence[int], count: int) -> _Frame:
    known, values_of = _host_attributes(graph)
    columns: list[_core.FeatureColumn] = []
    for asked in texts([wanted] if isinstance(wanted, str) else wanted):
        values = values_of(known[_core.attribute_position(texts(known), asked)])
        columns += _columns(asked, [values[v] for v in order] or values)
    return _Frame(count, columns)


def _joined(net: "Network", role: str, given: Any, add_vertices: bool, call: Call) -> "Network":
    if isinstance(given, str | bytes | os.PathLike):
        os.stat(given)  # for Python's own exceptions
        frame, source = None, _core.FeatureSource.file(os.fsencode(given))
    else:
        side = net.columns if role == "column_features" else net.rows
        frame = given if isinstance(given, _Frame) else _frame_of(given, side, role)
        names, first = (None if part is None else texts(part) for part in (frame.names, frame.first_column))
        source = _core.FeatureSource.frame(frame.rows, frame.columns, names, first)
    core, by_first_column, rows, at = net._core.with_features(
        texts(net.vertices), getattr(_core.FeatureRole, role), source, add_vertices, call.run
    )
    for note in core.feature_notes:
        warn(note)
    vertices = net.vertices
    if rows:
        own = frame and (frame.first_column if by_first_column else frame.names)
        added: list[Hashable] = [own[row] if own else name for row, name in zip(rows, core.names[at:])]
        vertices = [*vertices[:at], *added, *vertices[at:]]
    return type(net)(core, vertices, net._name_of_handle)


def with_features(net: "Network", graph: Any, call: Call) -> "Network":
    """Takes the keywords of FeatureOptions from the call. `net` was just converted from `graph`."""
    add_vertices = bool(call.job.pop("add_vertices", False))
    if (wanted := call.job.pop("attributes", None)) is not None and len(wanted):
        frame = _attributes(graph, wanted, net._host_order, len(net.vertices))
        net = _joined(net, "attributes", frame, False, call)
    for role in ("features", "column_features"):
        if (given := call.job.pop(role, None)) is not None:
            net = _joined(net, role, given, add_vertices, call)
    return net

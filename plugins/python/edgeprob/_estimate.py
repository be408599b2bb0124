"""The estimators."""

import os
from collections.abc import Hashable, Iterable
from typing import Any, Literal, NamedTuple, Unpack

from . import _core
from ._call import Call, as_json
from ._fit import Fit, Link, link_count
from ._hosts import Entries, arrays_of, is_instance
from ._network import Network, as_int32, from_arrays, network_of
from ._options import EstimateOptions

Pairs = Literal["all", "edges"] | Iterable[tuple[Hashable, Hashable]]


class Links(NamedTuple):
    """The likeliest absent pairs, and the least likely edges."""

    missing: list[Link]
    spurious: list[Link]


def _selection(net: Network, pairs: Any) -> _core.Selection:
    if isinstance(pairs, str):
        if pairs not in ("all", "edges"):
            raise ValueError(f"pairs must be 'all', 'edges' or a list of pairs, but is {pairs!r}")
        return _core.Selection.all() if pairs == "all" else _core.Selection.edges()
    if is_instance(pairs, "pandas", "DataFrame"):
        pairs = pairs.iloc[:, :2].itertuples(index=False)
    ends = as_int32([(net.index(u), net.index(v)) for u, v in pairs]).reshape(-1, 2)
    return _core.Selection.listed(as_int32(ends[:, 0]), as_int32(ends[:, 1]))


def _fit(net: Network, selection: _core.Selection, call: Call) -> Fit:
    return Fit(_core.estimate(net._core, as_json(call.job), selection, call.run), net, call.threads)


def estimate(graph: Any, *, pairs: Pairs = "all", **options: Unpack[EstimateOptions]) -> Fit:
    """Estimate the probability of every possible edge, with a confidence interval.

    Args:
        graph: A NetworkX, igraph or graph-tool graph; an adjacency matrix of NumPy, SciPy or pandas; a
            pandas table of edges; the path of a file in any format that the command reads; or a Network.
        pairs: "all", "edges", or pairs of vertex names. All pairs take 16 n^2 bytes.
        options: See EstimateOptions and its bases. The commonest are method, level, symmetrize and progress.

    Raises:
        ValueError: The graph or an option's value cannot be used, or the job is too large.
        TypeError: An option is unknown, or an argument is of the wrong type.
    """
    with Call(options) as call:
        net = network_of(graph, call)
        return _fit(net, _selection(net, pairs), call)


def annotate(graph: Any, **options: Unpack[EstimateOptions]) -> Fit:
    """Set the attributes probability, lower and upper on each edge of a graph, in place.

    Parallel edges get the same values, and loops get 0. Under interval="none" the limits are 0 and 1. The
    graph is unchanged if the call fails.

    Args:
        graph: A NetworkX, igraph or graph-tool graph, or a pandas table of edges, which gains columns.
        options: See EstimateOptions.

    Returns:
        The fit, which holds the edges alone.
    """
    with Call(options) as call:
        given = call.take_graph_options()
        entries = arrays_of(graph, given) if not isinstance(graph, str | os.PathLike | Network) else None
        if not isinstance(entries, Entries) or entries.annotate is None:
            raise TypeError("only a graph or a table of edges can hold attributes; use estimate() for this")
        net = from_arrays(entries, given, call)
        fit = _fit(net, _core.Selection.listed(as_int32(entries.sources), as_int32(entries.targets)), call)
    zeros = fit.probability * 0
    lower, upper = fit.values.get("lower", zeros), fit.values.get("upper", zeros + 1)
    entries.annotate({"probability": fit.probability, "lower": lower, "upper": upper})
    return fit


def links(
    graph: Any,
    missing: int = 20,
    spurious: int = 0,
    *,
    vertex: Hashable = None,
    **options: Unpack[EstimateOptions],
) -> Links:
    """Rank pairs without holding a value for each, by the method "stacked" unless another is named.

    Args:
        graph: As for estimate().
        missing: How many of the likeliest absent pairs.
        spurious: How many of the least likely edges.
        vertex: Only the pairs of this vertex.
        options: See EstimateOptions.
    """
    with Call(options) as call:
        net = network_of(graph, call)
        of = None if vertex is None else net.index(vertex)
        fit = _fit(net, _core.Selection.ranked(link_count(missing), link_count(spurious), of), call)
    return Links(fit.missing_links(missing, vertex), fit.spurious_links(spurious, vertex))

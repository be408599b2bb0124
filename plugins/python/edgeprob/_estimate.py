"""The estimators."""

import os
from collections.abc import Hashable, Iterable
from typing import Any, Literal, Unpack

from . import _core
from ._call import Call, as_json, warn
from ._features import with_features
from ._fit import Fit
from ._hosts import Entries, arrays_of
from ._links import Links, link_request, links_of
from ._network import Network, ends_of, from_entries, network_of, with_unobserved
from ._options import EstimateOptions

Pairs = Literal["all", "edges"] | Iterable[tuple[Hashable, Hashable]]


def _selection(net: Network, pairs: Any) -> _core.Selection:
    if isinstance(pairs, str):
        if pairs not in ("all", "edges"):
            raise ValueError(f"pairs must be 'all', 'edges' or a list of pairs, but is {pairs!r}")
        return _core.Selection.all() if pairs == "all" else _core.Selection.edges()
    return _core.Selection.listed(*ends_of(net, pairs))


def _fit(net: Network, selection: _core.Selection, call: Call) -> Fit:
    core = _core.estimate(net._core, as_json(call.job), selection, call.run)
    if core.ignored_directions:
        warn(
            f"the method {call.job.get('method')!r} has no directed form, so directions were ignored; "
            "leave method out to keep them, or pass symmetrize=True"
        )
        net = net._with(net._core.symmetrized())
    return Fit(core, net, call.threads)


def estimate(graph: Any, *, pairs: Pairs = "all", **options: Unpack[EstimateOptions]) -> Fit:
    """Estimate the probability of every possible edge, with a confidence interval.

    Args:
        graph: A NetworkX, igraph or graph-tool graph; a square or two-mode matrix of NumPy, SciPy or
            pandas, with NaN for an unobserved pair; a pandas table of edges;
            the path of a file in any format that the command reads; or a Network.
        pairs: "all", "edges", or pairs of vertex names. All pairs take 16 n^2 bytes, and are refused beyond
            65,535 vertices.
        options: See EstimateOptions and its bases. The commonest are method, level, directed and progress.

    Raises:
        ValueError: The graph or an option's value cannot be used, or the job is too large.
        TypeError: An option is unknown, or an argument is of the wrong type.
    """
    with Call(options) as call:
        net = network_of(graph, call, takes_features=True)
        return _fit(net, _selection(net, pairs), call)


def annotate(graph: Any, **options: Unpack[EstimateOptions]) -> Fit:
    """Set the attributes probability, lower and upper on each edge of a graph, in place.

    Each arc gets its own values, parallel edges get the same, and loops get 0. Under interval="none" the
    limits are 0 and 1. The graph is unchanged if the call fails.

    Args:
        graph: A NetworkX, igraph or graph-tool graph, or a pandas table of edges, which gains columns.
        options: See EstimateOptions.

    Returns:
        The fit, which holds the edges alone.
    """
    with Call(options) as call:
        given = call.take_graph_options()
        unobserved = given.pop("unobserved", None)
        entries = arrays_of(graph, given) if not isinstance(graph, str | os.PathLike | Network) else None
        if not isinstance(entries, Entries) or entries.annotate is None:
            raise TypeError("only a graph or a table of edges can hold attributes; use estimate() for this")
        if call.job.get("add_vertices"):
            raise TypeError("annotate() adds no vertices to a graph; use estimate() or links() for this")
        net, ends = from_entries(entries, given, call)
        net = with_features(net, graph, call)
        fit = _fit(with_unobserved(net, unobserved), _core.Selection.listed(*ends()), call)
    zeros = fit.probability * 0
    lower, upper = fit.values.get("lower", zeros), fit.values.get("upper", zeros + 1)
    entries.annotate({"probability": fit.probability, "lower": lower, "upper": upper})
    return fit


def links(
    graph: Any,
    missing: int | None = None,
    spurious: int = 0,
    *,
    vertex: Hashable = None,
    column: Hashable = None,
    each: int | None = None,
    recall: float | None = None,
    fdr: float | None = None,
    **options: Unpack[EstimateOptions],
) -> Links:
    """Rank pairs without holding a value for each.

    Args:
        graph: As for estimate().
        missing: How many of the likeliest absent pairs, or of the unobserved ones if there are any;
            20 unless `each` or `fdr` is given.
        spurious: How many of the least likely edges.
        vertex: Only the pairs of this vertex.
        column: The same for a vertex of the second side, whose name the first side may have too.
        each: In place of `missing`, so many for every vertex: of the first side, or as the tail of an arc.
        recall: The share of the true edges that the graph holds. With it, or with unobserved pairs, the
            missing links have their `chances` and the count of the `real` ones.
        fdr: The longest list whose expected share of false links is at most this. It needs those chances.
        options: See EstimateOptions.
    """
    with Call(options) as call:
        net = network_of(graph, call, takes_features=True)
        request = link_request(missing, spurious, net._one_vertex(vertex, column), each, recall, fdr)
        fit = _fit(net, request, call)
    return links_of(fit._core, request, fit.vertices, call.threads)

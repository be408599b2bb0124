"""Tuning, comparison, block models, theta and tau. Each result prints as the command's summary does."""

import json
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, fields
from typing import Any, Self, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._call import Call, as_json, warn
from ._network import Network, labels_of, listed_names, network_of
from ._options import BlockOptions, CompareOptions, TauOptions, ThetaOptions, TuneOptions


@dataclass(frozen=True, repr=False, eq=False)
class Result:
    _text: str

    @classmethod
    def _from(cls, data: Mapping[str, Any], text: str) -> Self:
        return cls(text, *(data[field.name] for field in fields(cls)[1:]))

    def __repr__(self) -> str:
        return self._text.rstrip()


@dataclass(frozen=True, repr=False, eq=False)
class Tuning(Result):
    """The neighbourhood size h, and how it was chosen.

    Attributes:
        rule: None where h was given.
        neighbors: h; under "cv-rows", the median of the vertices'.
        vertex_neighbors: Each vertex's h; "cv-rows" only.
        risk_curve: The held-out squared error of each size tried.
        oracle_slack: The last term of the oracle inequality; "cv-rows" only.
    """

    rule: str | None
    neighbors: int
    vertex_neighbors: dict[Hashable, int] | None
    risk_curve: dict[int, float]
    oracle_slack: float | None


@dataclass(frozen=True, repr=False, eq=False)
class Comparison(Result):
    """Scores on hidden pairs.

    Attributes:
        methods: For each method its squared_error, log_loss, auc, average_precision and calibration.
        share: The share of the pairs that each of the `folds` hid.
    """

    methods: dict[str, dict[str, Any]]
    share: float
    folds: int


@dataclass(frozen=True, repr=False, eq=False)
class Blocks(Result):
    """A block model. Its classes are numbered from 0 by decreasing size, those of a first side first.

    Attributes:
        sides: For each class, 1 if it lies on the second side of a bipartite network, and else 0.
        labels: Each vertex's class; None for an isolated one under degree correction. If the two sides
            share names, all gain L or R.
        memberships: The probability of each class (column) for each vertex (row); 0 where it has none.
        probability, lower, upper: The edge probability between each two classes, and its interval at `level`:
            from the row's class to the column's, and NaN where there are no pairs.
        edges, pairs: The counts behind those.
        score, scores: The log joint probability of the graph and the labels, and the best for 1, 2, ...
            classes.
        at_limit: Whether the search chose max_classes itself.
    """

    model: str
    classes: int
    sizes: list[int]
    sides: list[int]
    labels: dict[Hashable, int | None]
    memberships: NDArray[np.float64]
    probability: NDArray[np.float64]
    lower: NDArray[np.float64]
    upper: NDArray[np.float64]
    level: float
    edges: NDArray[np.int64]
    pairs: NDArray[np.int64]
    score: float
    scores: list[float]
    at_limit: bool


@dataclass(frozen=True, repr=False, eq=False)
class Theta(Result):
    """The separation of two classes, whose pairs are edges with probability a0 + theta or a0 - theta.

    Attributes:
        lower, upper: None where no interval could be trusted; `warnings` and `notes` say why.
        conditional: Whether the interval assumes that the two classes' members were found.
        detectable, p_value: The test of theta = 0, on the `eigenvalue`, which noise takes to `noise_edge`.
        labels: Each vertex's class.
        loss: For k classes, the least squared error that was found.
    """

    estimate: float
    lower: float | None
    upper: float | None
    level: float
    conditional: bool
    detectable: bool | None
    p_value: float | None
    method: str
    interval: str
    a0: float
    eigenvalue: float
    noise_edge: float
    labels: dict[Hashable, int]
    loss: float | None
    warnings: list[str]
    notes: list[str]


@dataclass(frozen=True, repr=False, eq=False)
class Tau(Result):
    """The standard deviation of the graphon.

    Attributes:
        components: The eigenvalues above `noise_edge`, which with the degrees make the estimate.
        hidden: The number of further components that was assumed, if any.
        more_hidden: Whether the graph shows more than that, so that `upper` does without the assumption.
        notes: What the interval assumes.
    """

    estimate: float
    lower: float
    upper: float
    level: float
    components: int
    noise_edge: float
    hidden: int | None
    more_hidden: bool
    notes: list[str]


def _analyse(subcommand: str, graph: Any, options: Mapping[str, Any]) -> tuple[Network, dict[str, Any], str]:
    with Call(options) as call:
        net = network_of(graph, call, takes_features=subcommand == "compare")
        data, text = _core.analyse(subcommand, net._core, labels_of(net), as_json(call.job), call.run)
    if subcommand in ("theta", "tau") and net.shape == "directed":
        warn(f"{subcommand} has no directed form, so directions were ignored")
    return net, json.loads(data), text


def _by_vertex(net: Network, values: Any) -> dict[Hashable, Any]:
    named = dict(zip(listed_names(net), values, strict=True))
    if len(named) < len(net.vertices):
        raise ValueError("several vertices have the same name, and the result is by name")
    return named


def tune(graph: Any, **options: Unpack[TuneOptions]) -> Tuning:
    """Cross-validate the neighbourhood size, and estimate nothing.

    Args:
        graph: As for estimate().
        options: See TuneOptions.
    """
    net, data, text = _analyse("tune", graph, options)
    sizes = data.get("vertex_neighbors")
    data["vertex_neighbors"] = sizes and _by_vertex(net, sizes.values())
    data["risk_curve"] = {point["neighbors"]: point["risk"] for point in data["risk_curve"]}
    return Tuning._from(data, text)


def compare(graph: Any, **options: Unpack[CompareOptions]) -> Comparison:
    """Score the estimators on pairs that are hidden from them.

    Args:
        graph: As for estimate().
        options: See CompareOptions.
    """
    return Comparison._from(*_analyse("compare", graph, options)[1:])


def blocks(graph: Any, **options: Unpack[BlockOptions]) -> Blocks:
    """Find classes of vertices, and the edge probabilities between them.

    Args:
        graph: As for estimate().
        options: See BlockOptions.
    """
    net, data, text = _analyse("blocks", graph, options)
    data["labels"] = _by_vertex(net, data["labels"].values())
    data["memberships"] = np.array([row or [0.0] * data["classes"] for row in data["memberships"].values()])
    data["scores"] = [-np.inf if score is None else score for score in data["scores"]]
    for name, rows in data["blocks"].items():
        data[name] = np.array(rows, np.int64 if name in ("edges", "pairs") else np.float64)
    return Blocks._from(data, text)


def theta(graph: Any, **options: Unpack[ThetaOptions]) -> Theta:
    """Estimate how far two classes are apart, with an interval that holds even where they nearly coincide.

    Args:
        graph: As for estimate().
        options: See ThetaOptions. The interval needs a0 or matrix.
    """
    net, data, text = _analyse("theta", graph, options)
    data["labels"] = _by_vertex(net, data["labels"].values())
    return Theta._from(data, text)


def tau(graph: Any, **options: Unpack[TauOptions]) -> Tau:
    """Estimate how much the edge probabilities vary, with an interval.

    Args:
        graph: As for estimate().
        options: See TauOptions.
    """
    return Tau._from(*_analyse("tau", graph, options)[1:])

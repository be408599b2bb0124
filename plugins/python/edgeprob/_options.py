"""The keywords of each function. One that is left out, or is None, takes the command's default."""

import os
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Literal, TypedDict

from numpy.typing import ArrayLike

Method = Literal["blended", "loo", "classical", "usvt", "spectral", "refined", "stacked", "blocks"]
BlockModel = Literal["dc", "plain"]


class RunOptions(TypedDict, total=False):
    """How a long call runs.

    threads: The most threads to use; one for each core by default. It never changes a result.
    progress: True for a progress line on standard error, or a function of a stage's name and the fraction
        of it that is done. It is called on the calling thread, and an exception from it ends the call.
    """

    threads: int | None
    progress: bool | Callable[[str, float], object] | None


class GraphOptions(RunOptions, total=False):
    """How a graph becomes a simple one. Parallel edges merge and loops drop.

    By default it is bipartite if it has two modes, and else directed if some arc lacks its reverse.

    symmetrize: Fit it as undirected, on one set of vertices. A pair is joined if either direction joins it.
    directed: Fit it as directed; a table of edges needs this. False folds a directed graph.
    bipartite: Sources and targets, or rows and columns, are two sets. False makes two modes one set.
    unobserved: The pairs that nobody observed, beside any whose value is NaN or masked: pairs of names, a
        boolean array or table of rows x columns, or the path of a table.
    weight: The edge attribute or column of the weights, or "none". By default, one with a name such as
        "weight".
    min_weight: The least weight that makes an edge; by default any above 0.
    source, target: The columns of a table's ends. By default, those with such names, or the first two.
    format: For a file, as in the command. For a pandas table, "matrix" or "edgelist".
    header, separator, encoding: For a file, as the command's options of these names.
    """

    symmetrize: bool
    directed: bool | None
    bipartite: bool | None
    unobserved: Iterable[Any] | str | os.PathLike[str] | None
    weight: Hashable
    min_weight: float | None
    source: Hashable
    target: Hashable
    format: str | None
    header: bool | None
    separator: str | None
    encoding: str | None


class FeatureOptions(TypedDict, total=False):
    """What is known of the vertices apart from their edges. Only the method "stacked" reads it.

    Text is a category. None, NaN and a blank are unknown.

    attributes: Names of vertex attributes of the graph or its file: numbers, text or vectors of numbers.
    features: A pandas table whose index or first column names the vertex; a matrix, dense or sparse, with a
        row for each vertex in order; or the path of either. In a bipartite network, of the first side.
    column_features: The same for the second side.
    add_vertices: Add the vertices that only such a table names, without edges.
    """

    attributes: str | Sequence[Hashable] | None
    features: Any
    column_features: Any
    add_vertices: bool


class NetworkOptions(GraphOptions, FeatureOptions, total=False):
    """A graph with the features of its vertices."""


class TuneOptions(GraphOptions, total=False):
    """How the neighbourhood size h is chosen.

    neighbors: h itself, or its rule: "cv" (the default), "cv-rows" or "paper".
    grid: The sizes that cross-validation tries.
    folds: Folds of the pairs, for "cv-rows" (2).
    seed: The seed of everything random (0).
    """

    neighbors: int | Literal["cv", "cv-rows", "paper"]
    grid: Sequence[int] | None
    folds: int
    seed: int


class EstimateOptions(TuneOptions, FeatureOptions, total=False):
    """The estimator and its interval.

    method: "stacked" by default. Giving neighbors, grid, folds or trim asks for "blended", or for "loo" on a
        directed or bipartite network. one_sided and the paper's intervals ask for "loo".
    interval: "calibrated" (the default), "none", or for "loo" also "bousquet" and "normal".
    level: The confidence level (0.95).
    c_bias: The bias cushion of the normal interval (0.1).
    one_sided: Leave-one-out without symmetrising.
    trim: The quantile of the trimming threshold, a diagnostic (0.95).
    threshold: For "usvt", the least size of an eigenvalue that is kept.
    classes: For "blocks", the number of classes; by default the best.
    model: For "blocks", degree-corrected or not: "dc" (the default) or "plain".
    diagnostics: Add each pair's diagnostics to Fit.values, and held-out scores to Fit.summary.
    """

    method: Method | None
    interval: Literal["calibrated", "bousquet", "normal", "none"]
    level: float
    c_bias: float
    one_sided: bool
    trim: float
    threshold: float | None
    classes: int | None
    model: BlockModel
    diagnostics: bool


class CompareOptions(NetworkOptions, total=False):
    """Which estimators are scored, and on what.

    methods: All of them by default.
    share: The share of the pairs that a fold hides (0.1).
    folds: How many folds to hide in turn; by default enough for 2,000 edges.
    seed: The seed of everything random (0).
    """

    methods: Sequence[Method] | None
    share: float
    folds: int | None
    seed: int


class BlockOptions(GraphOptions, total=False):
    """The block model.

    classes: The number of classes; by default the best from 1 to max_classes (32).
    model: "dc" for degree-corrected (the default), or "plain".
    level: The confidence level (0.95).
    seed: The seed of everything random (0).
    """

    classes: int | None
    max_classes: int
    model: BlockModel
    level: float
    seed: int


class ThetaOptions(GraphOptions, total=False):
    """The two-class model and the interval for its separation.

    a0: The known mean of the probabilities within and between the classes. The interval needs it, or matrix.
    balance: The known share of one class (0.5).
    matrix: For k classes, the probabilities among k - 1, of which the first is split in two.
    method: The estimator ("spectral").
    interval: The form of the interval ("auto").
    level: The confidence level (0.95).
    replicates: Draws of the interval's Monte Carlo test.
    seed: The seed of everything random (0).
    """

    a0: float | None
    balance: float
    matrix: ArrayLike | None
    method: Literal["spectral", "paper", "exact", "tabu"]
    interval: Literal["auto", "bootstrap", "surrogate", "none"]
    level: float
    replicates: int | None
    seed: int


class TauOptions(GraphOptions, total=False):
    """The interval for tau.

    level: The confidence level (0.95).
    hidden: Assume at most so many components under the noise, for a closer upper limit (no assumption).
    """

    level: float
    hidden: int


class _ModelOptions(RunOptions, total=False):
    a0: float | None
    balance: float | None
    classes: int | None
    matrix: ArrayLike | None
    seed: int


class SimulateOptions(_ModelOptions, total=False):
    """The parameters of a model, which refuses those that it does not have.

    theta: The separation, for "two-class", "k-class", "polynomial", "mirror" and "planted".
    a0, balance: For "two-class", the mean probability and the share of one class (both 0.5).
    classes: For "planted" (2).
    matrix: For "blocks", "k-class" and "mirror".
    positions: Each vertex's place in [0, 1]; drawn uniformly by default.
    directed, bipartite: The shape. The matrix of "blocks" need then not be symmetric.
    first_side: How many of the n vertices are on the first side; half by default.
    unobserved_share: Each pair's chance of being left unobserved (0).
    seed: The seed of everything random (0).
    """

    theta: float | None
    positions: ArrayLike | None
    directed: bool
    bipartite: bool
    first_side: int | None
    unobserved_share: float


class StudyOptions(_ModelOptions, total=False):
    """What a study varies. It refuses what it would not use.

    models, n, methods: The graphons, the numbers of vertices and the estimators.
    reps: The graphs for each row.
    level: The confidence level.
    theta, c: For "risk", the separations, as they are or on the scale where estimation is hardest.
    a0, balance, classes, matrix, seed: As in SimulateOptions.
    """

    models: str | Sequence[str]
    n: int | Sequence[int]
    methods: Method | Sequence[Method]
    reps: int
    level: float
    theta: float | Sequence[float]
    c: float | Sequence[float]

"""Edge probabilities with confidence intervals, from one observed network.

>>> fit = edgeprob.estimate(networkx.les_miserables_graph())
>>> probability, lower, upper = fit["Valjean", "Javert"]

A graph may come from NetworkX, igraph or graph-tool, or be a NumPy array, a SciPy sparse matrix, a pandas
table or the path of a file. The option classes, such as EstimateOptions, describe each function's keywords.
"""

from . import _core
from ._analyses import Blocks, Comparison, Tau, Theta, Tuning, blocks, compare, tau, theta, tune
from ._estimate import annotate, estimate, links
from ._fit import Estimate, Fit
from ._links import Link, Links, MissingLinks, RealCount
from ._network import Network, network
from ._options import (
    BlockOptions,
    CompareOptions,
    EstimateOptions,
    FeatureOptions,
    GraphOptions,
    NetworkOptions,
    RunOptions,
    SimulateOptions,
    StudyOptions,
    TauOptions,
    ThetaOptions,
    TuneOptions,
)
from ._simulation import Sample, Study, simulate, study

__version__ = _core.version

__all__ = [
    "BlockOptions",
    "Blocks",
    "CompareOptions",
    "Comparison",
    "Estimate",
    "EstimateOptions",
    "FeatureOptions",
    "Fit",
    "GraphOptions",
    "Link",
    "Links",
    "MissingLinks",
    "Network",
    "NetworkOptions",
    "RealCount",
    "RunOptions",
    "Sample",
    "SimulateOptions",
    "Study",
    "StudyOptions",
    "Tau",
    "TauOptions",
    "Theta",
    "ThetaOptions",
    "TuneOptions",
    "Tuning",
    "annotate",
    "blocks",
    "compare",
    "estimate",
    "links",
    "network",
    "simulate",
    "study",
    "tau",
    "theta",
    "tune",
]

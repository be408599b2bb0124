"""Matrices of true probabilities: random members of some families, and rough ones made from networks."""

from collections.abc import Callable

import networkx as nx
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.optimize import brentq
from scipy.spatial.distance import cdist
from scipy.special import expit
from sklearn.isotonic import IsotonicRegression

from . import graphs
from .bench import Bench
from .graphs import Matrix

Truth = NDArray[np.float64]


def between(random: Generator, low: float, high: float) -> float:
    """Uniform on the scale of logarithms."""
    return float(low * (high / low) ** random.random())


def with_degree(rates: Truth, degree: float) -> Truth:
    """Probabilities that grow with the rates, and give about that mean degree."""
    truth, scale = rates, 1.0
    for _ in range(6):
        scale *= min(degree / len(rates), 0.5) / truth.mean()
        truth = -np.expm1(-scale * rates)
    return truth


def activities(random: Generator, n: int) -> Truth:
    each = random.lognormal(0, random.uniform(0.3, 1.2), n)
    return np.outer(each, each)


def constant(random: Generator, n: int, degree: float) -> Truth:
    return np.full((n, n), min(degree / n, random.uniform(0.3, 0.7)))


def classes(random: Generator, n: int, degree: float) -> Truth:
    count = round(between(random, 2, 10))
    rates = random.gamma(2, size=(count, count))
    rates = np.asarray(rates + rates.T + np.diag(random.gamma(4, between(random, 1, 15), count)), np.float64)
    labels = random.choice(count, n, p=random.dirichlet(np.full(count, 5)))
    return with_degree(rates[labels][:, labels], degree)


def classes_with_hubs(random: Generator, n: int, degree: float) -> Truth:
    return with_degree(classes(random, n, degree) * activities(random, n), degree)


def mixed_classes(random: Generator, n: int, degree: float) -> Truth:
    shares = random.dirichlet(np.full(random.integers(2, 7), between(random, 0.05, 0.5)), n)
    return with_degree(shares @ shares.T + 0.03, degree)


def curved(random: Generator, n: int, degree: float) -> Truth:
    """A graphon whose log odds are a random sum of cosines."""
    orders = np.arange(random.integers(2, 8))
    basis = np.cos(np.pi * np.outer(random.random(n), orders)) / np.sqrt(1 + orders)
    weights = random.normal(size=(len(orders), len(orders)))
    field = basis @ (weights + weights.T) @ basis.T
    level = np.log(min(3 * degree / n, 1))
    return np.asarray(expit(level + between(random, 0.5, 3) * (field - field.mean()) / field.std()))


def spatial(random: Generator, n: int, degree: float) -> Truth:
    """Near points are joined, by a kernel that may have a sharp peak or nearly a step."""
    points = random.random((n, random.choice([1, 1, 1, 2, 3])))
    distances = cdist(points, points)
    reach = np.quantile(distances[:100], min(0.4, 1.5 * degree / n))
    kernel = np.exp(-((distances / reach) ** between(random, 0.7, 4))) + between(random, 1e-4, 0.05)
    return np.asarray(np.minimum(1, kernel * min(degree / n, 0.5) / kernel.mean()))


def spatial_with_hubs(random: Generator, n: int, degree: float) -> Truth:
    return with_degree(spatial(random, n, degree) * activities(random, n), degree)


def many_traits(random: Generator, n: int, degree: float) -> Truth:
    """Log odds of a high rank, whose later components are too weak to be found."""
    rank = random.integers(6, 20)
    traits = random.standard_t(5, (n, rank)) * random.lognormal(0, 0.3, (n, 1))
    field = traits * random.choice([1, 1, -1], rank) / np.arange(1, rank + 1) ** 0.6 @ traits.T
    odds = between(random, 1.5, 7) * field / field.std()
    return np.asarray(expit(odds - brentq(lambda level: expit(odds - level).mean() - degree / n, -99, 99)))


Family = Callable[[Generator, int, float], Truth]
FAMILIES: tuple[Family, ...] = (constant, classes, classes_with_hubs, mixed_classes, curved, spatial)


def drawn(random: Generator, truth: Truth, symmetric: bool = True) -> Matrix:
    flips = (random.random(truth.shape) < truth).astype(np.float32)
    return np.tril(flips, -1) + np.tril(flips, -1).T if symmetric else flips


def teams(random: Generator, n: int, degree: float) -> Matrix:
    """Overlapping cliques, whose members are near each other and unequally active."""
    liking = spatial_with_hubs(random, n, 4 * degree)
    joined = np.zeros((n, n), np.float32)
    while joined.sum() < n * degree:
        chances = liking[random.integers(n)]
        members = random.choice(n, 2 + random.poisson(degree / 4), p=chances / chances.sum())
        joined[np.ix_(members, members)] = 1
    return joined - np.diag(joined.diagonal())


def niches(random: Generator, n: int, degree: float) -> Matrix:
    """Each vertex feeds on a stretch of the smaller ones (Williams & Martinez 2000)."""
    sizes = random.random(n)
    reaches = sizes * random.beta(1, max(1, n / degree - 1), n)
    eats = abs(sizes - random.uniform(reaches / 2, sizes)[:, None]) < reaches[:, None] / 2
    return np.asarray((eats | eats.T) & ~np.eye(n, dtype=bool), np.float32)


def network(random: Generator, n: int, degree: float) -> Matrix:
    """From one of some processes that give triangles, hubs or small groups."""
    seed, links = int(random.integers(1 << 30)), max(2, round(degree / 2))
    processes: list[Callable[[], Matrix]] = [
        lambda: np.asarray(nx.to_numpy_array(nx.powerlaw_cluster_graph(n, links, 0.8, seed))),
        lambda: np.asarray(
            nx.to_numpy_array(nx.relaxed_caveman_graph(n // (2 * links), 2 * links, 0.3, seed))
        ),
        lambda: teams(random, n, degree),
        lambda: niches(random, n, degree),
        lambda: drawn(random, spatial_with_hubs(random, n, degree)),
        lambda: drawn(
            random, with_degree(activities(random, n) * teams(random, n, 2 * degree) + 0.01, degree)
        ),
    ]
    return processes[random.integers(len(processes))]()


def as_probabilities(scores: Truth, adjacency: Matrix) -> Truth:
    """The increasing function of the scores that is nearest to the edges."""
    below = np.tril_indices_from(adjacency, -1)
    half = np.zeros(adjacency.shape)
    half[below] = IsotonicRegression().fit_transform(scores[below], adjacency[below].astype(float))
    return half + half.T


def smoothed(bench: Bench, adjacency: Matrix) -> Truth:
    options = ("--method", "classical", "--neighbors", 8, "--interval", "none")
    return np.asarray(graphs.estimate(bench, adjacency, *options)[0], float)


def closure(_: Bench, adjacency: Matrix) -> Truth:
    joined = adjacency.astype(float)
    return as_probabilities(joined @ (joined / joined.sum(axis=1, keepdims=True).clip(min=1)), adjacency)


def low_rank(_: Bench, adjacency: Matrix) -> Truth:
    values, vectors = np.linalg.eigh(adjacency.astype(float))
    kept = np.argsort(-abs(values))[: round(np.sqrt(len(values)) / 2)]
    return as_probabilities(vectors[:, kept] * values[kept] @ vectors[:, kept].T, adjacency)


def in_form(random: Generator, truth: Truth, form: str) -> tuple[Truth, Matrix]:
    """A truth of that form made from a symmetric one, and a graph that is drawn from it."""
    n = len(truth)
    if form == "bipartite":
        rows, columns = np.split(random.permutation(n), [round(n * random.uniform(0.3, 0.5))])
        truth = truth[rows][:, columns]
    if form == "directed":
        truth = truth ** random.lognormal(0, 0.15, n)
    adjacency = drawn(random, truth, symmetric=form in ("undirected", "unobserved"))
    if form != "bipartite":
        np.fill_diagonal(adjacency, 0)
    if form == "unobserved":
        prey = random.random(n) < random.uniform(0, 0.5)
        adjacency[drawn(random, np.where(np.outer(prey, prey), 1, random.uniform(0.1, 0.4))) > 0] = np.nan
    return truth, adjacency


def rough(bench: Bench, adjacency: Matrix) -> dict[str, Truth]:
    """The network smoothed over 8 neighbours; its resource allocation; and its leading components."""
    return {way.__name__: way(bench, adjacency).clip(0.001, 0.99) for way in (smoothed, closure, low_rank)}

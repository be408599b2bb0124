"""Large sparse graphs whose probabilities are known, drawn in time linear in their edges."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .graphs import Edges

Values = NDArray[np.float64]
Vertices = NDArray[np.int64]

KINDS = ("groups", "ring", "classes")
NEAR_SHARE = 0.85
GROUP = 50
CLASSES = 4
REACH = 12  # The mean distance along the ring.


def distinct(edges: Edges) -> Edges:
    """Each pair once, with its earlier vertex first, and no loops."""
    low, high = edges.min(axis=1), edges.max(axis=1)
    keys = np.unique((low << 32 | high)[low != high])
    return np.column_stack([keys >> 32, keys & 0xFFFFFFFF])


def written(path: Path, vertices: int, edges: Edges) -> Path:
    """As Matrix Market, whose vertices count from 1."""
    header = f"%%MatrixMarket matrix coordinate pattern symmetric\n{vertices} {vertices} {len(edges)}"
    np.savetxt(path, edges[:, ::-1] + 1, "%d", header=header, comments="")
    return path


@dataclass(frozen=True)
class SparseTruth:
    """Most edges stay near: in a small group, along a ring, or in one of a few classes.

    A pair's rate is the mean degree, times its ends' activities, times the chance of a step between them.
    """

    kind: str
    activity: Values
    degree: float = 10

    @staticmethod
    def drawn(kind: str, vertices: int, random: np.random.Generator) -> "SparseTruth":
        activity = np.clip(random.lognormal(0, 0.7, vertices), 0.1, 6)
        return SparseTruth(kind, activity / activity.mean())

    @property
    def vertices(self) -> int:
        return len(self.activity)

    @property
    def group(self) -> int:
        return GROUP if self.kind == "groups" else self.vertices // CLASSES

    def probability(self, u: Vertices, v: Vertices) -> Values:
        if self.kind == "ring":
            distance = np.minimum(abs(u - v), self.vertices - abs(u - v))
            near = (1 - 1 / REACH) ** (distance - 1) / (2 * REACH)
        else:
            near = (u // self.group == v // self.group) / self.group
        step = NEAR_SHARE * near + (1 - NEAR_SHARE) / self.vertices
        return np.asarray(-np.expm1(-self.degree * self.activity[u] * self.activity[v] * step))

    def edges(self, random: np.random.Generator) -> Edges:
        n, most = self.vertices, self.activity.max()
        u = np.repeat(np.arange(n), random.poisson(self.degree / 2 * most * self.activity))
        if self.kind == "ring":
            near = (u + random.choice([-1, 1], len(u)) * random.geometric(1 / REACH, len(u))) % n
        else:
            near = u // self.group * self.group + random.integers(self.group, size=len(u))
        v = np.where(random.random(len(u)) < NEAR_SHARE, near, random.integers(n, size=len(u)))
        return distinct(np.column_stack([u, v])[random.random(len(u)) * most < self.activity[v]])

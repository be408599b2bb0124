"""Every feature that computes something from one network, in a form that each interface can take."""

from dataclasses import dataclass, field
from pathlib import Path

from .graphs import Graph


@dataclass(frozen=True)
class Job:
    subcommand: str
    options: dict[str, object] = field(default_factory=dict)

    @property
    def words(self) -> list[str]:
        words = [self.subcommand]
        for name, value in self.options.items():
            words += ["--" + name.replace("_", "-")] + ([] if value is True else [str(value)])
        return words

    @property
    def label(self) -> str:
        return f"`{' '.join(self.words)}`"

    def call(self, graph: Graph, folder: Path) -> list[object]:
        """The command's arguments. An estimate is of the edges."""
        output = {"estimate": "edges.csv", "report": "report.html"}.get(self.subcommand)
        return [*self.words, graph.path, *(["-o", folder / output] if output else [])]


def estimate(**options: object) -> Job:
    return Job("estimate", options)


PLAIN = estimate(method="loo", neighbors="paper", interval="none")

JOBS = [
    PLAIN,
    estimate(neighbors="paper", interval="bousquet"),
    estimate(neighbors="paper", interval="normal", one_sided=True),
    estimate(method="loo", interval="none"),
    estimate(method="loo", neighbors="cv-rows", interval="none"),
    estimate(interval="none"),
    estimate(),
    estimate(diagnostics=True),
    *(
        estimate(method=method)
        for method in ("blended", "classical", "usvt", "spectral", "refined", "blocks")
    ),
    Job("tune"),
    Job("links", {"missing": 20}),
    Job("links", {"method": "blended", "missing": 0, "spurious": 20}),
    Job("compare", {"folds": 1}),
    Job("blocks"),
    Job("theta"),
    Job("tau"),
    Job("report"),
]

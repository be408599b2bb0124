"""The plugin gives the command's numbers."""

import io
import json

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import edgeprob

NUMBERS = ["probability", "lower", "upper"]


def flags(options):
    words = []
    for name, value in options.items():
        words.append("--" + name.replace("_", "-"))
        if value is not True:
            words.append(",".join(map(str, value)) if isinstance(value, list) else value)
    return words


def assert_printed(table, text):
    printed = pd.read_csv(io.StringIO(text), dtype={"source": str, "target": str})
    for end in ("source", "target"):
        assert table[end].astype(str).tolist() == printed[end].tolist()
    np.testing.assert_array_equal(table[NUMBERS].astype("f4"), printed[NUMBERS].astype("f4"))


def test_version(command):
    assert command("--version").split() == ["edgeprob", edgeprob.__version__]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"neighbors": "cv"},
        {"grid": [4, 9], "level": 0.8},
        {"neighbors": "cv-rows", "folds": 3, "interval": "bousquet", "seed": 5},
        {"neighbors": 7, "interval": "normal", "c_bias": 0.3, "one_sided": True},
        {"method": "usvt", "threshold": 9.5},
        {"method": "blocks", "classes": 3, "model": "plain"},
        {"method": "stacked", "seed": 2**63 + 1},
    ],
    ids=str,
)
def test_estimates(command, matrix, stored, options):
    output = stored.with_name("fit.npy")
    command("estimate", stored, "-o", output, *flags(options))
    fit = edgeprob.estimate(matrix, **options)
    np.testing.assert_array_equal([fit.probability, fit.lower, fit.upper], np.load(output))


def test_files_and_what_hosts_read_from_them(command, examples):
    path = examples / "karate.csv"
    for graph in (path, str(path), pd.read_csv(path), pd.read_csv(path, dtype=str)):
        assert_printed(edgeprob.estimate(graph).to_pandas(), command("estimate", path, "--pairs", "all"))
    path = examples / "les-miserables.graphml"
    np.testing.assert_array_equal(
        edgeprob.estimate(nx.read_graphml(path), min_weight=2).probability,
        edgeprob.estimate(path, min_weight=2).probability,
    )


def test_links(command, matrix, stored, fit):
    missing, spurious = edgeprob.links(matrix, 4, 3)
    assert_printed(
        pd.DataFrame(missing + spurious), command("links", stored, "--missing", 4, "--spurious", 3)
    )
    printed = command("links", stored, "--spurious", 5, "--vertex", 9)
    assert_printed(pd.DataFrame(fit.spurious_links(5, vertex=9)), printed)


@pytest.mark.parametrize(
    "options",
    [{"missing": 9, "recall": 0.8}, {"each": 2, "recall": 0.8}, {"recall": 0.6, "fdr": 0.5}],
    ids=str,
)
def test_chances(command, matrix, stored, fit, options):
    printed = json.loads(command("links", stored, "--json", *flags(options)))
    found = edgeprob.links(matrix, **options).missing
    assert found.to_pandas().astype({"source": str, "target": str}).to_dict("records") == printed["missing"]
    assert found.real._asdict() == printed["real"]
    again = fit.missing_links(
        **{"k" if name == "missing" else name: value for name, value in options.items()}
    )
    assert len(found) > 0 and (again, again.real) == (found, found.real)


def test_a_pair_has_one_value(matrix, fit):
    assert fit.summary["method"] == "stacked"
    assert edgeprob.estimate(matrix, neighbors="cv").summary["method"] == "blended"
    for u, v, *values in edgeprob.links(matrix, 10).missing:
        assert list(fit[u, v]) == values


def test_blocks(command, matrix, stored):
    printed = json.loads(command("blocks", stored, "--json", "--level", 0.9))
    found = edgeprob.blocks(matrix, level=0.9)
    assert found.labels == {int(name): label for name, label in printed["labels"].items()}
    assert found.lower.tolist() == printed["blocks"]["lower"]
    assert found.memberships.tolist() == list(printed["memberships"].values())
    assert repr(found) == command("blocks", stored, "--level", 0.9).rstrip()


@pytest.mark.parametrize(
    ("name", "options"), [("theta", {"a0": 0.4, "seed": 1}), ("tau", {"hidden": 3}), ("tau", {})]
)
def test_functionals(command, matrix, stored, name, options):
    printed = json.loads(command(name, stored, "--json", *flags(options)))
    found = getattr(edgeprob, name)(matrix, **options)
    assert (found.estimate, found.lower, found.upper) == (
        printed["estimate"],
        printed["lower"],
        printed["upper"],
    )


def test_tuning(command, matrix, stored):
    printed = json.loads(command("tune", stored, "--json", "--neighbors", "cv-rows"))
    found = edgeprob.tune(matrix, neighbors="cv-rows")
    assert found.vertex_neighbors == {int(name): h for name, h in printed["vertex_neighbors"].items()}
    assert list(found.risk_curve.values()) == [point["risk"] for point in printed["risk_curve"]]


def test_comparison(command, matrix, stored):
    printed = json.loads(command("compare", stored, "--json", "--methods", "loo,usvt"))["methods"]
    found = edgeprob.compare(matrix, methods=["loo", "usvt"]).methods
    assert {name: row["log_loss"] for name, row in found.items()} == {
        name: row["log_loss"] for name, row in printed.items()
    }


def test_simulation(command, sample, tmp_path):
    graph, truth = tmp_path / "graph.npy", tmp_path / "truth.npy"
    options = {"model": "two-class", "n": 70, "theta": 0.25, "a0": 0.4, "seed": 3}
    command("simulate", "-o", graph, "--truth", truth, *flags(options))
    np.testing.assert_array_equal(sample.adjacency(), np.load(graph))
    np.testing.assert_array_equal(sample.truth, np.load(truth).astype("f4"))

    options = {"n": [30, 40], "reps": 5, "theta": 0.2}
    printed = json.loads(
        command("simulate", "--study", "risk", "--model", "two-class", "--json", *flags(options))
    )
    study = edgeprob.study("risk", models="two-class", **options)
    assert study.rows == printed["rows"]
    assert study.to_pandas().columns.tolist() == printed["columns"]

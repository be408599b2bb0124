"""Reading a fit, its options, and long calls."""

import gc
import signal
import threading

import numpy as np
import pytest
from matplotlib.figure import Figure

import edgeprob


def test_arrays_are_views_that_outlive_the_fit(matrix, fit):
    probability = edgeprob.estimate(matrix).probability
    gc.collect()
    edgeprob.estimate(~matrix)
    assert not probability.flags.owndata and not probability.flags.writeable
    np.testing.assert_array_equal(probability, fit.probability)


def test_pairs_by_name(fit):
    assert fit[2, 5]._asdict() == {name: fit.values[name][2, 5] for name in ("probability", "lower", "upper")}
    with pytest.raises(KeyError, match="no vertex 70"):
        fit[0, 70]
    with pytest.raises(TypeError, match="two vertices"):
        fit[0]


def test_some_pairs(matrix, sample, fit):
    listed = edgeprob.estimate(matrix, pairs=[(9, 2), (3, 4)])
    assert listed[2, 9] == fit[2, 9]
    assert listed.to_pandas()["source"].tolist() == [9, 3]
    with pytest.raises(KeyError, match=r"asked for, and not \(0, 1\)"):
        listed[0, 1]
    np.testing.assert_array_equal(edgeprob.estimate(matrix, pairs="edges").pairs, sample.edges())
    assert edgeprob.estimate(matrix, pairs=[]).to_pandas().empty


def test_chances_need_recall_and_noise_is_called_noise(fit):
    assert fit.missing_links().real is None and "chance" not in fit.missing_links().to_pandas()
    assert fit.missing_links(0, recall=0.5, fdr=0.9) == []
    with pytest.raises(ValueError, match="fdr needs unobserved pairs or recall, the share"):
        fit.missing_links(fdr=0.1)
    with pytest.raises(TypeError, match="recall must be a number"):
        fit.missing_links(recall="0.9")
    with pytest.warns(UserWarning, match="no better than chance"):
        assert edgeprob.links(edgeprob.simulate("flat", 80)).missing.no_better_than_chance


def test_missing_links_are_the_likeliest_absent_pairs(fit):
    absent = fit.to_pandas().query("not observed")
    assert [link.probability for link in fit.missing_links(5)] == absent["probability"].nlargest(5).tolist()
    assert len(fit.missing_links(10**30)) == len(absent)


def test_repr_and_summary(matrix, sample):
    tuning = edgeprob.tune(matrix)
    assert tuning.neighbors == min(tuning.risk_curve, key=tuning.risk_curve.get)
    assert "risk" in repr(tuning)
    assert repr(edgeprob.estimate(matrix, method="blended")) == (
        f"<edgeprob.Fit: blended, h = {tuning.neighbors}, 95% calibrated intervals; "
        f"all pairs of 70 vertices, {sample.edge_count} edges>"
    )
    bare = edgeprob.estimate(matrix, interval="none")
    assert bare.lower is None and bare[0, 1][1:] == (0, 1) and "no intervals" in repr(bare)
    assert 0 < edgeprob.estimate(matrix, diagnostics=True).summary["held_out"]["pairs"] <= 70 * 69 // 2


def test_an_isolated_vertex_has_no_class(matrix):
    matrix[0] = matrix[:, 0] = False
    found = edgeprob.blocks(matrix, classes=np.int64(2))
    assert found.labels[0] is None and found.memberships[0].tolist() == [0, 0]


def test_the_plot_shows_the_classes_with_a_legend(fit):
    ax = fit.plot(ax=Figure().subplots())
    shown = ax.images[0].get_array()
    assert shown[:25, :25].mean() > 0.5 > 0.3 > shown[:25, -25:].mean()
    assert ax.images[0].colorbar.ax.get_ylabel() == "edge probability"


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"method": "best"}, ValueError, "method must be one of blended"),
        ({"level": 95}, ValueError, "between 0 and 1"),
        ({"level": float("nan")}, ValueError, "level must be finite"),
        ({"seed": -1}, ValueError, "seed must lie in"),
        ({"neighbors": 2**40}, ValueError, "neighbors must lie in"),
        ({"threads": 0}, ValueError, "threads must be at least 1"),
        ({"pairs": "some"}, ValueError, "pairs must be"),
        ({"level": "high"}, TypeError, "level must be a number"),
        ({"neighbors": 2.5}, TypeError, "whole number"),
        ({"neighbours": 3}, TypeError, "no option 'neighbours'"),
        ({"header": True}, TypeError, "no option 'header'"),
    ],
    ids=str,
)
def test_wrong_options(matrix, options, error, cause):
    with pytest.raises(error, match=cause):
        edgeprob.estimate(matrix, **options)


def test_threads_change_nothing(matrix, fit):
    np.testing.assert_array_equal(edgeprob.estimate(matrix, threads=1).upper, fit.upper)


def test_progress_comes_on_the_calling_thread(matrix, capsys):
    seen = []
    edgeprob.estimate(matrix, progress=lambda _, fraction: seen.append((threading.get_ident(), fraction)))
    assert seen and all(thread == threading.get_ident() and 0 <= fraction <= 1 for thread, fraction in seen)
    edgeprob.estimate(matrix, progress=True)
    assert "%" in capsys.readouterr().err


def endless(**options):
    edgeprob.study("coverage", n=500, reps=100_000, threads=1, **options)


def test_an_exception_from_progress_ends_the_call():
    with pytest.raises(ZeroDivisionError):
        endless(progress=lambda *_: 1 / 0)


def test_ctrl_c_from_another_thread_ends_the_call():
    """The timer can fire only if the call has released the GIL."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
        endless()
    signal.signal(signal.SIGINT, before)

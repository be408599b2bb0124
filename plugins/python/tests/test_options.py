"""The keywords agree with the library's list of options, and messages spell them as Python does."""

import json
import re
from typing import Literal, get_args, get_origin

import numpy as np
import pytest

import edgeprob
from edgeprob import EstimateOptions, NetworkOptions, TuneOptions, _core

LISTED = json.loads(_core.estimator_options())


def literals(annotation):
    if get_origin(annotation) is Literal:
        return set(get_args(annotation))
    return set().union(*map(literals, get_args(annotation)))


def test_the_names_are_the_listed_ones():
    own = EstimateOptions.__annotations__.keys() - NetworkOptions.__annotations__.keys()
    assert own == {option["name"] for option in LISTED}


@pytest.mark.parametrize("option", LISTED, ids=lambda option: option["name"])
def test_choices_and_defaults(option):
    name, default = option["name"], option["default"]
    annotation = EstimateOptions.__annotations__[name]
    assert literals(annotation) == set(option["choices"])
    assert (annotation is bool) == (default == "no")
    assert (type(None) in get_args(annotation)) == (default == "")
    described = re.search(
        rf"^\s*{name}: .*(\n {{8}}.*)*", EstimateOptions.__doc__ + TuneOptions.__doc__, re.M
    )[0]
    if default in option["choices"]:
        assert f'"{default}" (the default)' in described
    elif default[:1].isdigit():
        assert f"({default})" in described


def test_messages_spell_keywords_and_leave_names_alone(tmp_path):
    with pytest.raises(ValueError, match="; min_weight=W says"):
        edgeprob.network(np.eye(3) - 1)
    with pytest.raises(ValueError, match="c_bias must be at least 0"):
        edgeprob.estimate(np.eye(3), c_bias=-1)
    with pytest.raises(ValueError, match="a --weight b"):
        (path := tmp_path / "a --weight b.csv").write_text("")
        edgeprob.network(path)

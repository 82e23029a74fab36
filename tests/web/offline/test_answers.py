"""The site's Python gives a computer's answers, though NumPy's integers have 32 bits there."""

import json
import math
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT, install_plugin
from tests.web.hosts import builder
from vp_app.questions import QUESTIONS

ANSWERS = Path(__file__).with_name("answers.py")
MAY_BE_REFUSED = r"^(score|progressive|vulture) | (stud7?|caribbean)$"
"""Some questions suit only some machines, and few suit a game with no draw."""
TOLERANCE = 1e-9
"""For figures in floating point alone. Words, holds, chart lines and logs must be the same."""


def differences(here, there, path=""):
    if isinstance(here, dict) and isinstance(there, dict) and here.keys() == there.keys():
        for key in here:
            yield from differences(here[key], there[key], f"{path}/{key}")
    elif isinstance(here, list) and isinstance(there, list) and len(here) == len(there):
        for index, pair in enumerate(zip(here, there, strict=True)):
            yield from differences(*pair, f"{path}/{index}")
    elif here != there and not (
        isinstance(here, float)
        and isinstance(there, float)
        and math.isclose(here, there, rel_tol=TOLERANCE, abs_tol=TOLERANCE)
    ):
        yield f"{path}: {here!r:.200} on a computer, {there!r:.200} under Pyodide"


def test_only_the_last_digits_of_a_float_may_differ():
    assert not list(differences({"a": [0.1 + 0.2]}, {"a": [0.3]}))
    for other in [0.994550, 2**31], [0.994915, -(2**31)], [0.994915]:
        assert len(list(differences([0.994915, 2**31], other))) == 1


@pytest.mark.browser
@pytest.mark.offline
@pytest.mark.essential
def test_every_question_has_the_same_answer(site, tmp_path, request):
    scope = "every" if request.config.getoption("whole") else "quick"
    (pyodide,) = site.glob("*/pyodide")
    for archive in pyodide.glob("*.zst"):
        shutil.copy(archive, tmp_path)
    install_plugin(tmp_path / "plugins", "vp-example", "")
    paths = os.pathsep.join(map(str, (ROOT / "docs" / "example-plugin", tmp_path / "plugins")))
    command = sys.executable, "-P", ANSWERS, scope, tmp_path / "here.json"
    with subprocess.Popen(command, env=os.environ | {"PYTHONPATH": paths}):
        builder().run_python(pyodide, ANSWERS, scope, "there.json", cwd=tmp_path)

    here, there = (json.loads((tmp_path / f"{it}.json").read_bytes()) for it in ("here", "there"))
    assert [result["crashed"] for result in there.values() if "crashed" in result] == []
    assert list(differences(here, there)) == []
    refused = {name for name, result in there.items() if "refused" in result}
    assert [name for name in refused if not re.search(MAY_BE_REFUSED, name)] == []
    assert {name.split()[0] for name in there.keys() - refused} == {"play", *QUESTIONS}

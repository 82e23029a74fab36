import io

import pytest

from vp_app.document import Curve, Plot
from vp_cli.shell.text import plot

RISING = Curve([0, 500, 1000], [0, 4000, 9000], "rising")
FLAT = Curve([0, 1000], [0, 0], "flat")


@pytest.mark.parametrize(("encoding", "key"), [("utf-8", "▞▞ rising"), ("ascii", "** rising")])
def test_a_plot_fits_the_terminal_and_its_encoding(encoding, key, monkeypatch):
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    monkeypatch.setenv("COLUMNS", "50")
    picture = plot(Plot("Balance", [RISING, FLAT], "Hands"))
    assert b"\x1b" not in picture.encode(encoding)
    assert max(map(len, picture.splitlines())) == 50
    for words in "Balance", "Hands", "8,000", key:
        assert words in picture


def test_ticks_can_be_worded():
    assert "$4,000" in plot(Plot("", [RISING], y_tick="${}"))


def test_too_few_points_do_no_harm():
    assert plot(Plot("", [Curve([], [])])) == ""
    assert len(plot(Plot("", [Curve([1], [1])])).splitlines()) > 5

import io

import pytest

from vp_cli.shell.plots import Series, plot

RISING = Series([0, 500, 1000], [0, 4000, 9000], "rising")
FLAT = Series([0, 1000], [0, 0], "flat")


@pytest.mark.parametrize(("encoding", "key"), [("utf-8", "▞▞ rising"), ("ascii", "** rising")])
def test_a_plot_fits_the_terminal_and_its_encoding(encoding, key, monkeypatch):
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    monkeypatch.setenv("COLUMNS", "50")
    picture = plot(RISING, FLAT, title="Balance", x_label="Hands")
    assert b"\x1b" not in picture.encode(encoding)
    assert max(map(len, picture.splitlines())) == 50
    for words in "Balance", "Hands", "8,000", key:
        assert words in picture


def test_ticks_can_be_worded():
    assert "$4000" in plot(RISING, y_tick=lambda amount: f"${amount:.0f}")


def test_too_few_points_do_no_harm():
    assert plot(Series([], [])) == ""
    assert len(plot(Series([1], [1])).splitlines()) > 5

"""The main screens, as text. After a change of design, run with VP_UPDATE_SCREENS=1."""

import os
import re
from pathlib import Path

import pytest
from rich.cells import cell_len

from tests.cli.table.driver import playing
from tests.support import registry, select
from vp_cli.table.drawing.canvas import Appearance, Canvas
from vp_cli.table.drawing.cards import CardSlot
from vp_cli.table.drawing.controls import ControlPanel
from vp_cli.table.drawing.screen import Screen
from vp_engine.game.view import CardView
from vp_engine.plugins.registry import DISTRIBUTION, Registry
from vp_engine.poker.cards import Card
from vp_engine.session import Session

SCREENS = {
    "name": ({"variant": None, "name": None}, "Al"),
    "games": ({"variant": None}, ""),
    "opening": ({}, ""),
    "hold": ({}, " 13"),
    "wild-win": ({"variant": "bonus-deuces", "seed": 2}, " 12345 "),
    "stud7": ({"variant": "stud7"}, " 25 "),
    "options": ({}, "o"),
    "large": ({"paytable": "9-6", "size": (140, 45)}, " 1  2  13"),
}


def check(name, text):
    path = Path(__file__).with_name("screens") / f"{name}.txt"
    if os.environ.get("VP_UPDATE_SCREENS"):
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", SCREENS)
def test_screen(log_path, name):
    flags, keys = SCREENS[name]
    built_in = Registry(
        each for each in registry() if registry().providers[each.name] == DISTRIBUTION
    )
    with playing(log_path, variants=built_in, **flags) as player:
        player.press(*keys)
        check(name, player.text())


def test_without_colour_or_symbols_every_mark_is_still_there(log_path, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr("vp_cli.table.app.has_symbols", lambda: False)
    with playing(log_path, "deuces", seed=2) as player:
        player.press(" ", "1", "right")
        assert player.text().isascii()
        check("ascii", player.text())


@pytest.mark.parametrize("variant", ["jacks", "bonus-deuces", "stud7"])
def test_every_row_and_every_card_shows_at_any_size(variant):
    view = Session.start(None, registry(), select(variant)).view()
    seats = {
        seat.seat: [CardSlot(CardView(Card("As")), "@")] * len(seat.cards) for seat in view.seats
    }
    for width in range(80, 200, 13):
        for height in (*range(24, 48, 3), 70):
            canvas = Canvas(width, height, Appearance(colour=False))
            Screen(view, seats, "", (), ControlPanel((), (), ())).draw(canvas)
            text = "\n".join("".join(characters) for characters, _, _ in canvas.rows)
            assert all(pay.label in text for pay in view.game.pays), (width, height)
            assert len(re.findall("discard|@d", text)) == sum(map(len, seats.values())), (
                width,
                height,
            )


@pytest.mark.parametrize("x", range(-3, 10))
def test_writing_over_wide_characters_keeps_a_line_its_width(x):
    canvas = Canvas(8, 1, Appearance())
    canvas.write(0, 0, "山田e\u0301山")
    canvas.write(x, 0, "川x")
    assert cell_len("".join(canvas.rows[0][0])) == 8

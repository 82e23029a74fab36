"""The main screens, as text. After a change of design, run with VP_UPDATE_SCREENS=1."""

import os
import re
from pathlib import Path

import pytest
from rich.cells import cell_len
from rich.color import ColorSystem

from tests.cli.tui.driver import playing
from tests.support import registry, select
from vp_app.cues import Cue
from vp_app.settings import Settings
from vp_cli.tui.drawing.canvas import Appearance, Canvas
from vp_cli.tui.drawing.cards import CardSlot
from vp_cli.tui.drawing.controls import ControlPanel
from vp_cli.tui.drawing.palette import style_of
from vp_cli.tui.drawing.screen import Screen
from vp_engine.game.view import CardView
from vp_engine.plugins.registry import DISTRIBUTION, Registry
from vp_engine.poker.cards import Card
from vp_engine.session import Session

NINE_SIX = {"paytable": "9-6"}
SPIN = NINE_SIX | {"lines": "9", "feature": "spin-poker", "seed": 405}
SCREENS = {
    "name": ({"variant": None, "name": None}, "Al"),
    "games": ({"variant": None}, ""),
    "opening": ({}, ""),
    "hold": ({}, " 13"),
    "wild-win": ({"variant": "bonus-deuces", "seed": 2}, " 12345 "),
    "stud7": ({"variant": "stud7"}, " 25 "),
    "options": ({}, "o"),
    "ultimate-x": ({"paytable": "8-6", "lines": "5", "feature": "ultimate-x", "seed": 3}, " 23  1"),
    "hundred-lines": ({"paytable": "9-6", "lines": "100"}, " 24 "),
    "multi-strike": ({"paytable": "9-6", "feature": "multi-strike", "seed": 3}, " 23 "),
    "hot-roll": (NINE_SIX | {"lines": "3", "feature": "hot-roll"}, " 12 "),
    "two-multipliers": (NINE_SIX | {"lines": "10", "feature": "dstp", "seed": 440}, " 12 "),
    "quick-quads": (NINE_SIX | {"feature": "quick-quads", "seed": 786}, " 12 "),
    "spin-hold": (SPIN, " 12"),
    "spin-traced": (SPIN, " 12 lll"),
    "bonus-streak": (NINE_SIX | {"lines": "5", "feature": "bonus-streak", "seed": 786}, " 12  1"),
    "no-fee": (NINE_SIX | {"lines": "3", "feature": "ultimate-x", "seed": 786}, " 12 - "),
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
    variants = [each for each in registry() if registry().providers[each.name] == DISTRIBUTION]
    built_in = Registry(variants, registry().features.values())
    with playing(log_path, variants=built_in, **flags) as player:
        player.press(*keys)
        check(name, player.text())


def test_without_colour_or_symbols_every_mark_is_still_there(log_path, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr("vp_cli.tui.app.has_symbols", lambda: False)
    with playing(log_path, "deuces", seed=2) as player:
        player.press(" ", "1", "right")
        assert player.text().isascii()
        check("ascii", player.text())


@pytest.mark.parametrize(
    ("name", "mark"), [("hot-roll", "| o   o |"), ("spin-traced", "*LINE"), ("bonus-streak", ">4x")]
)
def test_a_features_marks_are_there_in_ascii(log_path, monkeypatch, name, mark):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr("vp_cli.tui.app.has_symbols", lambda: False)
    flags, keys = SCREENS[name]
    with playing(log_path, **flags) as player:
        player.press(*keys)
        assert mark in player.text()
        assert player.text().count("?") == 1  # The key for help, and no unknown character.


def test_dice_after_the_draw_are_not_given_away_while_its_cards_turn(log_path):
    with playing(log_path, settings=Settings(), **SCREENS["hot-roll"][0]) as player:
        player.press(*" 12 ")
        assert "5x" not in player.text()
        player.wait()
        assert "4 + 1 = 5x" in player.text()
        assert Cue.DICE in player.sounds


@pytest.mark.parametrize("variant", ["jacks", "bonus-deuces", "stud7"])
def test_every_row_and_every_card_shows_at_any_size(variant):
    view = Session.start(None, registry(), select(variant)).view()
    seats = {
        seat.seat: [CardSlot(CardView(Card("As")), "@")] * len(seat.cards) for seat in view.seats
    }
    for width in range(80, 200, 13):
        for height in (*range(24, 48, 3), 70):
            canvas = Canvas(width, height, Appearance(theme="no colour"))
            Screen(view, seats, "", (), ControlPanel((), (), ())).draw(canvas)
            text = "\n".join("".join(characters) for characters, _, _ in canvas.rows)
            assert all(pay.label in text for pay in view.game.pays), (width, height)
            assert len(re.findall("discard|@d", text)) == sum(map(len, seats.values())), (
                width,
                height,
            )


@pytest.mark.parametrize("lines", [2, 3, 5, 10, 11, 25, 37, 50, 99, 100])
@pytest.mark.parametrize("size", [(80, 24), (100, 30), (140, 45)])
def test_the_held_card_shows_on_every_line(lines, size):
    session = Session.start(None, registry(), select(lines=str(lines)), bankroll=5000)
    session.bet(5)
    held = CardSlot(CardView(Card("Qs"), held=True))
    canvas = Canvas(*size, Appearance(theme="no colour"))
    seats = {"player": [held, *[CardSlot(CardView(None))] * 4]}
    Screen(session.view(), seats, "", (), ControlPanel((), (), ())).draw(canvas)
    text = "\n".join("".join(characters) for characters, _, _ in canvas.rows)
    assert all(pay.label in text for pay in session.state.game.pays)
    # A large card has its rank in two corners.
    assert text.count("Q") in (lines, lines + 1, 2 * lines)


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize(("variant", "keys"), [("deuces", " 1h"), ("stud", " 9 "), ("jacks", "g")])
def test_every_label_can_be_read_in_sixteen_colours(log_path, theme, variant, keys):
    with playing(log_path, variant, settings=Settings(theme=theme, animations=False)) as player:
        player.press(*keys)
        rows = player.app.canvas_view.canvas.rows
    drawn = {
        tuple(inks) for row in rows for each, *inks in zip(*row, strict=True) if each.isalnum()
    }
    for ink, ground in drawn - {("faint", "bar")}:  # What lies behind a dialog may fade away.
        style = style_of(theme, ink, ground)
        over, under = (
            each.downgrade(ColorSystem.STANDARD) for each in (style.color, style.bgcolor)
        )
        assert over.number != under.number, (ink, ground)


@pytest.mark.parametrize("x", range(-3, 10))
def test_writing_over_wide_characters_keeps_a_line_its_width(x):
    canvas = Canvas(8, 1, Appearance())
    canvas.write(0, 0, "山田e\u0301山")
    canvas.write(x, 0, "川x")
    assert cell_len("".join(canvas.rows[0][0])) == 8

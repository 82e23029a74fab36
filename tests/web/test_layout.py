"""Every kind of machine, on every shape of screen."""

import shutil

import pytest

from tests.support import ROOT, install_plugin
from tests.web.chromium import DESKTOP, PHONE, SHORT, SIDEWAYS, SMALL
from tests.web.test_play import ALICE

pytestmark = pytest.mark.browser

MACHINES = {
    "deuces-and-joker": ".glass",
    "super-double-double-bonus": ".glass",
    "super-double-double-bonus:8-5:10": ".lines",
    "jacks:9-6:3:super-times-pay": ".lines",
    "double-double-bonus:9-6:10:ultimate-x": ".earns",
    "jacks:9-6:100": ".hits:not(:empty)",
    "bonus:8-5:1:multi-strike": ".stages [aria-current]",
    "bonus:8-5:1:quick-quads": ".changed",
    "double-double-bonus:9-6:5:bonus-streak": ".earns",
    "deuces:nsud:9:spin-poker": ".paths",
    "stud7": ".deck b",
    "caribbean": ".seat[aria-label=Dealer]",
}


def number(text):
    return int(text.replace(",", ""))


def test_every_kind_of_machine_fits_every_screen(host, visit, tmp_path):
    plugins = tmp_path / "plugins"
    install_plugin(plugins, "vp-strangers", "from vp_example import *")
    shutil.copytree(ROOT / "docs/example-plugin/vp_example", plugins / "vp_example")
    host.start(plugins, **ALICE, bankroll=100_000)
    player = visit()
    for machine, mark in MACHINES.items():
        player.go(f"setup?machine={machine}")
        player.press("Play")
        hand = host.state().hands
        while host.state().hands == hand:
            player.advance()
        player.find(mark)
        for device in DESKTOP, SIDEWAYS, SMALL, SHORT, PHONE:
            player.resize(device)
            assert player.out_of_view() == [], (machine, device)
            said = player.find(".messages").inner_text().strip()
            assert said.endswith((".", "!", "?")), (machine, device)
        assert player.barriers() == []


def test_the_best_line_is_named_and_shown_large_and_the_lit_rows_add_up(host, visit):
    host.start(**ALICE, lines=10, feature="ultimate-x")
    player = visit(SMALL)
    player.advance("Deal")
    player.hold(2, 4)
    player.advance("Draw")
    player.advance("Deal")
    player.press("Hint")
    player.find(".place.best")
    player.hold(*(at for at, card in enumerate(player.cards(), 1) if card.endswith("best")))
    player.advance("Draw")
    lit = player.page.locator(".glass .lit .bet").filter(visible=True).all_inner_texts()
    assert sum(map(number, lit)) == number(player.meter("Win")) > 0

    headline = player.find(".verdict .result").inner_text()
    player.touch(player.find(".lines"))
    player.press("Best")
    line, prize = player.find("dialog .verdict").inner_text().split("\n", 1)
    assert line.lower() in headline
    assert player.find(".glass .lit .label").inner_text() in prize
    assert len(player.cards("dialog .place")) == 5
    player.press("Next")
    assert not player.find("dialog .verdict").inner_text().startswith(f"{line}\n")


def test_a_royal_on_one_of_a_hundred_lines_is_seen_and_found_again(host, visit):
    host.start(**ALICE | {"seed": 460}, lines=100, bankroll=100_000)
    player = visit(SMALL)
    player.advance("Deal")
    player.hold(1, 2, 4)
    player.advance("Draw")
    player.sees("Royal Flush on line 65", ".big-win .verdict")
    player.find(".lines .place")
    ranks = {card.split()[0] for card in player.cards(".lines .place")}
    assert ranks == {"10", "jack", "queen", "king", "ace"}
    assert (player.out_of_view(), player.barriers()) == ([], [])

    player.advance("Deal")
    player.advance("Draw")
    player.visit("Past hands")
    player.press("Big win")
    player.sees("Royal Flush on line 65", ".big-win .verdict")

"""Choosing a machine on the page: from the lists, by setting one up, or by its glass."""

import pytest

from tests.support import select
from tests.web.chromium import DESKTOP, PHONE
from tests.web.test_play import ALICE

pytestmark = pytest.mark.browser


def figures(player):
    player.find(".numbers input")
    return [box.input_value() for box in player.page.locator(".numbers input").all()]


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_real_machine_is_two_taps_away_or_named_by_its_glass(host, visit, device):
    host.start(**ALICE)
    player = visit(device)
    player.visit("Games")
    player.find(".tile")
    assert player.barriers() == []
    player.press("Deuces Wild", "link")
    player.sees("99.73%")
    assert player.find(".page h2").inner_text() == "In casinos"
    nsud = player.find(".tile:has-text('99.73%')")
    assert "5 coins a hand" in nsud.inner_text()
    assert player.barriers() == []
    player.touch(nsud)
    player.find(".cabinet")
    assert host.state().game == select("deuces", paytable="nsud").record

    player.visit("Name a machine")
    player.find("textarea").fill("hello")
    player.press("Work it out")
    assert "file" not in player.find(".answer .bad").inner_text()
    player.find("textarea").fill("9 " * 40_000)
    player.press("Work it out")
    player.sees("too long")
    player.find("textarea").fill(glass := "4000 250 125 40 25 20 15 10 5")
    player.press("Work it out")
    player.sees("97.2984%")
    assert player.barriers() == []
    player.press("Play it")
    player.sees("4,000", ".glass")
    assert host.state().game == select(paytable="8-5").record
    player.page.go_back()
    assert player.find("textarea").input_value() == glass


def test_set_up_prices_the_whole_machine_and_keeps_what_was_chosen_or_typed(host, visit):
    host.start(**ALICE)
    player = visit()
    player.visit("Games")
    player.press("Change table", "link")
    player.choose("Lines", "10")
    player.choose("Feature", "Multi-Strike")
    player.choose("Feature", "Ultimate X")
    assert player.chosen("Lines") == "10 lines"
    player.choose("Lines", "3")
    player.sees("100.45%", ".last")
    player.sees("10 a line", ".last")

    player.touch(player.find(".setup summary"))
    usual = figures(player)
    player.page.locator(".numbers input").last.fill("3")
    player.wait()
    assert (typed := figures(player)) != usual
    player.choose("Lines", "5")
    player.choose("Lines", "3")
    player.page.reload()
    assert figures(player) == typed
    player.press("Use the usual")
    player.sees("100.45%", ".last")

    player.choose("Lines", "50")
    player.press("Play")
    player.find(".last .bad")
    assert player.find(".numbers input").get_attribute("placeholder")
    assert player.barriers() == []
    for box in player.page.locator(".numbers input").all():
        box.fill("2")
    player.press("Play")
    player.find(".cabinet")
    player.sees("9-6, 50 lines, Ultimate X", "header")


def test_waiting_multipliers_are_marked_and_a_change_of_game_outlasts_a_restart(host, visit):
    host.start(**ALICE, lines=3, feature="ultimate-x")
    player = visit()
    player.advance("Deal")
    player.hold(2, 4)
    player.visit("Games")
    player.press("Bonus Deuces", "link")
    player.touch(player.find("button.tile"))
    player.find(".cabinet")
    player.sees("Next: Bonus Deuces", "header")
    host.restart()
    player.page.reload()
    player.advance("Draw")
    player.advance()
    player.sees("Bonus Deuces", "header")
    player.visit("Games")
    player.find("button.tile:has-text('Ultimate X') .waits")
    player.find("a.tile:has-text('Jacks or Better') .waits")


def test_a_new_player_may_choose_a_game_first_and_stud_is_explained(host, visit):
    host.start()
    player = visit()
    player.page.get_by_label("Your name").fill("Alice")
    player.press("Choose a game first")
    player.press("Five-Card Stud", "link")
    assert player.find("button.tile:has-text('smart') small").inner_text()
    player.press("smart")
    player.advance("Deal")
    player.sees("Place your bet")
    assert host.state().game == select("stud", scoring="smart").record
    player.visit("Help")
    assert "hold" not in player.find("article > p").inner_text().lower()
    player.visit("Practise")
    player.sees("There are no drills for Five-Card Stud")
    assert not player.page.get_by_text("Start drills").is_visible()

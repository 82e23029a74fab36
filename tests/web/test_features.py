"""What each feature shows on the page, and how its figures are given."""

import pytest

from tests.web.chromium import SMALL
from tests.web.test_play import ALICE
from vp_engine.game import events as ev

pytestmark = pytest.mark.browser


def play_hand(player):
    player.advance("Deal")
    player.hold(1, 2)
    player.advance("Draw")


@pytest.mark.parametrize(
    ("feature", "seed", "shown", "dice"),
    [("hot-roll", 1, "5×", 2), ("double-super-times-pay", 440, "8× + 4× = 12×", 0)],
)
def test_a_roll_after_the_draw_is_shown_and_kept(host, visit, feature, seed, shown, dice):
    host.start(**ALICE | {"seed": seed}, lines=3, feature=feature)
    player = visit(SMALL)
    play_hand(player)
    assert player.find(".rolled").inner_text() == shown
    assert (player.out_of_view(), player.barriers()) == ([], [])
    player.visit("Past hands")
    player.press("Next")
    player.sees(shown, ".rolled.late")
    assert player.page.locator(".die").count() == dice


def test_a_held_card_fills_its_column_and_each_winning_path_is_traced(host, visit):
    host.start(**ALICE | {"seed": 405}, lines=9, feature="spin-poker")
    player = visit(SMALL)
    player.advance("Deal")
    player.hold(2)
    assert [card.split(",")[0] for card in player.cards()[1::5]] == ["ace of hearts"] * 3
    player.hold(1)
    player.advance("Draw")
    player.sees("Three of a Kind on line 4", ".verdict")
    paid = []
    for _ in range(7):
        paid.append(int(player.find(".verdict strong").inner_text().split()[-1]))
        assert len(player.cards(".place:not(.passed)")) == 5
        player.press("Trace the next line")
    assert sum(paid) == int(player.meter("Win"))
    player.type("l")
    player.sees("Two Pair on line 1", ".verdict")


def test_the_fee_is_left_out_by_choice_in_play_and_in_best_hold(host, visit):
    host.start(**ALICE, lines=3, feature="ultimate-x")
    player = visit(SMALL)
    player.press("No fee")
    player.sees("earns none")
    player.page.reload()
    assert (player.meter("Bet"), player.out_of_view()) == ("15", [])
    play_hand(player)
    player.press("With fee")
    player.advance("Deal")
    assert [bet.amount for bet in host.events(ev.BetPlaced)] == [15, 30]

    player.go("hint?machine=ddb:9-6:3:ultimate-x&cards=5c 6d 7h 8s 8c")
    for key in "None", "None", "2×":
        player.touch(
            player.find(
                f".multiplier-keys button:text-is('{key}'), .multiplier-keys b:text-is('{key}')"
            )
        )
    player.sees("add up to 4", "article")
    player.sees("straight", "article > .tone-strong")
    player.press("Five coins", "radio")
    player.sees("low pair", "article > .tone-strong")
    player.press("With the fee", "radio")
    player.sees("straight", "article > .tone-strong")


def test_streaks_are_tapped_in_for_a_machine_that_was_left_and_typed_for_a_new_one(host, visit):
    host.start(**ALICE)
    player = visit(SMALL)
    player.find(".cabinet")
    player.go("vulture?machine=ddb:6-5:3:bonus-streak&coin=25c")
    player.touch(player.find(".multiplier-keys button:has(small:text-is('4-8'))"))
    verdict = player.find("article > h2:has-text('$10.79')").bounding_box()
    assert verdict["y"] + verdict["height"] <= SMALL["viewport"]["height"] + 1
    player.page.reload()
    player.page.get_by_label("Line 1: 2-4-8").wait_for()
    assert player.barriers() == []

    player.go("setup?machine=deuces:nsud:3")
    player.choose("Feature", "Bonus Streak")
    player.find(".numbers input")
    for box in player.page.locator(".numbers input").all():
        box.fill(box.get_attribute("placeholder"))
    player.press("Play")
    player.sees("2-4-8", ".glass")

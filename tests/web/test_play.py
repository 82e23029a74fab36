"""Playing on the page, with taps that slip and a link that fails. `make test-browser` runs it."""

import pytest

from tests.web.chromium import DESKTOP, PHONE, SHORT
from vp_engine.game import events as ev

pytestmark = pytest.mark.browser

JACKS = {"variant": "jacks", "paytable": "9-6", "seed": 4}
ALICE = {"name": "Alice", **JACKS}
MARKUP = "<img src=x onerror=f()>"
MAIN = ".buttons .primary"
GAPS = 0, 120, 300, 450

NO_STORAGE = """
  for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
"""


def moves(host):
    return len(host.events(ev.BetPlaced)), len(host.events(ev.Held))


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_first_visit_deals_at_once_and_has_a_coach(host, visit, device):
    host.start(**JACKS)
    player = visit(device, "no-preference", NO_STORAGE)
    player.touch(player.find("header .title"))
    player.page.get_by_label("Your name").fill(MARKUP)
    assert player.barriers() == []
    player.press("Deal me in")
    player.hold(1)
    assert player.cards()[:2] == ["8 of diamonds, held", "10 of spades"]

    player.press("Hint")
    player.find(".place.best")
    if device is PHONE:
        player.press("More")
    player.find(".extra table")
    assert player.page.locator(".extra tbody tr").count() == 32
    assert player.barriers() == []
    if device is PHONE:
        player.press("Close")

    player.press("Options")
    player.choose("Coach", "Warn me")
    player.choose("Four-colour deck", "On")
    assert player.barriers() == []
    player.press("Close")
    player.press("Sound")
    player.hold(1, 2, 4)
    player.advance("Draw")
    player.find(".message.warning")
    player.sees("To go ahead, draw again")
    assert host.events(ev.Held) == []
    player.advance("Draw")
    player.sees("1,000", ".meter.third")
    player.sees("Jacks or Better", ".glass .lit")
    player.find(".message.coach.wrong")

    host.restart()
    player.page.reload()
    player.find("body.four-colour [aria-label=Sound][aria-pressed=false]")
    player.visit("Review")
    player.sees("1 hand played")
    assert player.page.locator("img").count() == 0
    player.press("Options")
    assert player.chosen("Coach") == "Warn me"
    assert host.state().start.player == MARKUP


def test_the_keys_play_it_and_a_typed_bet_is_confirmed(host, visit):
    host.start(**JACKS, name=MARKUP)
    player = visit(DESKTOP)
    player.sees(f"Welcome, {MARKUP}!")
    player.type("+", "Space", "1", "ArrowRight", "ArrowRight", "ArrowUp", "4", "1", "Enter")
    player.sees("A pair of queens", ".verdict")
    player.type("2", "4", "Space")
    player.sees("Change your bet from 6 to 24")
    player.type("Space")
    player.page.locator("dialog").wait_for(state="detached")
    player.type("7", "Space")
    player.sees("Change your bet from 6 to 7")
    player.type("y")
    player.sees("993", ".meter.third")
    player.type("?")
    player.sees("Hands, from best to worst")
    player.type("Escape")
    player.find(".cabinet")
    assert host.events(ev.BetPlaced | ev.Held) == [
        ev.BetPlaced(6),
        ev.Held((2, 4)),
        ev.BetPlaced(7),
    ]


def test_a_double_tap_counts_once_and_quick_play_is_not_held_up(host, visit):
    host.start(**ALICE)
    player = visit()
    for hand, gap in enumerate(GAPS, 1):
        player.tap_in_time((MAIN, 0), (MAIN, gap))
        assert moves(host) == (hand, hand - 1)
        player.tap_in_time((MAIN, 0), (MAIN, gap))
        assert moves(host) == (hand, hand)

    player.page.evaluate("""async () => {
      const find = (selector) => document.querySelector(selector);
      find(".buttons .primary").click();
      while (!find(".place[aria-disabled=false]")) await new Promise(requestAnimationFrame);
      find(".place").click();
      find(".buttons .primary").click();
    }""")
    player.wait()
    assert host.events(ev.Held)[len(GAPS) :] == [ev.Held((1,))]


def test_a_double_tap_never_lands_on_the_next_screen(host, visit):
    host.start(**ALICE)
    player = visit(SHORT)
    for gap in GAPS:
        player.go("setup?machine=jacks:8-5")
        player.tap_in_time((".last .primary", 0), (".last .primary", gap))
        player.find(".cabinet")
        assert moves(host) == (0, 0)


def test_a_tap_under_delay_never_runs_as_another_move(host, visit):
    host.start(**ALICE)
    player = visit()
    player.advance("Deal")
    player.set_link(delay=1500)
    player.tap_in_time((MAIN, 0), (".place", 300), (MAIN, 600), (".place", 1400), (MAIN, 1900))
    assert moves(host) == (1, 1)
    player.tap_in_time((MAIN, 0), (".place", 300), (MAIN, 600))
    assert (moves(host), player.cards(".held")) == ((2, 1), [])

    # A hold shows at once, and the draw does not wait for vp to hear of it.
    player.tap_in_time((".place", 0), (".place:nth-child(3)", 100), (MAIN, 200))
    assert host.events(ev.Held)[1:] == [ev.Held((1, 3))]


def test_two_draws_do_not_overrule_the_coach_and_a_backdrop_only_closes(host, visit):
    host.start(**ALICE)
    player = visit()
    player.advance("Deal")
    player.type("c", "c")
    player.hold(1)
    player.tap_in_time((MAIN, 0), (MAIN, 450), (MAIN, 900))
    player.find(".message.warning")
    box = player.find(MAIN).bounding_box()
    player.press("Options")
    player.rest()
    player.page.touchscreen.tap(box["x"] + 20, box["y"] + box["height"] - 5)
    player.page.locator("dialog").wait_for(state="detached")
    player.rest()
    assert moves(host) == (1, 0)


@pytest.mark.needs_server
def test_a_reload_a_second_tab_and_a_restart_show_the_same_thing(host, visit):
    host.start(**ALICE)
    player, other = visit(), visit(DESKTOP)
    player.press("Bet less")
    player.wait()
    player.visit("Help")
    player.press("Back to play", "link")
    assert player.meter("Bet") == "4"
    player.page.reload()
    assert player.meter("Bet") == "4"

    player.advance("Deal")
    player.hold(2, 4)
    held = player.cards()
    player.page.reload()
    player.find(".held")
    other.find(".place.held:nth-child(4)")
    assert player.cards() == other.cards() == held
    other.press("Options")
    other.choose("Four-colour deck", "On")
    player.find("body.four-colour")

    host.stop()
    player.advance("Draw")
    player.sees("Out of touch")
    host.start()
    player.sees("Welcome back")
    assert player.page.get_by_role("alert").inner_text() == ""
    assert (player.cards(), moves(host)) == (held, (1, 0))
    player.advance("Draw")
    player.sees("A pair of queens", ".verdict")


@pytest.mark.needs_server
def test_nothing_is_lost_or_bet_twice_when_the_link_fails(host, visit):
    host.start(**ALICE)
    player = visit()
    player.find(".cabinet")
    player.set_link(lose=["move"])
    player.advance("Deal")
    player.sees("995", ".meter.third")

    player.set_link(hang=["move"], mute=["play"])
    player.advance("Draw")
    player.time_out()
    player.sees("Out of touch")
    assert moves(host) == (1, 0)

    # This tab hears nothing of a second tab's hand.
    other = visit(DESKTOP)
    other.advance("Draw")
    other.advance("Deal")
    player.advance("Draw")
    player.sees("already moved on")
    player.set_link(mute=[])
    player.find(f".place[aria-label='{other.cards()[0]}']")
    assert moves(host) == (2, 1)

    player.set_link(isCut=True)
    player.sees("Out of touch")
    player.press("Options")
    player.choose("Four-colour deck", "On")
    player.set_link(isCut=False)
    other.find("body.four-colour")


@pytest.mark.needs_server
def test_a_failed_save_gets_one_true_message(host, visit):
    host.start(**ALICE)
    player = visit()
    player.find(".cabinet")
    host.spoil_log()
    player.advance("Deal")
    player.sees("stopped", "#away")
    host.stop()
    player.advance("Deal")
    assert "stopped" in player.find("#away").inner_text()
    assert player.page.locator(".message.warning").count() == 0


def test_a_win_is_priced_at_its_own_bet_and_running_out_brings_a_buy_in(host, visit):
    host.start(**ALICE, lines=100, bankroll=700)
    player = visit()
    player.advance("Deal")
    player.hold(2, 4)
    player.advance("Draw")
    assert player.find(".glass .bet").inner_text() == "4,000"
    player.page.reload()
    assert player.find(".glass .bet").inner_text() == "4,000"
    player.press("Bet less")
    assert player.find(".glass .bet").inner_text() != "4,000"
    while player.find(MAIN).text_content() != "buy in":
        player.type("y" if player.page.locator("dialog").count() else "Space")
        player.wait()
    player.sees("Buy in for 1,000 more?")
    player.advance("Buy in")
    player.sees("Here are 1,000 coins")
    assert len(host.events(ev.BoughtIn)) == 1


def test_going_all_in_takes_a_yes_that_no_slip_can_give(host, visit):
    host.start(**ALICE, bankroll=5)
    player = visit(SHORT)
    player.tap_in_time((MAIN, 0), (MAIN, 300))
    player.find("dialog")
    player.page.touchscreen.tap(2, 2)
    player.page.locator("dialog").wait_for(state="detached")
    player.advance("Deal")
    assert moves(host) == (0, 0)
    player.tap_in_time(("dialog .primary", 0), ("dialog .primary", 300))
    assert (moves(host), player.cards(".held")) == ((1, 0), [])

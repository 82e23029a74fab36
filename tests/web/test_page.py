"""The page in Chromium. `make test-browser` runs these."""

import shutil

import pytest

from tests.cli.serve.serving import serving
from tests.support import ROOT, install_plugin, read_events, read_state, select, write_log
from tests.web.chromium import DESKTOP, PHONE, SIDEWAYS, chromium
from tests.web.player import Player
from vp_app.settings import Settings
from vp_engine.game import events as ev

pytestmark = pytest.mark.browser

JACKS = "--variant", "jacks", "--paytable", "9-6", "--seed", "4"
ALICE = "--name", "Alice", *JACKS
MARKUP = "<img src=x onerror=f()>"
at_both_sizes = pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    """Open pages, which must raise no error, break no policy and load nothing from elsewhere."""
    players = []

    def open_page(server, device, motion="reduce"):
        page = browser.new_page(**device, reduced_motion=motion)
        players.append(Player(page, server.url, by_touch="has_touch" in device))
        return players[-1]

    yield open_page
    for player in players:
        player.page.close()
    assert [player.errors for player in players if player.errors] == []


def count(log, kind):
    return sum(isinstance(event, kind) for event in read_events(log))


@at_both_sizes
def test_a_first_visit_deals_at_once_and_has_a_coach(visit, log_path, device):
    with serving(log_path, *JACKS) as server:
        player = visit(server, device, "no-preference")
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
        for group, choice in ("Coach", "Warn me"), ("Four-colour deck", "On"):
            dialog = player.page.get_by_role("dialog")
            with player.answered():
                player.touch(dialog.get_by_role("group", name=group).get_by_label(choice))
        player.page.locator(".place.best").first.wait_for(state="detached")
        assert player.barriers() == []
        player.press("Close")
        with player.answered():
            player.press("Sound")
        player.hold(1, 2, 4)
        player.press("Draw")
        player.find(".message.warning")
        player.sees("To go ahead, draw again")
        assert count(log_path, ev.Held) == 0
        player.advance("Draw")
        player.sees("1,000", ".meter.third")
        player.sees("Jacks or Better", ".glass .lit")

        player.page.reload()
        player.find("body.four-colour")
        player.visit("Review")
        player.sees("1 hand played")
        assert player.page.locator("img").count() == 0
    assert read_state(log_path).start.player == MARKUP
    settings = Settings.load()
    assert (settings.coach, settings.sound) == ("warn", False)


def test_the_tables_keys_play_it_and_a_typed_bet_is_confirmed(visit, log_path):
    with serving(log_path, "--name", MARKUP, *JACKS) as server:
        player = visit(server, DESKTOP)
        player.sees(f"Welcome, {MARKUP}!")
        keyboard = player.page.keyboard
        for key in "+", "Space", "1", "ArrowRight", "ArrowRight", "ArrowUp", "4", "1", "Enter":
            keyboard.press(key)  # Typed ahead, without waiting for the cards.
        player.sees("A pair of queens", ".verdict")
        keyboard.type("24 ")
        player.sees("Change your bet from 6 to 24")
        keyboard.press("Space")
        player.page.locator("dialog").wait_for(state="detached")
        keyboard.type("7 ")
        player.sees("Change your bet from 6 to 7")
        keyboard.press("y")
        player.sees("993", ".meter.third")
        keyboard.press("?")
        player.sees("Hands, best first")
        keyboard.press("Escape")
        player.find(".cabinet")
    moves = [each for each in read_events(log_path) if isinstance(each, ev.BetPlaced | ev.Held)]
    assert moves == [ev.BetPlaced(6), ev.Held((2, 4)), ev.BetPlaced(7)]


def test_nothing_is_lost_or_bet_twice(visit, log_path):
    with serving(log_path, *ALICE) as server:
        player = visit(server, PHONE)
        page = player.page
        player.find(".buttons .primary").evaluate("(deal) => { deal.click(); deal.click(); }")
        player.hold(2, 4)
        held = player.cards()
        page.reload()
        player.find(".held")
        assert player.cards() == held
        assert (count(log_path, ev.BetPlaced), count(log_path, ev.Held)) == (1, 0)

        server.kill()
        with page.expect_event("requestfailed", lambda sent: sent.method == "POST"):
            player.press("Draw")
        player.sees("Out of touch")
    with serving(log_path, port=server.port) as server:
        player.sees("Welcome back")
        assert (player.cards(), page.get_by_role("alert").inner_text()) == (held, "")
        player.advance("Draw")
        player.sees("A pair of queens", ".verdict")

        # The bet arrives, and its answer is lost.
        def lose_answer(route):
            route.fetch()
            route.abort()

        page.route("**/api/table", lose_answer, times=1)
        player.advance("Deal")
        player.sees("995", ".meter.third")

        # A tab that has heard nothing of a second tab's hand.
        page.route("**/api/table?seen=*", lambda route: route.fulfill(status=204))
        other = visit(server, DESKTOP)
        other.advance("Draw")
        other.advance("Deal")
        other.find(".place[aria-disabled=false]")
        player.advance("Draw")
        player.sees("already moved on")
        page.unroute_all()
        player.find(f".place[aria-label='{other.cards()[0]}']")
    assert (count(log_path, ev.BetPlaced), count(log_path, ev.Held)) == (3, 2)


def test_a_win_is_priced_at_its_own_bet_and_running_out_brings_a_buy_in(visit, log_path):
    with serving(log_path, *ALICE, "--lines", 100, "--bankroll", 700) as server:
        player = visit(server, PHONE)
        player.press("Deal")
        player.hold(2, 4)
        player.press("Draw")
        player.find(".message.result")
        assert server.call("table")["prompt"]["wager"]["offer"] < 5
        assert player.find(".glass .bet").inner_text() == "4,000"
        player.page.reload()
        assert player.find(".glass .bet").inner_text() == "4,000"
        player.press("Bet less")
        assert player.find(".glass .bet").inner_text() != "4,000"
        while (step := server.call("table")["prompt"]["step"]) != "buy_in":
            server.send(step, positions=[])
        player.sees("Buy in for 1,000 more?")
        player.advance("Buy in")
        player.sees("Here are 1,000 coins")
    assert count(log_path, ev.BoughtIn) == 1


@at_both_sizes
def test_choosing_a_machine_by_its_name_or_by_its_glass(visit, log_path, device):
    with serving(log_path, *ALICE) as server:
        player = visit(server, device)
        player.visit("Games")
        player.find(".tile")
        assert player.barriers() == []
        player.press("Deuces Wild")
        player.sees("99.73%")
        for choice in "nsud", "Ultimate X", "50":
            player.press(choice, "radio")
        player.press("Play")
        player.sees("What multipliers")
        assert player.barriers() == []
        for field in player.page.locator(".numbers input").all():
            field.fill("2")
        player.press("Play")
        player.sees("nsud, 50 lines, Ultimate X", "header")
        player.find(".cabinet")

        player.visit("Identify")
        player.find("textarea").fill("4000 250 125 40 25 20 15 10 5")
        player.press("Name it")
        player.sees("97.30%")
        assert player.barriers() == []
        player.press("Play it")
        player.sees("4,000", ".glass")
    assert read_state(log_path).game == select(paytable="8-5").record


@at_both_sizes
def test_the_trainer(visit, log_path, device):
    write_log(log_path, 25, select(paytable="9-6"))
    with serving(log_path) as server:
        player = visit(server, device)
        page = player.page
        player.visit("Review")
        player.sees("25 hands played")
        assert page.locator(".plot .series-0").count() > 0
        assert player.barriers() == []
        player.touch(page.locator("a[href^='#replay/']").last)
        player.find(".place.best")
        assert page.locator(".extra tbody tr").count() == 32
        first = page.url
        player.press("Next")
        player.find(".message.result")
        player.press("Earlier mistake")
        page.wait_for_url(lambda url: url != first)
        player.find(".message.warning")
        assert (player.barriers(), player.out_of_view()) == ([], [])

        player.visit("Best hold")
        player.enter("king of spades", "jack of hearts", "10 of hearts", "6 of spades")
        assert player.barriers() == []
        player.enter("5 of hearts")
        player.find(".place.best")
        assert player.cards(".place.best") == ["king of spades, best", "jack of hearts, best"]

        player.visit("Chart")
        for level in "perfect", "basic", "simple":
            player.press(level, "radio")
            player.sees(f"the {level} chart")
        player.sees("Four to a flush")
        assert player.barriers() == []
        assert player.find("main").evaluate("(main) => main.scrollWidth <= main.clientWidth")
        page.emulate_media(media="print")
        assert not page.locator("header").is_visible()
        assert page.evaluate("getComputedStyle(document.body).color") == "rgb(0, 0, 0)"
        page.emulate_media(media="screen")

        player.visit("Practise")
        player.press("Start drills")
        player.hold(1)
        player.press("Check")
        player.find(".message:is(.right, .wrong)")
        assert (player.barriers(), player.out_of_view()) == ([], [])
        player.press("Stop")
        player.sees("of 1 right")
        page.evaluate("location.hash = 'drill/test=2'")
        for button in "Check", "Next", "Check", "Finish":
            if button == "Next":
                player.sees("Next", ".buttons")
                page.reload()  # The test carries on.
            player.advance(button)
        player.sees("of 2 right")
        player.press("Practise", "link")
        player.sees("in the last test")
        assert player.barriers() == []

        player.visit("Help")
        player.sees("Hands, best first")
        assert player.barriers() == []
    assert (count(log_path, ev.Drilled), count(log_path, ev.Examined)) == (3, 1)
    assert read_state(log_path).hands == 25


def test_a_free_ride_changes_the_best_hold(visit, log_path):
    with serving(log_path, *ALICE, "--feature", "multi-strike") as server:
        player = visit(server, PHONE)
        player.visit("Best hold")
        player.enter(
            "2 of hearts", "5 of hearts", "8 of hearts", "king of hearts", "queen of clubs"
        )
        player.sees("two unsuited high cards", ".message > :first-child")
        player.press("Free Ride", "radio")
        player.sees("four to a flush", ".message > :first-child")
        assert player.barriers() == []
        player.press("Stage 4", "radio")  # It has no Free Ride.
        player.sees("four to a flush", ".message > :first-child")


def test_a_screen_that_was_opened_out_of_touch_fills_once_vp_is_back(visit, log_path):
    write_log(log_path, 3)
    with serving(log_path) as server:
        player = visit(server, DESKTOP)
        player.page.route("**/api/review", lambda route: route.abort(), times=1)
        player.visit("Review")
        player.sees("3 hands played")


MACHINES = [
    ("deuces-and-joker", {}, ".glass"),
    ("jacks", {"lines": "3", "feature": "super-times-pay"}, ".lines"),
    ("double-double-bonus", {"lines": "10", "feature": "ultimate-x"}, ".earns"),
    ("jacks", {"lines": "100", "feature": "none"}, ".hits:not(:empty)"),
    ("bonus", {"feature": "multi-strike"}, ".stages [aria-current]"),
    ("stud7", {}, ".deck b"),
    ("caribbean", {}, ".seat[aria-label=Dealer]"),
]


def test_every_kind_of_machine_fits_every_screen(visit, tmp_path, log_path):
    plugins = tmp_path / "plugins"
    install_plugin(plugins, "vp-strangers", "from vp_example import *")
    shutil.copytree(ROOT / "docs/example-plugin/vp_example", plugins / "vp_example")
    with serving(log_path, *ALICE, "--bankroll", 100_000, plugins=plugins) as server:
        player = visit(server, PHONE)
        for variant, options, mark in MACHINES:
            update = server.send("game", variant=variant, options=options)
            assert not update["refusal"]
            player.page.reload()
            hand = read_state(log_path).hands
            while read_state(log_path).hands == hand:
                with player.answered():
                    player.advance()
            player.find(mark)
            for device in DESKTOP, SIDEWAYS, PHONE:
                player.resize(device)
                assert player.out_of_view() == [], (variant, options, device)
            assert player.barriers() == []

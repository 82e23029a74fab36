"""Getting better on the page: questions, past hands, drills and tests."""

import pytest

from tests.support import select
from tests.web.chromium import DESKTOP, PHONE
from tests.web.test_play import ALICE
from vp_app.questions import LOGS, QUESTIONS
from vp_engine.game import events as ev

pytestmark = pytest.mark.browser

ADVICE = "article > .tone-strong:has-text('Hold ')"
FITS = "(main) => main.scrollWidth <= main.clientWidth"


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_trainer(host, visit, device):
    host.write_log(25, select(paytable="9-6"))
    host.start()
    player = visit(device)
    page = player.page
    player.visit("Review")
    player.sees("25 hands played")
    assert player.find(".plot:has(.series-0) figcaption").inner_text()
    assert player.barriers() == []
    player.rest()
    link = page.locator("a[href^='#replay?hand']").last
    link.scroll_into_view_if_needed()
    scrolled = player.find("main").evaluate("(main) => main.scrollTop")
    player.touch(link)
    player.find(".place.best")
    assert page.locator(".extra tbody tr").count() == 32
    first = page.url
    player.press("Next")
    player.find(".message.result")
    page.reload()
    player.find(".message.result")
    player.press("Earlier mistake")
    player.find(".message.warning")
    assert page.url != first
    assert (player.barriers(), player.out_of_view()) == ([], [])
    page.go_back()
    player.sees("25 hands played")
    assert player.find("main").evaluate("(main) => main.scrollTop") == scrolled

    player.visit("Best hold")
    player.enter("king of spades", "jack of hearts", "10 of hearts", "6 of spades")
    assert player.barriers() == []
    player.enter("5 of hearts")
    page.reload()
    player.find(ADVICE)
    assert player.cards(f"{ADVICE} .chip") == ["king of spades", "jack of hearts"]

    player.visit("Strategy chart")
    for level in "perfect", "basic", "simple":
        player.press(level, "radio")
        player.sees(f"{level} chart", "article")
    player.sees("Four to a flush")
    assert player.barriers() == []
    assert player.find("main").evaluate(FITS)
    page.emulate_media(media="print")
    assert not page.locator("header").is_visible()
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(0, 0, 0)"
    page.emulate_media(media="screen")

    player.visit("Practise")
    assert player.chosen("Judge by") == "Simple chart"
    player.press("Start drills")
    player.hold(1)
    player.advance("Check")
    player.find(".message:is(.right, .wrong)")
    assert (player.barriers(), player.out_of_view()) == ([], [])
    player.press("Stop")
    player.sees("of 1 right")

    player.visit("Help")
    player.sees("Hands, from best to worst")
    assert player.barriers() == []
    assert (len(host.events(ev.Drilled)), host.state().hands) == (1, 25)


def test_a_test_waits_however_it_is_left_and_its_misses_are_mistakes(host, visit):
    host.start(**ALICE)
    player = visit()
    player.find(".cabinet")
    player.go("drill?test=3&chart=simple")
    player.hold(1, 2, 3, 4, 5)
    player.tap_in_time((".buttons .primary", 0), (".buttons .primary", 300))
    player.page.reload()
    player.advance("Next")
    player.press("Stop")
    player.press("Practise", "link")
    player.sees("A test is waiting")
    host.restart()
    player.page.reload()
    player.press("Carry on", "link")
    player.sees("2 of 3", ".meter.third")
    for button in "Check", "Next", "Check", "Finish":
        player.advance(button)
    player.sees("of 3 right")
    assert (len(host.events(ev.Drilled)), len(host.events(ev.Examined))) == (3, 1)

    player.press("Practise", "link")
    player.sees("in the last test")
    assert player.barriers() == []
    player.sees("Lines of the simple chart")
    player.choose("Judge by", "Perfect")
    assert "Lines of the simple chart" not in player.find("article").inner_text()
    player.go("replay?mistakes=yes")
    player.find(".message.warning")

    player.go("drill?test=2")
    player.advance("Check")
    player.visit("Practise")
    player.press("Give up")
    player.press("Yes")
    player.page.get_by_text("A test is waiting").wait_for(state="detached")


def test_an_address_keeps_its_machine_when_the_game_changes(host, visit):
    host.start(**ALICE, feature="multi-strike")
    player = visit()
    player.visit("Best hold")
    player.enter("2 of hearts", "5 of hearts", "8 of hearts", "king of hearts", "queen of clubs")
    player.sees("two unsuited high cards", ADVICE)
    player.press("Free Ride", "radio")
    player.sees("four to a flush", ADVICE)
    assert player.barriers() == []
    player.press("Stage 4", "radio")  # It has no Free Ride.
    player.sees("Stage 4", "article")
    player.sees("four to a flush", ADVICE)
    bookmark = player.page.url

    player.go("chart?level=simple&stage=4")
    line = player.find("a.chart-line:has-text('Low pair')").get_attribute("href")
    player.go("games?game=deuces")
    player.touch(player.find("button.tile"))
    player.find(".cabinet")
    player.visit("Best hold")
    player.enter("2 of hearts", "5 of hearts", "8 of hearts", "king of hearts", "queen of clubs")
    player.sees("Deuces Wild", "article > h2")
    player.page.goto(bookmark)
    player.sees("Multi-Strike", "article > h2")
    player.go(line)
    player.sees("Jacks or Better", "header")
    player.sees("Stage 4", ".stages [aria-current]")


def test_screens_that_were_opened_out_of_touch_fill_once_vp_is_back(host, visit):
    host.write_log(3)
    host.start()
    player = visit(DESKTOP)
    player.find(".cabinet")
    for screen, mark in ("review", "article"), ("replay", ".cabinet"), ("drill", ".cabinet"):
        player.set_link(isCut=True)
        player.go(screen)
        player.sees("Out of touch")
        player.set_link(isCut=False)
        player.find(f".answer {mark}")


def test_any_question_has_a_screen_and_a_slow_one_can_be_cancelled(host, visit):
    host.start(**ALICE)
    player = visit()
    player.find(".cabinet")
    for name, entry in QUESTIONS.items():
        if entry.heading != LOGS:
            player.go(name)
            player.sees(entry.title, "h1")
            assert player.find("main").evaluate(FITS), name

    player.go("simulate?hands=100,000,000")
    player.find("progress[value]")
    player.press("Cancel")
    player.page.get_by_label("Hands", exact=False).first.fill("1.5")
    player.press("Work it out")
    player.sees("not a whole number")


def test_best_hold_on_the_open_hand_counts_as_help(host, visit):
    host.start(**ALICE)
    player = visit()
    player.advance("Deal")
    cards = player.cards()
    player.visit("Best hold")
    player.enter(*reversed(cards))
    player.find("article")
    player.press("Back to play", "link")
    player.advance("Draw")
    assert len(host.events(ev.Coached)) == 1

"""The page's main jobs in Firefox and WebKit. `make test-other-browsers` runs them.

Each test leaves its screenshots in its temporary folder; `ARGS=--basetemp=FOLDER` names that.
"""

from functools import partial

import pytest

from tests.support import select
from tests.web.hosts import Served
from tests.web.other_browsers import firefox, webkit
from tests.web.player import OUT_OF_VIEW
from vp_engine.game import events as ev

pytestmark = pytest.mark.other_browsers

JACKS = {"variant": "jacks", "paytable": "9-6", "seed": 4}
MAIN = ".buttons .primary"
BROWSERS = {
    # Refusing all cookies is how a player blocks site storage, so every test runs without it.
    "firefox": partial(firefox, preferences={"network.cookie.cookieBehavior": 2}),
    "webkit": webkit,
}
_NOTE_ERRORS = """
  window.errors = [];
  for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"])
    addEventListener(kind, (it) => errors.push(`${it.message ?? it.reason ?? it.blockedURI}`));
"""
_IS_STILL = """return !document.querySelector(".settling, .resting") && document.getAnimations()
  .every((it) => it.playState !== "running" || it.effect.getTiming().iterations === Infinity)"""


class Tab:
    def __init__(self, browser, folder):
        self.browser, self._folder = browser, folder
        self.host = Served(folder / "vp.log")

    def open(self, **flags):
        self.host.start(**flags)
        self.go(self.host.url)

    def go(self, url):
        self.browser.open("about:blank")
        self.browser.open(url)
        self.browser.resize(375, 560)
        self.browser.run(_NOTE_ERRORS)

    def tap(self, selector, words=""):
        self.browser.find(selector, words)
        self.browser.wait(_IS_STILL)
        self.browser.tap(selector, words)

    def visit(self, screen):
        self.tap("[aria-label=Menu]")
        self.tap("dialog a", screen)

    def sees(self, selector, words="", *, picture=""):
        self.browser.find(selector, words)
        self.browser.wait(_IS_STILL)
        assert self.browser.run("return window.errors") == []
        if picture:
            self.browser.screenshot(self._folder / f"{picture}.png")

    def out_of_view(self):
        return self.browser.run(f"return ({OUT_OF_VIEW})()")


@pytest.fixture(scope="module", params=BROWSERS)
def other_browser(request, tmp_path_factory):
    with BROWSERS[request.param](tmp_path_factory.mktemp(request.param)) as browser:
        yield browser


@pytest.fixture
def tab(other_browser, tmp_path):
    made = Tab(other_browser, tmp_path)
    yield made
    made.host.stop()


def test_a_first_hand(tab):
    tab.open(**JACKS)
    tab.sees("input", picture="welcome")
    tab.tap("input")
    tab.browser.type("Alice")
    tab.tap("button", "Deal me in")
    tab.sees(MAIN, "Draw")
    for position in 2, 4:
        tab.tap(f".place:nth-child({position})")
    tab.tap("button", "Hint")
    tab.sees(".place.best", picture="hint")
    assert tab.out_of_view() == []

    tab.browser.command("Refresh")
    tab.browser.run(_NOTE_ERRORS)
    tab.sees(".place.held:nth-child(4)")
    tab.tap(MAIN, "Draw")
    tab.sees(".verdict", "A pair of queens", picture="win")
    assert tab.host.events(ev.Held) == [ev.Held((2, 4))]
    assert tab.host.state().start.player == "Alice"


def test_a_touch_on_a_backdrop_over_draw_only_closes_the_dialog(tab):
    tab.open(**JACKS, name="Alice")
    tab.tap(MAIN, "Deal")
    x, y = tab.browser.find(MAIN, "Draw")
    tab.tap("[aria-label=Options]")
    tab.sees("dialog", picture="options")
    spot = x + 40, y + 20
    under = "return document.elementFromPoint(...arguments).closest('dialog, button').outerHTML"
    assert tab.browser.run(under, *spot).startswith("<dialog")
    tab.browser.tap_at(*spot)
    tab.browser.wait("return !document.querySelector('dialog')")
    tab.sees(MAIN, "Draw")
    assert "draw" in tab.browser.run(under, *spot)
    assert tab.host.events(ev.Held) == []


@pytest.mark.parametrize("other_browser", ["firefox"], indirect=True)
def test_play_goes_on_with_site_storage_blocked(tab):
    tab.open(**JACKS, name="Alice")
    assert tab.browser.run("try { localStorage.length } catch (error) { return error.name }")
    for label in "Deal", "Draw":
        tab.tap(MAIN, label)
    tab.sees(MAIN, "Deal")
    assert tab.host.state().hands == 1


def test_choosing_a_machine(tab):
    tab.open(**JACKS, name="Alice")
    tab.visit("Games")
    tab.sees(".tile", picture="games")
    tab.tap("a", "Deuces Wild")
    tab.sees(".tile", "99.73%", picture="machines")
    tab.tap(".tile", "99.73%")
    tab.sees(".cabinet")
    assert tab.host.state().game == select("deuces", paytable="nsud").record

    tab.visit("Name a machine")
    tab.tap("textarea")
    tab.browser.type("8/5 jacks")
    tab.tap("button", "Work it out")
    tab.sees(".answer", "97.2984%", picture="identify")


@pytest.mark.parametrize(
    "machine",
    [{"variant": "ddb", "lines": 100}, {"lines": 10, "feature": "ultimate-x"}, {"variant": "stud"}],
    ids=["100", "ultimate-x", "stud"],
)
def test_other_machines(tab, machine):
    tab.open(name="Alice", seed=4, **machine)
    while not tab.host.state().hands:
        tab.tap(MAIN)
        tab.sees(".cabinet")
    for name, size in {"upright": (375, 560), "sideways": (667, 320)}.items():
        tab.browser.resize(*size)
        tab.sees(".message.result", picture=name)
        assert tab.out_of_view() == []


def test_the_trainer(tab):
    tab.host.write_log(25, select(paytable="9-6"))
    tab.open()
    tab.visit("Review")
    tab.sees(".plot", picture="review")
    tab.tap("a[href^='#replay?hand']")
    tab.sees(".place.best", picture="replay")

    tab.visit("Best hold")
    for card in "king of spades", "jack of hearts", "10 of hearts", "6 of spades", "5 of hearts":
        tab.tap(f".keypad [aria-label^='{card}']")
    tab.sees("article > .tone-strong", "Hold ", picture="best-hold")

    tab.visit("Strategy chart")
    tab.sees("article", "Four to a flush", picture="chart")

    tab.visit("Practise")
    tab.sees("button, a", "Start drills", picture="practise")
    tab.tap("button, a", "Start drills")
    tab.tap(".place[aria-disabled=false]")
    tab.tap(MAIN, "Check")
    tab.sees(".message:is(.right, .wrong)", picture="drill")
    assert len(tab.host.events(ev.Drilled)) == 1

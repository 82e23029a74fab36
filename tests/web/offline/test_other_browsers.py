"""The offline app in Firefox and WebKit. `make test-other-browsers` runs it."""

from base64 import b64decode, b64encode
from contextlib import closing

import pytest

from tests.support import ROOT, read_state
from tests.web.hosts import StaticHost, released
from tests.web.other_browsers import firefox, webkit
from tests.web.test_other_browsers import BROWSERS, MAIN, Tab

pytestmark = pytest.mark.other_browsers

LINK = "?machine=jacks:9-6&seed=4&name=Alice"
READY = "#screen:not([inert])"
_CHOOSE = """
  const chosen = new DataTransfer();
  const bytes = Uint8Array.from(atob(arguments[0]), (it) => it.charCodeAt());
  chosen.items.add(new File([bytes], "a.log"));
  const picker = document.querySelector("input[type=file]");
  picker.files = chosen.files;
  picker.dispatchEvent(new Event("change"));
"""
# The browser's own dialog for a download is out of a driver's reach.
_CATCH_DOWNLOAD = """
  HTMLAnchorElement.prototype.click = () => {};
  URL.createObjectURL = (blob) => {
    const reader = new FileReader();
    reader.onload = () => { window.saved = reader.result.split(",")[1]; };
    reader.readAsDataURL(blob);
  };
"""


@pytest.fixture
def server(site):
    with closing(StaticHost(site)) as made:
        yield made


def begin(browser, server, folder):
    tab = Tab(browser, folder)
    tab.go(server.url + LINK)
    tab.tap(f"{READY} {MAIN}", "Deal")
    for position in 2, 4:
        tab.tap(f".place[aria-disabled=false]:nth-child({position})")
    return tab


def saved(tab, path):
    tab.visit("Your log")
    tab.browser.run(_CATCH_DOWNLOAD)
    tab.tap("button", "Save my log")
    path.write_bytes(b64decode(tab.browser.wait("return window.saved")))
    return read_state(path)


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_one_visit_and_then_no_network(launch, server, tmp_path, log_path):
    with launch(tmp_path / "profile") as browser:
        browser.open(server.url)
        browser.wait("return Boolean(navigator.serviceWorker.controller)")
        server.close()
        tab = begin(browser, server, tmp_path)
        tab.tap(MAIN, "Draw")
        tab.sees(".verdict", "A pair of queens", picture="no-network")
        tab.tap(MAIN, "Deal")
        tab.sees(MAIN, "Draw")
        tab.tap("button", "Hint")
        tab.sees(".place.best", picture="hint")
        tab.visit("Strategy chart")
        tab.sees("article", "99.4915%", picture="chart")
        tab.visit("Review")
        tab.sees("article", "1 hand played")
        assert saved(tab, log_path).hands == 1

        old = ROOT / "tests" / "golden" / "format-1" / "deuces.log"
        browser.run(_CHOOSE, b64encode(old.read_bytes()).decode())
        tab.tap("dialog .primary", "Yes")
        tab.sees("header", "Deuces Wild")
        tab.visit("Your log")
        tab.sees("h2", "Kept from before a load", picture="your-log")


def test_firefox_keeps_the_log_through_an_update_and_a_restart(server, site, tmp_path):
    with firefox(tmp_path / "profile") as browser:
        tab = begin(browser, server, tmp_path)
        browser.wait("return Boolean(navigator.serviceWorker.controller)")
        server.site = released(site, tmp_path / "next", "offline/main.js", "window.isNew = true;")
        browser.run("dispatchEvent(new Event('online'))")
        browser.wait("return navigator.serviceWorker.ready.then((it) => Boolean(it.waiting))")
        tab.tap(MAIN, "Draw")
        browser.wait("return window.isNew")
    server.close()
    with firefox(tmp_path / "profile") as browser:
        browser.open(server.url + "#log")
        browser.find(".keeping", "Alice has played 1 hand")


# WebKitGTK has no synchronous access handles, so it has no place for the log either.
@pytest.mark.parametrize("name", BROWSERS)
def test_a_browser_that_cannot_keep_the_log_says_so(name, server, tmp_path, log_path):
    with BROWSERS[name](tmp_path / "profile") as browser:
        tab = begin(browser, server, tmp_path)
        tab.tap(MAIN, "Draw")
        tab.sees("#notices", "gives vp no storage", picture="no-storage")
        assert saved(tab, log_path).hands == 1

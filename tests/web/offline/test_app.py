"""What only the offline app does, in Chromium. Its server is stopped unless a test needs it."""

import json
import shutil
from zipfile import ZipFile

import pytest

from tests.support import ROOT, read_state, run, write_log
from tests.web.chromium import SMALL
from tests.web.hosts import Offline, released
from tests.web.test_play import ALICE, MAIN
from vp_engine.game import events as ev
from vp_web.offline.backups import LARGEST_MEGABYTES

pytestmark = [pytest.mark.browser, pytest.mark.offline]

IPHONE = """
  Object.defineProperty(navigator, "standalone", { value: false });
"""
_WATCH_UPDATES = """async () => {
  window.registration = await navigator.serviceWorker.ready;
  registration.onupdatefound = () => registration.installing?.addEventListener(
    "statechange", ({ target }) => { window.hasFailed ||= target.state === "redundant"; });
}"""
# The page may be looking already, and then looks no further, so this is done until it tells.
_LOOK_FOR_UPDATE = """(mayFail) => {
  if (registration.waiting) return "installed";
  if (mayFail && window.hasFailed) return "redundant";
  if (!registration.installing) dispatchEvent(new Event("online"));
}"""


@pytest.fixture
def host(request, log_path):
    made = Offline.for_test(request, log_path)
    yield made
    made.close()


def play(player, hands=1):
    for label in ["Deal", "Draw"] * hands:
        player.advance(label)


def save(player, label):
    with player.page.expect_download() as download:
        player.press(label)
    return download.value.path()


def look_for_update(page, *, may_fail):
    page.evaluate(_WATCH_UPDATES)
    return page.wait_for_function(_LOOK_FOR_UPDATE, arg=may_fail, polling=500).json_value()


def load(player, path):
    with player.page.expect_file_chooser() as chooser:
        player.press("Load a log")
    chooser.value.set_files(path)


@pytest.mark.essential
def test_a_first_visit_plays_before_numpy_and_then_needs_no_network(host, visit):
    host.stays_up, host.is_lasting = True, False
    host.server.held = "vp.zip.zst", "numpy.zip.zst"
    host.start()
    player = visit(SMALL, script=IPHONE)
    page = player.page
    page.wait_for_function("() => 0.5 < loading.position && loading.position < 1")
    player.sees("NRS 465.075")
    player.sees("Add to Home Screen")
    host.server.held = ("numpy.zip.zst",)
    page.get_by_label("Your name").fill("Alice")
    player.press("Deal me in")
    player.advance("Draw")
    player.sees("has not granted vp lasting storage")
    assert (player.out_of_view(), player.barriers()) == ([], [])
    player.press("Dismiss")

    host.server.held = ()
    player.visit("Your log")
    player.sees("works with no network")
    assert player.barriers() == []
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["scope"]) == ([], host.server.url)
    host.server.close()

    player = visit(SMALL)
    player.press("Play here instead")
    player.advance("Deal")
    player.press("Hint")
    player.find(".place.best")
    assert "another tab" in page.locator("#cover").inner_text()
    seen = player.cards()
    player.page.close()
    player = visit(SMALL)
    player.find("#screen:not([inert]) .place")
    assert [card.partition(",")[0] for card in player.cards()] == [
        card.partition(",")[0] for card in seen
    ]
    assert (host.state().hands, len(host.events(ev.BetPlaced))) == (1, 2)


@pytest.mark.essential
def test_a_saved_log_plays_on_and_a_load_asks_and_keeps_a_copy(host, visit, tmp_path):
    host.start(**ALICE)
    player = visit()
    play(player)
    player.visit("Your log")
    shutil.copy(save(player, "Save my log"), log := tmp_path / "saved.log")
    before = log.read_bytes()
    assert run("resume", log, stdin="5\n1 2\n").exit_code == 0
    assert read_state(log).hands == 2

    load(player, log)
    player.sees("Alice has played 2 hands", "dialog")
    player.press("No")
    assert host.read("vp.log") == before
    load(player, old := ROOT / "tests" / "golden" / "format-1" / "deuces.log")
    player.press("Yes")
    player.sees("Deuces Wild", "header")
    assert host.read("vp.log").startswith(old.read_bytes())
    player.visit("Your log")
    with player.page.expect_download() as download:
        player.touch(player.page.get_by_role("group").get_by_role("button", name="Save"))
    assert download.value.path().read_bytes() == before

    with (tmp_path / "huge.log").open("wb") as huge:
        huge.truncate(LARGEST_MEGABYTES * 10**6 + 1)
    load(player, huge.name)
    player.sees(f"{LARGEST_MEGABYTES} MB at most")


@pytest.mark.essential
def test_a_new_version_arrives_whole_or_not_at_all_and_waits_for_the_hand(
    host, visit, site, tmp_path
):
    host.stays_up = True
    host.start(**ALICE)
    player = visit()
    page = player.page
    player.press("Sound")
    player.advance("Deal")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    mark = "body::after { content: 'new'; }"
    host.server.site = released(site, tmp_path / "next", "offline/offline.css", mark)
    is_new = "() => getComputedStyle(document.body, '::after').content === '\"new\"'"

    host.server.cut = ("offline.css",)
    assert look_for_update(page, may_fail=True) == "redundant"
    page.reload()
    player.hold(2, 4)
    host.server.cut, host.server.asked = (), []
    assert look_for_update(page, may_fail=False) == "installed"
    assert not [path for path in host.server.asked if "pyodide" in path]
    host.server.close()
    page.wait_for_timeout(5000)  # Longer than the pause that an update waits for.
    assert not page.evaluate(is_new)

    player.advance("Draw")
    page.wait_for_function(is_new)
    player.find("#screen:not([inert]) .verdict:has-text('A pair of queens')")
    player.find("[aria-label=Sound][aria-pressed=false]")
    assert host.state().hands == 1


def test_a_first_download_that_is_cut_says_so_and_can_be_tried_again(host, visit):
    host.stays_up, host.server.cut = True, ("python_stdlib.zip",)
    host.start(**ALICE)
    player = visit()
    player.sees("could not start")
    host.server.cut = ()
    player.press("Try again")
    play(player)
    assert host.state().hands == 1
    assert set(player.errors) <= {"Failed to fetch"}
    player.errors.clear()


def test_a_tab_that_is_closed_at_any_moment_keeps_every_hand_that_was_seen(host, visit):
    host.start(**ALICE, bankroll=100_000)
    rush = """async () => {
      const page = new URL("../page/game.js", document.querySelector("script").src);
      const { game } = await import(page);
      for (;;) {
        const isOpen = game.reply.update.prompt.step === "hold";
        await game.move(isOpen ? { type: "hold", positions: [1] } : { type: "bet" });
        if (isOpen) console.log("drawn");
      }
    }"""
    seen = []
    for _ in range(3):
        player = visit()
        player.find("#screen:not([inert]) .cabinet")
        player.page.on("console", lambda said: said.text == "drawn" and seen.append(said))
        player.page.evaluate(f"() => {{ ({rush})(); }}")
        goal = len(seen) + 20
        while len(seen) < goal:
            player.page.wait_for_timeout(37)
        player.page.close()
        assert host.state().hands >= len(seen)


def test_a_slow_answer_stalls_neither_a_deal_nor_a_hint(host, visit):
    host.start(**ALICE)
    player = visit()
    player.find(".cabinet")
    player.page.evaluate("""async () => {
      const { call } = await import(new URL("../page/transport.js", document.scripts[0].src));
      const onProgress = (share) => { window.share = share; };
      call("ask", { name: "simulate", values: { hands: "1,000,000,000" } }, { onProgress });
    }""")
    player.page.wait_for_function("() => window.share > 0")
    player.set_link(busy=-1000)
    player.touch(player.find(MAIN))
    player.find(".place[aria-disabled=false]")
    player.press("Hint")
    player.find(".place.best")
    assert player.page.evaluate("share") < 1


def test_a_backup_is_offered_and_restores_the_settings_in_another_browser(host, visit, tmp_path):
    host.is_lasting = False
    host.write_log(49)
    host.start()
    player = visit()
    player.press("Sound")
    play(player)
    backup = shutil.copy(save(player, "Save a backup"), tmp_path / "backup.zip")
    assert json.loads(ZipFile(backup).read("settings.json"))["sound"] is False

    player.page.close()
    evicted = {"origin": host.server.origin, "storageTypes": "file_systems,indexeddb,local_storage"}
    host.blank.context.new_cdp_session(host.blank).send("Storage.clearDataForOrigin", evicted)
    player = visit()
    player.find(".welcome")
    player.visit("Your log")
    load(player, backup)
    player.press("Yes")
    player.find("[aria-label=Sound][aria-pressed=false]")
    assert host.state().hands == 50


def test_a_damaged_log_is_offered_the_salvage(host, visit, log_path):
    write_log(log_path, 250)
    sound = log_path.read_bytes()
    log_path.write_bytes(sound[:900] + b"#" + sound[901:])
    host.start()
    player = visit(SMALL)
    player.press("Salvage my log")
    player.sees("after a salvage", "dialog")
    player.press("Yes")
    play(player)
    assert host.state().hands == 251


def test_full_storage_stops_play_and_the_log_can_still_be_saved(host, visit):
    host.start(**ALICE, lines=100, bankroll=10**7)
    player = visit()
    play(player)
    quota = {"origin": host.server.origin, "quotaSize": 1}
    (devtools := host.blank.context.new_cdp_session(host.blank)).send(
        "Storage.overrideQuotaForOrigin", quota
    )
    player.page.evaluate("""async () => {
      const { game } = await import(new URL("../page/game.js", document.scripts[0].src));
      const move = (intent) => game.move(intent).catch(() => null);
      while ((await move({ type: "bet" })) && (await move({ type: "hold", positions: [] })));
    }""")
    player.sees("is full", "#away")
    player.press("Your log")
    hands = read_state(save(player, "Save my log")).hands
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": host.server.origin})
    player.press("Try again")
    player.sees(f"has played {hands:,} hand")


def test_a_browser_with_no_storage_plays_and_says_so(host, visit, site, tmp_path):
    refuse = "navigator.storage.getDirectory = async () => { throw new DOMException(''); };"
    host.server.site = released(site, tmp_path / "site", "offline/worker.js", refuse)
    host.start(**ALICE)
    player = visit()
    player.sees("gives vp no storage")
    play(player)
    player.visit("Your log")
    assert read_state(save(player, "Save my log")).hands == 1


def test_the_policy_holds_in_the_page_and_its_workers(host, visit):
    host.start(**ALICE)
    player = visit()
    player.find(".cabinet")
    breach = """() => new Promise((done) => {
      addEventListener("securitypolicyviolation", (it) => done(it.effectiveDirective));
      fetch("data:,").then(() => done("allowed"), () => {});
    })"""
    for place in player.page, player.page.workers[0]:
        assert place.evaluate(breach) == "connect-src"
    player.errors.clear()

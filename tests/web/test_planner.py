"""Planning a trip on the page, with the player's own machines."""

import re

import pytest

from tests.support import run_json
from tests.web.chromium import DESKTOP, PHONE, SHORT, SIDEWAYS, SMALL
from tests.web.test_play import ALICE
from vp_app.own import DAMAGED_MACHINES, OWN_MACHINES
from vp_cli.shell.computer import home

pytestmark = pytest.mark.browser

NAME = "<b>Sam's</b> bar"
BAR = "jacks:8-5:coin=25c:cashback=0.3%25:meter=2,200:name=Bar"


def fill(player, **fields):
    for label, text in fields.items():
        player.page.get_by_label(re.compile(f"^{label.replace('_', ' ')}")).fill(text)


def pick(player, *titles):
    for title in titles:
        player.touch(player.find(f'dialog .tile:has(b:text-is("{title}"))'))


def pages(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


@pytest.mark.essential
def test_a_machine_is_kept_and_then_picked_planned_on_and_played(host, visit):
    host.start(**ALICE)
    player = visit(SMALL)
    player.visit("Plan a trip")
    player.press("Add a machine", "link")
    player.touch(player.find(".picked"))
    player.page.get_by_label("Its name or pays").fill("8/5 jacks")
    player.press("Find")
    player.touch(player.find("dialog .tile:has-text('8-5')"))
    player.sees("8-5", ".picked")
    fill(player, Name=NAME, Royal_Flush_meter="2200", Cash_back=".3")
    player.press("Save")
    player.sees("below the table's own pay")
    player.press("25c")
    assert player.barriers() == []
    player.press("Save")
    player.sees("$0.25 a coin, 0.3% cash back")

    host.restart()
    player.page.reload()
    player.press("Bankroll", "link")
    player.touch(player.find(".picked"))
    pick(player, NAME)
    player.sees(NAME, ".picked")
    player.find(".plot")
    assert player.page.get_by_label("Hours").get_attribute("inputmode") == "decimal"
    fill(player, Bankroll="300")
    assert player.page.locator("article").count() == 0
    player.press("Work it out")
    terms = "--coin", "25c", "--meter", 2200, "--cashback", "0.3%", "--hours", 4
    (trip,) = run_json("bankroll", "--paytable", "8-5", *terms, "--bankroll", 300)
    player.sees(f"{trip['risk']:.3%}", ".figures")
    assert player.barriers() == []
    player.press("Play it")
    player.sees("8,800", ".glass")


def test_an_answers_machine_is_drilled_kept_edited_and_removed(host, visit):
    host.start()
    player = visit()
    player.go("progressive?machine=jacks:8-5")
    player.press("25c")
    fill(player, Royal_Flush_meter="$2,200")
    player.press("Work it out")
    player.press("Drill it", "link")
    fill(player, Your_name="Alice")
    player.press("Start drills")
    player.sees("8,800", ".glass")
    player.page.go_back()
    player.press("Keep it", "link")
    fill(player, Name="Bar")
    player.press("Save")
    player.press("Bar", "link")
    player.touch(player.find("summary"))
    fill(player, Straight_Flush_meter="81")
    player.press("Save")
    player.sees("Royal Flush $2,200 + Straight Flush $81 at 25c")
    player.visit("Practise")
    player.touch(player.find(".picked"))
    pick(player, "Bar")
    player.sees("Straight Flush $81", "article")
    player.visit("Games")
    player.press("Bar")
    player.sees("324", ".glass")
    player.visit("Plan a trip")
    player.press("Bar", "link")
    player.press("Remove")
    player.press("Yes")
    player.sees("Keep the machines that you play")


def test_machines_are_compared_and_their_pack_is_printed_and_saved(host, visit, tmp_path):
    host.start(**ALICE)
    player = visit()
    player.go(f"own?machine={BAR}")
    player.press("Save")
    player.press("Compare machines", "link")
    player.press("Add a machine")
    pick(player, "Deuces Wild", "nsud")
    player.press("Put first")
    player.press("Work it out")
    assert player.find(".panel h3").inner_text().startswith("B. Bar")
    assert player.barriers() == []
    player.go(player.page.url.partition("#")[2].replace("compare", "pack").partition("&")[0])
    player.find(".sheet")
    assert pages(player.page.pdf()) == 3
    with player.page.expect_download() as saving:
        player.press("Save")
    saving.value.save_as(file := tmp_path / saving.value.suggested_filename)
    paper = player.page.context.browser.new_page()
    paper.goto(file.as_uri())
    assert paper.locator("article h2").all_inner_texts()[1] == "2. Deuces Wild (nsud)"
    assert [pages(paper.pdf(format=size)) for size in ("A4", "Letter")] == [3, 3]
    paper.close()


def test_every_answer_fits_every_screen(host, visit):
    host.start(**ALICE)
    player = visit()
    long = f"{BAR}{'W' * 57}"
    for address, title in {
        f"analyze?machine={long}": "What it returns",
        f"bankroll?machine={long}": "Bankroll",
        f"simulate?machine={long}": "Simulate",
        f"compare?charts=no&machines={long}%0Ajacks:9-6:3:stp": "Compare machines",
    }.items():
        player.go(address)
        player.sees(title, "h1")
        player.find("article .links")
        for device in DESKTOP, SIDEWAYS, SHORT, SMALL, PHONE:
            player.resize(device)
            assert not player.find("main").evaluate("(it) => it.scrollWidth > it.clientWidth"), (
                device
            )


@pytest.mark.needs_server
def test_a_damaged_list_is_set_aside_only_when_the_player_agrees(host, visit):
    home().mkdir(exist_ok=True)
    (home() / OWN_MACHINES).write_text("[{")
    host.start(**ALICE)
    player = visit()
    player.go("own")
    player.press("Save")
    player.sees("is damaged")
    player.visit("Plan a trip")
    player.press("Start a new list")
    player.press("Yes")
    player.sees("Keep the machines that you play")
    assert (home() / DAMAGED_MACHINES).read_text() == "[{"

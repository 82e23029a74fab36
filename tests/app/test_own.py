"""The player's own machines, and the planner's questions about them."""

import errno
from html import unescape
from unittest.mock import patch

import pytest

from tests.app.memory import MemoryHost, visiting
from tests.support import run_json
from vp_app.own import DAMAGED_MACHINES, OWN_MACHINES

NAME = "<i>Sam's</i>: bar:coin=5"
BAR = {"name": NAME, "coin": ".25", "cashback": "0.3%", "speed": "1,000", "meter": "2,200.13"}


@pytest.fixture
def host():
    return MemoryHost()


@pytest.fixture
def page(host):
    with visiting(host, paytable="9-6") as page:
        page.call("keep", machine="jacks:8-5", values=BAR)
        yield page


def kept(page):
    return {it["values"]["name"]: it for it in page.call("own")["machines"]}


def bar(page):
    return kept(page)[NAME]["shown"]["offer"]["machine"]


def refusal(page, route, **body):
    status, reply = page.outcome(route, **body)
    assert status == 400
    return reply["message"]


def test_a_machine_is_added_edited_in_its_place_and_removed(host, page):
    for _ in range(2):  # A second tap adds nothing.
        page.call("keep", machine="ddb:9-6:3")
    with visiting(host) as again:
        (first, second) = kept(again).values()
    assert second["shown"]["offer"]["title"] == "Double Double Bonus (9-6), 3 lines"
    assert first["shown"]["terms"] == "$0.25 a coin, 0.3% cash back, 1,000 hands an hour"
    assert first["values"]["meter"] == "Royal Flush=$2,200.13"
    for _ in range(2):
        values = first["values"] | {"name": "Cage", "meter": ""}
        page.call("keep", was=NAME, machine=first["machine"], values=values)
    page.call("forget", name=second["values"]["name"])
    (only,) = kept(page).values()
    assert only["shown"]["offer"]["detail"] == "Jacks or Better (8-5)"


@pytest.mark.parametrize(
    ("machine", "values", "message"),
    [
        ("jacks:9-6", {"name": NAME.upper()}, "give another name"),
        ("jacks:9-6", {"name": "a\nb"}, "Name: a machine's name is one line"),
        ("jacks:9-6", {"coin": "25"}, "could mean 25c or $25.00"),
        ("jacks:9-6", {"meter": "2,200"}, "below the table's own pay"),
        ("jacks:9-6:1:stp", {"meter": "5,000"}, "multiplies a meter"),
    ],
)
def test_what_cannot_be_kept_changes_nothing(page, machine, values, message):
    assert message in refusal(page, "keep", machine=machine, values=values)
    assert list(kept(page)) == [NAME]


def test_a_question_takes_a_machines_own_terms_unless_others_are_typed(page):
    flags = "--paytable", "8-5", "--meter", "2,200.13", "--cashback", "0.3%", "--speed", 1000
    for typed in {}, {"coin": "5c"}:
        (trip,) = run_json("bankroll", *flags, "--coin", typed.get("coin", "25c"), "--hours", 1)
        told = page.call("ask", name="bankroll", machine=bar(page), values={"hours": "1"} | typed)
        assert told["blocks"][0]["figures"][2]["value"] == f"+${trip['hourly']:,.2f}"
    form = page.call("form", name="bankroll", machine=bar(page))
    usual = {it["name"]: it["default"] for it in form["parameters"]}
    assert usual.items() >= {("coin", "25c"), ("meter", "Royal Flush=$2,200.13")}


def test_an_answer_leads_to_its_machine_with_the_meter_that_was_typed(host, page):
    values = {"coin": "25c", "meter": "3,000", "cashback": "1%"}
    play, drill, keep = page.call("ask", name="progressive", machine="jacks:8-5", values=values)[
        "links"
    ]
    page.send("machine", machine=play["machine"])
    drilled = page.call("drills", machine=drill["machine"])
    for reply in page.call("play"), drilled:
        assert reply["display"]["view"]["game"]["pays"][0]["five_coins"] == 12_000
    page.call("keep", machine=keep["machine"], values={"name": "Big"})
    assert kept(page)["Big"]["values"].items() >= {("cashback", "1%"), ("coin", "25c")}
    assert kept(page)["Big"]["values"]["meter"] == "Royal Flush=$3,000"


def test_the_pack_starts_with_the_players_machines_and_is_the_commands_file(page, tmp_path):
    machines = page.call("form", name="pack")["parameters"][0]["start"]
    told = page.call("ask", name="pack", values={"machines": machines, "hours": "1"})
    run_json("compare", machines, "--hours", 1, "--html", file := tmp_path / "trip.html")
    assert told["paper"] == file.read_text(encoding="utf-8")
    assert NAME in unescape(told["paper"])
    assert "<i>" not in told["paper"]


def test_a_list_that_cannot_be_saved_says_so(host, page):
    full = OSError(errno.ENOSPC, "No space left on device")
    with patch.object(host.stash(OWN_MACHINES), "write_bytes", side_effect=full):
        assert "could not be saved (No space" in refusal(page, "keep", machine="jacks:9-6")
        assert "could not be saved" in refusal(page, "forget", name=NAME)


@pytest.mark.parametrize("damage", [b"", b'[{"name": "Cage"', b"\xff", b'[{"name": 5}]'])
def test_a_damaged_list_is_kept_until_the_player_sets_it_aside(host, page, damage):
    page.call("set_aside")
    assert list(kept(page)) == [NAME]
    host.stash(OWN_MACHINES).data = damage
    assert page.call("own")["is_damaged"]
    assert "is damaged" in refusal(page, "keep", machine="jacks:9-6")
    assert "is damaged" in refusal(page, "forget", name=NAME)
    assert host.stash(OWN_MACHINES).data == damage
    page.call("set_aside")
    page.call("keep", machine="jacks:9-6")
    assert (len(kept(page)), host.stash(DAMAGED_MACHINES).data) == (1, damage)


def test_a_machine_whose_plugin_has_gone_stays_on_the_list(host, page):
    stash = host.stash(OWN_MACHINES)
    stash.data = stash.data.replace(b"jacks:", b"gone:")
    page.call("keep", machine="jacks:9-6")
    assert "gone" in kept(page)[NAME]["shown"]["offer"]["detail"]
    machines = [it["shown"]["offer"]["machine"] for it in kept(page).values()]
    assert page.call("returns", machines=machines) == ["", "99.54%"]

"""The whole app, on a host that lives in memory."""

import subprocess
import sys
from unittest.mock import patch

import pytest

from tests.app.memory import MemoryHost, visiting
from tests.engine.stacked import FLUSH_DRAW, WEAK_STUD
from tests.support import ROOT, registry
from vp_app.api import LARGEST_REQUEST
from vp_app.presenter import drill_moves
from vp_engine.api import CustomVariant
from vp_engine.game import events as ev
from vp_engine.plugins.registry import Registry
from vp_engine.poker.cards import parse_cards

EARNS = "2-2-2-12-11-7-4-3-2"
ULTIMATE_X = {"paytable": "8-6", "lines": "3", "feature": "ultimate-x"}


@pytest.fixture
def host():
    return MemoryHost()


def dealing(page, cards, kind="bet", **fields):
    with patch("vp_engine.game.dealer.choose", return_value=parse_cards(cards)):
        return page.send(kind, **fields)


def offer(reply):
    return reply["update"]["prompt"]["wager"]["offer"]


def said(update):
    return " ".join(str(message["text"]) for message in update["messages"])


def chosen(form):
    groups = form["groups"]
    return {g["name"]: c["value"] for g in groups for c in g["choices"] if c["chosen"]}


def test_play_starts_and_goes_on_with_no_numpy_thread_or_process():
    script = """
import sys
sys.modules["numpy"] = None
import _thread
_thread.start_new_thread = None
from tests.app.memory import MemoryHost, visiting
host = MemoryHost()
host.is_busy = lambda job: True
with visiting(host, "jacks", paytable="8-6", lines="3", feature="ultimate-x") as page:
    page.call("preferences", coach="after")
    for _ in range(2):
        page.send("bet")
        assert page.send("hold", positions=[1])["display"]["view"]["outcome"]
    for route in "games", "setup", "questions":
        page.call(route)
    page.call("machines", variant="deuces")
"""
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


def test_the_bet_the_holds_and_a_waiting_game_outlast_a_restart(host):
    with visiting(host, "jacks") as page:
        page.send("bet", amount=50)
        result = page.send("hold", positions=[])["update"]["messages"]
        assert page.send("set_bet", amount=1)["update"]["messages"] == result
    with visiting(host) as page:
        assert offer(page.call("play")) == 1
        assert page.send("bet")["display"]["view"]["stake"] == 1
        page.send("select", positions=[4, 2])
        page.send("machine", machine="stud")
    with visiting(host) as page:
        update = page.call("play")["update"]
        assert (update["held"], update["next_machine"][:14]) == ([2, 4], "Five-Card Stud")
        page.send("hold", positions=[2, 4])
        assert page.send("proceed")["display"]["view"]["game"]["variant"] == "stud"


def test_a_name_outlasts_a_restart_before_any_game(host):
    with visiting(host, name=None) as page:
        page.send("name", name="Zoë")
    with visiting(host, name=None) as page:
        assert "Welcome, Zoë" in said(page.send("machine", machine="jacks:9-6")["update"])


def test_another_tab_hears_of_holds_and_preferences_and_may_still_move(host):
    with visiting(host, "jacks") as page:
        seen = page.send("bet")
        assert page.call("play", seen=seen["number"]) is None
        page.send("select", positions=[1])
        page.call("preferences", four_colour=True)
        now = page.call("play", seen=seen["number"])
    assert (now["update"]["held"], now["preferences"]["four_colour"]) == ([1], True)
    assert now["turn"] == seen["turn"]


@pytest.mark.parametrize(
    "late", [{"type": "bet"}, {"type": "hold", "positions": [1, 2]}, {"type": "proceed"}]
)
@pytest.mark.parametrize("coach", ["off", "warn"])
def test_a_move_for_an_older_state_never_runs_nor_overrules_a_warning(host, late, coach):
    with visiting(host, "jacks") as page:
        page.call("preferences", coach=coach)
        turn = dealing(page, FLUSH_DRAW)["turn"]
        page.send("hold", positions=[1, 2])
        before = host.events()
        status, failure = page.request("move", turn=turn, intent=late)
    assert (status, failure["kind"], host.events()) == (409, "stale", before)


def test_a_stud_bet_survives_its_warning(host):
    with visiting(host, "stud") as page:
        page.call("preferences", coach="warn")
        dealing(page, WEAK_STUD, "proceed")
        assert offer(page.send("bet", amount=400)) == 400
        assert page.send("bet")["display"]["view"]["stake"] == 400


def test_a_draw_waits_for_the_coach_where_nothing_may_block_and_can_be_taken_back(host):
    with visiting(host, "jacks") as page:
        page.call("preferences", coach="warn")
        host.is_busy = lambda _: True
        dealing(page, FLUSH_DRAW)
        assert page.send("hold", positions=[1, 3, 4, 5])["update"]["is_thinking"]
        page.send("select", positions=[1])
        host.is_busy = lambda _: False
        assert page.call("play")["update"]["prompt"]["step"] == "hold"
        host.is_busy = lambda _: True
        page.send("hold", positions=[1, 2])
        host.is_busy = lambda _: False
        assert page.call("play")["update"]["messages"][-1]["topic"] == "warning"
        assert "payout" in page.send("hold", positions=[1, 2])["update"]["happened"]


def test_every_hold_is_valued_only_after_the_log_records_a_hint(host):
    with visiting(host, "jacks") as page:
        assert not page.send("bet")["update"]["holds"]
        holds = page.send("hint")["update"]["holds"]
    assert host.events()[-1] == ev.Coached("hint")
    assert (len(holds), holds[0]["behind"]) == (32, 0)
    assert holds[0]["coins"] - holds[-1]["coins"] == pytest.approx(holds[-1]["behind"])


def test_a_question_on_the_open_hand_counts_as_help(host):
    with visiting(host, "jacks") as page:
        dealing(page, FLUSH_DRAW)
        page.call("ask", name="hint", values={"cards": "Ah Kh Qh Jh 2c"})
        assert ev.Coached("hint") not in host.events()
        page.call("ask", name="hint", values={"cards": " ".join(reversed(FLUSH_DRAW.split()))})
    assert host.events()[-1] == ev.Coached("hint")


def test_a_question_is_for_the_machine_in_play_and_a_job_can_be_cancelled(host):
    with visiting(host, "deuces", paytable="full-pay") as page:
        assert "100.76" in str(page.call("ask", name="analyze"))
        assert "99.54" in str(page.call("ask", name="analyze", machine="jacks:9-6"))
        host.is_busy = lambda _: True
        status, working = page.request("ask", name="review")
        assert (status, page.request("job", **working)[0]) == (202, 202)
        page.call("cancel", **working)
        assert (host.tasks[-1].is_cancelled, page.request("job", **working)[0]) == (True, 409)


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("move", {"turn": 1}),
        ("move", {"turn": "", "intent": {"type": "cheat"}}),
        ("move", {"turn": "", "intent": {"type": "bet", "amount": "5"}}),
        ("move", {"turn": "", "intent": []}),
        ("preferences", {"sound": "loud"}),
        ("drills", {"options": {"test": 0}}),
        ("ask", {"name": "chart", "values": {"level": "psychic"}}),
        ("ask", {"name": "hint", "values": {"cards": "Zz Zz Zz Zz Zz"}}),
        ("ask", {"name": "hint", "values": {"cards": "Ah Ah Ah Ah Ah"}}),
        ("ask", {"name": "hint", "values": {"cards": "Ah"}}),
        ("ask", {"name": "identify", "values": {"pays": "1" * LARGEST_REQUEST}}),
        ("past", {}),
        ("machines", {"variant": "nonesuch"}),
        ("setup", {"change": {"lines": "101"}}),
        ("handle", {}),
        ("_send", {}),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_request_is_refused_in_a_players_words(host, route, body):
    with visiting(host, "jacks") as page:
        status, failure = page.outcome(route, **body)
        assert chosen(page.call("setup"))["lines"] == "1"
    assert (status, failure["kind"]) == (400, "refused")
    assert not {"`", "$"} & set(failure["message"])


def test_a_failed_save_has_one_message_from_then_on(host):
    with visiting(host, "jacks") as page:
        turn = page.call("play")["turn"]
        with patch.object(type(host.log), "append", side_effect=OSError(28, "No space left")):
            failed = page.request("move", turn=turn, intent={"type": "bet"})
        assert failed == page.request("play") == page.request("games")
    assert failed[1]["kind"] == "stopped"
    assert failed[1]["message"].startswith("Your log could not be saved: No space left.")


def test_real_machines_come_first_and_each_plays_with_no_typing(host):
    with visiting(host, "stud") as page:
        groups = page.call("machines", variant="jacks")
        assert [groups[0]["title"], groups[-1]["title"]] == ["In casinos", "Just for fun"]
        assert {"Ultimate X", "Multi-Strike"} < {group["title"] for group in groups}
        for each in (each for group in groups for each in group["offers"]):
            assert (
                page.send("machine", machine=each["machine"])["display"]["machine"]
                == (each["machine"])
            )
        assert all(each["note"] for each in page.call("machines", variant="stud")[0]["offers"])


def test_set_up_gives_the_return_and_cost_of_the_very_machine(host):
    with visiting(host, "jacks") as page:
        form = page.call("setup", change={"paytable": "9-6", "feature": "ultimate-x"})
        assert form["cost"] == "30 coins a hand, 10 a line"
        assert page.call("returns", machines=[form["machine"], "stud"]) == ["100.45%", ""]
    with visiting(host) as page:
        assert page.call("setup") == form
        assert page.send("play_setup")["display"]["subtitle"] == "9-6, 3 lines, Ultimate X"


@pytest.mark.parametrize("plays_each", [False, True])
def test_lines_are_kept_across_features(host, plays_each):
    with visiting(host, "jacks", paytable="9-6", lines="10") as page:
        for feature, lines in ("multi-strike", "1"), ("ultimate-x", "10"):
            assert chosen(page.call("setup", change={"feature": feature}))["lines"] == lines
            if plays_each:
                assert not page.send("play_setup")["update"]["refusal"]


def test_typed_multipliers_are_kept_for_their_machine_with_a_way_back(host):
    with visiting(host, "jacks", **ULTIMATE_X) as page:
        (usual,) = page.call("setup")["fields"]
        wrong = page.call("setup", change={"earns": "2-3"})
        assert (wrong["machine"], wrong["fields"][0]["typed"]) == ("", "2-3")
        assert "take 9" in wrong["refusal"]
        typed = page.call("setup", change={"earns": "3" + EARNS[1:]})
        other = page.call("setup", change={"lines": "2"})
        assert (other["machine"], other["fields"][0]["typed"]) == ("", "")
        assert len(other["fields"][0]["example"].split("-")) == 9
        page.call("setup", change={"feature": "none"})
    with visiting(host) as page:
        assert page.call("setup", change={"feature": "ultimate-x", "lines": "3"}) == typed
        assert page.call("setup", change={"earns": ""})["fields"] == [usual]
        assert page.call("setup", machine="jacks:8-6:3:ultimate-x")["fields"] == [usual]


def test_machines_where_multipliers_wait_are_marked_however_long_ago(host):
    with visiting(host, "jacks", **ULTIMATE_X) as page:
        dealing(page, "Jc Jd 9s 5h 3c")
        left = page.send("hold", positions=[1, 2, 3, 4, 5])["display"]["machine"]
        for lines in range(1, 9):
            page.send("machine", machine=f"deuces:full-pay:{lines}")
        games = page.call("games")
        (marked,) = (each for each in games["yours"] if each["waiting"])
        waits = [g["name"] for each in games["families"] for g in each["games"] if g["waiting"]]
    assert (marked["machine"], waits) == (left, ["jacks"])
    assert marked["waiting"] == "Multipliers of 2x, 2x and 2x are waiting."


def test_typed_text_that_fits_several_machines_asks_which(host):
    with visiting(host, "jacks") as page:
        update = page.send("machine", machine="Deuces Wild 15/9")["update"]
        assert len(update["candidates"]) > 1
        assert (update["happened"], "--" in update["refusal"]) == ([], False)
        chosen_one = update["candidates"][1]["machine"]
        assert page.send("machine", machine=chosen_one)["display"]["machine"] == chosen_one


def test_an_uneven_pay_is_shown_and_paid_exactly(host):
    with visiting(host, "jacks", paytable="4000-239-125-40-25-20-15-10-5") as page:
        dealing(page, "5c 6c 7c 8c 9c")
        display = page.send("hold", positions=[1, 2, 3, 4, 5])["display"]
    assert (display["pays"][1]["coins"][4], display["view"]["outcome"]["amount"]) == (239, 239)


def test_a_royal_on_one_of_a_hundred_lines_is_named_and_found_again(host):
    draws = [parse_cards("2c")] * 99
    draws[55] = parse_cards("As")
    with visiting(host, "jacks", paytable="9-6", lines="100", bankroll=5000) as page:
        dealing(page, "Ts Js Qs Ks 3d")
        with patch("vp_engine.game.dealer.choose_for_others", return_value=draws):
            reply = dealing(page, "Jd", "hold", positions=[1, 2, 3, 4])
        assert page.call("past", find="big win", backwards=True)["hand"] == 1
    display = reply["display"]
    assert (display["best_line"], display["headline"]) == (56, "Royal Flush on line 57")
    assert display["is_big_win"]
    assert "Royal Flush on line 57!" in said(reply["update"])
    assert sum(row["payout"] for row in display["view"]["tally"]) == 4005


def drill(page, reply, kind, options, **fields):
    return page.call("drills", options=options, turn=reply["turn"], intent={"type": kind, **fields})


def test_a_test_waits_through_drills_a_stop_and_a_restart_until_it_is_given_up(host):
    test = {"test": 3}
    with visiting(host, "jacks", paytable="9-6") as page:
        first = page.call("drills", options=test)
        answered = drill(page, first, "hold", test, positions=[])
        again = {"options": test, "turn": first["turn"], "intent": {"type": "proceed"}}
        assert page.request("drills", **again)[0] == 409
        second = drill(page, drill(page, answered, "proceed", test), "select", test, positions=[2])
        page.call("drills", machine="deuces:full-pay")
        assert "It will wait" in str(drill(page, second, "finish", test)["update"]["summary"])
    drill_moves._dealers.clear()
    with visiting(host) as page:
        (waiting,) = page.call("play")["tests"]
        back = page.call("drills", machine=waiting["machine"], options=waiting["options"])
        assert (waiting["progress"], back["update"]["held"]) == ("Hand 2 of 3", [2])
        assert (back["display"], back["update"]["accuracy"]["decisions"]) == (second["display"], 1)
        drill(page, back, "give_up", test)
        assert not page.call("play")["tests"]


def test_drills_are_at_five_coins_on_their_own_machine_and_misses_join_the_mistakes(host):
    test = {"test": 2, "seed": 1}
    with visiting(host, "jacks", paytable="9-6") as page:
        dealing(page, FLUSH_DRAW, amount=1)
        page.send("hold", positions=[1, 2])
        reply = page.call("drills", options=test)
        assert reply["display"]["view"]["bet"] == 5
        missed = drill(page, reply, "hold", test, positions=[1, 2, 3, 4, 5])
        assert not missed["update"]["is_right"]
        last = page.call("past", find="mistake", backwards=True)
        before = page.call("past", hand=1, drill=1, find="mistake", backwards=True)
        assert page.call("past", hand=1, find="mistake") == last
    assert (last["hand"], last["drill"], before["hand"], before["drill"]) == (1, 1, 1, 0)
    assert last["steps"][0]["best_hold"] == missed["update"]["best_hold"]


def test_a_form_suits_its_machine_and_remembers_the_chart(host):
    def defaults(page, name):
        return {it["name"]: it["default"] for it in page.call("form", name=name)["parameters"]}

    with visiting(host, "jacks", paytable="9-6") as page:
        assert {"hint", "chart"} < {each["name"] for each in page.call("questions")}
        assert "multipliers" not in defaults(page, "hint")
        assert defaults(page, "chart")["level"] == page.call("play")["preferences"]["judge"]
        page.call("ask", name="chart", values={"level": "basic"})
    with visiting(host) as page:
        assert defaults(page, "chart")["level"] == "basic"


def test_a_plugins_failure_is_told_once():
    def unmakeable():
        raise OSError

    broken = CustomVariant(name="broken", title="Broken", summary="Broken.", game=unmakeable)
    with visiting(MemoryHost(Registry([*registry(), broken])), "jacks") as page:
        assert "plugin failed" in page.send("game", variant="broken")["update"]["refusal"]
        assert page.send("set_bet", amount=3)["update"]["refusal"] == ""

"""A meter is part of a machine, in every command that takes one."""

from fractions import Fraction

import pytest

from tests.support import read_state, registry, run, run_json
from vp_engine.plugins.request import GameRequest, machine_string

QUARTERS = "--paytable", "8-5", "--coin", "25c"
HAND = "Ad", "Ah", "Kc", "Qc", "Jc"


@pytest.mark.parametrize(
    "machine",
    [
        (*QUARTERS, "--meter", "$2,200"),
        (*QUARTERS, "--meter", "2,166.43", "--lines", 3),
        ("--variant", "ddb", "--meter", "4,318.07", "--meter", "4 aces=2,187.99"),
    ],
)
def test_every_answer_agrees_with_the_progressive_to_the_cent(machine):
    (worth,) = run_json("progressive", *machine)
    (chart,) = run_json("chart", *machine, "--level", "simple")
    assert chart["perfect_return"] == pytest.approx(worth["return"], abs=1e-12)
    for command in ["analyze"], ["bankroll", "--hands", 100], ["compare", ":speed=500"]:
        (answer,) = run_json(*command, *machine)
        assert answer["return"] == pytest.approx(worth["return"], abs=1e-12)
        assert [it["meter"] for it in answer["meters"]] == [it["meter"] for it in worth["meters"]]


def test_a_trip_pays_a_meter_in_whole_coins():
    trip = "bankroll", *QUARTERS, "--lines", 3, "--hands", 200, "--bankroll", 100, "--meter"
    (whole,), (odd,) = run_json(*trip, "2,200"), run_json(*trip, "2,200.13")
    assert (odd["simulated"], odd["percentiles"]) == (None, whole["percentiles"])
    assert odd["risk"] == pytest.approx(whole["risk"], abs=1e-6)


def test_a_hold_changes_at_the_very_meter_that_the_progressive_gives():
    (worth,) = run_json("progressive", *QUARTERS, "--meter", 2200)
    change = max(worth["changes"], key=lambda it: it["gain"])
    for cents, hold in (-0.01, "old_hold"), (0.01, "hold"):
        meter = f"{change['meter'] + cents:.2f}"
        (hint,) = run_json("hint", *QUARTERS, "--meter", meter, *change["cards"])
        assert set(hint["holds"][0]["hold"]) == set(change[hold])


def test_what_is_assumed_is_said_only_with_a_meter():
    lines = "analyze", *QUARTERS, "--lines", 5
    assert not run_json(*lines)[0].keys() & {"meters", "assumes"}
    (answer,) = run_json(*lines, "--meter", 2200)
    shown = " ".join(run(*lines, "--meter", 2200).stdout.split())
    assert "any line can win the meter" in answer["assumes"][1]
    assert run_json("progressive", *lines[1:], "--meter", 2200)[0]["assumes"] == answer["assumes"]
    assert all(words in shown for words in answer["assumes"])


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--feature", "super-times-pay"), "whether Super Times Pay multiplies a meter"),
        (("--feature", "ultimate-x", "--lines", 3), "whether Ultimate X multiplies a meter"),
        (("--feature", "dstp", "--lines", 3), "whether Double Super Times Pay multiplies"),
        (("--feature", "hot-roll", "--lines", 3), "whether Hot Roll multiplies a meter"),
        (("--bet", 1), "a meter is for a bet of five coins"),
        (("--meter", "flush=2.200"), "could mean $2.20 or $2,200"),
    ],
)
def test_a_meter_with_no_meaning_is_refused(flags, message):
    result = run("hint", *QUARTERS, "--meter", 2200, *flags, *HAND)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    "machine",
    [
        "jacks:8-5:3:coin=25c:meter=2,200.13",
        "ddb:meter=4 aces w/ 2,3,4=2,100:meter=4,500",
        "jacks:4000-239-125-45-30-20-15-10-5:meter=straight flush=13:coin=5c",
    ],
)
def test_a_machines_one_string_carries_its_meters(machine):
    request = GameRequest(registry(), None, {})
    selection = request.named(machine).select()
    again = request.named(machine_string(registry(), selection.record)).select()
    assert (again.record, again.game.machine) == (selection.record, selection.game.machine)
    assert not list(registry().remarks_on(selection.record))


def test_play_pays_whole_coins_and_a_short_bet_wins_no_meter():
    selection = GameRequest(registry(), None, {}).named("jacks:8-5:coin=.25:meter=2200.13").select()
    royal = selection.game.pays[0]
    assert (royal.payout(5), 5 * royal.at(5), royal.payout(4)) == (8800, Fraction("8800.52"), 1000)


def test_drills_keep_the_meter_until_another_is_given(log_path):
    def drill(*flags):
        return run("train", "--log", log_path, "--seed", 1, *flags, stdin="all\n")

    assert "8-5 + Royal Flush $2,200 at 25c" in drill(*QUARTERS, "--meter", "2,200").stdout
    assert read_state(log_path).game.pays[0].five_coins == 8800
    assert "$2,200 at 25c" in drill().stdout
    assert "8-5 + Royal Flush $3,000 at 25c" in drill("--meter", 3000).stdout
    assert "multiplies a meter" in drill("--feature", "super-times-pay").stderr


@pytest.mark.parametrize("machine", [("quick-quads", 3), ("spin-poker", 9)])
def test_a_meter_on_a_feature_that_multiplies_nothing_is_that_pay_in_the_table(machine):
    flags = "--feature", machine[0], "--lines", machine[1], "--coin", "25c"
    metered = *flags, "--paytable", "9-6", "--meter", 1500
    (worth,), (answer,) = run_json("progressive", *metered), run_json("analyze", *metered)
    (reset,) = run_json("analyze", *flags, "--paytable", "9-6")
    # With the usual holds, a royal comes as often as before, and pays 2,000 coins more.
    extra = reset["hands"]["royal_flush"] * 2000 * machine[1] / reset["stake"]
    assert worth["usual_return"] == pytest.approx(reset["return"] + extra, abs=1e-7)
    assert answer["return"] == pytest.approx(worth["return"], abs=1e-9)

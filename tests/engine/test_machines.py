"""Play on several lines, and with each feature."""

from collections import Counter

import pytest
from attrs import evolve

from tests.engine.stacked import deal, play
from tests.support import (
    MACHINES,
    ROOT,
    open_history,
    play_hands,
    read_events,
    read_state,
    registry,
    resumed,
    select,
    write_log,
)
from vp_engine.api import Feature, LineState, Roll
from vp_engine.draw.game import problem_of
from vp_engine.errors import IllegalMoveError
from vp_engine.game import events as ev
from vp_engine.game.view import Pause, Wager
from vp_engine.log import writer
from vp_engine.plugins.registry import Registry
from vp_engine.session import Session

PAYS = {"royal_flush": 2000, "straight_flush": 250, "four_of_a_kind": 125, "full_house": 40}
PAYS |= {"flush": 25, "straight": 20, "three_of_a_kind": 15, "two_pair": 10, "jacks_or_better": 5}
EARNS = dict(zip(PAYS, (7, 7, 3, 12, 11, 7, 4, 3, 2), strict=True))


def sit(bankroll=10**6, seed=1, variant="jacks", **options):
    selection = select(variant, **options)
    return Session.start(None, registry(), selection, bankroll=bankroll, seed=seed)


def results(session):
    """Score the last hand's lines, each as an ordinary game would."""
    game, hand = select().game, session.state.last
    return [game.score(cards, (), 5).result for cards in (hand.player, *hand.others)]


def play_until(session, condition):
    while not condition(session.state):
        play_hands(session, 1)


def test_every_line_keeps_the_hold_and_draws_from_its_own_deck():
    session = sit(lines="100")
    assert session.bet(3)[0] == ev.BetPlaced(300, per_line=3)
    dealt = session.state.hand.player
    session.hold([2, 4])
    hand = session.state.last
    finals = (hand.player, *hand.others)
    assert len(set(finals)) > 95
    for final in finals:
        assert (final[1], final[3]) == (dealt[1], dealt[3])
        assert len({*final, *dealt}) == 8
    paid = sum(PAYS.get(result, 0) for result in results(session)) * 3 // 5
    assert session.state.balance == 10**6 - 300 + paid


def test_lines_with_the_same_cards_are_marked_alike():
    session = sit(variant="deuces", paytable="nsud", lines="3")
    for _ in range(20):
        play_hands(session, 1, hold=lambda _: range(1, 6))
        assert len({line.cards for line in session.view().lines}) == 1


def test_the_first_line_has_the_cards_of_a_single_line_game():
    sessions = [sit(), *(sit(**options) for options in MACHINES.values())]
    for session in sessions:
        play_hands(session, 5)
    assert len({session.state.last.player for session in sessions}) == 1


def test_ultimate_x_multiplies_each_line_by_what_it_last_earned():
    session, multipliers = sit(lines="10", feature="ultimate-x"), [1] * 10
    for _ in range(30):
        before = session.state.balance
        play_hands(session, 1)
        payouts = [PAYS.get(it, 0) * m for it, m in zip(results(session), multipliers, strict=True)]
        earned = [EARNS.get(result, 1) for result in results(session)]
        assert session.state.balance == before - 100 + sum(payouts)
        view = session.view()
        shown = [(line.multiplier, line.payout, line.next_multiplier) for line in view.lines]
        assert shown == list(zip(multipliers, payouts, earned, strict=True))
        assert sum(row.payout for row in view.tally) == sum(payouts)
        assert bool(view.waiting) == (max(earned) > 1)
        multipliers = earned
    assert view.earns == tuple(EARNS.values())


def test_ultimate_x_without_the_fee_uses_what_waits_and_earns_nothing(log_path):
    write_log(log_path, 0, select(**MACHINES["ultimate-x"]), seed=None)
    with resumed(log_path) as session:
        play(session, "Jc Jd Js 5h 5c", range(1, 6))
        assert (session.decision.fixed_stake, session.decision.stake_without_fee) == (30, 15)
        before = session.state.balance
        deal(session, "Jc Jd 9s 9h 5c", without_fee=True)
    with resumed(log_path) as session:
        problem = problem_of(session.game, session.state.hand)
        assert (problem.stake, problem.multipliers) == (15, (12, 12, 12))
        session.hold(range(1, 6))
    view = session.view()
    assert (view.balance, view.without_fee, view.waiting) == (before - 15 + 3 * 12 * 10, True, "")
    assert read_state(log_path) == read_state(log_path, Registry()) == session.state


@pytest.mark.parametrize("name", sorted(MACHINES.keys() - {"ultimate-x", "bonus-streak"}))
def test_no_other_machine_takes_a_hand_without_its_fee(name):
    session = sit(**MACHINES[name])
    assert session.decision.stake_without_fee is None
    with pytest.raises(IllegalMoveError, match="no fee that can be left out"):
        session.bet(5, without_fee=True)


def test_super_times_pay_rolls_one_deal_in_15_for_every_line():
    session, rolls = sit(lines="2", feature="super-times-pay"), Counter()
    for _ in range(1500):
        before = session.state.balance
        session.bet(5)
        (times,) = set(problem_of(session.game, session.state.hand).multipliers)
        session.hold([1, 2])
        paid = sum(PAYS.get(result, 0) for result in results(session))
        assert session.state.balance == before - 12 + times * paid
        rolls[times] += 1
    assert 70 < 1500 - rolls.pop(1) < 130
    assert set(rolls) == {2, 3, 4, 5, 8, 10}


def test_multi_strike_climbs_on_a_win_or_a_free_ride():
    session, stage, met = sit(feature="multi-strike"), 1, set()
    for _ in range(600):
        before, stake = session.state.balance, 20 if stage == 1 else 0
        assert session.decision == Wager(5, 5, 5, fixed_stake=stake)
        play_hands(session, 1)
        view, paid = session.view(), PAYS.get(results(session)[0], 0)
        assert session.state.balance == before - stake + paid * 2 ** (stage - 1)
        assert [each.label for each in view.ladder if each.is_current] == [f"Stage {stage}"]
        met.add((stage, view.roll))
        stage = stage + 1 if stage < 4 and (paid or view.roll == "Free Ride") else 1
        assert [each.label for each in view.ladder if each.is_next] == [f"Stage {stage}"]
    assert {(1, "Free Ride"), (2, "Free Ride"), (4, "")} <= met


def test_a_roll_that_is_certain_multiplies_like_any_other():
    rolls = [Roll("never", 0), Roll("always", multiplier=3)]
    triple = Feature(
        name="x", title="X", summary="X", states=lambda _: [LineState(1, 15, 2, rolls)]
    )
    variants = Registry(registry(), [triple])
    session = Session.start(None, variants, variants.select(options={"feature": "x"}), seed=1)
    play_until(session, lambda state: state.last and state.last.events[-1].amount)
    assert session.view().outcome.amount == 6 * PAYS[results(session)[0]]


def test_a_paid_stage_never_asks_for_a_buy_in():
    session = sit(bankroll=20, feature="multi-strike", **{"free-rides": "100,0,0"}, seed=2)
    play_hands(session, 1, hold=lambda _: ())
    view = session.view()
    assert (view.balance, view.next_stake, view.roll) == (0, 0, "Free Ride")
    assert view.waiting == "Stage 2 is paid for and waiting"
    session.bet(5)
    assert session.state.is_open


def test_the_bet_is_what_the_balance_covers_on_every_line():
    assert sit(bankroll=9, lines="10").decision is Pause.BUY_IN
    assert sit(bankroll=99, lines="10", feature="ultimate-x").decision is Pause.BUY_IN
    session = sit(bankroll=39, lines="10")
    assert session.decision == Wager(1, 3, 3, lines=10)
    with pytest.raises(IllegalMoveError, match="covers only 3 coins a line"):
        session.bet(4)
    with pytest.raises(IllegalMoveError, match="takes five coins a line"):
        sit(feature="super-times-pay").bet(4)


@pytest.mark.parametrize("name", ["ultimate-x", "multi-strike"])
def test_what_waits_belongs_to_its_machine_and_outlasts_checkpoints(name, log_path, monkeypatch):
    monkeypatch.setattr(writer, "CHECKPOINT_EVERY", 7)
    machine = select(**MACHINES[name])
    write_log(log_path, 0, machine)
    with resumed(log_path) as session:
        play_until(session, lambda state: max(state.hand.carried) > 1)
        carried, words = session.state.hand.carried, session.view().waiting
        session.switch(select(paytable="9-6", **MACHINES[name]))
        assert set(session.state.hand.carried) == {1}
        session.switch(select("stud"))
        play_hands(session, 8)
    with resumed(log_path) as session:
        assert session.view().waiting_elsewhere == (f"{words} on {machine.record.machine_name}",)
        session.switch(machine)
        assert (session.state.hand.carried, session.state.waiting) == (carried, ())
    assert read_state(log_path) == session.state


def test_a_table_is_the_same_machine_however_it_was_typed():
    session = sit(**MACHINES["ultimate-x"])
    play_until(session, lambda state: max(state.hand.carried) > 1)
    carried = session.state.hand.carried
    session.switch(select(paytable="400-50-25-8-5-4-3-2-1", **MACHINES["ultimate-x"]))
    assert session.state.hand.carried == carried


@pytest.mark.parametrize("name", MACHINES)
def test_the_lines_are_told_without_any_plugin(name, log_path):
    state = write_log(log_path, 12, select(**MACHINES[name]))
    assert read_state(log_path, Registry()) == state
    told = []
    for variants in (registry(), Registry()):
        with open_history(log_path, variants) as history:
            told.append([line for played in history.hands() for line in played.lines])
    assert told[0] == told[1] != []


def test_a_feature_plays_on_by_its_recorded_rules(log_path):
    write_log(log_path, 2, select(**MACHINES["ultimate-x"]))
    with resumed(log_path, Registry(registry())) as session:
        play_hands(session, 2)
        assert "the plugin for ultimate-x is not installed" in session.remarks[0]
    changed = evolve(registry().feature("super-times-pay"), name="ultimate-x")
    with resumed(log_path, Registry(registry(), [changed])) as session:
        assert "ultimate-x has changed its rules" in session.remarks[0]
    with resumed(log_path) as session:
        assert (session.state.hands, session.remarks) == (4, [])


def test_machines_with_the_same_rules_are_one_key():
    options = [*MACHINES.values(), {}, {"paytable": "9-6"}]
    assert len({select(**each).game.machine for each in options * 2}) == len(options)


def test_a_problem_can_be_put_back_on_the_table(log_path):
    write_log(log_path, 6, select(**MACHINES["multi-strike"]))
    with open_history(log_path, registry()) as history:
        for played in history.hands():
            assert problem_of(played.game, played.problem.as_hand()) == played.problem
            assert played.carried_on == history.state.hand.carried


@pytest.mark.parametrize("old", ["format-1/jacks", "format-2/ultimate-x"])
def test_every_new_line_is_in_the_latest_format(log_path, monkeypatch, old):
    monkeypatch.setattr(writer, "CHECKPOINT_EVERY", 7)
    log_path.write_bytes(before := (ROOT / "tests" / "golden" / f"{old}.log").read_bytes())
    for selection in (select(lines="3"), select()):
        with resumed(log_path) as session:
            session.switch(selection)
            play_hands(session, 4)
    added = log_path.read_bytes().removeprefix(before)
    assert {line[:7] for line in added.splitlines()} == {b'{"vp":3'}
    assert (b"checkpoint" in added, b"per_coin" in added) == (True, False)
    assert read_state(log_path) == session.state


@pytest.mark.parametrize("variant", ["double-double-bonus", "deuces", "double-joker"])
def test_a_hundred_line_hand_takes_under_2_kb_with_every_event_it_can_have(variant, log_path):
    write_log(log_path, 0, select(variant, lines="100", feature="super-times-pay"))
    with resumed(log_path) as session:
        for _ in range(5):
            while session.decision is Pause.BUY_IN:
                session.proceed()
            before = log_path.stat().st_size
            session.bet(5)
            session.note_aid("hint")
            session.note_aid("warning")
            session.hold([])
            assert log_path.stat().st_size - before <= 1900  # Later hands have longer numbers.


def test_no_card_is_on_disk_before_it_is_shown(log_path):
    write_log(log_path, 0, select(**MACHINES["super-times-pay"]))
    with resumed(log_path) as session:
        session.bet(5)
        first, *others = session.view().lines
    assert [type(it) for it in read_events(log_path)[2:]] == [ev.BetPlaced, ev.Rolled, ev.Dealt]
    assert all(it.card for it in first.cards)
    assert {it.card for line in others for it in line.cards} == {None}


@pytest.mark.parametrize("spacing", [b",", b", "])
def test_the_machine_last_played_in_a_variant_is_found(log_path, monkeypatch, spacing):
    monkeypatch.setattr(writer, "CHECKPOINT_EVERY", 7)
    deuces = select("deuces", paytable="nsud", lines="5", feature="ultimate-x")
    write_log(log_path, 1, select("deuces"))
    with resumed(log_path) as session:
        session.switch(deuces)
        session.switch(select("stud"))
        assert session.last_played("deuces") == deuces.record
    log_path.write_bytes(log_path.read_bytes().replace(b',"', spacing + b'"'))
    with resumed(log_path) as session:
        play_hands(session, 9)
    with resumed(log_path) as session:
        assert (session.last_played("deuces"), session.last_played("jacks")) == (
            deuces.record,
            None,
        )

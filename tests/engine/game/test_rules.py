"""Logs whose checksums are right, and whose events are not."""

import json
from zlib import crc32

import pytest
from attrs import evolve

from tests.support import forge, read_events, read_state, registry, resumed, select, write_log
from vp_engine.api import LineState, Roll, of_a_kind
from vp_engine.errors import DamagedLogError, IllegalMoveError
from vp_engine.game import events as ev
from vp_engine.game.paylines import spell_draws
from vp_engine.game.state import snapshot
from vp_engine.game.transitions import machine_key
from vp_engine.log import codec
from vp_engine.plugins.registry import Registry
from vp_engine.poker.cards import parse_cards

START = ev.Started("Alice", 30)
BET = ev.BetPlaced(5)
DEAL = ev.Dealt("player", parse_cards("Jc Jd 9s 5h 3c"))
HOLD = ev.Held((1, 2))
DRAW = ev.Drew(parse_cards("Jh 2c 7d"))
PAID = ev.PaidOut("three_of_a_kind", 15, "three jacks")
HAND = [BET, DEAL, HOLD, DRAW, PAID]

BREAKS_ANY_GAME = [
    ([ev.BetPlaced(0)], "smallest bet is 1 coin"),
    ([ev.BetPlaced(31)], "balance is only 30 coins"),
    ([BET, ev.Dealt("player", parse_cards("Jc Jc 9s 5h 3c"))], "no Jc left"),
    ([BET, ev.Dealt("player", parse_cards("Jk Jd 9s 5h 3c"))], "no Jk left"),
    ([BET, DEAL, ev.Held((6,))], "no position 6"),
    ([BET, DEAL, ev.Held((2, 2))], "each once"),
    ([BET, DEAL, HOLD, ev.Drew(parse_cards("9s 2c 7d"))], "no 9s left"),
    ([BET, DEAL, HOLD, ev.Drew(parse_cards("2c 7d"))], "owes 3 cards"),
    ([BET, DEAL, HOLD, ev.Coached("hint")], "already been made"),
    ([BET, DEAL, DRAW], "no time for the draw"),
    ([*HAND[:4], evolve(PAID, words="\x1b[2J")], "control character"),
    ([*HAND, PAID], "no time for the payout"),
    ([BET, DEAL, select("stud").record], "must be finished first"),
    ([ev.Abandoned()], "no hand is open"),
    ([START], "already started"),
    ([ev.Examined("jacks", "9-6", 5, 6)], "6 of 5"),
    ([evolve(select().record, round_size=0)], "cannot supply one round"),
]
BREAKS_JACKS = [
    ([DEAL], "a bet is due"),
    ([BET, BET], "a deal is due"),
    ([BET, ev.Dealt("dealer", DEAL.cards)], "belong to the player"),
    ([*HAND[:4], evolve(PAID, amount=150)], "rules pay 15 for three_of_a_kind, not 150"),
    ([*HAND[:4], evolve(PAID, result="flush")], "not 15 for 'flush'"),
    ([*HAND[:4], HOLD], "the payout is due"),
    ([ev.BoughtIn(1000)], "a bet is due"),
    ([ev.Shuffled()], "a bet is due"),
]


def draw_with(*others):
    return evolve(DRAW, others=spell_draws(list(map(parse_cards, others))))


ON_LINES = [ev.BetPlaced(18, 5), ev.Rolled("3x"), DEAL, HOLD, draw_with("Jh 9c 9d", "2c 4c 6h")]
PAID_ON_LINES = ev.PaidOut("full_house", 3 * (15 + 40 + 5), "all won", rows="gdi")
BREAKS_LINES = [
    ([ev.BetPlaced(15, 5)], "stakes 18 coins"),
    ([ev.BetPlaced(5)], "stakes 18 coins"),
    ([ev.BetPlaced(18, 6)], "takes five coins"),
    ([ON_LINES[0], DEAL], "a roll is due"),
    ([ON_LINES[0], ev.Rolled("7x")], "not '7x'"),
    ([*ON_LINES[:2], ev.Rolled("3x")], "no time for the roll"),
    ([*ON_LINES[:4], DRAW], "3 cards to each of 3 lines"),
    ([*ON_LINES[:4], draw_with("Jh 9c 9d")], "3 cards to each of 3 lines"),
    ([*ON_LINES[:4], evolve(DRAW, others="abc,aab")], "no 2c left to deal to line 3"),
    ([*ON_LINES[:4], draw_with("Jh 9s 9d", "2c 4c 6h")], "no 9s left to deal to line 2"),
    ([*ON_LINES[:4], evolve(DRAW, others="abc,ab6")], "no card '6'"),
    ([*ON_LINES, evolve(PAID_ON_LINES, amount=60)], "pay 180"),
    ([*ON_LINES, evolve(PAID_ON_LINES, rows="gd")], "row"),
    ([*ON_LINES, evolve(PAID_ON_LINES, rows="gdz")], "row"),
    ([*ON_LINES[:3], PAID_ON_LINES], "hold is due|have drawn"),
    ([evolve(select().record, lines=101)], "1 to 100 lines"),
    ([evolve(select("stud").record, lines=2)], "for draw poker"),
    ([select().record, ev.BetPlaced(5, 5)], "stakes 5 coins"),
]


@pytest.mark.parametrize("variants", [registry(), Registry()])
@pytest.mark.parametrize(("events", "message"), BREAKS_LINES)
def test_lines_and_rolls_are_checked_with_or_without_plugins(log_path, events, message, variants):
    machine = select(lines="3", feature="super-times-pay").record
    forge(log_path, [START, machine, *ON_LINES, PAID_ON_LINES, *events])
    with pytest.raises(DamagedLogError, match=f"line {len(events) + 8}: .*({message})"):
        read_state(log_path, variants)


def test_the_seed_decides_every_roll_and_line(log_path):
    write_log(log_path, 1, select(lines="3", feature="super-times-pay"))
    events = read_events(log_path)
    swapped = ",".join(reversed(events[6].others.split(",")))
    for place, event, message in [
        (3, ev.Rolled("10x"), "seed rolls none, not 10x"),
        (6, evolve(events[6], others=swapped), "seed deals line 2"),
    ]:
        forge(log_path, [*events[:place], event])
        with pytest.raises(DamagedLogError, match=message):
            read_state(log_path)


ULTIMATE_X = select(lines="3", feature="ultimate-x")
DSTP = [select(feature="dstp").record, ev.BetPlaced(7, 5)]
HOT_ROLL = [select(feature="hot-roll").record, ev.BetPlaced(10, 5)]
QUICK_QUADS = [select(feature="qq", quads="236").record, ev.BetPlaced(6, 5)]
SPIN = [select(feature="spin-poker", lines="4").record, ev.BetPlaced(20, 5), DEAL, HOLD]
NONE, DOUBLE, ROYAL = ev.Rolled("none"), ev.Rolled("2x"), ev.Rolled("royal_flush")
DEALT_ROYAL = ev.Dealt("player", parse_cards("Ts Js Qs Ks As"))
PLAYED = [DEAL, HOLD, DRAW]
BREAKS_FEATURES = [
    ([*DSTP, NONE, *PLAYED, evolve(PAID, rows="g")], "a roll is due"),
    ([*DSTP, NONE, DEAL, DOUBLE], "no time for the roll"),
    ([*DSTP, NONE, DEAL, HOLD, DOUBLE], "a draw is due"),
    ([*DSTP, NONE, DEALT_ROYAL, ROYAL], "no time for the roll"),
    ([*DSTP, DOUBLE, *PLAYED, ROYAL], "not 'royal_flush'"),
    ([*DSTP, DOUBLE, *PLAYED, DOUBLE, DOUBLE], "no time for the roll"),
    ([*DSTP, DOUBLE, *PLAYED, ev.Rolled("3x"), evolve(PAID, amount=90, rows="g")], "pay 75"),
    ([*DSTP, DOUBLE, DEALT_ROYAL, ROYAL, HOLD, DRAW, DOUBLE], "no time for the roll"),
    ([*HOT_ROLL, ev.Rolled("7+1")], r"not '7\+1'"),
    ([*HOT_ROLL, ev.Rolled("6+1"), *PLAYED, ev.Rolled("6+6")], "no time for the roll"),
    ([*HOT_ROLL, NONE, *PLAYED, ev.Rolled("2+1"), evolve(PAID, rows="g")], "pay 45"),
    ([*SPIN, draw_with("4c 4d 4h", "6c 6d 6h", "8c 8d 8h")], "3 cards to each of 3 rows"),
    ([*SPIN, draw_with("4c 4d 4h", "6c 6d 4h")], "no 4h left"),
    ([*SPIN, draw_with("4c 4d Jh", "6c 6d 6h")], "no Jh left"),
    ([*SPIN, draw_with("4c 4d 9s", "6c 6d 6h")], "no 9s left"),
    ([ULTIMATE_X.record, ev.BetPlaced(15, 5)], "stakes 30 coins"),
    ([ULTIMATE_X.record, ev.BetPlaced(30, 5, without_fee=True)], "stakes 15 coins"),
    ([DSTP[0], ev.BetPlaced(5, 5, without_fee=True)], "no fee that can be left out"),
    ([ev.BetPlaced(5, without_fee=True)], "no fee that can be left out"),
]
BREAKS_FEATURES_BY_THE_CARDS = [
    ([*DSTP, DOUBLE, DEAL, ROYAL], "a hold is due"),
    ([*DSTP, DOUBLE, DEALT_ROYAL, HOLD], "a roll is due"),
    ([*QUICK_QUADS, *PLAYED, ev.PaidOut("four_of_a_kind", 236, "", rows="c")], "rules pay 15"),
]


@pytest.mark.parametrize(
    ("events", "message", "variants"),
    [(*case, registry()) for case in BREAKS_FEATURES + BREAKS_FEATURES_BY_THE_CARDS]
    + [(*case, Registry()) for case in BREAKS_FEATURES],
)
def test_second_rolls_grids_and_fees_are_checked(log_path, events, message, variants):
    forge(log_path, [START, select().record, *events])
    with pytest.raises(DamagedLogError, match=f"line {len(events) + 2}: .*{message}"):
        read_state(log_path, variants)


def test_the_seed_decides_a_second_roll_and_a_grid(log_path):
    write_log(log_path, 1, select(feature="dstp"))
    *events, second, _ = read_events(log_path)
    forge(log_path, [*events, ev.Rolled("10x")])
    with pytest.raises(DamagedLogError, match=f"seed rolls {second.outcome}, not 10x"):
        read_state(log_path)
    log_path.unlink()
    write_log(log_path, 1, select(feature="spin-poker"))
    *events, drew, _ = read_events(log_path)
    forge(log_path, [*events, evolve(drew, others=",".join(reversed(drew.others.split(","))))])
    with pytest.raises(DamagedLogError, match="the seed deals"):
        read_state(log_path)


def forge_checkpoint(path, selection, **changes):
    """Write a hand, and a false checkpoint that a resumed game will start from."""
    saved = evolve(snapshot(write_log(path, 1, selection)), **changes)
    events = read_events(path)
    forge(path, events)
    data = path.read_bytes()
    previous = json.loads(data.splitlines()[-1])["sum"]
    forge(path, [*events, ev.Checkpoint(saved, previous, f"{crc32(data):08x}")])


@pytest.mark.parametrize(
    "changes", [{"carried": (12, 12, 12)}, {"waiting": (ev.Waiting("ab", (12,), ""),)}]
)
def test_a_checkpoint_must_agree_on_what_is_carried(log_path, changes):
    forge_checkpoint(log_path, ULTIMATE_X, **changes)
    with pytest.raises(DamagedLogError, match="does not agree"):
        read_state(log_path)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"balance": -1}, "below zero"),
        ({"hands": -1}, "below zero"),
        ({"seen": parse_cards("Jk")}, "its deck does not hold"),
        ({"carried": (1, 1)}, "what this machine cannot"),
        ({"carried": (1, 1, 99)}, "what this machine cannot"),
    ],
)
def test_no_game_resumes_from_an_impossible_checkpoint(log_path, changes, message):
    forge_checkpoint(log_path, ULTIMATE_X, **changes)
    with pytest.raises(DamagedLogError, match=message), resumed(log_path):
        pass


@pytest.mark.parametrize("carried", [(), (12,), (1, 1, 99)])
def test_nothing_impossible_waits_on_another_machine(log_path, carried):
    waiting = ev.Waiting(machine_key(ULTIMATE_X.record), carried, "")
    forge_checkpoint(log_path, select(), waiting=(waiting,))
    with resumed(log_path) as session, pytest.raises(IllegalMoveError, match="machine cannot"):
        session.switch(ULTIMATE_X)


STAYS = (1,) * 10
PLAIN_ROLL = Roll(carries=STAYS)


@pytest.mark.parametrize("variants", [registry(), Registry()])
@pytest.mark.parametrize(
    ("states", "message"),
    [
        ([], "1 to 100 states"),
        ([LineState(n, 5, rolls=[PLAIN_ROLL]) for n in range(101)], "1 to 100 states"),
        ([LineState(1, 5, rolls=[Roll(str(n), carries=STAYS) for n in range(201)])], "200 rolls"),
        ([LineState(1, -5, rolls=[PLAIN_ROLL])], "the stake must be"),
        ([LineState(1, 0, rolls=[PLAIN_ROLL])], "would cost nothing"),
        ([LineState(1, 5, 10**400, [PLAIN_ROLL])], "from 1 to 100"),
        ([LineState(1, 5, -1, [PLAIN_ROLL])], "from 1 to 100"),
        ([LineState(1, 5, rolls=[])], "must be rolls"),
        ([LineState(1, 5, rolls=[evolve(PLAIN_ROLL, weight=0)])], "whole weights"),
        ([LineState(1, 5, rolls=[Roll(carries=(1,) * 20_000)])], "each of the 9 pay rows"),
        ([LineState(1, 5, rolls=[Roll(carries=(2,) * 10)])], "the value of no state"),
        ([LineState(1, 5, rolls=[PLAIN_ROLL], label="\x1b[2J")], "one line of text"),
    ],
)
def test_an_absurd_feature_is_refused_where_it_is_recorded(log_path, states, message, variants):
    record = ULTIMATE_X.record
    forge(log_path, [START, evolve(record, feature=evolve(record.feature, states=tuple(states)))])
    with pytest.raises(DamagedLogError, match=f"line 2: .*{message}"):
        read_state(log_path, variants)


def test_a_plugin_that_changed_a_rule_in_silence_is_suspected(log_path):
    forge(log_path, [START, select().record, *HAND])
    jacks = registry()["jacks"]
    rows = [
        evolve(row, pattern=of_a_kind(4)) if row.name == PAID.result else row for row in jacks.rows
    ]
    with pytest.raises(DamagedLogError, match="changed a rule without raising its revision"):
        read_state(log_path, Registry([evolve(jacks, rows=rows)]))


def test_the_honest_hand_passes_however_it_is_worded(log_path):
    forge(log_path, [START, select().record, *HAND])
    assert read_state(log_path).balance == 40


@pytest.mark.parametrize(
    ("events", "message", "variants"),
    [(*case, registry()) for case in BREAKS_ANY_GAME + BREAKS_JACKS]
    + [(*case, Registry()) for case in BREAKS_ANY_GAME],
)
def test_the_last_event_is_refused(log_path, events, message, variants):
    forge(log_path, [START, select().record, *events])
    with pytest.raises(DamagedLogError, match=f"line {len(events) + 2}: .*{message}"):
        read_state(log_path, variants)


@pytest.mark.parametrize(
    ("events", "message"),
    [
        ([BET], "must begin with a start"),
        ([evolve(START, bankroll=-1)], "a bankroll is from 1"),
        ([evolve(START, player="a\nb")], "control character"),
        ([evolve(START, player="a" * 201)], "200 characters"),
        ([START, BET], "no game has been chosen"),
        ([evolve(START, bankroll=99), select().record, ev.BetPlaced(51)], "largest bet is 50"),
        ([evolve(START, seed="1"), select().record, BET, DEAL], "the seed deals"),
    ],
)
def test_a_bad_beginning(log_path, events, message):
    forge(log_path, events)
    with pytest.raises(DamagedLogError, match=f"line {len(events)}: .*{message}"):
        read_state(log_path)


def test_a_stud_deck_cannot_deal_a_card_from_an_earlier_round(log_path):
    write_log(log_path, 1, select("stud"), seed=None)
    events = read_events(log_path)
    forge(log_path, [*events, events[2]])
    with pytest.raises(DamagedLogError, match="the deck has no"):
        read_state(log_path)


def test_a_checkpoint_must_agree_with_the_events(log_path):
    state = write_log(log_path, 2)
    previous = log_path.read_text()[-11:-3]
    richer = ev.Checkpoint(evolve(snapshot(state), balance=10**6), previous, "0" * 8)
    with log_path.open("ab") as file:
        file.write(codec.encode(richer, 13, "now", int(previous, 16))[0])
    with pytest.raises(DamagedLogError, match="line 13: the checkpoint does not agree"):
        read_state(log_path)

"""Plugins that misbehave: the checks must catch them, and the log must survive them."""

import itertools
import sys

import pytest
from attrs import evolve

from tests.support import answer, open_history, read_state, registry, resumed, select, write_log
from vp_engine import api as vp
from vp_engine.conformance import check_names, run_checks
from vp_engine.errors import DamagedLogError, PluginError
from vp_engine.game.view import Stalled
from vp_engine.log import files
from vp_engine.log.writer import LogWriter
from vp_engine.plugins.registry import Registry
from vp_engine.session import Session


class Coin(vp.Game):
    """Bet, then turn one card: red wins."""

    seats = {"player": 1}
    pays = (vp.Pay("red", "Red", 2),)

    def step(self, hand):
        if not hand.stake:
            return vp.AskBet()
        return self.finish(hand) if hand.player else vp.Deal("player", 1)

    def finish(self, hand):
        red = hand.player[0].suit in "dh"
        return vp.Settle("red", 2 * hand.stake) if red else vp.Settle("black", 0)

    def explain(self, hand):
        return vp.Verdict("so it goes")


def coin(**changes):
    game = type("Changed", (Coin,), changes)
    return vp.CustomVariant(name="coin", title="Coin", summary="Red wins.", game=game)


def finishing(step):
    return {"finish": lambda self, hand: step}


ticks = itertools.count()

IMPOSSIBLE = [
    ({"finish": lambda self, hand: 1 / 0}, "ZeroDivisionError"),
    ({"finish": lambda self, hand: sys.exit(1)}, "SystemExit"),
    ({"finish": lambda self, hand: vp.Settle("x", next(ticks))}, "broke its own rules"),
    ({"explain": lambda self, hand: None}, "AttributeError"),
    (
        {"explain": lambda self, hand: vp.Verdict("x", winning=("Zz",))},
        "winning must be a tuple of cards",
    ),
    ({"explain": lambda self, hand: vp.Verdict("x" * 70_000)}, "longer than the limit"),
    (finishing(None), "step returned None"),
    (finishing(vp.Settle("x", -5)), "whole payout of 0 or more"),
    (finishing(vp.Settle("x", 2.5)), "whole payout of 0 or more"),
    (finishing(vp.Deal("player", 1)), "overfills a seat"),
    (finishing(vp.Deal("player", 60)), "51 cards that are left"),
    (finishing(vp.Deal("table", 1)), "not in Game.seats"),
    (finishing(vp.AskBet(10**6)), "check hand.balance first"),
    (finishing(vp.AskAction(())), "affords none"),
    (finishing(vp.AskAction((vp.Action("steal", -5),))), "whole stake of 0 or more"),
]


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=() if name in ("stud", "all-american") else pytest.mark.slow)
        for name in (variant.name for variant in registry())
    ],
)
def test_every_built_in_variant_passes(name):
    vp.check_variant(registry()[name])


def test_the_plain_coin_game_passes():
    assert set(map(len, run_checks(coin()).values())) == {0}


@pytest.mark.parametrize(("changes", "message"), IMPOSSIBLE)
def test_an_impossible_step_cannot_damage_the_log(log_path, changes, message):
    variant = coin(**changes)
    variants = Registry([variant, *registry()])
    with LogWriter(files.new_log(log_path)) as log:
        session = Session.start(log, variants, variant.select())
        before = log_path.read_bytes()
        with pytest.raises(PluginError, match=f"coin .*{message}"):
            session.bet(5)
        assert log_path.read_bytes() == before
        assert isinstance(session.decision, Stalled)
        session.switch(select())
        answer(session)
    assert read_state(log_path, variants) == session.state


def stateful_finish(self, hand):
    self.__dict__.setdefault("first", next(ticks))
    return vp.Settle("x", self.first)


def remembering(memory):
    """A game that notes its card in `memory(self)`, waits for the player, and pays by the note."""

    def step(self, hand):
        if not hand.stake:
            return vp.AskBet(most=1)
        if not hand.player:
            return vp.Deal("player", 1)
        if not hand.actions:
            memory(self)["rank"] = hand.player[0].rank
            return vp.AskAction((vp.Action("go"),))
        return vp.Settle("x", memory(self)["rank"])

    return {"step": step, "pays": ()}


def counting_finish(self, hand):
    type(self).hands += 1
    return Coin.finish(self, hand)


def misspelling(result, multiple=2):
    def finish(self, hand):
        settle = Coin.finish(self, hand)
        return vp.Settle(result, multiple * hand.stake) if settle.payout else settle

    return {"finish": finish}


in_the_module = {}

FAILURES = [
    *((changes, "random play", message) for changes, message in IMPOSSIBLE),
    (finishing(vp.AskAction((vp.Action("again"),))), "random play", "has no end"),
    ({"step": lambda self, hand: vp.AskBet(5000)}, "random play", "a buy-in does not cover"),
    ({"score": lambda *_: 1 / 0}, "random play", r"line \d+ of .*test_conformance.py: Zero"),
    ({"score": lambda *_: vp.Score("a pair")}, "random play", "must be a Verdict"),
    ({"note": ("hello",)}, "random play", "note must be text"),
    ({"pays": (("red", "Red", 2),)}, "random play", "must hold a Pay"),
    ({"deck": ("Ah", "Kh")}, "random play", "must hold Cards"),
    ({"seats": {"player": 14}}, "random play", "1 to 13 cards"),
    ({"explain": lambda *_: print("hi") or vp.Verdict("")}, "random play", "the game prints"),
    ({"__init__": lambda self: 1 / 0}, "random play", "ZeroDivisionError"),
    ({"finish": stateful_finish}, "replay", "keep no state"),
    ({"finish": stateful_finish}, "resume", "another game"),
    (finishing(vp.Settle("red", 1)), "hands are paid", "the stake included"),
    ({"deck": vp.STANDARD_DECK[:2] * 5, "round_size": 1}, "no card twice", "once in Game.deck"),
    ({"explain": lambda *_: vp.Verdict("", vp.STANDARD_DECK)}, "no hidden card", "never shown"),
    ({"score": lambda *_: None}, "random play", "must return a Score"),
    ({"odds": lambda *_: 0.5}, "random play", "must return Odds"),
    ({"hands": 0, "finish": counting_finish}, "no state", r"Changed\.hands changed"),
    ({"ranks": {}, **remembering(lambda game: game.ranks)}, "no state", r"\.ranks changed"),
    (remembering(lambda _: in_the_module), "resume", "keep no state"),
    (misspelling("rde", 3), "results", "settled as 'rde'.*spell it 'red'"),
    (misspelling("Red"), "results", "spell it 'red'"),
    (misspelling("crimson"), "results", "spell it 'red', or give it a row"),
]


@pytest.mark.parametrize(("changes", "check", "message"), FAILURES)
def test_each_failure_says_what_to_fix(changes, check, message):
    with pytest.raises(AssertionError, match=f"(?m)^{check}.*{message}"):
        vp.check_variant(coin(**changes))


def test_every_check_is_seen_to_fail():
    tested = (*(check for _, check, _ in FAILURES), "every pay row")
    assert [name for name in check_names(coin()) if not name.startswith(tested)] == []


def test_a_result_that_is_plainly_no_row_is_allowed():
    def finish(self, hand):
        return Coin.finish(self, hand) if hand.player[0].rank > 5 else vp.Settle("push", hand.stake)

    vp.check_variant(coin(finish=finish))


def test_a_game_that_fails_only_when_it_is_replayed():
    asked = set()

    def step(self, hand):
        asked.add(hand.number)
        return Coin.step(self, hand) if hand.number >= max(asked) else 1 / 0

    (fault,) = run_checks(coin(step=step))["replay equals the live state"]
    assert "ZeroDivisionError" in fault


def draw_variant(rows, pays, **more):
    return vp.DrawVariant(
        name="mine", title="Mine", summary="", rows=rows, tables=[vp.PayTable("t", pays)], **more
    )


def test_rows_that_can_never_be_hit():
    rows = [
        vp.Row("five", vp.of_a_kind(5)),
        vp.Row("boat", vp.full_house()),
        vp.Row("three", vp.of_a_kind(3)),
    ]
    with pytest.raises(AssertionError) as caught:
        vp.check_variant(draw_variant(rows, [100, 2, 3]))
    _, five, boat = str(caught.value).splitlines()
    assert "no five cards of this deck fit five" in five
    assert "every boat is paid as three" in boat


def test_a_row_that_only_a_joker_can_hit_is_alive():
    royal = vp.royal_flush()
    rows = [vp.Row("with_deuces", royal.without_joker()), vp.Row("with_the_joker", royal)]
    vp.check_variant(draw_variant(rows, [25, 12], wild="2c 2d 2h 2s", jokers=1))


ROWS = [vp.Row("two_pair", vp.two_pair()), vp.Row("pair", vp.of_a_kind(2))]
ORIGINAL = draw_variant(ROWS, [3, 1])


@pytest.mark.parametrize(
    ("then", "now", "remark", "playable"),
    [
        (ORIGINAL, [], "plugin for mine is not installed", False),
        (ORIGINAL, [draw_variant(ROWS, [9, 2])], "changed its pay table t", True),
        (ORIGINAL, [draw_variant(ROWS[:1], [3])], "no longer has the row pair", False),
        (ORIGINAL, [draw_variant(ROWS, [3, 1], wild="2c")], "changed its rules", False),
        (ORIGINAL, [evolve(ORIGINAL, revision=2)], "changed its rules", False),
        (coin(), [coin(pays=(vp.Pay("red", "Red", 3),))], "changed its pay table", False),
        (coin(), [coin(finish=lambda *_: 1 / 0)], "ZeroDivisionError", False),
    ],
)
def test_a_log_outlives_its_plugin(log_path, then, now, remark, playable):
    played = write_log(log_path, 20, then.select(), variants=Registry([then]))
    with open_history(log_path, Registry(now)) as history:
        assert history.verify() is None
        assert history.state == played
        (said,) = history.remarks
    assert remark in said
    assert "could not be checked" in said
    with resumed(log_path, Registry(now)) as session:
        assert isinstance(session.decision, Stalled) != playable


def test_an_open_hand_without_its_plugin_can_be_abandoned(log_path):
    with LogWriter(files.new_log(log_path)) as log:
        Session.start(log, Registry([ORIGINAL]), ORIGINAL.select()).bet(7)
    with resumed(log_path) as session:
        with pytest.raises(PluginError, match="not installed"):
            session.hold([])
        session.abandon()
        session.switch(select())
        assert (session.state.balance, session.state.hands) == (993, 1)
    assert read_state(log_path, Registry([ORIGINAL, *registry()])) == session.state


def test_a_silent_change_of_rules_names_the_way_out(log_path):
    write_log(log_path, 20, coin().select(), variants=Registry([coin()]))
    with pytest.raises(DamagedLogError, match="set VP_PLUGINS=none"):
        read_state(log_path, Registry([coin(**finishing(vp.Settle("black", 0)))]))


@pytest.mark.parametrize(
    ("declare", "message"),
    [
        (lambda: evolve(coin(), summary=("Red wins.",)), "summary must be one line of text"),
        (lambda: evolve(coin(), title="\x1b[2J"), "title must be one line of text"),
        (lambda: evolve(coin(), rules=["a", "b"]), "rules must be text"),
        (lambda: evolve(coin(), options=("aces",)), "options must be a tuple of Options"),
        (lambda: vp.Option("aces", "", ("high")), "choices must be a tuple of strings"),
        (lambda: vp.Row("flush", vp.flush), "must be a pattern"),
        (lambda: evolve(ORIGINAL, wild=["2c"]), "wild must be one line"),
    ],
)
def test_a_slip_in_a_declaration_is_named(declare, message):
    with pytest.raises(vp.InputError, match=message):
        declare()


def test_a_game_that_cannot_be_saved_leaves_the_one_in_play_alone(log_path):
    huge = coin(deck=vp.STANDARD_DECK * 500)
    write_log(log_path)
    with resumed(log_path, Registry([huge, *registry()])) as session:
        with pytest.raises(PluginError, match="the variant coin gave vp"):
            session.switch(huge.select())
        assert answer(session)

"""Simulations, in bulk and through a session."""

from collections import Counter
from statistics import variance

import numpy as np
import pytest

from tests.engine.solver.games import SPADE_ROYAL
from tests.support import read_events, read_state, registry, select
from vp_engine import analysis
from vp_engine.analysis import analyze, hint, odds, simulate
from vp_engine.api import (
    Action,
    AskAction,
    AskBet,
    AskHold,
    CustomVariant,
    Deal,
    Game,
    InputError,
    Settle,
    Verdict,
)
from vp_engine.errors import PluginError
from vp_engine.game import events as ev
from vp_engine.log import files
from vp_engine.log.writer import LogWriter
from vp_engine.planning.autoplay import AutoPlayer
from vp_engine.planning.simulation import Tally
from vp_engine.plugins.registry import Registry
from vp_engine.session import Session

JACKS = select(paytable="9-6").game


def always(mask):
    return lambda deals: np.full(len(deals), mask)


@pytest.mark.parametrize("game", [JACKS, select("double-joker").game, SPADE_ROYAL])
def test_perfect_play_returns_what_the_solver_says(game):
    run, exact = simulate(game, 150_000, seed=1), analyze(game)
    low, high = run.interval(exact.variance)
    assert low < exact.expected_return < high
    assert (run.hands, run.staked) == (150_000, 750_000)


@pytest.mark.parametrize("mask", [0, 0b01101, 31])
def test_blind_play_ends_in_a_random_hand(mask):
    pair_pays_one = select(paytable="1-1-1-1-1-1-1-1-1").game
    paying = 536_100 / 2_598_960  # Of all five-card hands, those with jacks or better.
    run = simulate(pair_pays_one, 100_000, seed=mask, strategy=always(mask))
    assert run.actual_return == pytest.approx(paying, abs=0.004)


def test_every_card_is_as_likely_in_every_place_and_none_repeats():
    seen = []
    simulate(JACKS, 52_000, seed=2, strategy=lambda deals: seen.append(deals) or always(0)(deals))
    deals = np.vstack(seen)
    assert (np.diff(np.sort(deals)) > 0).all()
    for place in deals.T:
        assert np.bincount(place, minlength=52) == pytest.approx(1000, abs=130)


def test_a_seed_repeats_a_run():
    assert simulate(JACKS, 500, seed=-7) == simulate(JACKS, 500, seed=-7)
    assert simulate(JACKS, 500, seed=-7) != simulate(JACKS, 500, seed=7)


@pytest.mark.parametrize("hands", [1, 399, 40_001])
def test_the_path_is_short_and_ends_at_the_result(hands):
    run = simulate(JACKS, hands, seed=3)
    assert (run.path[0], run.path[-1]) == ((0, 0), (hands, run.paid - run.staked))
    assert min(hands, 200) < len(run.path) <= 400


def test_a_tally_finds_the_sample_variance():
    tally, pays = Tally(5), [0, 0, 1, 2, 9]
    for part in pays[:2], pays[2:]:
        tally.add(np.full(len(part), 5), 5 * np.array(part))
    assert tally.result().variance == pytest.approx(variance(pays))


@pytest.mark.parametrize("strategy", [always(32), always(-1), always(0.5), lambda deals: [0]])
def test_a_strategy_must_answer_with_masks(strategy):
    with pytest.raises(InputError, match="mask from 0 to 31"):
        simulate(JACKS, 10, strategy=strategy)


def logged(path, selection, hands, bet=5, bankroll=1000):
    with LogWriter(files.new_log(path), durable=False) as log:
        session = Session.start(log, registry(), selection, seed=4, bankroll=bankroll)
        return AutoPlayer(session, bet).play(hands)


def of_type(events, kind):
    return [event for event in events if isinstance(event, kind)]


def test_logged_draw_poker_holds_the_best_cards_and_buys_in(log_path):
    run = logged(log_path, select(paytable="9-6"), 60, bankroll=7)
    state, events = read_state(log_path), read_events(log_path)
    assert state.hands == 60
    assert state.bought > 0
    assert state.balance == 7 + state.bought + run.paid - run.staked
    plays = (of_type(events, kind) for kind in (ev.BetPlaced, ev.Dealt, ev.Held))
    for bet, dealt, held in zip(*plays, strict=True):
        assert held.positions == hint(JACKS, " ".join(dealt.cards), bet.amount)[0].positions


def test_logged_stud_bets_on_the_odds(log_path):
    selection = select("stud")
    logged(log_path, selection, 23, bet=9)
    bets, shown = Counter(), []
    for event in read_events(log_path):
        if isinstance(event, ev.Shuffled):
            shown = []
        elif isinstance(event, ev.Dealt):
            shown.append(" ".join(event.cards))
        elif isinstance(event, ev.BetPlaced):
            chances = odds(selection.game, shown[-1], seen=" ".join(shown[:-1]))
            bets[event.amount, chances.win > chances.lose] += 1
    assert set(bets) == {(9, True), (1, False)}
    assert bets.total() == read_state(log_path).hands == 23


class Parlour(Game):
    """Asks one question of every kind, and pays nothing."""

    def step(self, hand):
        if not hand.stake:
            return AskBet(2, 3)
        if not hand.player:
            return Deal("player", 5)
        if not hand.draws:
            return AskHold()
        if not hand.actions:
            return AskAction((Action("splurge", 10**6), Action("call", 1), Action("fold")))
        return Settle("loss", 0)

    def explain(self, hand):
        return Verdict("the house wins")


class Broken(Parlour):
    def odds(self, cards, seen):
        raise KeyError

    def step(self, hand):
        return AskBet() if hand.player and not hand.stake else Deal("player", 5)


def in_memory(game):
    variant = CustomVariant(name="parlour", title="Parlour", summary="", game=game)
    return Session.start(None, Registry([variant]), variant.select())


def test_a_strange_game_gets_plain_answers():
    session = in_memory(Parlour)
    player = AutoPlayer(session, 5)
    assert player.play(10).staked == 10 * (3 + 1)
    assert session.state.last.actions == ("call",)
    assert not player.used_odds


def test_a_failing_plugin_is_blamed():
    with pytest.raises(PluginError, match=r"parlour failed at line \d+ of .*: KeyError"):
        AutoPlayer(in_memory(Broken), 5).play(1)


def test_a_run_without_a_jackpot_still_has_the_games_spread():
    game = analysis.load_game(paytable="9-6")
    assert analysis.simulate(game, 1000, seed=1).variance == pytest.approx(19.51, abs=0.01)

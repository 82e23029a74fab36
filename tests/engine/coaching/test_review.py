from fractions import Fraction
from itertools import pairwise
from random import Random

import pytest

from tests.engine.stacked import (
    FLUSH_DRAW,
    HIGH_CARD,
    STRONG_STUD,
    WEAK_STUD,
    WITH_HIGH_CARD,
    deal,
    logged,
    play,
    play_stud,
)
from tests.support import MACHINES, named, open_history, play_hands, registry, resumed, select
from vp_engine.coaching.coach import choice_in
from vp_engine.coaching.findings import Accuracy
from vp_engine.coaching.review import EvenSamples, review
from vp_engine.draw.game import DrawGame
from vp_engine.log import files
from vp_engine.log.writer import LogWriter
from vp_engine.poker.cards import parse_cards
from vp_engine.session import Session
from vp_engine.solver.holds import solver_for
from vp_engine.solver.machines.solution import solution_for


def reviewed(path, variants=None):
    with open_history(path, variants or registry()) as history:
        return review(history)


@pytest.fixture(scope="module")
def mixed_log(tmp_path_factory):
    """More than one batch of careless hands, over tables, bets and games."""
    path, random = tmp_path_factory.mktemp("review") / "mixed.log", Random(1)
    games = [select("deuces", paytable="full-pay"), select(), select(paytable="9-6")]
    with logged(path, seed=2, bankroll=100_000) as session:
        for selection in games * 2:
            for _ in range(100):
                session.bet(random.choice([1, 4, 5, 50]))
                session.hold(random.sample(range(1, 6), random.randrange(6)))
            session.switch(select("stud"))
            play_hands(session, 3)
            session.switch(selection)
        session.bet(5)
    return path


def test_each_part_matches_its_definition_worked_hand_by_hand(mixed_log):
    edge = deal_luck = cost = draw_luck = net = 0
    costs = {}
    with open_history(mixed_log, registry()) as history:
        for played in history.hands():
            if isinstance(played.game, DrawGame):
                bet, paid = played.hand.stake, played.outcome.amount
                solver = solver_for(played.game, bet)
                values = {hold.positions: hold.value * bet for hold in solver.holds(played.dealt)}
                best, chosen = max(values.values()), values[played.positions]
                edge += solver.expected_return * bet - bet
                deal_luck += best - solver.expected_return * bet
                cost += best - chosen
                draw_luck += paid - chosen
                net += paid - bet
                costs[played.hand.number] = best - chosen
    draw = reviewed(mixed_log).draw
    assert (draw.edge, draw.deal_luck, draw.draw_luck) == (edge, deal_luck, draw_luck)
    assert draw.skill.overall == Accuracy(600, sum(map(bool, costs.values())), cost)
    assert draw.net == net == draw.edge + draw.deal_luck - draw.cost + draw.draw_luck
    worst = sorted(costs, key=lambda number: -costs[number])[:10]
    assert [(each.number, each.choice.cost) for each in draw.costliest] == [
        (number, costs[number]) for number in worst
    ]


def test_every_breakdown_adds_up(mixed_log):
    found = reviewed(mixed_log)
    draw, overall = found.draw, found.draw.skill.overall
    assert sum(habit.cost for habit in draw.habits) == overall.cost
    assert sum(habit.times for habit in draw.habits) == overall.mistakes
    assert sum((period.accuracy for period in draw.periods), Accuracy()) == overall
    assert len(found.games) == 4
    assert found.net == draw.net + found.stud.net == found.state.balance + 5 - 100_000
    end = found.path[-1]
    assert (end.hand, end.real) == (618, found.net)
    assert end.expected == pytest.approx(draw.edge - draw.cost + found.stud.expected)
    assert end.flawless - end.expected == pytest.approx(draw.cost + found.stud.skill.overall.cost)


@pytest.mark.parametrize("name", MACHINES)
def test_lines_and_features_add_up_with_what_still_waits(log_path, name):
    machine = named(name).game.machine
    solution = solution_for(machine)
    with logged(log_path, named(name), seed=3, bankroll=100_000) as session:
        play_hands(session, 30)
        while not solution.is_exact and session.state.hand.carried == machine.start:
            play_hands(session, 1)
    with open_history(log_path, registry()) as history:
        hands = [(played, choice_in(played)) for played in history.hands()]
    best = sum(choice.best.value for _, choice in hands) * 5 * machine.lines
    rate = solution.expected_return if solution.is_exact else round(solution.expected_return, 11)
    due = sum(rate * played.hand.stake + solution.worth(played.hand.carried) for played, _ in hands)
    draw = reviewed(log_path).draw
    # A hold's value is rounded to the solver's scale where a roll is still to come.
    rounding = 1e-4 * bool(machine.feature and machine.feature.has_second_roll)
    assert abs(draw.deal_luck - (best - due)) <= rounding
    assert abs(draw.cost - sum(choice.cost for _, choice in hands)) <= rounding
    assert draw.carried == solution.worth(session.state.hand.carried)
    assert (draw.carried > 0) != solution.is_exact
    assert draw.net == session.state.balance - 100_000
    assert draw.net == draw.edge + draw.deal_luck - draw.cost + draw.draw_luck - draw.carried


def test_a_hand_without_the_fee_is_judged_for_its_own_pay_alone(log_path):
    selection, cards = select(paytable="9-6", lines="3", feature="ultimate-x"), "5s 5h 6c 7d 8s"
    usual, plain = solution_for(selection.game.machine), solver_for(selection.game.machine.game)
    with logged(log_path, selection) as session:
        play(session, "Jc Jd Js 5h 5c", range(1, 6))
        deal(session, cards, without_fee=True)
        session.hold((2, 3, 4, 5))
    draw = reviewed(log_path).draw
    values = {hold.positions: hold.value for hold in plain.holds(parse_cards(cards))}
    assert draw.cost == 36 * 5 * (values[1, 2] - values[2, 3, 4, 5]) > 0
    # The edge of the second hand is its own return, less what the multipliers were worth.
    second = 36 * 5 * plain.expected_return - 15 - usual.worth((12, 12, 12))
    assert draw.edge == pytest.approx(30 * (usual.expected_return - 1) + second)
    assert draw.net == draw.edge + draw.deal_luck - draw.cost + draw.draw_luck - draw.carried


def test_rare_hands_count_every_line(log_path):
    with logged(log_path, select(paytable="9-6", lines="10")) as session:
        play(session, "Ts Js Qs Ks As", (1, 2, 3, 4, 5))
    royal, *_ = reviewed(log_path).draw.rare_hands
    assert (royal.seen, round(10 / royal.expected)) == (10, 40_391)


def test_stud_at_the_offered_bet_is_not_blamed(log_path):
    with logged(log_path, select("stud")) as session:
        play_stud(session, WEAK_STUD, 5)
    assert reviewed(log_path).stud.skill.overall == Accuracy(1, 0)


def test_habits_group_mistakes_and_aid_is_told_apart(log_path):
    with logged(log_path) as session:
        play(session, FLUSH_DRAW, (1, 2))
        play(session, "Qd 3d 3c 8d 6d", (2, 3))
        deal(session, FLUSH_DRAW)
        session.note_aid("warning")
        session.hold((1, 3, 4, 5))
    draw = reviewed(log_path).draw
    (habit,) = draw.habits
    assert (habit.best, habit.chosen, habit.times) == ("four to a flush", "a low pair", 2)
    assert draw.skill.unaided == Accuracy(2, 2, habit.cost)
    assert draw.skill.aided == Accuracy(1, 0)


def test_rare_hands_are_set_against_perfect_play(log_path):
    with logged(log_path) as session:
        play(session, "Ts Js Qs Ks As", (1, 2, 3, 4, 5))
        play(session, "Ts 2s Qs Ks As", (1, 2, 3, 4, 5))
    royal, *others = reviewed(log_path).draw.rare_hands
    assert (royal.label, royal.seen) == ("Royal Flush", 1)
    assert round(2 / royal.expected) == 40_391  # Wizard of Odds, 9/6 Jacks or Better.
    assert [(rare.label, rare.seen) for rare in others] == [
        ("Straight Flush", 0),
        ("Four of a Kind", 0),
    ]


def test_stud_is_measured_against_its_odds(log_path):
    with logged(log_path, select("stud")) as session:
        play_stud(session, WEAK_STUD, 100)
        session.switch(select("stud", scoring="smart"))
        play_stud(session, STRONG_STUD, 40)
    found = reviewed(log_path)
    stud = found.stud
    (costly,) = stud.costliest
    odds = costly.choice.prospect.odds
    assert stud.unfavoured.expected == Fraction(-100 * odds.lose, odds.total)
    assert stud.skill.overall == Accuracy(2, 1, Fraction(99 * odds.lose, odds.total))
    assert (stud.favoured.rounds, stud.favoured.staked) == (1, 40)
    assert stud.net == stud.expected + stud.luck == session.state.balance - 1000
    assert found.draw.skill.overall == Accuracy()


def test_hands_that_cannot_be_judged_count_only_in_the_totals(log_path):
    with logged(log_path, HIGH_CARD.select(), WITH_HIGH_CARD) as session:
        play_hands(session, 3)
        session.proceed()
    with resumed(log_path) as session:
        session.abandon()
    (with_plugin,) = reviewed(log_path, WITH_HIGH_CARD).games
    assert (with_plugin.hands, with_plugin.judged, with_plugin.without_rules) == (4, 0, 0)
    found = reviewed(log_path)
    (game,) = found.games
    assert (game.without_rules, game.abandoned) == (3, 1)
    assert game.net == session.state.balance - 1000
    assert "not installed" in found.remarks[0]


@pytest.mark.parametrize("length", [0, 1, 512, 513, 5000])
def test_even_samples_stay_short_even_and_complete(length):
    samples = EvenSamples(0)
    for item in range(1, length + 1):
        if samples.step():
            samples.mark(item)
    marks = samples.ending_with(length)
    assert (marks[0], marks[-1]) == (0, length)
    assert min(length, 256) < len(marks) <= 513
    assert len({b - a for a, b in pairwise(marks[:-1])}) <= 1


def test_a_review_is_exact_at_every_bet_where_five_coins_win_42_and_27(tmp_path):
    selection = select(paytable="4000-250-125-42-27-20-15-10-5")
    path, bets = tmp_path / "vp.log", (5, 7, 3, 10) * 20
    with LogWriter(files.new_log(path), durable=False) as log:
        session = Session.start(log, registry(), selection, seed=1)
        for bet in bets:
            session.bet(bet)
            session.hold((1, 2))
    with open_history(path, registry()) as history:
        draw = review(history).draw
    returns = {bet: solver_for(selection.game, bet).expected_return for bet in bets}
    assert f"{float(returns[5]):.4%}" == "98.1959%"
    assert draw.edge == sum((returns[bet] - 1) * bet for bet in bets)
    assert draw.net == draw.edge + draw.deal_luck - draw.cost + draw.draw_luck

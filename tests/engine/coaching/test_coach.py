from fractions import Fraction
from math import comb

import pytest

from tests.engine.stacked import (
    FLUSH_DRAW,
    HIGH_CARD,
    STRONG_STUD,
    WEAK_STUD,
    WITH_HIGH_CARD,
    deal,
    last_hand,
    play,
    play_stud,
    start,
)
from tests.support import play_hands, select
from vp_engine.coaching.coach import choice_in, mistake_in, prospect_of
from vp_engine.history import PlayedHand


def test_a_wrong_hold_costs_the_difference_in_value_times_the_bet():
    mistake = mistake_in(play(start(), "Ks Jh Th 7s 5c", (1, 2), bet=10))
    assert mistake.best.cards == ("Jh", "Th")
    assert float(mistake.cost) == pytest.approx(10 * (0.4968239285 - 0.4861547949))


@pytest.mark.parametrize(
    ("game", "cards", "holds"),
    [
        (select(paytable="9-6"), "9c 9d 9h 9s Kc", [(1, 2, 3, 4), (1, 2, 3, 4, 5)]),
        (select("deuces", paytable="full-pay"), "8c 8d 5h 5s Kc", [(1, 2), (3, 4)]),
    ],
)
def test_every_tied_hold_is_right(game, cards, holds):
    assert [mistake_in(play(start(game), cards, hold)) for hold in holds] == [None, None]
    assert mistake_in(play(start(game), cards, (1,)))


def test_the_short_coin_royal_changes_the_best_hold():
    cards, royal_draw = "Jh Qh Kh 4h 8c", (1, 2, 3)
    assert mistake_in(play(start(), cards, royal_draw, bet=5)) is None
    assert mistake_in(play(start(), cards, royal_draw, bet=4)).best.positions == (1, 2, 3, 4)


def test_the_rows_account_for_the_whole_cost():
    mistake = mistake_in(play(start(), FLUSH_DRAW, (1, 2)))
    rows = {pay.row: coins for pay, coins in mistake.differences()}
    assert sum(rows.values()) == mistake.cost
    assert rows["flush"] == Fraction(9, 47) * 30
    assert rows["three_of_a_kind"] < 0


@pytest.mark.parametrize(
    ("cards", "bet", "is_mistake"),
    [(WEAK_STUD, 1, False), (WEAK_STUD, 5, False), (WEAK_STUD, 6, True), (STRONG_STUD, 900, False)],
)
def test_in_stud_only_a_large_bet_against_the_odds_is_a_mistake(cards, bet, is_mistake):
    assert (mistake_in(play_stud(start(select("stud")), cards, bet)) is not None) == is_mistake


def test_a_stud_bet_is_judged_by_the_cards_seen_before_it_and_no_others():
    session = start(select("stud"), seed=1)
    play_hands(session, 2)
    session.proceed()
    before = prospect_of(session.game, session.state.hand)
    session.bet(7)
    choice = choice_in(last_hand(session))
    assert choice.prospect == before
    assert before.odds.total == comb(52 - 25, 5)


def test_hands_that_cannot_be_judged_have_no_mistake():
    session = start(HIGH_CARD.select(), variants=WITH_HIGH_CARD)
    play_hands(session, 1)
    assert choice_in(last_hand(session)) is None
    played = play(start(), FLUSH_DRAW, ())
    assert mistake_in(PlayedHand(played.hand, played.record, None, played.time)) is None


def test_a_machine_too_large_to_solve_has_no_mistakes():
    vast = select(lines="100", feature="ultimate-x", earns="99-2-2-12-11-7-4-3-2")
    session = start(vast)
    play_hands(session, 1)
    assert choice_in(last_hand(session)) is None


@pytest.mark.parametrize("odds", [lambda *_: 1 / 0, lambda *_: "evens"])
def test_broken_odds_give_no_prospect(monkeypatch, odds):
    session = start(select("stud"))
    deal(session, WEAK_STUD, None)
    monkeypatch.setattr(session.game, "odds", odds)
    assert prospect_of(session.game, session.state.hand) is None

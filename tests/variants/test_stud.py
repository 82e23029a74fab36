import pytest

from tests.support import answer, play_hands, registry, select
from vp_engine.api import parse_cards
from vp_engine.game.view import Pause, Wager
from vp_engine.session import Session


def showdown(player, dealer, scoring):
    return select("stud", scoring=scoring).game.score(parse_cards(player), parse_cards(dealer), 10)


@pytest.mark.parametrize(
    ("player", "dealer", "smart"),
    [
        ("2c 2d Ah Ks 9c", "5c 5d 8h 4s 3c", "dealer"),
        ("Ac Qd 9h 6s 3c", "Kc Jd 8h 5s 2c", "player"),
        ("Qc Qd Qh 4s 4c", "7c 7d 7h 5s 5c", "player"),
        ("Ac 2d 3h 4s 5c", "2h 3d 4c 5s 6h", "dealer"),
        ("9c 9d 3h 3s 4c", "7c 7d 5h 5s Ac", "player"),
        ("Ac Qd 9h 6s 3c", "As Qh 9d 6c 3d", "draw"),
        ("Ah Kh Qh Jh Th", "9c 8c 7c 6c 5c", "player"),
    ],
)
def test_hands_of_one_kind(player, dealer, smart):
    basic = showdown(player, dealer, "basic")
    assert (basic.result, basic.payout) == ("draw", 10)
    scored = showdown(player, dealer, "smart")
    assert (scored.result, scored.payout) == (smart, {"player": 20, "draw": 10, "dealer": 0}[smart])


@pytest.mark.parametrize(
    ("scoring", "ending"),
    [("basic", "as only the kind of hand counts"), ("smart", "you win with the ace as kicker")],
)
def test_a_close_result_says_why(scoring, ending):
    assert showdown("9c 9d Ah 3s 4c", "9h 9s Kh 3d 4d", scoring).verdict.words.endswith(ending)


@pytest.mark.parametrize(("variant", "rounds", "size"), [("stud", 5, 5), ("stud7", 3, 7)])
def test_one_deck_is_played_down(variant, rounds, size):
    session = Session.start(None, registry(), select(variant))
    for left in range(rounds, 0, -1):
        assert (session.decision, session.state.rounds_left) == (Pause.DEAL, left)
        answer(session)
        assert session.decision == Wager(1, session.state.balance, 5)
        assert [place.card for place in session.view().seats[0].cards] == [None] * size
        play_hands(session, 1)
    assert len(set(session.state.hand.seen)) == 2 * size * rounds
    assert session.decision is Pause.NEW_DECK
    assert sum(session.state.rounds) == session.state.balance - 1000
    answer(session)
    assert (session.state.rounds_left, session.state.hand.seen) == (rounds, ())

"""Playing hands whose first cards are chosen by the test."""

from contextlib import contextmanager
from unittest.mock import patch

from tests.support import registry, select
from vp_engine.api import AskBet, CustomVariant, Deal, Game, Settle, Verdict
from vp_engine.history import PlayedHand
from vp_engine.log import files
from vp_engine.log.writer import LogWriter
from vp_engine.plugins.registry import Registry
from vp_engine.poker.cards import parse_cards
from vp_engine.session import Session

NINE_SIX = select(paytable="9-6")
FLUSH_DRAW = "5s 5h 7s 9s Ks"
"""Four to a flush, at 1 3 4 5, beats the low pair at 1 2."""
WEAK_STUD = "2c 4d 7h 9s Jc"
STRONG_STUD = "Ac Ad Ah 9d Jd"


class _HighCard(Game):
    """A plugin's game that gives no odds."""

    seats = {"player": 1}

    def step(self, hand):
        if not hand.player:
            return Deal("player", 1)
        if not hand.stake:
            return AskBet()
        return Settle("high", 2 * hand.stake) if hand.player[0].rank > 8 else Settle("low", 0)

    def explain(self, hand):
        return Verdict("one card")


HIGH_CARD = CustomVariant(name="high", title="High Card", summary="", game=_HighCard)
WITH_HIGH_CARD = Registry([*registry(), HIGH_CARD])


def start(selection=NINE_SIX, log=None, variants=None, **flags):
    return Session.start(log, variants or registry(), selection, **flags)


@contextmanager
def logged(path, selection=NINE_SIX, variants=None, **flags):
    with LogWriter(files.new_log(path), durable=False) as log:
        yield start(selection, log, variants, **flags)


def deal(session, cards, bet=5, **how):
    """Open a hand with these cards: after a bet, or in stud with `bet=None`."""
    with patch("vp_engine.game.dealer.choose", return_value=parse_cards(cards)):
        session.proceed() if bet is None else session.bet(bet, **how)


def play(session, cards, positions, bet=5):
    deal(session, cards, bet)
    session.hold(positions)
    return last_hand(session)


def play_stud(session, cards, bet):
    deal(session, cards, None)
    session.bet(bet)
    return last_hand(session)


def last_hand(session):
    return PlayedHand(session.state.last, session.state.game, session.game, "")

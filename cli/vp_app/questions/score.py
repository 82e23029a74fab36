"""What is this hand, and what does it pay?"""

import re
from typing import Annotated

from msgspec import Struct

from vp_app.document import Cell, Document, words
from vp_app.questions.asking import MachineQuestion
from vp_app.questions.parameters import Bet, Hand, Parameter, read_hand
from vp_app.words import voice
from vp_engine.errors import InputError, PluginError
from vp_engine.game import protocol
from vp_engine.game.events import PaidOut
from vp_engine.game.layout import card_views
from vp_engine.game.variant import guarded
from vp_engine.plugins.meters import is_multiplied
from vp_engine.poker.cards import Cards, require_in_deck
from vp_engine.text import sentence


class Scored(Struct, kw_only=True, omit_defaults=True):
    """A hand's name and pay. What a game has no use for is left out."""

    result: str | None = None
    payout: int | None = None
    category: str | None = None
    best: Cards = ()
    stands_for: Cards = ()
    words: str


class Score(MachineQuestion[Scored]):
    """Say what a hand is, and what it pays.

    With no CARDS, read one hand a line from standard input. In stud, a line may be
    CARDS vs CARDS.
    """

    cards: Hand
    vs: Annotated[str | None, Parameter("cards", "Dealer's cards", "The dealer's cards, in stud.")]
    bet: Bet

    examples = ("Jc Jd 9s 5h 3c", '--variant stud "Ac Qd 9h 6s 3c" --vs "Kc Jd 8h 5s 2c"')

    def __post_init__(self) -> None:
        feature = self.record.feature
        if self.record.lines > 1 or (feature and (is_multiplied(self.machine) or not feature.rows)):
            raise InputError("a score is for one line; leave out the lines and the feature")
        self.require_bet(self.selection, self.bet)

    def answer(self) -> Scored:
        with guarded(self.record.variant):
            score = self.selection.game.score(*self._sides(), self.bet)
        if not isinstance(score, protocol.Score):
            raise PluginError(f"the variant {self.record.variant} gave no Score")
        return Scored(
            result=score.result,
            payout=score.payout,
            category=score.category,
            best=tuple(score.best),
            stands_for=tuple(score.verdict.stands_for),
            words=score.verdict.words,
        )

    def tell(self, answer: Scored) -> Document:
        cards, _ = self._sides()
        paid = PaidOut(
            answer.result or "", answer.payout or 0, answer.words, stands_for=answer.stands_for
        )
        stake = self.machine.stake(self.bet) if self.record.feature else self.bet
        text: list[Cell] = []
        for card, view in zip(cards, card_views(cards, self.record.wild, paid), strict=True):
            text += " ", (card,)
            if view.stands_for:
                text += "(wild as ", (view.stands_for,), ")"
            elif view.wild:
                text.append("(wild)")
        verdict = sentence(answer.words) if answer.payout is None else voice.result(paid, stake)
        text += ": ", verdict
        if 0 < len(answer.best) < len(cards):
            text += " The five that count: ", answer.best, "."
        # A command answers on one line, so that a list of hands reads as a list.
        title = "" if self.context.is_command else f"{self.record.machine_name}, betting {stake:,}"
        return self.document(title, self.bet, words(*text[1:], tone="line"))

    def _sides(self) -> tuple[Cards, Cards]:
        game = self.selection.game
        ours, *theirs = re.split(r"(?i)\bvs\b\.?", self.cards or "")
        theirs += [self.vs] if self.vs else []
        if len(theirs) > 1:
            raise InputError("a hand can be scored against one other hand only")
        player = read_hand(game, ours)
        dealer = read_hand(game, theirs[0], "dealer") if theirs else ()
        require_in_deck(player + dealer, game.deck)
        return player, dealer

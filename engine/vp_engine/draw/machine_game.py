"""Five-card draw on several lines, or with a feature."""

from attrs import evolve

from vp_engine.draw.paytable import NOTHING
from vp_engine.game.events import FULL_BET
from vp_engine.game.machine import Machine
from vp_engine.game.paylines import multipliers_of, payouts_of, spell_rows
from vp_engine.game.protocol import AskBet, AskHold, Deal, Game, Score, Settle, Step, Verdict
from vp_engine.game.state import Hand
from vp_engine.poker.cards import HAND_SIZE, Cards


class MachineGame(Game):
    """Plays a `Machine`. The engine takes the stake, rolls, and draws for every line."""

    def __init__(self, machine: Machine) -> None:
        self.machine: Machine = machine
        self._game = game = machine.game
        self.deck, self.wild, self.pays, self.note = game.deck, game.wild, game.pays, game.note

    def step(self, hand: Hand) -> Step:
        if not hand.bet:
            return AskBet(FULL_BET, FULL_BET) if self.machine.feature else self._game.step(hand)
        if not hand.player:
            return Deal("player", HAND_SIZE)
        if not hand.draws:
            return AskHold()
        rows, payouts = self._outcome(hand)
        _, best = min(zip([-payout for payout in payouts], rows, strict=True))
        result = self.pays[best].row if best < len(self.pays) else NOTHING
        return Settle(result, sum(payouts), rows=spell_rows(self.pays, rows))

    def explain(self, hand: Hand) -> Verdict:
        """Pick out the first line's cards, and tell that line or else sum them all up."""
        verdict = self.score(hand.player, (), hand.bet).verdict
        _, payouts = self._outcome(hand)
        won = sum(map(bool, payouts))
        if len(payouts) > 1:
            return evolve(verdict, words=f"{_share(won, len(payouts))} lines won")
        (multiplier,) = multipliers_of(self.machine, hand.carried, hand.roll)
        if won and multiplier != 1:
            return evolve(verdict, words=f"{verdict.words}, at {multiplier}x")
        return verdict

    def score(self, cards: Cards, against: Cards, bet: int) -> Score:
        """Score one line, before any multiplier."""
        return self._game.score(cards, against, bet)

    def _outcome(self, hand: Hand) -> tuple[list[int], list[int]]:
        """Return each line's row and payout."""
        row_of, bet = self._game.row_of, hand.bet
        rows = [row_of(cards, bet) for cards in (hand.player, *hand.others)]
        multipliers = multipliers_of(self.machine, hand.carried, hand.roll)
        return rows, payouts_of(self.pays, bet, rows, multipliers)


def _share(some: int, every: int) -> str:
    if some < every:
        return f"{some or 'none'} of the {every}"
    return "both" if every == 2 else f"all {every}"

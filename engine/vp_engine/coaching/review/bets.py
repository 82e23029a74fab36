"""Adding up the rounds of stud, and of any game that gives its odds before an even-money bet."""

from fractions import Fraction

from vp_engine.coaching.coach import BetChoice
from vp_engine.coaching.review.findings import Accuracy, Bets, CostlyHand, Skill, StudFindings
from vp_engine.coaching.review.samples import Costliest
from vp_engine.history import PlayedHand


class BetTally:
    """Takes judged rounds in order."""

    def __init__(self) -> None:
        self._by_aid = [Accuracy(), Accuracy()]
        self._by_favour = [Bets(), Bets()]
        self._net = 0
        self._costliest: Costliest[CostlyHand[BetChoice]] = Costliest()

    def add(self, played: PlayedHand, choice: BetChoice) -> tuple[float, float]:
        """Count a round; return what it could expect without its mistake, and that one's cost."""
        expected = choice.prospect.edge * choice.bet
        cost = choice.cost if choice.is_mistake else Fraction()
        self._by_aid[played.aided] += Accuracy(1, int(cost > 0), cost)
        self._by_favour[expected > 0] += Bets(1, choice.bet, expected)
        self._net += played.gain
        if cost:
            costly = CostlyHand(played.hand.number, played.record.variant, choice)
            self._costliest.offer(float(cost), costly.number, costly)
        return float(expected + cost), float(cost)

    def findings(self) -> StudFindings:
        unfavoured, favoured = self._by_favour
        costliest = tuple(self._costliest.ranked())
        return StudFindings(Skill(*self._by_aid), favoured, unfavoured, self._net, costliest)

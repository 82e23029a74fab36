"""One pass over a log, in memory that does not grow with its length."""

from collections import deque
from collections.abc import Iterator

from vp_engine.analysis.coach import BetChoice, choice_in
from vp_engine.analysis.counting.method import Progress, unwatched
from vp_engine.analysis.grading import GradedHand, graded
from vp_engine.analysis.review.bets import BetTally
from vp_engine.analysis.review.draws import DrawTally
from vp_engine.analysis.review.findings import GameTotals, Point, Practice, Review
from vp_engine.analysis.review.samples import Trail
from vp_engine.game import events as ev
from vp_engine.game.view import ABANDONED
from vp_engine.history import History, PlayedHand

TESTS_KEPT = 5
_HANDS_PER_REPORT = 256
_OF_INTEREST = frozenset({ev.PaidOut, ev.Abandoned, ev.Drilled, ev.Examined})


def review(history: History, progress: Progress = unwatched) -> Review:
    """Read a log from its beginning, checking it on the way, and weigh every decision in it."""
    history.skip_to_end()
    total = history.state.hands if history.state else 0
    reviewer = _Reviewer()
    for done, hand in enumerate(graded(reviewer.hands_of(history))):
        reviewer.add(hand)
        if done % _HANDS_PER_REPORT == 0:
            progress(done, total)
    return reviewer.findings(history)


class _Reviewer:
    def __init__(self) -> None:
        self._games: list[GameTotals] = []
        self._record: ev.GameChosen | None = None
        self._place = 0
        self._draws = DrawTally()
        self._bets = BetTally()
        self._hands = self._net = 0
        self._flawless = self._cost = 0.0
        self._path = Trail(self._point())
        self._drills = self._drills_right = 0
        self._tests: deque[ev.Examined] = deque(maxlen=TESTS_KEPT)

    def hands_of(self, history: History) -> Iterator[PlayedHand]:
        """Yield the hands that have ended, and count the practice between them."""
        for event in history.events():
            if type(event) not in _OF_INTEREST:
                continue
            if type(event) is ev.Drilled:
                self._drills += 1
                self._drills_right += event.right
            elif type(event) is ev.Examined:
                self._tests.append(event)
            else:
                yield history.last_hand()

    def add(self, hand: GradedHand | PlayedHand) -> None:
        if hand.record is not self._record:
            self._turn_to(hand.record)
        totals = self._games[self._place]
        verdict: tuple[float, float] | None
        if isinstance(hand, GradedHand):
            stake, verdict = hand.bet, self._draws.add(self._place, hand)
            net = hand.payout - stake
        else:
            stake, verdict = hand.hand.stake, self._judge_other(totals, hand)
            net = hand.gain
        # Where no expectation is known, the result stands in for it.
        flawless, cost = verdict or (net, 0)
        totals.hands += 1
        totals.staked += stake
        totals.net += net
        totals.judged += verdict is not None
        totals.mistakes += cost > 0
        self._hands += 1
        self._net += net
        self._flawless += flawless
        self._cost += cost
        if self._path.step():
            self._path.mark(self._point())

    def findings(self, history: History) -> Review:
        return Review(
            state=history.state,
            draw=self._draws.findings(),
            stud=self._bets.findings(),
            games=tuple(self._games),
            path=tuple(self._path.ending_with(self._point())),
            practice=Practice(self._drills, self._drills_right, tuple(self._tests)),
            remarks=tuple(history.remarks),
        )

    def _point(self) -> Point:
        return Point(self._hands, self._net, self._flawless - self._cost, self._flawless)

    def _judge_other(self, totals: GameTotals, played: PlayedHand) -> tuple[float, float] | None:
        if played.outcome is ABANDONED:
            totals.abandoned += 1
        elif played.game is None:
            totals.without_rules += 1
        elif isinstance(choice := choice_in(played), BetChoice):
            return self._bets.add(played, choice)
        return None

    def _turn_to(self, record: ev.GameChosen) -> None:
        records = [game.record for game in self._games]
        if record not in records:
            self._games.append(GameTotals(record))
        self._record, self._place = record, [*records, record].index(record)

"""One pass over a log, in memory that does not grow with its length."""

from collections import deque
from collections.abc import Iterator

from vp_engine.analysis.coach import BetChoice, choice_in
from vp_engine.analysis.grading import Grade, graded, is_abandoned
from vp_engine.analysis.method import Progress, unwatched
from vp_engine.analysis.review.bets import BetTally
from vp_engine.analysis.review.draws import DrawTally
from vp_engine.analysis.review.findings import GameTotals, Point, Practice, Review
from vp_engine.analysis.review.samples import Trail
from vp_engine.game import events as ev
from vp_engine.history import History, PlayedHand

TESTS_KEPT = 5
_HANDS_PER_REPORT = 256


def review(history: History, progress: Progress = unwatched) -> Review:
    """Read a log from its beginning, checking it on the way, and weigh every decision in it."""
    history.skip_to_end()
    total = history.state.hands if history.state else 0
    reviewer = _Reviewer()
    for played, grade in graded(reviewer.hands_of(history)):
        reviewer.add(played, grade)
        if played.hand.number % _HANDS_PER_REPORT == 0:
            progress(played.hand.number, total)
    return reviewer.findings(history)


class _Reviewer:
    def __init__(self) -> None:
        self._games: list[GameTotals] = []
        self._record: ev.GameChosen | None = None
        self._place = 0
        self._draws = DrawTally()
        self._bets = BetTally()
        self._point = Point(0, 0, 0, 0)
        self._path = Trail(self._point)
        self._drills = self._drills_right = 0
        self._tests: deque[ev.Examined] = deque(maxlen=TESTS_KEPT)

    def hands_of(self, history: History) -> Iterator[PlayedHand]:
        """Yield the hands that have ended, and count the practice between them."""
        for event in history.events():
            if type(event) is ev.PaidOut or type(event) is ev.Abandoned:
                yield history.last_hand()
            elif type(event) is ev.Drilled:
                self._drills += 1
                self._drills_right += event.right
            elif type(event) is ev.Examined:
                self._tests.append(event)

    def add(self, played: PlayedHand, grade: Grade | None) -> None:
        if played.record is not self._record:
            self._turn_to(played.record)
        totals, hand = self._games[self._place], played.hand
        net = played.outcome.amount - hand.stake
        totals.hands += 1
        totals.staked += hand.stake
        totals.net += net
        # Where no expectation is known, the result stands in for it.
        flawless, cost = self._judge(totals, played, grade) or (net, 0)
        totals.mistakes += cost > 0
        _, real, expected, best = self._point
        self._point = Point(hand.number, real + net, expected + flawless - cost, best + flawless)
        if self._path.step():
            self._path.mark(self._point)

    def findings(self, history: History) -> Review:
        return Review(
            state=history.state,
            draw=self._draws.findings(),
            stud=self._bets.findings(),
            games=tuple(self._games),
            path=tuple(self._path.ending_with(self._point)),
            practice=Practice(self._drills, self._drills_right, tuple(self._tests)),
            remarks=tuple(history.remarks),
        )

    def _judge(
        self, totals: GameTotals, played: PlayedHand, grade: Grade | None
    ) -> tuple[float, float] | None:
        if grade:
            totals.judged += 1
            return self._draws.add(self._place, played, grade)
        if is_abandoned(played):
            totals.abandoned += 1
        elif played.game is None:
            totals.without_rules += 1
        elif isinstance(choice := choice_in(played), BetChoice):
            totals.judged += 1
            return self._bets.add(played, choice)
        return None

    def _turn_to(self, record: ev.GameChosen) -> None:
        records = [game.record for game in self._games]
        if record not in records:
            self._games.append(GameTotals(record))
        self._record, self._place = record, [*records, record].index(record)

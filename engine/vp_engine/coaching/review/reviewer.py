"""One pass over a log, in memory that does not grow with its hands."""

from vp_engine.coaching.coach import BetChoice, choice_in
from vp_engine.coaching.drills.learning import Learning
from vp_engine.coaching.entries import PracticeEvents
from vp_engine.coaching.grading import Grade, graded
from vp_engine.coaching.review.findings import GameTotals, Point, Review
from vp_engine.coaching.review.tallies import BetTally, DrawTally, EvenSamples
from vp_engine.game import events as ev
from vp_engine.game.view import ABANDONED
from vp_engine.history import History, PlayedHand
from vp_engine.solver.progress import Progress, no_progress


def review(history: History, progress: Progress = no_progress) -> Review:
    """Read a log from its beginning, checking it on the way, and weigh every decision in it."""
    reviewer, learning, reader = _Reviewer(), Learning(), history.reader
    entries = PracticeEvents(history.registry).entries(history, history.events())
    for entry, grade in graded(entries, progress):
        learning.note(entry, grade)
        if isinstance(entry, PlayedHand):
            reviewer.add(entry, grade)
        progress(reader.offset, reader.size)
    path = tuple(reviewer.path.ending_with(reviewer.point()))
    draw, stud, games = reviewer.draws.findings(), reviewer.bets.findings(), tuple(reviewer.games)
    remarks = tuple(history.remarks)
    return Review(history.state, draw, stud, games, path, learning, remarks, history.registry)


class _Reviewer:
    def __init__(self) -> None:
        self.games: list[GameTotals] = []
        self._record: ev.GameChosen | None = None
        self._place = 0
        self.draws = DrawTally()
        self.bets = BetTally()
        self._hands = self._net = 0
        self._flawless = self._cost = 0.0
        self.path = EvenSamples(self.point())

    def add(self, played: PlayedHand, grade: Grade | None) -> None:
        if played.record is not self._record:
            self._turn_to(played.record)
        totals, stake, net = self.games[self._place], played.hand.stake, played.gain
        verdict = self.draws.add(self._place, played, grade) if grade else self._judge_other(played)
        # Where no expectation is known, the result stands in for it.
        flawless, cost = verdict or (net, 0)
        totals.hands += 1
        totals.staked += stake
        totals.net += net
        totals.judged += verdict is not None
        totals.mistakes += cost > 0
        self._hands = played.hand.number
        self._net += net
        self._flawless += flawless
        self._cost += cost
        if self.path.step():
            self.path.mark(self.point())

    def point(self) -> Point:
        return Point(self._hands, self._net, self._flawless - self._cost, self._flawless)

    def _judge_other(self, played: PlayedHand) -> tuple[float, float] | None:
        if played.outcome is ABANDONED:
            self.games[self._place].abandoned += 1
        elif played.game is None:
            self.games[self._place].without_rules += 1
        elif isinstance(choice := choice_in(played), BetChoice):
            return self.bets.add(played, choice)
        return None

    def _turn_to(self, record: ev.GameChosen) -> None:
        records = [game.record for game in self.games]
        if record not in records:
            self.games.append(GameTotals(record))
        self._record, self._place = record, [*records, record].index(record)

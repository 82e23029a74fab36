"""The coach at a live game. Holds are judged by jobs, so that play never needs the solver."""

from collections import deque
from contextlib import suppress
from functools import lru_cache
from typing import Literal

from attrs import frozen

from vp_app.host import Host, Job, Task
from vp_app.presenter.updates import Accuracy
from vp_app.settings import Settings
from vp_app.words.advice import (
    Advice,
    HoldValue,
    hold_values,
    tell_best_hold,
    tell_choice,
    tell_mistake,
    tell_odds,
)
from vp_engine.coaching import coach
from vp_engine.coaching.coach import BetChoice, Prospect
from vp_engine.coaching.entries import PracticeEvents
from vp_engine.draw.game import HoldProblem, problem_of
from vp_engine.errors import InputError, VpError
from vp_engine.game.events import FULL_BET, GameChosen, PaidOut
from vp_engine.game.protocol import AskHold, Game
from vp_engine.game.view import Wager
from vp_engine.history import PlayedHand
from vp_engine.poker.cards import Cards
from vp_engine.session import Session
from vp_engine.solver.progress import Progress

Purpose = Literal["hint", "warn", "comment", "score"]
_PATIENCE = 0.1
"""Seconds. A machine that has been solved is judged well within them."""
_SHORT_SOLVE = 1.0


@frozen
class Comment:
    """What the coach says; with advice on a hold that is due, what each hold is worth."""

    advice: Advice | None
    is_mistake: bool = False
    holds: tuple[HoldValue, ...] = ()
    is_thinking: bool = False
    """The coach has only asked for time, and should be asked again."""
    is_long: bool = False
    """It has also told the player how to go on meanwhile."""


_machines = lru_cache(maxsize=1)(PracticeEvents)
"""Making a machine from its record would take longer than judging a hold on it."""


@frozen
class Judge(Job[Comment]):
    """Weigh a hold: to advise on the deal, to object, to comment, or only to keep the score."""

    purpose: Purpose
    record: GameChosen
    deal: tuple[int, Cards, tuple[int, ...], str | None]
    positions: tuple[int, ...] | None
    without_fee: bool

    stands_alone = False

    @property
    def machine(self) -> tuple[GameChosen, bool, bool]:
        """All that the slow part of its work depends on."""
        return self.record, self.deal[0] >= FULL_BET, self.without_fee

    def run(self, host: Host, progress: Progress) -> Comment:
        machine = _machines(host.registry).machine(self.record)
        machine = machine.without_fee if machine and self.without_fee else machine
        assert machine is not None
        choice = coach.judge_hold(HoldProblem(machine, *self.deal), self.positions, progress)
        if self.purpose == "hint":
            return Comment(tell_best_hold(choice), holds=hold_values(choice))
        if self.purpose == "warn" and choice.is_mistake:
            return Comment(tell_mistake(choice), True, hold_values(choice))
        advice = tell_choice(choice) if self.purpose == "comment" else None
        return Comment(advice, choice.is_mistake)


class Coach:
    """Advises on a session, as `settings.coach` asks at the moment of each call.

    Whatever could help with a decision still to be made is recorded in the log first.
    `in_background`, the coach solves each machine while the player plays, and scores every hold.
    """

    def __init__(
        self, host: Host, session: Session, settings: Settings, *, in_background: bool
    ) -> None:
        self._host, self._session, self._settings = host, session, settings
        self._in_background = in_background
        self._accuracy = Accuracy()
        self._solving: tuple[Judge, Task[Comment]] | None = None
        self._asked: deque[tuple[Judge, Task[Comment]]] = deque(maxlen=4)
        self._unscored: list[Judge] = []
        self._warned: object = None
        self._kept_waiting: object = None

    @property
    def has_hint(self) -> bool:
        """Whether `hint` has advice on the decision that is due. Asking costs nothing."""
        game = self._session.game
        has_odds = game is not None and type(game).odds is not Game.odds
        return self._problem() is not None or (has_odds and self._awaits_bet())

    def catch_up(self) -> Accuracy:
        """Score the hands that have ended, and start to solve the open hand's machine."""
        self._stop_for_change()
        while self._unscored and self._is_solved(0):
            with suppress(VpError):  # A hand that cannot be judged has no score.
                if (comment := self._ask(self._unscored[0], _PATIENCE)).is_thinking:
                    break
                score = self._accuracy
                self._accuracy = Accuracy(score.decisions + 1, score.right + 1 - comment.is_mistake)
            del self._unscored[0]
        if self._in_background and (problem := self._problem()) and self._is_solved(0):
            job = self._job("hint", problem)
            if self._solving is None or self._solving[0].machine != job.machine:
                self._solving = job, self._host.start(job)
        return self._accuracy

    def note_ending(self) -> None:
        """Have the hand that has just ended scored, unless the player had help with it."""
        played = self._last_hand() if self._in_background else None
        if played and (problem := played.problem) and not played.aided:
            self._unscored.append(self._scoring(problem, played.positions))

    def expect(self, positions: tuple[int, ...]) -> None:
        """Start to judge a hold that is about to be made, while the log waits for the disk."""
        if self._in_background and (problem := self._problem(positions)):
            with suppress(InputError):
                self._ask(self._scoring(problem, positions), 0)

    def hint(self) -> Comment:
        """Advise on the decision that is due, in any mode, or say why there is no advice."""
        if problem := self._problem():
            if (comment := self._ask(self._job("hint", problem), _PATIENCE)).is_thinking:
                return comment
        elif prospect := self._prospect():
            comment = Comment(tell_odds(prospect))
        elif self._session.state.is_open:
            return Comment(Advice.plain("There is no advice for this game."))
        else:
            return Comment(Advice.plain("There is nothing to advise on until the cards are dealt."))
        self._session.note_aid("hint")
        return comment

    def hold_warning(self, positions: tuple[int, ...], *, is_retry: bool) -> Comment | None:
        """In mode warn, object to a wrong hold, unless it was the last one objected to.

        A player who has been told so may make the hold again, to go on unchecked.
        """
        if self._settings.coach != "warn" or not (problem := self._problem(positions)):
            return None
        asked = self._session.state.hand.number, positions
        if not is_retry:
            if self._kept_waiting == asked and not self._is_solved(0):
                return None
            self._is_solved(_SHORT_SOLVE)
        with suppress(InputError):  # A machine that cannot be solved can still be played.
            comment = self._ask(self._job("warn", problem, positions), None)
            self._kept_waiting = asked if comment.is_long else None
            return comment if comment.is_thinking else self._object_to(positions, comment)
        return None

    def bet_warning(self, amount: int) -> Comment | None:
        """Do as `hold_warning` does, for a large bet against the odds."""
        prospect = self._prospect() if self._settings.coach == "warn" else None
        if prospect and (choice := BetChoice(prospect, amount)).is_mistake:
            return self._object_to(amount, Comment(tell_mistake(choice), True))
        return None

    def comment(self) -> Comment | None:
        """Unless the coach is off, give the odds for a bet that is due, or judge the last hand."""
        if self._settings.coach == "off":
            return None
        if self._session.state.is_open:
            return self.hint() if self._prospect() else None
        with suppress(InputError):
            if (played := self._last_hand()) and (problem := played.problem):
                return self._ask(self._job("comment", problem, played.positions), _PATIENCE)
            if played and (choice := coach.choice_in(played)):
                return Comment(tell_choice(choice), choice.is_mistake)
        return None

    def _job(
        self, purpose: Purpose, problem: HoldProblem, positions: tuple[int, ...] | None = None
    ) -> Judge:
        record = self._session.state.game
        assert record is not None
        deal = problem.bet, problem.cards, problem.carried, problem.roll
        without_fee = problem.stake < record.stake(problem.bet, problem.carried)
        return Judge(purpose, record, deal, positions, without_fee)

    def _scoring(self, problem: HoldProblem, positions: tuple[int, ...] | None) -> Judge:
        is_silent = self._settings.coach == "off"  # Otherwise one job also serves for the comment.
        return self._job("score" if is_silent else "comment", problem, positions)

    def _is_solved(self, seconds: float | None) -> bool:
        return self._solving is None or self._solving[1].wait(seconds)

    def _stop_for_change(self) -> None:
        """Stop solving a machine that the player has left. Its last hands go unscored."""
        job, task = self._solving or (None, None)
        if job and task and job.record != self._session.state.game and not task.wait(0):
            task.cancel()
            self._solving = None
            self._asked.clear()
            self._unscored = [each for each in self._unscored if each.record != job.record]

    def _ask(self, job: Judge, seconds: float | None) -> Comment:
        is_needed = job.purpose in ("hint", "warn")
        if self._solving and not (solving := self._solving[1]).wait(0):
            may_wait = is_needed and not self._in_background
            if not (may_wait and self._host.wait_for(solving, is_needed=True)):
                return _thinking(job, solving)
        if (task := next((task for asked, task in self._asked if asked == job), None)) is None:
            self._asked.append((job, task := self._host.start(job)))
        if self._in_background:
            return task.result() if task.wait(seconds) else _thinking(job, task)
        if self._host.wait_for(task, is_needed=is_needed):
            return task.result()
        self._solving = job, task
        return _thinking(job, task)

    def _awaits_bet(self) -> bool:
        return self._session.state.is_open and isinstance(self._session.decision, Wager)

    def _problem(self, positions: tuple[int, ...] = ()) -> HoldProblem | None:
        """Return the hold that is due, unless the session will refuse these positions."""
        session, hand = self._session, self._session.state.hand
        fits = all(1 <= position <= len(hand.player) for position in positions)
        is_due = fits and isinstance(session.decision, AskHold)
        return problem_of(session.game, hand) if is_due else None

    def _prospect(self) -> Prospect | None:
        game, hand = self._session.game, self._session.state.hand
        return coach.prospect_of(game, hand) if game and self._awaits_bet() else None

    def _last_hand(self) -> PlayedHand | None:
        state, game = self._session.state, self._session.game
        if state.last and state.game and isinstance(state.last.events[-1], PaidOut):
            return PlayedHand(state.last, state.game, game, "")
        return None

    def _object_to(self, answer: object, comment: Comment) -> Comment | None:
        warned = self._session.state.hand.number, answer
        if not comment.is_mistake or self._warned == warned:
            return None
        self._session.note_aid("warning")
        self._warned = warned
        return comment


def _thinking(job: Judge, task: Task[Comment]) -> Comment:
    words = "One moment: I am working out this machine's strategy"
    # In tenths, so that a screen reader is not told at every look.
    if not (tenths := int(10 * (task.progress or 0))):
        return Comment(Advice.plain(f"{words}."), is_thinking=True)
    way_on = "Draw again to go on without me." if job.purpose == "warn" else "You can play on."
    return Comment(Advice.plain(f"{words} ({tenths}0%). {way_on}"), is_thinking=True, is_long=True)

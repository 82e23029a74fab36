"""The flow of drills and tests, for every front end."""

from attrs import evolve, frozen

from vp_app.host import Host, Job, Task
from vp_app.presenter.choices import PROGRESS, Attempt, Choices, Moved, Run
from vp_app.presenter.intents import DrillIntent, GiveUp, Hold, Proceed, Refresh, Select
from vp_app.presenter.updates import DrillUpdate
from vp_app.words.figures import USUAL_PACE, Pace
from vp_engine.errors import IllegalMoveError, InputError
from vp_engine.poker.cards import HAND_SIZE
from vp_engine.session import Session
from vp_engine.solver.progress import Progress
from vp_engine.text import sentence


class StaleError(InputError):
    """A move was made for a state that has passed."""

    def __str__(self) -> str:
        return "the game had already moved on, so that did nothing"


@frozen
class DrillMove(Attempt, Job[Moved]):
    """Take an intent, wherever the solver runs."""

    stands_alone = False

    def run(self, host: Host, progress: Progress) -> Moved:
        from vp_app.presenter.drill_moves import make_move  # It loads NumPy.

        return make_move(self, host, progress)


@frozen
class ReadLog(Job[None]):
    """Fill the stash of a log's progress."""

    def run(self, host: Host, progress: Progress) -> None:
        from vp_engine.coaching.drills.cache import read_learning  # It loads NumPy.

        with host.history() as history:
            read_learning(history, host.stash_of_log(PROGRESS), progress)


class DrillPresenter:
    """Carries on with a waiting test that is like `run`, or else starts that run.

    Where a front end can wait, `handle` takes each intent. Otherwise `prepare` gives a job, if the
    intent needs one, and `accept` takes its result. Only a `Hold` writes to the session.
    """

    def __init__(
        self,
        host: Host,
        session: Session,
        choices: Choices,
        run: Run,
        pace: Pace = USUAL_PACE,
        *,
        in_background: bool = False,
    ) -> None:
        self._host, self._session, self._choices, self._pace = host, session, choices, pace
        self._in_background = in_background
        self._reading: Task[None] | None = None
        self.run = next(filter(run.is_like, choices.tests), run)
        self.update: DrillUpdate | None = None

    def handle(self, intent: DrillIntent) -> DrillUpdate:
        """Do what the player means. An intent that is out of turn is refused."""
        try:
            if move := self.prepare(intent):
                task = self._host.start(move)
                task.wait(None)
                self.accept(move, task.result())
        except IllegalMoveError as error:
            return evolve(self.handle(Refresh()), refusal=sentence(str(error)))
        assert self.update is not None
        return self.update

    def prepare(self, intent: DrillIntent) -> DrillMove | None:
        step = self.update.step if self.update else None
        if isinstance(intent, Select | Hold):
            if step != "hold":
                raise IllegalMoveError("no hold is due")
            if not set(intent.positions) <= set(range(1, HAND_SIZE + 1)):
                raise IllegalMoveError(f"positions run from 1 to {HAND_SIZE}")
            intent = type(intent)(tuple(sorted(set(intent.positions))))
        elif isinstance(intent, Proceed) and step != "next":
            raise IllegalMoveError("a hold is due" if step == "hold" else "no hold is due")
        if isinstance(intent, Select) and self.update:
            self.update = evolve(self.update, held=intent.positions)
            self._keep(evolve(self.run, held=intent.positions))
        if step == "done" or (step and isinstance(intent, Select | Refresh)):
            return None
        is_read = not self._in_background or (self._reading is not None and self._reading.wait(0))
        catches_up = is_read and not isinstance(intent, Hold | Refresh)
        return DrillMove(self.run, intent, self._session.state, self._pace, catches_up)

    def accept(self, move: DrillMove, moved: Moved) -> None:
        """Save what a move has made, unless another has come first."""
        then, now = move.state, self._session.state
        # An event leaves out what the game in play and its bets imply.
        is_misread = moved.events and (then.game, then.bets) != (now.game, now.bets)
        if move.run_so_far.turn != self.run.turn or is_misread:
            raise StaleError
        for event in moved.events:
            self._session.note_training(event)
        self.update = moved.update
        self._keep(moved.run, is_given_up=isinstance(move.intent, GiveUp))
        if moved.events and moved.is_partial and self._in_background and self._reading is None:
            self._reading = self._host.start(ReadLog())

    def _keep(self, run: Run, *, is_given_up: bool = False) -> None:
        self.run = run
        others = (test for test in self._choices.tests if not test.is_like(run))
        tests = (*others, *[run] * (run.can_wait and not is_given_up))
        if tests != self._choices.tests:
            self._choices.tests = tests
            self._choices.save()

"""Dealing and marking drills. This needs the solver, so it runs inside `drills.DrillMove`."""

from fractions import Fraction
from random import Random

from attrs import astuple, evolve

from vp_app.host import Host
from vp_app.presenter.choices import PROGRESS, Attempt, Deal, Moved, Run, new_token
from vp_app.presenter.display import drill_view
from vp_app.presenter.drill_plan import DrillPlan, plan_drills
from vp_app.presenter.intents import Finish, GiveUp, Hold, Proceed
from vp_app.presenter.updates import Accuracy, DrillUpdate, Message
from vp_app.text import Text
from vp_app.words import drills as words
from vp_app.words.advice import situation
from vp_app.words.figures import average_coins, whole_percent
from vp_engine.coaching.drills.cache import read_learning
from vp_engine.coaching.drills.readiness import readiness
from vp_engine.coaching.drills.trainer import Drill, Trainer
from vp_engine.coaching.grading import mask_keeping
from vp_engine.draw.game import HoldProblem
from vp_engine.game.events import Drilled, Examined
from vp_engine.game.state import State
from vp_engine.plugins.request import GameRequest
from vp_engine.referee import Referee
from vp_engine.session import Events, Session
from vp_engine.solver.progress import Progress
from vp_engine.text import counted

FRESH_EVERY = 3
"""However many lessons are waiting, one drill in this many is a fresh deal."""
_KEPT = 4

_dealers: "dict[str, _Dealer]" = {}
"""The latest few, each under the turn of the run that it is in step with."""


class _Notebook(Session):
    """Takes the trainer's events, which the presenter will save."""

    def __init__(self, referee: Referee) -> None:
        super().__init__(referee, None)
        self.referee = referee
        self.events: list[Drilled | Examined] = []

    def note_training(self, event: Drilled | Examined) -> Events:
        self.events.append(event)
        return super().note_training(event)


def adopt(plan: DrillPlan, run: Run, state: State) -> None:
    """Spare a run's first move the reading of a log that has just been read for its plan."""
    _dealers[run.turn] = _Dealer(plan, run, state)


def make_move(move: Attempt, host: Host, progress: Progress) -> Moved:
    """Make a move, reading the log again unless the last one was made here."""
    run = move.run_so_far
    if (dealer := _dealers.pop(run.turn, None)) is None:
        request, stash = GameRequest(host.registry, None, {}), host.stash_of_log(PROGRESS)
        with host.history() as history:
            plan = plan_drills(history, stash, request, run.options, progress, record=run.record)
        dealer = _Dealer(plan, run, move.state)
    if move.catches_up and dealer.is_partial:
        with host.history() as history:
            dealer.trainer.learning = read_learning(history, host.stash_of_log(PROGRESS))
        dealer.is_partial = False
    moved = dealer.move(move)
    _dealers[moved.run.turn] = dealer
    for turn in list(_dealers)[:-_KEPT]:
        del _dealers[turn]
    return moved


class _Dealer:
    def __init__(self, plan: DrillPlan, run: Run, state: State) -> None:
        self._syllabus, self._test, seed = plan.syllabus, run.options.test, run.options.seed
        self._notebook = _Notebook(Referee(plan.registry, state))
        random = Random(None if seed is None else str(seed))
        self.trainer = Trainer(plan.syllabus, plan.learning, self._notebook, plan.registry, random)
        self.is_partial = plan.is_partial
        self._drill: Drill | None = None
        if deal := run.deal:
            problem = HoldProblem(plan.syllabus.machine, *astuple(deal, recurse=False))
            self._drill = Drill(run.record, plan.syllabus.key(problem))

    def move(self, move: Attempt) -> Moved:
        run, intent, notebook = move.run_so_far, move.intent, self._notebook
        notebook.referee.reset(move.state)
        notebook.events.clear()
        notes: list[str] = []
        is_over = isinstance(intent, Proceed) and run.score.decisions == self._test
        if isinstance(intent, Hold):
            run, notes = self._check(run, intent.positions)
        elif run.deal is None or (isinstance(intent, Proceed) and not is_over):
            run = self._deal(run)
        update = self._show(run, notes)
        if is_over or isinstance(intent, Finish | GiveUp):
            update = evolve(update, step="done", messages=(), summary=self._summary(run, move))
        elif not isinstance(intent, Hold | Proceed) and not run.is_answered:
            lessons, is_partial = self.trainer.unlearnt, self.is_partial
            opening = words.introduction(self._syllabus, self._test, lessons, is_partial=is_partial)
            update = evolve(update, messages=(Message.plain("news", opening), *update.messages))
        return Moved(evolve(run, turn=new_token()), update, tuple(notebook.events), self.is_partial)

    def _deal(self, run: Run) -> Run:
        may_repeat = not self._test and (run.score.decisions + 1) % FRESH_EVERY
        repeated = self.trainer.repeated_drill() if may_repeat else None
        self._drill = repeated or self.trainer.fresh_drill(is_test=bool(self._test))
        problem = self._drill.key.problem
        deal = Deal(problem.bet, problem.cards, problem.carried, problem.roll)
        return evolve(run, deal=deal, held=(), is_answered=False)

    def _check(self, run: Run, positions: tuple[int, ...]) -> tuple[Run, list[str]]:
        assert self._drill is not None
        key, mask = self._drill.key, mask_keeping(positions)
        is_right, lessons = key.is_right(mask), self.trainer.record_answer(self._drill, positions)
        score = Accuracy(run.score.decisions + 1, run.score.right + is_right)
        learnt = run.learnt + sum(lesson.is_learnt for lesson in lessons)
        run = evolve(run, held=positions, is_answered=True, score=score, learnt=learnt)
        if not is_right:
            missed = words.missed(score.decisions, key, positions) if self._test else []
            cost = run.cost + float(key.shortfall(mask))
            run = evolve(run, cost=cost, misses=(*run.misses, *missed))
        if score.decisions == self._test:
            self.trainer.record_test(score.decisions, score.right)
        return run, [] if self._test else [words.outlook(lesson) for lesson in lessons[:1]]

    def _show(self, run: Run, notes: list[str]) -> DrillUpdate:
        assert self._drill is not None
        drill, key, answer = self._drill, self._drill.key, run.held if run.is_answered else None
        view = drill_view(self._notebook.state, drill.record, key.problem, answer)
        update = DrillUpdate(view, "hold", "check", run.progress, held=run.held, accuracy=run.score)
        if answer is None:
            notes = [words.source(drill.repeats, key.problem.cards)] if drill.repeats else []
            said = (Message.plain("note", note) for note in notes + situation(key.problem))
            return evolve(update, messages=tuple(said))
        advice = words.verdict(key, answer)
        return evolve(
            update,
            step="next",
            button="finish" if run.score.decisions == self._test else "next",
            messages=(Message.of_advice(advice), *(Message.plain("note", it) for it in notes)),
            is_right=key.is_right(mask_keeping(answer)),
            best_hold=advice.positions,
        )

    def _summary(self, run: Run, move: Attempt) -> tuple[Text, ...]:
        asked, right = run.score.decisions, run.score.right
        if not asked:
            return (("No hands were answered. Come back any time!",),)
        before = [f"You got {right:,} of {asked:,} right ({whole_percent(right / asked)})."]
        if run.cost:
            cost = average_coins(Fraction(run.cost))
            before.append(f"In play, the wrong holds would give up an expected {cost}.")
        if run.misses:
            before.append("These will come back in your drills:")
        ready = readiness(self.trainer.learning, self._syllabus)
        after = [f"You learnt {counted(run.learnt, 'rule')} for good."] if run.learnt else []
        if asked == self._test and (earlier := ready.tests_like_the_last()):
            after.append(words.trend(earlier))
        elif self._test and asked != self._test:
            waits = run.can_wait and not isinstance(move.intent, GiveUp)
            after.append(words.TEST_WAITS if waits else words.TEST_DROPPED)
        if self.is_partial:
            after.append("vp had not read all of your log; vp train --progress will sum it up.")
        else:
            after += words.progress_sentences(ready, move.pace)
        return *((line,) for line in before), *run.misses, *((line,) for line in after)

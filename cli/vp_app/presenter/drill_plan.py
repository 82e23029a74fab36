"""Before the first drill: reading the log, and choosing what to practise."""

from attrs import evolve, frozen
from msgspec.structs import replace

from vp_app.host import Stash
from vp_app.presenter.intents import DrillOptions
from vp_engine.coaching.drills.cache import read_learning, skim_learning
from vp_engine.coaching.drills.chart_lines import Topics
from vp_engine.coaching.drills.learning import Learning
from vp_engine.coaching.drills.readiness import Readiness, readiness
from vp_engine.coaching.drills.syllabus import Syllabus
from vp_engine.coaching.entries import PracticeEvents, practice_bet
from vp_engine.draw.game import MAX_BET, machine_of
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET, GameChosen
from vp_engine.game.variant import Selection
from vp_engine.history import History
from vp_engine.plugins.meters import Metered
from vp_engine.plugins.registry import Registry
from vp_engine.plugins.request import GameRequest
from vp_engine.solver.machines.solution import solution_for
from vp_engine.solver.progress import Progress, no_progress
from vp_engine.text import sentence

LONGEST_TEST = 10_000
MOST_TOLERANCE = 1_000_000
_TOLERANCE_DECIMALS = 12
_USUAL_CHART = "basic"


@frozen
class DrillPlan:
    """What to practise, and what the log says that the player has learnt."""

    registry: Registry
    selection: Selection
    syllabus: Syllabus
    options: DrillOptions
    """As they were given, but with the bet settled."""
    learning: Learning
    notices: tuple[str, ...]
    is_partial: bool
    """Whether `learning` leaves out some of the log's hands."""


def plan_drills(
    history: History,
    stash: Stash | None,
    request: GameRequest,
    options: DrillOptions,
    progress: Progress = no_progress,
    *,
    record: GameChosen | None = None,
    skim: bool = False,
) -> DrillPlan:
    """Read a log, which may be open for play, and choose the game. The log is not written.

    A `record` names the very machine to drill, in place of the request. With `skim`, most of a
    long log may be left unread.
    """
    _check(options)
    skimmed = skim_learning(history, stash, progress) if skim else None
    learning = skimmed or read_learning(history, stash, progress)
    state, remarks = history.state, history.referee.remarks if history.referee else []
    is_named = record is not None or request.is_explicit
    selection, excuses = (
        (request.registry.restore(record), [])
        if record
        else _choose_game(request, learning, state.game if state else None)
    )
    record, machine = selection.record, machine_of(selection.game)
    if machine is None:
        raise InputError(f"drills are for draw poker, and {record.title} is not")
    if refusal := solution_for(machine).refusal(progress):
        raise InputError(f"there are no drills for {record.machine_name}: {refusal}")
    tolerance = round(options.tolerance, _TOLERANCE_DECIMALS)
    bet = options.bet if options.bet and not record.feature else practice_bet(state, record)
    if Metered.of(record).meters:
        bet = FULL_BET  # No other bet wins a meter.
    syllabus = Syllabus(record, machine, bet, tolerance=tolerance)
    if options.chart or options.focus is not None:
        level = options.chart or learning.subject(record).chart or _USUAL_CHART
        chart = Topics(machine, syllabus.bet, level, progress)
        focus = None if options.focus is None else chart.find(options.focus)
        syllabus = evolve(syllabus, chart=chart, focus=focus)
    else:
        syllabus = evolve(syllabus, other_games=not is_named)
    notices, options = (*map(sentence, remarks), *excuses), replace(options, bet=syllabus.bet)
    return DrillPlan(
        request.registry, selection, syllabus, options, learning, notices, bool(skimmed)
    )


def readiness_of(plan: DrillPlan) -> Readiness:
    """Sum up the progress with a plan's game: by its chart, or else as it was last drilled."""
    syllabus = plan.syllabus
    if syllabus.chart is None and (level := plan.learning.subject(syllabus.record).chart):
        syllabus = evolve(syllabus, chart=Topics(syllabus.machine, syllabus.bet, level))
    return readiness(plan.learning, syllabus)


def _check(options: DrillOptions) -> None:
    if options.test is not None and not 1 <= options.test <= LONGEST_TEST:
        raise InputError(f"a test has from 1 to {LONGEST_TEST:,} hands")
    if options.bet is not None and not 1 <= options.bet <= MAX_BET:
        raise InputError(f"a bet is from 1 to {MAX_BET} coins")
    if not options.tolerance.is_finite() or not 0 <= options.tolerance <= MOST_TOLERANCE:
        raise InputError(f"a tolerance is from 0 to {MOST_TOLERANCE:,} coins")


def _choose_game(
    request: GameRequest, learning: Learning, playing: GameChosen | None
) -> tuple[Selection, list[str]]:
    """Take what the request leaves open from the game last drilled, or else from the log's."""
    practice = PracticeEvents(request.registry)
    known = [*reversed(learning.drilled.values()), *filter(None, [playing])]
    usable = [record for record in known if practice.machine(record)]
    if request.variant:
        name = request.registry[request.variant].name
        usable = [record for record in usable if record.variant == name]
    if usable and not request.is_explicit:
        return request.registry.restore(usable[0]), []
    selection = request.select(usable[0] if usable else None)
    if request.is_explicit or not known:
        return selection, []
    names = known[0].machine_name, selection.record.machine_name
    return selection, ["There are no drills for {}, so these are for {}.".format(*names)]

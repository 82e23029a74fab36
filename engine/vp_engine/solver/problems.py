"""Turning what a player reads off a machine's screen into a problem for the solver."""

import re
from collections.abc import Sequence
from pathlib import Path

from vp_engine.draw.game import MAX_BET, HoldProblem, Machine, machine_of
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET
from vp_engine.game.feature_rules import FeatureRules, LineState
from vp_engine.game.protocol import Game, Odds
from vp_engine.plugins.registry import Registry
from vp_engine.plugins.request import GameRequest
from vp_engine.poker.cards import HAND_SIZE, Cards, parse_cards, require_count, require_in_deck
from vp_engine.solver.holds import Analysis, Hold
from vp_engine.solver.machines.by_sum import BySum
from vp_engine.solver.machines.long_run import Run
from vp_engine.solver.machines.solution import Carried, solution_for
from vp_engine.text import listed, unknown

Shown = Sequence[int | Sequence[int]]
"""For each line, its multiplier or its queue of them, this hand's first. 1 stands for none."""


def pose(
    machine: Machine,
    bet: int,
    cards: Cards,
    multipliers: Shown = (),
    stage: int | None = None,
    roll: str | None = None,
) -> HoldProblem:
    """Make the problem of a hand. Unless told otherwise, nothing waits and the roll is usual."""
    carried = carried_for(machine, multipliers, stage)
    return HoldProblem(machine, bet, cards, carried, roll_for(machine, carried, roll))


def carried_for(machine: Machine, multipliers: Shown = (), stage: int | None = None) -> Carried:
    """Return what the lines carry at a stage, or with these multipliers or this one sum of them.

    Lines that are left out have none.
    """
    if stage is None and not multipliers:
        return machine.start
    feature = machine.feature
    if feature is None:
        given = "multipliers" if multipliers else "stages"
        raise InputError(f"only a machine with a feature has {given}")
    if stage is not None:
        if multipliers:
            raise InputError("give the multipliers or the stage, not both")
        return (_at_stage(feature, stage).value,) * machine.lines
    if len(feature.states) == 1:
        raise InputError(
            f"in {feature.title}, no multiplier waits for the next hand; for a hint, give one "
            "that comes with the deal as the roll: --roll 4x"
        )
    lines = machine.lines
    if feature.has_queues:
        queues = _queues(multipliers)
    else:
        queues = [(each,) for each in one_each(multipliers)]
    if len(queues) == 1 < lines and (arrays := solution_for(machine).arrays).is_additive:
        return _adding_up_to(BySum(arrays, lines), feature, queues[0][0])
    require_no_more(len(queues), lines, "; join one line's as in 2-4-8" * feature.has_queues)
    some = tuple(_showing(feature, queue).value for queue in queues)
    return some + machine.start[len(some) :]


def one_each(multipliers: Shown) -> list[int]:
    """List those of a machine without queues, where dashes alone may part the lines."""
    queues = _queues(multipliers)
    if queues[1:] and (queue := max(queues, key=len))[1:]:
        typed = "-".join(map(str, queue))
        raise InputError(f"a line of this machine shows one multiplier, and no streak like {typed}")
    return [each for queue in queues for each in queue]


def require_no_more(given: int, lines: int, advice: str = "") -> None:
    """Refuse the multipliers of more lines than a machine has."""
    if given > lines:
        raise InputError(
            f"those are the multipliers of {given} lines, but this machine has {lines}{advice}"
        )


def _queues(multipliers: Shown) -> list[tuple[int, ...]]:
    return [(each,) if isinstance(each, int) else tuple(each) for each in multipliers]


def roll_for(machine: Machine, carried: Carried, typed: str | None = None) -> str | None:
    """Return the name of a roll as a player might type it; by default, of the commonest."""
    rolls = machine.rolls(carried)
    if len(rolls) < 2:
        if typed is not None and not (rolls and _spelling(rolls[0].name) == _spelling(typed)):
            raise InputError("nothing is rolled for this hand")
        return None
    if typed is None:
        return max(rolls, key=lambda roll: roll.weight).name
    for roll in rolls:
        if _spelling(roll.name) == _spelling(typed):
            return roll.name
    numbers = sorted(re.findall(r"\d+", typed))
    for roll in rolls:  # Dice may be given in any order, or by their sum.
        if roll.dice and numbers in (sorted(map(str, roll.dice)), [str(roll.multiplier)]):
            return roll.name
    raise unknown("roll", typed, [roll.name for roll in rolls])


def _at_stage(feature: FeatureRules, stage: int) -> LineState:
    states = feature.states
    # States that share a multiplier can be named only by their place.
    if not feature.ladder and len({state.multiplier for state in states}) == len(states):
        raise InputError(f"{feature.title} has no stages")
    if not 1 <= stage <= len(states):
        raise InputError(f"{feature.title} has stages 1 to {len(states)}, not {stage:,}")
    return states[stage - 1]


def _adding_up_to(states: BySum, feature: FeatureRules, total: int) -> Carried:
    for carried in states.carried:
        if sum(feature.state(value).multiplier for value in carried) == total:
            return carried
    raise InputError(
        f"the multipliers of {states.lines} lines cannot add up to {total:,}, "
        f"since each is {_choices(feature)}"
    )


def _showing(feature: FeatureRules, queue: tuple[int, ...]) -> LineState:
    typed = "-".join(f"{each:,}" for each in queue)
    match [state for state in feature.states if state.streak == queue]:
        case [state]:
            return state
        case [] if feature.has_queues:
            raise InputError(
                f"a line of this machine never shows {typed}; from this hand's multiplier on, "
                f"it shows {_choices(feature)}"
            )
        case []:
            raise InputError(
                f"a line's multiplier on this machine is {_choices(feature)}, not {typed}"
            )
    raise InputError(
        f"in {feature.title}, a multiplier of {typed} does not tell what a line carries; "
        f"for a hint, give its stage, from 1 to {len(feature.states)}"
    )


def _choices(feature: FeatureRules) -> str:
    queues = sorted({state.streak for state in feature.states})
    return listed(["-".join(map(str, queue)) for queue in queues], "or")


def _spelling(name: str) -> str:
    return re.sub("[ _-]", "", name.lower()).strip("x×")


def load_game(variant: str | None = None, **options: str | int | Path) -> Game:
    """Return an installed game: `load_game("deuces", paytable="full-pay", lines=3)`."""
    spelt = {name.replace("_", "-"): str(value) for name, value in options.items()}
    return GameRequest(Registry.installed(), variant, spelt).select().game


def hint(
    game: Game,
    cards: str,
    bet: int = FULL_BET,
    *,
    multipliers: int | Shown = (),
    stage: int | None = None,
    roll: str | None = None,
) -> tuple[Hold, ...]:
    """List the 32 holds of a draw-poker hand, best first."""
    machine = require_machine(game, bet)
    each = [multipliers] if isinstance(multipliers, int) else multipliers
    problem = pose(machine, bet, parse_cards(cards), each, stage, roll)
    return solution_for(machine, bet).holds(problem)


def odds(game: Game, cards: str, seen: str = "") -> Odds:
    """Count the ways that a stud hand wins, draws and loses, with the `seen` cards gone too."""
    hand, gone = parse_cards(cards), parse_cards(seen)
    require_in_deck(hand + gone, game.deck)
    require_count(hand, game.seats.get("player", HAND_SIZE))
    counted = game.odds(hand, gone)
    if counted is None:
        raise InputError("this game does not work out the odds of a hand")
    return counted


def analyze(game: Game, bet: int = FULL_BET) -> Analysis | Run:
    """Find the return, the variance and the chance of each row under perfect play."""
    machine = require_machine(game, bet)
    solution = solution_for(machine, bet)
    return solution.solver.analysis() if machine.is_plain else solution.long_run()


def require_machine(game: Game, bet: int) -> Machine:
    """Return the machine of a draw game, refusing a bet that it does not take."""
    if (machine := machine_of(game)) is None:
        raise InputError("this question is for draw poker only")
    if machine.feature and bet != FULL_BET:
        raise InputError(f"{machine.feature.title} is played at {FULL_BET} coins a line")
    if not 1 <= bet <= MAX_BET:
        raise InputError(f"a bet is from 1 to {MAX_BET} coins, not {bet:,}")
    return machine

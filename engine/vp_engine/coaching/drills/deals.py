"""Finding deals that are worth practising."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, repeat
from random import Random

import numpy as np

from vp_engine.draw.game import DrawGame
from vp_engine.game.machine import HoldProblem, Machine
from vp_engine.game.paylines import carried_on
from vp_engine.poker.cards import HAND_SIZE, Cards
from vp_engine.solver.bulk_holds import cards_of
from vp_engine.solver.counting.masks import HOLDS, SIZES, Ints
from vp_engine.solver.hold_kinds import name_hold
from vp_engine.solver.holds import Solver, solver_for
from vp_engine.solver.machines.solution import solution_for

CLOSE = 0.65
"""A hold of other cards is a rival if it is worth this much of the best hold."""
VERY_CLOSE = 0.95
"""A hold that only adds cards to the best hold, or only drops some, has to be this close."""

_SAMPLE = 20_000
_PER_STRATUM = 32
_PER_DILEMMA = 3
_STRATA_PER_DOUBLING = 8
_LINES_AGREE = 0.2  # About the share of deals that pay as they stand, and so pay on every line.

Situation = tuple[tuple[int, ...], str | None]
"""The `carried` and the `roll` of a `HoldProblem`."""


def situations(machine: Machine, bet: int, random: Random) -> Iterator[Situation]:
    """Yield for ever the multipliers, stages and rolls of a plausible run of hands."""
    if machine.feature is None:
        yield from repeat(((), None))
        return
    chances = list(map(float, solver_for(machine.game, bet).analysis().probabilities.values()))
    carried = machine.start
    while True:
        rolls = machine.rolls(carried)
        (rolled,) = random.choices(rolls, [roll.weight for roll in rolls])
        roll = rolled.name if len(rolls) > 1 else None
        yield carried, roll
        rows = random.choices(range(len(chances)), chances, k=machine.lines)
        if random.random() < _LINES_AGREE:
            rows = rows[:1] * machine.lines
        carried = carried_on(machine, carried, roll, rows)


def practice_deals(machine: Machine, bet: int, random: Random) -> Iterator[HoldProblem]:
    """Deal for ever hands whose decision is close, or costly to get wrong."""
    solution, game = solution_for(machine, bet), machine.game
    run = situations(machine, bet, random)
    while True:
        deals = _varied_deals(solution.solver, len(game.deck), random)
        carried, rolls = zip(*islice(run, len(deals)), strict=True)
        values = solution.values(deals, carried, rolls)
        masks = solution.solver.best_of(deals, values).tolist()
        hands = [cards_of(game, deal) for deal in deals.tolist()]
        chosen = _dilemmas(game, bet, hands, masks, values.tolist())
        random.shuffle(chosen)
        for place in chosen or range(len(hands)):  # On some tables every decision is plain.
            yield HoldProblem(machine, bet, hands[place], carried[place], rolls[place])


def _varied_deals(solver: Solver, deck_size: int, random: Random) -> Ints:
    """Deal many hands and keep a few of each sort, so that rare decisions get their turn."""
    generator = np.random.default_rng(random.getrandbits(64))
    deals = generator.integers(deck_size, size=(_SAMPLE, HAND_SIZE))
    deals = deals[np.diff(np.sort(deals)).all(axis=1)]
    values = solver.values(deals)
    worth = np.log2(1 + values.max(axis=1) / solver.scale)
    strata = (worth * _STRATA_PER_DOUBLING).astype(np.int64) * HOLDS + SIZES[values.argmax(axis=1)]
    kept = [np.flatnonzero(strata == stratum)[:_PER_STRATUM] for stratum in np.unique(strata)]
    return deals.take(generator.permutation(np.concatenate(kept)), axis=0)


def _dilemmas(
    game: DrawGame, bet: int, hands: list[Cards], masks: list[int], values: list[list[int]]
) -> list[int]:
    """Pick the places of a few hands for each pair of a best kind of hold and its rival."""
    kinds = [name_hold(game, cards, mask) for cards, mask in zip(hands, masks, strict=True)]
    sensible = set(kinds)
    dilemmas: dict[tuple[str, str], list[int]] = defaultdict(list)
    for place, (cards, mask) in enumerate(zip(hands, masks, strict=True)):
        rivals = (name_hold(game, cards, rival) for rival in _close_holds(mask, values[place]))
        rival = next(filter(sensible.__contains__, rivals), None)
        if rival := rival or _win_given_up(game, bet, cards, mask):
            dilemmas[kinds[place], rival].append(place)
    return [place for alike in dilemmas.values() for place in alike[:_PER_DILEMMA]]


def _close_holds(best: int, values: list[int]) -> list[int]:
    """List the worse holds that come close to the best one, closest first."""
    top = values[best]
    close = (
        mask
        for mask, value in enumerate(values)
        if top * (VERY_CLOSE if mask & best in (mask, best) else CLOSE) <= value < top
    )
    return sorted(close, key=values.__getitem__, reverse=True)


def _win_given_up(game: DrawGame, bet: int, cards: Cards, best: int) -> str | None:
    """Name the row that the deal already makes, if the best hold breaks it up."""
    score = game.score(cards, (), bet)
    discards = (card for place, card in enumerate(cards) if not best >> place & 1)
    return score.result if set(discards) & set(score.verdict.winning) else None

"""Penalty cards: discards that a hold would have liked to draw, and that cost it first place."""

from itertools import combinations, compress
from typing import TYPE_CHECKING

from attrs import frozen

from vp_engine.draw.paytable import Row
from vp_engine.game.machine import HoldProblem
from vp_engine.poker.cards import Card, Cards

if TYPE_CHECKING:
    from vp_engine.solver.holds import Hold
    from vp_engine.solver.machines.solution import Solution


@frozen
class Penalty:
    """A card that both of two holds discard, and the row that it most spoils for the worse one."""

    card: Card
    row: Row


def find_penalties(
    solution: "Solution", problem: HoldProblem, better: "Hold", worse: "Hold"
) -> tuple[Penalty, ...]:
    """List the discards that put `worse` behind: with a harmless card in its place, it would win.

    If no one card does that, two together may.
    """
    if set(worse.cards) <= set(problem.machine.game.wild):
        return ()  # Such a hold draws to nothing in particular.
    masks = better.mask, worse.mask
    dealt = problem.cards
    discards = [place for place in range(len(dealt)) if not (masks[0] | masks[1]) >> place & 1]
    swaps = {place: _harmless(solution, problem, dealt, place, masks) for place in discards}
    spared: dict[tuple[int, ...], Cards] = {
        (place,): cards for place, cards in swaps.items() if cards != dealt
    }
    for (first,), (second,) in list(combinations(spared, 2)):
        spared[first, second] = _harmless(solution, problem, swaps[first], second, masks)
    flips = _deciding(solution, problem, spared, masks)
    # Single cards come first, so pairs count only if no one card decides.
    deciding = {place for places in flips if len(places) == len(flips[0]) for place in places}
    return tuple(
        Penalty(dealt[place], _spoilt_row(solution, problem, swaps[place], masks))
        for place in sorted(deciding)
    )


def _harmless(
    solution: "Solution", problem: HoldProblem, cards: Cards, place: int, masks: tuple[int, int]
) -> Cards:
    """Swap a discard for the card that the two holds miss least, if that helps the worse one."""
    solver, deck = solution.solver, problem.machine.game.deck
    deal = solver.encode([cards])
    # A card that matched another would do more than step aside.
    ranks = {card.rank for card in cards}
    others = [index for index, card in enumerate(deck) if card.rank not in ranks]
    deals = deal.repeat(1 + len(others), axis=0)
    deals[1:, place] = others
    better, worse = solver.values(deals)[:, masks].T.tolist()
    # Of cards that are missed equally, take the least favourable, so as never to overstate.
    choice = max(range(len(deals)), key=lambda at: (better[at] + worse[at], -worse[at]))
    if worse[choice] <= worse[0]:
        return cards
    return (*cards[:place], deck[deals[choice, place]], *cards[place + 1 :])


def _deciding(
    solution: "Solution",
    problem: HoldProblem,
    spared: dict[tuple[int, ...], Cards],
    masks: tuple[int, int],
) -> list[tuple[int, ...]]:
    """List, in order, the swaps that put the worse hold ahead."""
    if not spared:
        return []
    deals, count = solution.solver.encode(spared.values()), len(spared)
    values = solution.values(deals, [problem.carried] * count, [problem.roll] * count)
    flips = values[:, masks[1]] > values[:, masks[0]]
    return list(compress(spared, flips))


def _spoilt_row(
    solution: "Solution", problem: HoldProblem, spared: Cards, masks: tuple[int, int]
) -> Row:
    """Find the row on which the worse hold gains most against the better, once it is spared."""
    game, solver = problem.machine.game, solution.solver
    counts = solver.method.hold_counts(solver.encode([problem.cards, spared]).T)
    better, worse = (counts[mask, 1] - counts[mask, 0] for mask in masks)
    gains = (worse - better.clip(0)) * solver.method.rules.whole_pays
    return game.rows[int(gains[:-1].argmax())]

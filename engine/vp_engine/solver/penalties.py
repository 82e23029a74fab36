"""Penalty cards: discards that a hold would have liked to draw, and that cost it first place."""

from itertools import combinations, compress

from attrs import evolve, frozen

from vp_engine.draw.game import HoldProblem
from vp_engine.draw.paytable import Row
from vp_engine.poker.cards import Card, Cards
from vp_engine.solver.holds import Hold, Solver
from vp_engine.solver.machines.solution import solution_for


@frozen
class Penalty:
    """A card that both of two holds discard, and the row that it most spoils for the worse one."""

    card: Card
    row: Row


def find_penalties(problem: HoldProblem, better: Hold, worse: Hold) -> tuple[Penalty, ...]:
    """List the discards that put `worse` behind: with a harmless card in its place, it would win.

    If no one card does that, two together may.
    """
    game, dealt, masks = problem.machine.game, problem.cards, (better.mask, worse.mask)
    if set(worse.cards) <= set(game.wild):
        return ()  # Such a hold draws to nothing in particular.
    solution = solution_for(problem.machine, problem.bet)
    discards = [place for place in range(len(dealt)) if not (masks[0] | masks[1]) >> place & 1]
    swaps = {place: _harmless(solution.solver, dealt, place, masks) for place in discards}
    spared: dict[tuple[int, ...], Cards] = {
        (place,): cards for place, cards in swaps.items() if cards != dealt
    }
    if not spared:
        return ()
    for (first,), (second,) in list(combinations(spared, 2)):
        spared[first, second] = _harmless(solution.solver, swaps[first], second, masks)
    values, _ = solution.weigh([evolve(problem, cards=cards) for cards in spared.values()])
    flips = list(compress(spared, values[:, worse.mask] > values[:, better.mask]))
    # Single cards come first, so pairs count only if no one card decides.
    deciding = {place for places in flips if len(places) == len(flips[0]) for place in places}
    return tuple(
        Penalty(dealt[place], game.rows[_spoilt_row(solution.solver, dealt, swaps[place], masks)])
        for place in sorted(deciding)
    )


def _harmless(solver: Solver, cards: Cards, place: int, masks: tuple[int, int]) -> Cards:
    """Swap a discard for the card that the two holds miss least, if that helps the worse one."""
    deal, deck = solver.encode([cards]), solver.method.rules.deck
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


def _spoilt_row(solver: Solver, dealt: Cards, spared: Cards, masks: tuple[int, int]) -> int:
    """Find the row on which the worse hold gains most against the better, once it is spared."""
    counts = solver.method.hold_counts(solver.encode([dealt, spared]).T)
    better, worse = (counts[mask, 1] - counts[mask, 0] for mask in masks)
    gains = (worse - better.clip(0)) * solver.method.rules.whole_pays
    return int(gains[:-1].argmax())

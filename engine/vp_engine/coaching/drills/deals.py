"""Finding deals that are worth practising, and changing their cards without changing the point."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import islice, repeat
from random import Random

import numpy as np

from vp_engine.draw.game import DrawGame, HoldProblem, Machine
from vp_engine.game.events import FULL_BET
from vp_engine.poker.cards import HAND_SIZE, RANKS, SUITS, Cards, card_of
from vp_engine.solver.counting.masks import HOLDS, SIZES, Ints
from vp_engine.solver.counting.rules import DrawRules
from vp_engine.solver.hold_kinds import name_hold
from vp_engine.solver.holds import Solver, cards_of, solver_for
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
_STEPS = 25
_MOST_STEPS = 200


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
        carried = machine.carried_on(carried, roll, rows)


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


def has_choice(problem: HoldProblem) -> bool:
    """Tell whether a deal's best hold has a close rival, or breaks up a win."""
    (values,), (best,) = solution_for(problem.machine, problem.bet).weigh([problem])
    given_up = _win_given_up(problem.machine.game, problem.bet, problem.cards, int(best))
    return bool(given_up or _close_holds(best, values.tolist()))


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
    bars = [top * (VERY_CLOSE if mask & best in (mask, best) else CLOSE) for mask in range(HOLDS)]
    close = (mask for mask, value in enumerate(values) if bars[mask] <= value < top)
    return sorted(close, key=values.__getitem__, reverse=True)


def _win_given_up(game: DrawGame, bet: int, cards: Cards, best: int) -> str | None:
    """Name the row that the deal already makes, if the best hold breaks it up."""
    score = game.score(cards, (), bet)
    discards = (card for place, card in enumerate(cards) if not best >> place & 1)
    return score.result if set(discards) & set(score.verdict.winning) else None


def varied(game: DrawGame, cards: Cards, random: Random, fits: Callable[[Cards], bool]) -> Cards:
    """Walk away from a deal by small changes, keeping each one that `fits`.

    A rare rule may fit no other ranks, and then only the suits and the order change.
    """
    ranks, found = ranks_of(cards), cards
    for step in range(_MOST_STEPS):
        if step >= _STEPS and ranks_of(found) != ranks:
            break
        changed = random.choice(_CHANGES)(game, found, random)
        if all(changed.count(card) <= game.deck.count(card) for card in changed) and fits(changed):
            found = changed
    # The order can decide between holds that tie.
    return twin if fits(twin := disguised(game, found, random)) else found


def disguised(game: DrawGame, cards: Cards, random: Random) -> Cards:
    """Shuffle a deal, and those suits that the game treats alike. Its holds keep their values."""
    swap: dict[str, str] = {}
    for places in DrawRules.of(game, FULL_BET).like_suits():
        suits = [SUITS[place] for place in places]
        swap.update(zip(suits, random.sample(suits, len(suits)), strict=True))
    swapped = [card_of(card.rank, swap[card.suit]) if card.suit else card for card in cards]
    return tuple(random.sample(swapped, len(swapped)))


def ranks_of(cards: Cards) -> list[int]:
    """List the ranks of some cards, lowest first."""
    return sorted(card.rank for card in cards)


def _replace_card(game: DrawGame, cards: Cards, random: Random) -> Cards:
    place = random.randrange(HAND_SIZE)
    return (*cards[:place], random.choice(game.deck), *cards[place + 1 :])


def _replace_rank(game: DrawGame, cards: Cards, random: Random) -> Cards:
    old, new = random.choice(cards).rank, random.choice(RANKS)
    return _reranked(game, cards, lambda rank: new if rank == old else rank)


def _shift_ranks(game: DrawGame, cards: Cards, random: Random) -> Cards:
    by = random.choice((-3, -2, -1, 1, 2, 3))
    return _reranked(game, cards, lambda rank: RANKS[(rank + by - RANKS.start) % len(RANKS)])


def _reranked(game: DrawGame, cards: Cards, new: Callable[[int], int]) -> Cards:
    return tuple(c if c in game.wild else card_of(new(c.rank), c.suit) for c in cards)


_CHANGES = (_replace_card, _replace_rank, _shift_ranks)

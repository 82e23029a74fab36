"""The best play in every state, a block of like states at a time."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from vp_engine.solver.counting.masks import Floats, Indices
from vp_engine.solver.machines.contenders import Contenders
from vp_engine.solver.machines.queues.contests import Contest, Prospects, bounds_of, starts_of
from vp_engine.solver.machines.queues.states import Queues, Shape, Terms
from vp_engine.solver.progress import Tick


class Block:
    """States of one shape, in the order of their profiles, and the rivals of their leaders.

    Sets go from the largest to the smallest. Layer `n` has rival `n` of each that has so many.
    Holds pay `pays[hold]`, which a state multiplies `times[state]`.
    """

    def __init__(
        self, contest: Contest, states: Indices, profiles: Indices, times: Floats, pays: Floats
    ) -> None:
        self.states, self.times, self.pays = states, times, pays
        self.profiles, self.firsts, self.places = np.unique(profiles, True, True)
        usual = contest.usual
        self.held = np.flatnonzero(usual).astype(np.int32)
        self.usual = usual[self.held]
        """The share of deals in which each of `held` is made, if every leader wins."""

        sizes = contest.sizes
        counts = [int((sizes > layer).sum()) for layer in range(1, sizes.max(initial=2))]
        self.layers = [slice(*ends) for ends in pairwise([0, *accumulate(counts)])]
        order = np.argsort(-sizes, kind="stable")
        sets = np.concatenate([order[:count] for count in counts])
        rivals = contest.holds[contest.holds != contest.leaders.repeat(sizes)]
        self.rivals = rivals[starts_of(sizes - 1)[sets] + np.arange(len(counts)).repeat(counts)]
        self.leaders, self.shares = contest.leaders[sets], contest.shares[sets]
        """[rival]"""

    def mean(self, per_hold: Floats) -> Floats:
        """Return the mean of `per_hold[hold, ...]`, if every leader wins."""
        return np.asarray(self.usual @ per_hold.take(self.held, axis=0))

    def extra(self, per_hold: Floats) -> Floats:
        """Return `[rival, ...]`: how much more it has than its leader."""
        extra: Floats = per_hold.take(self.rivals, axis=0)
        extra -= per_hold.take(self.leaders, axis=0)
        return extra

    def contest(self, coefficients: Floats, terms: Floats) -> tuple[Floats, Floats]:
        """Return how far each rival leads `[state, rival]`, and the best hold `[state, set]`."""
        later = coefficients.take(self.profiles, axis=0) @ self.extra(terms).T
        leads = later.take(self.places, axis=0)
        leads += np.multiply.outer(self.times, self.extra(self.pays))
        best = np.maximum(leads[:, self.layers[0]], 0)
        for layer in self.layers[1:]:
            some = best[:, : layer.stop - layer.start]
            np.maximum(some, leads[:, layer], out=some)
        return leads, best


class Choices:
    """Which rivals win in each state of a block, and what the best play then comes to."""

    def __init__(self, block: Block, coefficients: Floats, terms: Floats) -> None:
        self.block = block
        leads, best = block.contest(coefficients, terms)
        wins, is_open = np.empty(leads.shape, np.bool_), best > 0
        for layer in block.layers:
            sets = slice(layer.stop - layer.start)
            wins[:, layer] = is_open[:, sets] & (leads[:, layer] == best[:, sets])
            is_open[:, sets] ^= wins[:, layer]
        self._bits = np.packbits(wins, axis=1)

    def means(self, coefficients: Floats, per_hold: Floats) -> Floats:
        """Return `[state]`: the mean of `coefficients[profile, k]` times `per_hold[hold, k]`."""
        block = self.block
        own = coefficients.take(block.profiles, axis=0)
        won = (own @ block.extra(per_hold).T).take(block.places, axis=0)
        won *= self._wins
        return np.asarray((own @ block.mean(per_hold))[block.places] + won @ block.shares)

    def sums(self, amounts: Floats, per_hold: Floats) -> Floats:
        """Return `[profile, k]`: the sum of `amounts[state]` times the mean `per_hold[hold, k]`."""
        block = self.block
        means = self._wins.astype(float) @ (block.shares[:, None] * block.extra(per_hold))
        means += block.mean(per_hold)
        means *= amounts[:, None]
        return np.asarray(np.add.reduceat(means, block.firsts))

    def shares(self, amounts: Floats) -> Floats:
        """Return `[k, hold]`: the sum of `amounts[k, state]` times how often the hold is made."""
        block = self.block
        shares = np.zeros((len(amounts), len(block.pays)))
        shares[:, block.held] = np.outer(amounts.sum(axis=1), block.usual)
        for row, won in zip(shares, amounts @ self._wins * block.shares, strict=True):
            np.add.at(row, block.rivals, won)
            np.subtract.at(row, block.leaders, won)
        return shares

    @property
    def _wins(self) -> NDArray[np.uint8]:
        return np.unpackbits(self._bits, axis=1, count=len(self.block.rivals))


class Blocks:
    """All of a machine's states. They are right for any worths within `slopes[2, step, state]`."""

    def __init__(
        self, states: Queues, contenders: Contenders, pays: Floats, slopes: Floats, tick: Tick
    ) -> None:
        self.states, self.chances, self._tick = states, contenders.chances, tick
        prospects = Prospects.of_chances(self.chances, pays, states.tails.groups)
        self._terms = Terms(prospects.by_group)
        everything, times = Contest.among(contenders, prospects), states.multipliers[:, 0]
        everything = everything.within(prospects, *bounds_of(slopes))
        self._blocks: list[list[Block]] = []
        for number, alike, _ in states.by_shape(np.arange(len(states))):
            blocks = []
            for contest, some in everything.split(prospects, alike, slopes[..., alike]):
                profiles = states.profiles[some, 0] - states.firsts[number]
                blocks.append(
                    Block(contest, some, profiles, times[some].astype(float), prospects.pays)
                )
                tick(len(some) / len(states))
            self._blocks.append(blocks)

        self._usual_pays = np.zeros(len(states))
        self._usual_terms: dict[Block, Floats] = {}
        self.rough_terms = []
        """By shape, `[profile, term]`: the mean terms of a play that is nearly the best."""
        for shape, terms, blocks in self:
            sums = np.zeros((shape.profile_count, shape.term_count))
            counts = np.zeros((shape.profile_count, 1))
            for block in blocks:
                self._usual_pays[block.states] = block.times * block.mean(block.pays)
                self._usual_terms[block] = block.mean(terms)
                sums[block.profiles] += self._usual_terms[block]
                counts[block.profiles] += 1
            self.rough_terms.append(sums / counts)

    def __iter__(self) -> Iterator[tuple[Shape, Floats, list[Block]]]:
        """Yield each shape, with its `terms[hold, term]` and its blocks."""
        for shape, blocks in zip(self.states.shapes, self._blocks, strict=True):
            yield shape, self._terms.of(shape), blocks
            self._tick(sum(len(block.states) for block in blocks) / len(self.states))

    def values(self, worths: Floats) -> Floats:
        """Return `[state]`: the mean pay of the best hold, plus the worth of the next state."""
        values = self._usual_pays.copy()
        for shape, terms, blocks in self:
            coefficients = shape.coefficients(worths)
            for block in blocks:
                later = coefficients.take(block.profiles, axis=0) @ self._usual_terms[block]
                _, best = block.contest(coefficients, terms)
                values[block.states] += later[block.places] + best @ block.shares[block.layers[0]]
        return values

    def rough_later(self, worths: Floats) -> Floats:
        """Return `[profile]`: the worth of the next state, in a tenth of the time but roughly."""
        self._tick(0.1)
        pairs = zip(self.states.shapes, self.rough_terms, strict=True)
        return np.concatenate(
            [np.einsum("pt,pt->p", shape.coefficients(worths), terms) for shape, terms in pairs]
        )

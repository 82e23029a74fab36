"""The long solves of a machine of queues. The host may refuse them, and may keep them."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from io import BytesIO
from timeit import repeat

import numpy as np
from attrs import asdict

from vp_engine.errors import InputError
from vp_engine.plugins.registry import DISTRIBUTION
from vp_engine.solver.counting.masks import Floats, Ints
from vp_engine.solver.hosting import hosting
from vp_engine.solver.machines.by_count import count_multisets
from vp_engine.solver.machines.contenders import Contenders, Fingerprints
from vp_engine.solver.machines.optimum import ordinary_worths
from vp_engine.solver.machines.queues.figures import Figures, find_figures
from vp_engine.solver.machines.queues.iteration import Finder, iterate
from vp_engine.solver.machines.queues.run import QueueMachine, QueueRun
from vp_engine.solver.progress import Progress, ticking

_Arrays = dict[str, Floats]

_SWEEPS = 17  # About what a whole solve comes to, counted in sweeps over the states.
_MANY_STATES = 20_000
# A solve has a part that every machine shares, and a part that grows with the ways that a hand can
# end. Time is counted in runs of `_trial`.
_TRIALS, _TRIALS_AN_ENDING = 300, 0.0012
_MEGABYTES, _MEGABYTES_AN_ENDING = 30, 5e-5


class QueueSolver(QueueMachine):
    """Amounts are in bets."""

    @property
    def takes_long(self) -> bool:
        """Whether `best` would take more than a few seconds."""
        states = count_multisets(len(self.arrays.values), self.lines)
        return states > _MANY_STATES and not _recall(self._key("best"))

    def best(self, progress: Progress) -> QueueRun:
        """Solve the best play."""
        kept = self._kept("best", lambda: asdict(self._play(self.contenders, progress)))
        return QueueRun(self, Figures(**kept))

    def following(self, masks: Ints, progress: Progress) -> QueueRun:
        """Solve the strategy that holds `masks[class of deals]` in every state."""
        method = self.solver.method
        marks, chances, (made,) = Fingerprints(method).of_strategies(masks[None])
        shares = np.bincount(made.astype(np.intp), method.classes()[1])
        holds = np.arange(len(marks), dtype=np.int64)
        followed = Contenders(marks, chances, holds, holds, shares / shares.sum())
        what = sha256(masks.astype(np.uint8).tobytes()).hexdigest()
        kept = self._kept(what, lambda: asdict(self._play(lambda _bounds: followed, progress)))
        return QueueRun(self, Figures(**kept), followed)

    def leaving(self, progress: Progress) -> Floats:
        """Return `[state]`: the gain from one more hand, and from going on while that pays.

        It has no end, unless the best play loses in the long run.
        """

        def worths_of(values: Floats) -> Floats:
            return np.maximum(values - self.stake, 0)

        def solve() -> _Arrays:
            tick, nothing = ticking(progress, _SWEEPS), np.zeros(len(self.states))
            settled = iterate(self.states, self.pays, self.contenders, nothing, worths_of, tick)
            return {"gains": settled.values - self.stake}

        return self._kept("leaving", solve)["gains"]

    def _play(self, find: Finder, progress: Progress) -> Figures:
        states, tick = self.states, ticking(progress, _SWEEPS)
        guess = states.total(ordinary_worths(self.solver, self.arrays))
        settled = iterate(states, self.pays, find, guess, lambda it: it - it[states.start], tick)
        return find_figures(settled, self.pays, tick)

    def _kept(self, what: str, solve: Callable[[], _Arrays]) -> _Arrays:
        """Recall a solve, or else do it and keep it."""
        if data := _recall(key := self._key(what)):
            return dict(np.load(BytesIO(data)))
        self._require_within_budget()
        np.savez(file := BytesIO(), allow_pickle=False, **(solved := solve()))
        _keep(key, file.getvalue())
        return solved

    def _require_within_budget(self) -> None:
        """Refuse a solve that would take more than the host allows, to within a factor of two."""
        if (budget := hosting.budget) is None:
            return
        endings = self.tails.count_endings(self.lines)
        seconds = _trial_seconds() * (_TRIALS + _TRIALS_AN_ENDING * endings)
        megabytes = _MEGABYTES + _MEGABYTES_AN_ENDING * endings
        if megabytes > budget.megabytes:
            need = f"need about {round(megabytes, -1):,.0f} MB of memory"
        elif seconds > budget.seconds:
            need = f"take about {round(seconds, -1):,.0f} seconds"
        else:
            return
        raise InputError(
            f"solving this machine would {need}, which is too much for this device; "
            "try fewer lines, or vp on a computer"
        )

    def _key(self, what: str) -> bytes:
        """Sum up all that a solve depends on."""
        rules, arrays = self.rules, self.arrays
        game = rules.deck, sorted(rules.wild), rules.pays, self.solver.method.rows.tobytes()
        feature = self.lines, self.stake, arrays.multipliers.tolist(), arrays.carries.tolist()
        return sha256(repr((what, version(DISTRIBUTION), game, feature)).encode()).digest()


@cache
def _trial_seconds() -> float:
    return min(repeat(_trial, number=2, repeat=3)) / 2


def _trial() -> None:
    """Do a little of each kind of work that a solve does."""
    coefficients, terms, places = np.ones((100, 50)), np.ones((150, 50)), np.arange(400) // 4
    for _ in range(10):
        leads = (coefficients @ terms.T).take(places, axis=0)
        np.add.reduceat(np.maximum(leads, 0), places[::4])


def _recall(key: bytes) -> bytes | None:
    """Return what was kept under a key, if it is all there."""
    with suppress(OSError):
        kept = hosting.stash(_name(key)).read_bytes() if hosting.stash else b""
        seal, data = kept[: len(key)], kept[len(key) :]
        return data if seal == sha256(key + data).digest() else None
    return None


def _keep(key: bytes, data: bytes) -> None:
    with suppress(OSError):  # If there is no room, that costs only time.
        if hosting.stash:
            hosting.stash(_name(key)).write_bytes(sha256(key + data).digest() + data)


def _name(key: bytes) -> str:
    return f"cache/{key[:8].hex()}.solved"

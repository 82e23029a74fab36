"""The solver for queues, against the one that keeps every move in a matrix."""

from itertools import combinations_with_replacement, islice
from math import sqrt
from random import Random

import numpy as np
import pytest

from tests.app.memory import MemoryHost
from tests.engine.solver.machines.features import FLAT, machine, selection
from tests.engine.solver.machines.test_figures import slow
from tests.engine.solver.machines.test_runs import DEVIATIONS, assert_averages
from tests.engine.stacked import last_hand, start
from vp_app.presenter.chooser import Returns
from vp_engine.api import InputError
from vp_engine.coaching.drills.deals import situations
from vp_engine.planning.autoplay import AutoPlayer
from vp_engine.planning.sampling import Sampler
from vp_engine.planning.simulation import simulate_machine
from vp_engine.solver.hosting import Effort, hosting
from vp_engine.solver.machines.by_count import Multisets
from vp_engine.solver.machines.solution import QueueSolution, Solution, solution_for
from vp_engine.solver.progress import no_progress
from vp_engine.solver.vulturing import appraise

USUAL = "2-4-8-10-12/2-4-8-10-12/2-4-8-10-12/2-4-8-10-12/2-4-8/2-4-8/2-4/1/1"
SHORT = "2-4/2-4/2-4/2-4/3/3/2/1/1"
ODD = "2-30/2-30/2-30/1/1/2-30/2/1/1"
"""A better hand may earn less, and a streak may be worth more than the 12s that replace it."""


def streaks(lines, typed=USUAL, **options):
    return machine("bonus-streak", lines, streaks=typed, **options)


def afresh(of, kind=QueueSolution):
    return kind(solution_for(of).solver, of.lines, of.feature)


@pytest.fixture(autouse=True)
def host(monkeypatch):
    host = MemoryHost()
    monkeypatch.setattr(hosting, "stash", host.stash)
    return host


def test_multisets_are_numbered_in_any_order():
    multisets = Multisets(5, 3)
    members = multisets.members
    assert sorted(map(tuple, members)) == list(combinations_with_replacement(range(5), 3))
    assert multisets.numbers(members[:, [2, 0, 1]]).tolist() == list(range(35))


@pytest.mark.parametrize(
    ("lines", "typed"), [(2, USUAL), slow(1, USUAL), slow(2, ODD), slow(3, USUAL)]
)
def test_both_solvers_give_the_same_answers(lines, typed):
    solved = streaks(lines, typed, paytable="1997-151-73-29-17-13-7-5-3")  # So that few holds tie.
    ours, theirs = solution_for(solved), afresh(solved, Solution)
    run, exact = ours.long_run(), theirs.long_run()
    low, high = run.bracket
    assert high - 1e-7 <= low <= exact.expected_return + 1e-12
    assert exact.expected_return - 1e-12 <= high
    assert run.variance == pytest.approx(exact.variance, rel=1e-6)
    for row, same in zip(run.outcomes, exact.outcomes, strict=True):
        assert float(row.probability) == pytest.approx(float(same.probability), abs=1e-8)
        assert float(row.contribution) == pytest.approx(float(same.contribution), abs=1e-7)

    random = Random(1)
    carried = theirs.states.carried * (600 // len(theirs.states) + 1)
    deals = np.array([random.sample(range(52), 5) for _ in carried])
    values, same = (each.values(deals, carried, [None] * len(deals)) for each in (ours, theirs))
    assert values / ours.scale == pytest.approx(same / ours.scale, abs=1e-4)
    states = np.array(list(map(ours.states.index, carried)))
    numbers = np.arange(len(deals))
    masks = ours.best_holds(deals)(numbers, states, 0 * states)
    assert (values[numbers, masks] == values.max(axis=1)).all()


def test_both_solvers_follow_a_strategy_alike():
    solved = streaks(2)
    ours, theirs = solution_for(solved), afresh(solved, Solution)
    run, exact = (each.following(lambda *_: ours.solver.best_masks) for each in (ours, theirs))
    assert run.variance == pytest.approx(exact.variance, rel=1e-6)
    assert run.expected_return == pytest.approx(exact.expected_return, abs=1e-7)
    alone = ours.return_following(lambda *_: ours.solver.best_masks)
    assert alone == pytest.approx(exact.expected_return, abs=1e-12)
    assert alone < ours.expected_return


def test_leaving_is_as_plain_iteration_over_every_deal_has_it():
    solved = streaks(1, paytable="8-5")
    solution = solution_for(solved)
    method, arrays = solution.solver.method, solution.arrays
    deals, sizes = method.classes()
    gains = solution.leaving()[solution.states.of_values()]
    for value in 0, 1, len(gains) - 1:
        pays = np.array(method.rules.pays, float) * arrays.multipliers[value, 0]
        rows = np.rint(1e6 * (pays + gains.clip(0)[arrays.carries[value, 0]])).astype(np.int64)
        best = method.hold_sums(method.kinds(deals), method.totals_of(rows)).max(axis=0)
        mean = best.astype(float) @ sizes / sizes.sum() / solution.solver.draws / 1e6
        assert mean - 2 == pytest.approx(gains[value], abs=1e-5)


def test_holds_that_differ_only_in_their_suits_tie_exactly():
    solved = streaks(3)
    solution = solution_for(solved)
    deals = solution.solver.encode([("Jc", "Jd", "4h", "4s", "9c")] * 50)
    carried, rolls = zip(*islice(situations(solved, 5, Random(1)), 50), strict=True)
    values = solution.values(deals, carried, rolls)
    assert (values[:, 0b00100] == values[:, 0b01000]).all()


@pytest.mark.parametrize("lines", [3, slow(10)])
def test_play_in_bulk_agrees_with_the_solver(lines):
    solved = streaks(lines, SHORT)
    run, played = solution_for(solved).long_run(), simulate_machine(solved, 300_000, 5, 1)
    margin = DEVIATIONS * sqrt(run.hand_variance / 300_000)
    assert played.actual_return == pytest.approx(run.expected_return, abs=margin)


def test_play_through_the_engine_agrees_with_the_solver():
    """The return alone is too noisy to show a small fault, so each kind of luck is tried apart."""
    chosen, game = selection("bonus-streak", 3, streaks=USUAL), []
    solution, session = solution_for(chosen.game.machine), start(chosen, seed=1)
    AutoPlayer(session, 5).play(2500, lambda *_: game.append(last_hand(session)))
    run, values = solution.long_run(), solution.weigh([it.problem for it in game])[0]
    forecast = 5 * values.max(axis=1) / solution.scale
    worths = np.array(
        [[solution.worth(it.hand.carried), solution.worth(it.carried_on)] for it in game], float
    )
    due = 30 * run.expected_return + worths[:, 0]
    got = [it.outcome.amount for it in game] + worths[:, 1]
    assert_averages(forecast - due, 0)
    assert_averages(got - forecast, 0)
    assert_averages(((got - due) / 30) ** 2, run.hand_variance)


def test_sampled_trips_have_the_mean_and_the_variance_of_the_solver():
    run, hands, trips = solution_for(streaks(3)).long_run(), 400, 4000
    deals = Sampler(run, 5, hands, trips)._deal(trips, np.random.default_rng(1))
    returns = sum(payout for _, payout, *_ in islice(deals, 20, 20 + hands)) / (30 * hands)
    assert returns.mean() == pytest.approx(run.expected_return, abs=0.006)
    assert returns.var() * hands == pytest.approx(run.hand_variance, rel=0.08)


def stop(*_):
    raise KeyboardInterrupt


def test_a_solve_is_kept_and_a_damaged_one_is_done_again(host):
    solved = streaks(2)
    first = afresh(solved).long_run()
    assert (afresh(solved).long_run(stop).worths == first.worths).all()
    (stash,) = host.stashes.values()
    for damaged in stash.data[:-1], stash.data.replace(first.worths[1].tobytes(), bytes(8)):
        stash.data = damaged
        assert (afresh(solved).long_run().worths == first.worths).all()
        assert afresh(solved).refusal(stop) is None
    for other in streaks(1), streaks(2, SHORT), streaks(2, paytable=FLAT.replace("12", "13")):
        with pytest.raises(KeyboardInterrupt):
            afresh(other).long_run(stop)


def test_a_solve_that_was_stopped_starts_again_and_reports_as_it_goes():
    solution, shares = afresh(streaks(2)), []
    with pytest.raises(KeyboardInterrupt):
        solution.refusal(stop)
    assert solution.refusal(lambda done, total: shares.append(done / total)) is None
    assert shares == sorted(shares)
    assert shares[0] < 0.1 < 0.6 < shares[-1] < 1


def test_a_host_with_no_room_loses_only_time(monkeypatch, tmp_path):
    monkeypatch.setattr(hosting, "stash", (tmp_path / "missing").joinpath)
    assert afresh(streaks(1)).is_solvable


@pytest.mark.parametrize(
    ("budget", "need"), [(Effort(1e6, 100), "MB of memory"), (Effort(0.01, 1e6), "seconds")]
)
def test_a_solve_beyond_the_hosts_budget_is_refused_before_it_starts(monkeypatch, budget, need):
    monkeypatch.setattr(hosting, "budget", budget)
    assert need in str(afresh(streaks(10)).refusal(stop))


def test_a_menu_starts_no_long_solve(host):
    records = [selection("bonus-streak", lines, streaks=USUAL).record for lines in (1, 7)]
    assert list(map(bool, Returns(tuple(records)).run(host, no_progress))) == [True, False]


def test_too_many_states_are_refused_at_once():
    many = streaks(10, "2-3-4-5-6/2-3-4-5-7/2-3-4-5-8/9-10/1/1/1/1/1")
    with pytest.raises(InputError, match="too many states to solve; try fewer lines"):
        solution_for(many).long_run(stop)


def test_more_multipliers_are_never_worth_less():
    solved = streaks(3, paytable="8-5")
    shown = [1], [4], [4, 4], [(4, 8), 4], [(12, 12), 12], [(12, 12), 12, (2, 4)]
    gains = [appraise(solved, each, no_progress).gain for each in shown]
    assert gains == sorted(set(gains))

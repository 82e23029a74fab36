"""The questions that `vp hint`, `analyze`, `simulate` and `bankroll` answer, for programs."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from attrs import evolve

from vp_engine.draw.game import MAX_BET
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET
from vp_engine.game.machine import Machine
from vp_engine.game.protocol import Game, Odds
from vp_engine.planning.payouts import Payouts, payouts_of
from vp_engine.planning.ruin import lasting_bankroll_for, lasting_risk, require_bets
from vp_engine.planning.simulation import simulate_machine
from vp_engine.planning.tally import Simulation
from vp_engine.planning.trips import Trip, exact_bankroll_for, exact_trip
from vp_engine.plugins.registry import DEFAULT_VARIANT, Registry
from vp_engine.poker.cards import HAND_SIZE, parse_cards, require_count, require_in_deck
from vp_engine.solver.holds import Analysis, Hold, Strategy
from vp_engine.solver.machines.play import Play
from vp_engine.solver.machines.solution import solution_for
from vp_engine.solver.problems import pose
from vp_engine.solver.progress import Progress, no_progress


def load_game(variant: str = DEFAULT_VARIANT, **options: str | int | Path) -> Game:
    """Return an installed game: `load_game("deuces", paytable="full-pay", lines=3)`."""
    spelt = {name.replace("_", "-"): str(value) for name, value in options.items()}
    return Registry.installed().select(variant, spelt).game


def hint(
    game: Game,
    cards: str,
    bet: int = FULL_BET,
    *,
    multipliers: int | Sequence[int] = (),
    stage: int | None = None,
    roll: str | None = None,
) -> tuple[Hold, ...]:
    """List the 32 holds of a draw-poker hand, best first."""
    machine = _machine(game, bet)
    listed = [multipliers] if isinstance(multipliers, int) else multipliers
    problem = pose(machine, bet, parse_cards(cards), listed, stage, roll)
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


def analyze(game: Game, bet: int = FULL_BET) -> Analysis | Play:
    """Find the return, the variance and the chance of each row under perfect play."""
    machine = _machine(game, bet)
    solution = solution_for(machine, bet)
    return solution.solver.analysis() if machine.is_plain else solution.play()


def simulate(
    game: Game,
    hands: int,
    bet: int = FULL_BET,
    *,
    seed: int | None = None,
    strategy: Strategy | None = None,
) -> Simulation:
    """Deal, hold and draw this many hands of draw poker; perfectly, unless given a strategy."""
    machine = _machine(game, bet)
    policy = None if strategy is None else lambda _carried, _roll: strategy
    run = simulate_machine(machine, hands, bet, seed, policy)
    solution = solution_for(machine, bet)
    if solution.is_exact:
        return run
    # One hand's luck runs on into the next, which the run's own variance would leave out.
    return evolve(run, variance=solution.following(policy).hand_variance)


def trip(
    analysis: Analysis | Play, bets: int, hands: int, progress: Progress = no_progress
) -> Trip:
    """Work out how `hands` hands end, in bets, for a player who starts with `bets` bets."""
    payouts = _payouts(analysis)
    require_bets(bets, payouts.stake)
    return exact_trip(payouts, bets, hands, progress)


def trip_bankroll_for(
    analysis: Analysis | Play, risk: float, hands: int, progress: Progress = no_progress
) -> int:
    """Return the fewest bets that keep the chance of going broke on a trip within `risk`."""
    return exact_bankroll_for(_payouts(analysis), risk, hands, progress)


def risk_of_ruin(analysis: Analysis | Play, bets: int, cashback: float | Fraction = 0) -> float:
    """Return the chance of ever losing `bets` bets. `cashback` is a share of each bet: 0.01."""
    payouts = _payouts(analysis)
    require_bets(bets, payouts.stake)
    return lasting_risk(payouts, bets, cashback)


def bankroll_for(
    analysis: Analysis | Play, risk: float, cashback: float | Fraction = 0
) -> int | None:
    """Return the fewest bets that keep the risk of ruin within `risk`; None if ruin is certain."""
    return lasting_bankroll_for(_payouts(analysis), risk, cashback)


def _payouts(analysis: Analysis | Play) -> Payouts:
    """Find the payouts of whatever `analyze` returns, counting in the bet on one line."""
    if isinstance(analysis, Analysis):
        return Payouts.of(analysis)
    payouts = None if (analysis.states.stakes % 1).any() else payouts_of(analysis, 1)
    if payouts is None:
        raise InputError("this machine's risk cannot be worked out in whole bets; use vp bankroll")
    return payouts


def _machine(game: Game, bet: int) -> Machine:
    if (machine := game.machine) is None:
        raise InputError("this question is for draw poker only")
    if machine.feature and bet != FULL_BET:
        raise InputError(f"{machine.feature.title} is played at {FULL_BET} coins a line")
    if not 1 <= bet <= MAX_BET:
        raise InputError(f"a bet is from 1 to {MAX_BET} coins, not {bet:,}")
    return machine

"""The questions that `vp hint`, `vp analyze` and `vp simulate` answer, for Python programs."""

from pathlib import Path

from vp_engine.analysis.simulation import Simulation, simulate_draw
from vp_engine.analysis.solver import Analysis, Hold, Strategy, solver_for
from vp_engine.draw.game import MAX_BET, DrawGame
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET
from vp_engine.game.protocol import Game, Odds
from vp_engine.plugins.registry import DEFAULT_VARIANT, Registry
from vp_engine.poker.cards import HAND_SIZE, parse_cards, require_count, require_in_deck


def load_game(variant: str = DEFAULT_VARIANT, **options: str | Path) -> Game:
    """Return an installed game: `load_game("deuces", paytable="full-pay")`."""
    spelt = {name: str(value) for name, value in options.items()}
    return Registry.installed().select(variant, spelt).game


def hint(game: Game, cards: str, bet: int = FULL_BET) -> tuple[Hold, ...]:
    """List the 32 holds of a draw-poker hand, best first."""
    return solver_for(_draw_game(game, bet), bet).holds(parse_cards(cards))


def odds(game: Game, cards: str, seen: str = "") -> Odds:
    """Count the ways that a stud hand wins, draws and loses, with the `seen` cards gone too."""
    hand, gone = parse_cards(cards), parse_cards(seen)
    require_in_deck(hand + gone, game.deck)
    require_count(hand, game.seats.get("player", HAND_SIZE))
    counted = game.odds(hand, gone)
    if counted is None:
        raise InputError("this game does not work out the odds of a hand")
    return counted


def analyze(game: Game, bet: int = FULL_BET) -> Analysis:
    """Find the return, the variance and the chance of each row under perfect play."""
    return solver_for(_draw_game(game, bet), bet).analysis()


def simulate(
    game: Game,
    hands: int,
    bet: int = FULL_BET,
    *,
    seed: int | None = None,
    strategy: Strategy | None = None,
) -> Simulation:
    """Deal, hold and draw this many hands of draw poker; perfectly, unless given a strategy."""
    return simulate_draw(_draw_game(game, bet), hands, bet, seed, strategy)


def _draw_game(game: Game, bet: int) -> DrawGame:
    if not isinstance(game, DrawGame):
        raise InputError("this question is for draw poker only")
    if not 1 <= bet <= MAX_BET:
        raise InputError(f"a bet is from 1 to {MAX_BET} coins, not {bet:,}")
    return game

"""Games written for API 1, when `Game` had no `machine` and no `problem`."""

from vp_engine.game.machine import Machine
from vp_engine.game.protocol import Game, Odds, Score, Step, Verdict
from vp_engine.game.state import Hand
from vp_engine.poker.cards import Cards


def without_clashes(game: Game) -> Game:
    """Return a plugin's game, wrapped if it has a use of its own for either name."""
    has_own_problem = getattr(game.problem, "__func__", None) is not Game.problem
    has_own_machine = not isinstance(game.machine, Machine | None)
    return _Wrapped(game) if has_own_problem or has_own_machine else game


class _Wrapped(Game):
    def __init__(self, game: Game) -> None:
        self._game = game
        self.deck, self.wild, self.seats = game.deck, game.wild, game.seats
        self.round_size, self.pays, self.note = game.round_size, game.pays, game.note

    def step(self, hand: Hand) -> Step:
        return self._game.step(hand)

    def explain(self, hand: Hand) -> Verdict:
        return self._game.explain(hand)

    def score(self, cards: Cards, against: Cards, bet: int) -> Score:
        return self._game.score(cards, against, bet)

    def odds(self, cards: Cards, seen: Cards) -> Odds | None:
        return self._game.odds(cards, seen)

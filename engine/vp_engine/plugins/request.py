"""A game as a player asks for it."""

from attrs import frozen

from vp_engine.game.events import GameChosen
from vp_engine.game.variant import Selection
from vp_engine.plugins.registry import Registry


@frozen
class GameRequest:
    """The game that a player asks for, if they ask for one.

    `options` has the variant's own, and may choose lines and a feature; see `Registry.select`.
    """

    registry: Registry
    variant: str | None
    options: dict[str, str]

    @property
    def is_explicit(self) -> bool:
        return self.variant is not None or bool(self.options)

    def select(self, current: GameChosen | None = None) -> Selection:
        """Make the game. What the request leaves open stays as in `current`, or is the default."""
        return self.registry.select(self.variant, self.options, current)

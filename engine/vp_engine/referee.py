"""The referee accepts events one at a time, by whatever rules are installed."""

from vp_engine.errors import IllegalMoveError, PluginError, RulesUnavailableError
from vp_engine.game import rules
from vp_engine.game.bookkeeping import check_bookkeeping
from vp_engine.game.events import Event, GameChosen
from vp_engine.game.protocol import Game
from vp_engine.game.state import State
from vp_engine.game.transitions import evolve
from vp_engine.game.variant import plugin_failure
from vp_engine.game.vetting import fault_in
from vp_engine.plugins.registry import Registry


class Referee:
    """A state, with the game that judges its next event.

    When that game is missing or broken, `game` is None and `trouble` says why. Cards and money
    are still checked, and `remarks` says what was not.
    """

    def __init__(self, registry: Registry, state: State) -> None:
        self.registry = registry
        self.state = state
        self.game: Game | None = None
        self.trouble = "no game has been chosen"
        self.remarks: list[str] = []
        self.last_played: dict[str, GameChosen] = {}
        """The latest game in each variant, of those that this referee has seen."""
        self._restored: dict[str, tuple[GameChosen, Game]] = {}
        if state.game:
            self._load_game(state.game)

    def due(self) -> rules.Due:
        """Return the next step. If the game fails to name a possible one, dismiss it."""
        if self.game is None or self.state.game is None:
            raise PluginError(self.trouble)
        name = self.state.game.variant
        try:
            step = rules.due(self.state, self.game)
        except (Exception, SystemExit) as error:
            raise self.dismiss(plugin_failure(name, error)) from error
        if fault := fault_in(step, self.state):
            raise self.dismiss(PluginError(f"the variant {name} asked for the impossible: {fault}"))
        return step

    def accept(self, event: Event) -> None:
        """Apply an event, or raise `IllegalMoveError` and change nothing."""
        state = self.state
        if type(event) not in rules.MOVES:
            check_bookkeeping(state, event)
            if type(event) is GameChosen:
                self._load_game(event)
        elif self.game is None:
            self._check_slowly(event)
        else:
            try:
                rules.check_move(state, rules.due(state, self.game), event)
            except (Exception, SystemExit):
                self._check_slowly(event)
        self.state = evolve(state, event)

    def reset(self, state: State) -> None:
        """Go back to an earlier state, because the events since could not be saved."""
        if state.game and state.game is not self.state.game:
            self._load_game(state.game)
        self.state = state

    def dismiss(self, error: PluginError) -> PluginError:
        """Stop trusting the game, and return the reason."""
        self._drop_game(str(error))
        return error

    def _check_slowly(self, event: Event) -> None:
        """Check a move the slow way, which tells a bad event from a bad plugin."""
        if self.state.game is None:
            raise IllegalMoveError(self.trouble)
        try:
            step: rules.Due | None = self.due()
        except PluginError:
            step = rules.presumed(self.state, event)
        rules.check_move(self.state, step, event)

    def _load_game(self, record: GameChosen) -> None:
        self.last_played[record.variant] = record
        # Reusing a game keeps its caches warm in a log that goes back and forth.
        known = self._restored.get(record.variant)
        if known and known[0] == record:
            self.game = known[1]
            return
        try:
            self.game = self.registry.restore(record).game
        except RulesUnavailableError as error:
            self._drop_game(str(error))
            return
        self._restored[record.variant] = record, self.game
        for remark in self.registry.remarks_on(record):
            self._remark(remark)

    def _drop_game(self, reason: str) -> None:
        self.game = None
        self.trouble = reason
        self._remark(f"{reason}; its rules and payouts could not be checked, only cards and money")

    def _remark(self, remark: str) -> None:
        if remark not in self.remarks:
            self.remarks.append(remark)

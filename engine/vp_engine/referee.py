"""The referee accepts events one at a time, by whatever rules are installed."""

from vp_engine.errors import IllegalMoveError, PluginError, RulesUnavailableError
from vp_engine.game import rules
from vp_engine.game.events import SEATS, Event, GameChosen, Gap
from vp_engine.game.limits import MOST_EVENTS_IN_A_HAND
from vp_engine.game.protocol import Action, AskAction, AskBet, AskHold, Deal, Game, Rolling, Settle
from vp_engine.game.state import State
from vp_engine.game.transitions import evolve
from vp_engine.game.validators import all_are, is_line, is_whole
from vp_engine.game.variant import plugin_failure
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
        if fault := _fault_in(step, self.state):
            raise self.dismiss(PluginError(f"the variant {name} asked for the impossible: {fault}"))
        return step

    def accept(self, event: Event) -> None:
        """Apply an event, or raise `IllegalMoveError` and change nothing."""
        state = self.state
        if type(event) not in rules.MOVES:
            rules.check_bookkeeping(state, event)
            if type(event) is GameChosen:
                self._load_game(event)
            elif type(event) is Gap and event.state and event.state.game:
                self._load_game(event.state.game)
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


def _fault_in(step: object, state: State) -> str | None:
    """Tell a game's author why a step cannot be taken in this state; None if it can."""
    match step:
        case rules.DealerStep() | Rolling():
            return None
        case _ if len(state.hand.events) >= MOST_EVENTS_IN_A_HAND:
            return f"its hand has no end after {MOST_EVENTS_IN_A_HAND:,} events; return Settle"
        case AskBet():
            return _in_bet(step, state)
        case AskHold():
            return _in_hold(state)
        case AskAction():
            return _in_actions(step, state)
        case Deal():
            return _in_deal(step, state)
        case Settle():
            return _in_settle(step, state)
    return f"step returned {step!r}; return AskBet, AskHold, AskAction, Deal or Settle"


def _cards_left(state: State) -> int:
    return len(state.game.deck) - len(state.hand.seen) if state.game else 0


def _in_bet(ask: AskBet, state: State) -> str | None:
    if not is_whole(ask.least, 1) or not (ask.most is None or is_whole(ask.most)):
        return f"{ask!r} needs whole numbers of coins, from 1 up"
    if ask.least > rules.largest_bet(ask, state):
        return f"no bet answers {ask!r} with a balance of {state.balance}; check hand.balance first"
    return None


def _in_hold(state: State) -> str | None:
    if not state.hand.player:
        return "AskHold came before the player had cards; Deal them first"
    if _cards_left(state) < len(state.hand.player):
        return "the deck has too few cards left for a draw; raise round_size"
    return None


def _in_actions(ask: AskAction, state: State) -> str | None:
    if not all_are(Action, ask.actions) or not all(
        is_line(action.name) and is_whole(action.stake) for action in ask.actions
    ):
        return f"{ask!r} needs a tuple of Actions, each with a name and a whole stake of 0 or more"
    if not is_line(ask.prompt):
        return f"the prompt of {ask!r} must be one line of text"
    if len({action.name.lower() for action in ask.actions}) < len(ask.actions):
        return f"two actions in {ask!r} share a name"
    if all(action.stake > state.balance for action in ask.actions):
        return (
            f"a balance of {state.balance} affords none of {ask!r}; offer one that stakes nothing"
        )
    return None


def _in_deal(deal: Deal, state: State) -> str | None:
    seats = state.game.seats if state.game else {}
    if deal.seat not in list(seats):
        return f"{deal!r} names a seat that is not in Game.seats; the seats are {SEATS}"
    if not is_whole(deal.count, 1) or deal.count > _cards_left(state):
        return f"{deal!r} cannot be dealt from the {_cards_left(state)} cards that are left"
    if len(getattr(state.hand, deal.seat)) + deal.count > seats[deal.seat]:
        return f"{deal!r} overfills a seat that Game.seats gives {seats[deal.seat]} cards"
    return None


def _in_settle(settle: Settle, state: State) -> str | None:
    if not state.is_open:
        return "Settle came before anything had happened; start with AskBet or Deal"
    if not is_line(settle.result) or not is_whole(settle.payout):
        return f"{settle!r} needs a result's name and a whole payout of 0 or more"
    return None

"""A game played at random into a log, with all that it showed on the way."""

from random import Random

from attrs import define, field

from vp_engine.game.protocol import AskAction, AskHold, Game
from vp_engine.game.state import Hand, State
from vp_engine.game.variant import Selection
from vp_engine.game.view import Pause, Stalled, View, Wager
from vp_engine.log.storage import MemoryStorage
from vp_engine.log.writer import LogWriter
from vp_engine.plugins.registry import Registry
from vp_engine.session import Events, Session

HANDS = 60
_WITHOUT_FEE = 0.2
_BANKROLL = 20  # Small, so that short balances and buy-ins come up.


@define
class Trial:
    """A game on trial. `play` fills in what it showed."""

    registry: Registry
    selection: Selection
    log: MemoryStorage = field(factory=MemoryStorage)
    moments: list[tuple[State, View]] = field(factory=list)
    changed_on_class: set[str] = field(factory=set)
    """The attributes of the game's class that play altered."""

    @property
    def finished(self) -> list[Hand]:
        hands = {state.last.number: state.last for state, _ in self.moments if state.last}
        return list(hands.values())

    def play(self) -> str | None:
        """Play some hands, and say what stopped them, if anything did."""
        random, before = Random(0), _class_attributes(self.selection.game)
        with LogWriter(self.log, durable=False) as log:
            session = Session.start(log, self.registry, self.selection, bankroll=_BANKROLL, seed=0)
            while session.state.hands < HANDS:
                was_short = session.decision is Pause.BUY_IN
                answer_at_random(session, random)
                self.moments.append((session.state, view := session.view()))
                now = _class_attributes(self.selection.game)
                self.changed_on_class.update(name for name, _ in before ^ now)
                if isinstance(view.decision, Stalled):
                    return view.decision.reason
                if was_short and view.decision is Pause.BUY_IN:
                    return "a buy-in does not cover the smallest stake; lower it"
        return None


def answer_at_random(session: Session, random: Random) -> Events:
    """Give any legal answer to the decision that is due."""
    hand = session.state.hand
    match session.decision:
        case Wager(offer=offer, stake_without_fee=int()) if random.random() < _WITHOUT_FEE:
            return session.bet(offer, without_fee=True)
        case Wager(least, most, offer):
            return session.bet(random.choice([least, most, offer, random.randint(least, most)]))
        case AskHold():
            places = range(1, len(hand.player) + 1)
            return session.hold(place for place in places if random.random() < 0.5)
        case AskAction(actions):
            return session.act(random.choice([a.name for a in actions if a.stake <= hand.balance]))
    return session.proceed()


def _class_attributes(game: Game) -> set[tuple[str, str]]:
    """Describe all that a game's classes hold, closely enough to notice a change."""
    return {
        (f"{owner.__name__}.{name}", repr((value, getattr(value, "__dict__", None))))
        for owner in type(game).__mro__
        if owner not in Game.__mro__
        for name, value in vars(owner).items()
        if not name.startswith("__")
    }

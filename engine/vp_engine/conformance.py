"""The checks that every variant should pass. `vp plugin check` and `check_variant` run them."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from attrs import define, field

from vp_engine.draw.game import DrawGame
from vp_engine.errors import VpError
from vp_engine.game import events as ev
from vp_engine.game.protocol import AskAction, AskHold, Odds, Score
from vp_engine.game.state import Hand, State
from vp_engine.game.variant import Selection, Variant, guarded
from vp_engine.game.view import Stalled, View, Wager, outcome_of
from vp_engine.history import open_history
from vp_engine.log.writer import LogWriter
from vp_engine.plugins.reachability import dead_rows
from vp_engine.plugins.registry import Registry
from vp_engine.poker.cards import JOKER
from vp_engine.referee import Referee
from vp_engine.session import Events, Session

HANDS = 60
"""For each choice of each option."""
_BANKROLL = 20  # Small, so that short balances and buy-ins come up.
_STATELESS = "step must depend on its hand alone, so keep no state and draw no random numbers"


@define
class _Trial:
    """A game played at random into a log, with all that it showed on the way."""

    registry: Registry
    selection: Selection
    path: Path
    events: list[ev.Event] = field(factory=list)
    moments: list[tuple[State, View]] = field(factory=list)

    @property
    def final(self) -> State:
        return self.moments[-1][0]

    @property
    def finished(self) -> list[Hand]:
        hands = {state.last.number: state.last for state, _ in self.moments if state.last}
        return list(hands.values())


def answer_at_random(session: Session, random: Random) -> Events:
    """Give any legal answer to the decision that is due."""
    hand = session.state.hand
    match session.decision:
        case Wager(least, most, offer):
            return session.bet(random.choice([least, most, offer, random.randint(least, most)]))
        case AskHold():
            places = range(1, len(hand.player) + 1)
            return session.hold(place for place in places if random.random() < 0.5)
        case AskAction(actions):
            return session.act(random.choice([a.name for a in actions if a.stake <= hand.balance]))
    return session.proceed()


def _random_play(trial: _Trial) -> Iterator[str]:
    random = Random(0)
    with LogWriter.new(trial.path, durable=False) as log:
        session = Session.start(log, trial.registry, trial.selection, bankroll=_BANKROLL, seed=0)
        while session.state.hands < HANDS:
            events = answer_at_random(session, random)
            trial.events += events
            trial.moments.append((session.state, view := session.view()))
            if isinstance(view.decision, Stalled):
                yield view.decision.reason
                return
            if isinstance(events[0], ev.BoughtIn) and trial.events[-2:] == [events[0]] * 2:
                yield "a buy-in does not cover the smallest bet; lower AskBet.least"
                return
    yield from _side_questions(trial)


def _side_questions(trial: _Trial) -> Iterator[str]:
    game = trial.selection.game
    whole = (hand.player for hand in trial.finished if len(hand.player) == game.seats.get("player"))
    for index, cards in enumerate(whole):
        with guarded(trial.selection.record.variant):
            if not isinstance(game.score(cards, (), ev.FULL_BET), Score):
                yield "score must return a Score"
            if index == 0 and not isinstance(game.odds(cards, ()), Odds | None):
                yield "odds must return Odds or None"


def _replay(trial: _Trial) -> Iterator[str]:
    with open_history(trial.path, trial.registry) as history:
        if damage := history.verify():
            yield f"line {damage.line} did not replay ({damage.reason}); {_STATELESS}"
        elif history.remarks:
            yield f"{history.remarks[0]}; the same options must always make the same game"
        elif history.state != trial.final:
            yield f"the replayed state differs; {_STATELESS}"


def _resume(trial: _Trial) -> Iterator[str]:
    views = {_progress(state): view for state, view in trial.moments}
    with open_history(trial.path, trial.registry) as history:
        for line, _ in enumerate(history.events(), 1):
            state = history.state
            if state is None or not (state.hands or state.is_open):
                continue
            # A new referee makes the game afresh, as a new process would.
            session = Session(Referee(trial.registry, state), None)
            session.recover()
            if session.view() != views.get(_progress(session.state)):
                yield f"resuming after line {line} gave another game; {_STATELESS}"


def _progress(state: State) -> tuple[int, int, int, int]:
    return state.hands, len(state.hand.events), state.bought, len(state.hand.seen)


def _money(trial: _Trial) -> Iterator[str]:
    balance = _BANKROLL + trial.final.bought - trial.final.hand.stake
    pays = {pay.row: pay for pay in trial.selection.record.pays}
    for hand in trial.finished:
        outcome = outcome_of(hand)
        assert outcome is not None
        balance += outcome.amount - hand.stake
        bet = next((event.amount for event in hand.events if isinstance(event, ev.BetPlaced)), 0)
        pay = pays.get(outcome.result)
        if pay and outcome.amount not in (pay.at(bet) * bet, pay.at(bet) * hand.stake):
            yield (
                f"{pay.row} paid {outcome.amount} on a bet of {bet}, but Game.pays shows "
                f"{pay.at(bet)} a coin; a payout is all that comes back, the stake included"
            )
    if balance != trial.final.balance:
        yield f"the hands add up to {balance}, but the balance is {trial.final.balance}"


def _no_card_twice(trial: _Trial) -> Iterator[str]:
    for hand in trial.finished:
        for card, copies in Counter(hand.seen).items():
            if copies > 1 and card != JOKER:
                yield f"{card} was dealt twice from one deck; list each card once in Game.deck"


def _nothing_hidden(trial: _Trial) -> Iterator[str]:
    for state, view in trial.moments:
        hand = state.hand if state.is_open else state.last or state.hand
        named = {place.card for seat in view.seats for place in seat.cards if place.card}
        if view.outcome:
            named.update(view.outcome.winning, view.outcome.idle)
        if leaked := named.difference(hand.seen):
            yield f"{min(leaked)} was named but never shown; a Verdict may name only dealt cards"


def _rows_can_be_hit(trial: _Trial) -> Iterator[str]:
    if isinstance(trial.selection.game, DrawGame):
        yield from dead_rows(trial.selection.game)


_PLAY = "random play"
CHECKS: dict[str, Callable[[_Trial], Iterator[str]]] = {
    _PLAY: _random_play,
    "replay equals the live state": _replay,
    "resume from every prefix": _resume,
    "money is conserved, and paid as the table shows": _money,
    "no card twice": _no_card_twice,
    "no hidden card in the view or the log": _nothing_hidden,
    "every pay row of a draw game can be hit": _rows_can_be_hit,
}


def run_checks(variant: Variant) -> dict[str, list[str]]:
    """Return each check's failures. Checks that need a game are left out if none can be played."""
    failures: dict[str, list[str]] = {_PLAY: []}
    for options in _option_sets(variant):
        flags = "".join(f"with --{name} {value}: " for name, value in options.items())
        with TemporaryDirectory() as folder:
            for name, found in _check_one(variant, options, Path(folder, "trial.log")):
                failures.setdefault(name, []).extend(flags + failure for failure in found)
    return failures


def _option_sets(variant: Variant) -> list[dict[str, str]]:
    sets = [{option.name: choice} for option in variant.options for choice in option.choices]
    return sets or [{}]


def _check_one(
    variant: Variant, options: dict[str, str], path: Path
) -> Iterator[tuple[str, list[str]]]:
    try:
        trial = _Trial(Registry([variant]), variant.select(options), path)
    except VpError as error:
        yield _PLAY, [str(error)]
        return
    for name, check in CHECKS.items():
        try:
            # One example says what to fix, except that each dead row needs its own.
            with redirect_stdout(StringIO()) as printed:
                found = list(check(trial))[: None if check is _rows_can_be_hit else 1]
            if printed.getvalue():
                found.append("the game prints, which would spoil the table and --json; remove it")
        except VpError as error:
            found = [str(error)]
        yield name, found
        if found and name == _PLAY:
            return

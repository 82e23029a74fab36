"""The rules that games and features must keep. Each check says what is wrong, and what to do."""

from collections import Counter
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from itertools import combinations, combinations_with_replacement, product

from attrs import evolve, frozen

from vp_engine.conformance.trial import Trial
from vp_engine.draw.game import DrawGame, machine_of
from vp_engine.draw.patterns import Pattern
from vp_engine.game import events as ev
from vp_engine.game.feature_rules import FeatureRules
from vp_engine.game.protocol import Odds, Score
from vp_engine.game.state import Hand, State
from vp_engine.game.variant import Selection, guarded
from vp_engine.game.view import outcome_of
from vp_engine.history import History
from vp_engine.plugins.registry import Registry
from vp_engine.poker.cards import HAND_SIZE, JOKER, RANKS, Card, Cards, rank_letter
from vp_engine.referee import Referee
from vp_engine.session import Session

_STATELESS = "a game must depend on its hand alone, so keep no state and draw no random numbers"
_NEAR_SPELLING = 0.8


@frozen
class Check:
    """A rule, how to find where it is broken, and the games that it is for."""

    name: str
    faults: Callable[[Trial], Iterator[str]]
    applies: Callable[[Selection], object] = lambda _: True
    most_faults: int | None = 1
    """One example usually says what to fix."""


def _random_play(trial: Trial) -> Iterator[str]:
    if fault := trial.play():
        yield fault
    game = trial.selection.game
    whole = (hand.player for hand in trial.finished if len(hand.player) == game.seats.get("player"))
    for index, cards in enumerate(whole):
        with guarded(trial.selection.record.variant):
            if not isinstance(game.score(cards, (), ev.FULL_BET), Score):
                yield "score must return a Score"
            if index == 0 and not isinstance(game.odds(cards, ()), Odds | None):
                yield "odds must return Odds or None"


def _no_state_on_the_class(trial: Trial) -> Iterator[str]:
    for name in sorted(trial.changed_on_class):
        yield (
            f"{name} changed during play, and would be lost when vp stops; work everything out "
            "from the hand, and use functools.cache for what is slow"
        )


def _replay(trial: Trial) -> Iterator[str]:
    history = History(trial.log, trial.registry)
    if damage := history.verify():
        yield f"line {damage.line} did not replay ({damage.reason}); {_STATELESS}"
    elif history.remarks:
        yield f"{history.remarks[0]}; {_STATELESS}"


def _resume(trial: Trial) -> Iterator[str]:
    views = {_progress(state): view for state, view in trial.moments}
    history = History(trial.log, Registry())
    states = [(line, history.state) for line, _ in enumerate(history.events(), 1)]
    # Backwards, so that nothing which the game's module remembers of earlier hands can help it.
    for line, state in reversed(states):
        if state and (state.hands or state.is_open):
            # A new referee makes the game afresh, as a new process would.
            session = Session(Referee(trial.registry, state), None)
            session.recover()
            if session.view() != views.get(_progress(session.state)):
                yield f"resuming after line {line} gave another game; {_STATELESS}"


def _progress(state: State) -> tuple[int, int, int, int]:
    return state.hands, len(state.hand.events), state.bought, len(state.hand.seen)


def _settled(trial: Trial) -> list[tuple[Hand, ev.PaidOut]]:
    return [(hand, outcome) for hand in trial.finished if (outcome := outcome_of(hand))]


def _is_priced_as(pay: ev.Pay, hand: Hand, payout: int) -> bool:
    return payout in (pay.payout(hand.bet), pay.at(hand.bet) * hand.stake // 1)


def _results_are_rows(trial: Trial) -> Iterator[str]:
    """Look for a result that is no row, but is spelt like one or paid like one that never came."""
    pays = {pay.row: pay for pay in trial.selection.record.pays}
    settled = _settled(trial)
    results = {outcome.result for _, outcome in settled}
    for hand, outcome in settled:
        for pay in () if outcome.result in pays else pays.values():
            if bool(outcome.amount) != bool(pay.per_coin):
                continue
            stands_in = pay.row not in results and _is_priced_as(pay, hand, outcome.amount)
            if _are_spelt_alike(outcome.result, pay.row) or (stands_in and outcome.amount):
                yield (
                    f"a hand was settled as {outcome.result!r}, which is not in Game.pays; "
                    f"spell it {pay.row!r}, or give it a row"
                )


def _are_spelt_alike(one: str, other: str) -> bool:
    # The quick ratio ignores the letters' order, so it also sees two that were swapped.
    return SequenceMatcher(None, one.lower(), other.lower()).quick_ratio() >= _NEAR_SPELLING


def _paid_as_shown(trial: Trial) -> Iterator[str]:
    pays = {pay.row: pay for pay in trial.selection.record.pays}
    for hand, outcome in _settled(trial):
        pay, bet = pays.get(outcome.result), hand.bet
        if pay and not _is_priced_as(pay, hand, outcome.amount):
            yield (
                f"{pay.row} paid {outcome.amount} on a bet of {bet}, but Game.pays shows "
                f"{pay.at(bet)} a coin; a payout is all that comes back, the stake included"
            )


def _no_card_twice(trial: Trial) -> Iterator[str]:
    for hand in trial.finished:
        for shown in _shown_on_each_line(hand):
            for card, copies in Counter(shown).items():
                if copies > 1 and card != JOKER:
                    yield f"{card} was dealt twice from one deck; list each card once in Game.deck"


def _shown_on_each_line(hand: Hand) -> Iterator[Cards]:
    """Yield the cards that came from each deck. The rows of a grid share one."""
    yield hand.seen
    held = [
        place for event in hand.events if isinstance(event, ev.Held) for place in event.positions
    ]
    for rows in [hand.grid] if hand.grid else [[cards] for cards in hand.others]:
        drawn = (card for row in rows for place, card in enumerate(row, 1) if place not in held)
        yield (*hand.dealt, *drawn)


def _nothing_hidden(trial: Trial) -> Iterator[str]:
    for hand, outcome in _settled(trial):
        if leaked := {*outcome.winning, *outcome.idle}.difference(hand.seen):
            yield f"{min(leaked)} was named but never shown; a Verdict may name only dealt cards"


def _has_own_pays(selection: Selection) -> bool:
    return bool(selection.record.pays) and selection.record.is_plain


def _is_plain_draw(selection: Selection) -> bool:
    return isinstance(selection.game, DrawGame)


def _draw_game(trial: Trial) -> DrawGame:
    machine = machine_of(trial.selection.game)
    assert machine is not None
    return machine.game


def _wider_hands_are_paid(trial: Trial) -> Iterator[str]:
    """Say which of the hands that a feature adds to a row are never paid by it."""
    game = _draw_game(trial)
    for index, row in enumerate(game.rows):
        for ranks in row.wider.ranks if row.wider else ():
            hands = _hands_fitting(game, evolve(row.pattern, cores=(ranks,)))
            if not any(game.row_of(hand, ev.FULL_BET) == index for hand in hands):
                shown = " ".join(map(rank_letter, ranks))
                yield f"no {shown} is ever paid as {row.name}; raise its pay, or drop that hand"


def _dead_rows(trial: Trial) -> Iterator[str]:
    """Say, for each pay row that no hand is ever paid by, what is in its way."""
    game = _draw_game(trial)
    for index, row in enumerate(game.rows):
        takers: set[int] = set()
        for hand in _hands_fitting(game, row.pattern):
            takers.add(game.row_of(hand, ev.FULL_BET))
            if index in takers:
                break
        else:
            if takers:
                others = ", ".join(game.rows[taker].name for taker in sorted(takers))
                yield f"every {row.name} is paid as {others}; raise its pay, move it up or drop it"
            else:
                yield f"no five cards of this deck fit {row.name}; check its ranks, suits and wilds"


def _hands_fitting(game: DrawGame, pattern: Pattern) -> Iterator[Cards]:
    """Yield a hand of every class that fits a pattern. Hands of one class are paid alike."""
    wilds = tuple(card for card in game.deck if card in game.wild)
    naturals = [card for card in game.deck if card not in game.wild]
    by_rank = {rank: [card for card in naturals if card.rank == rank] for rank in RANKS}
    for count in pattern.wilds:
        if count > min(len(wilds), HAND_SIZE):
            return
        # Jokers end the deck, and a pattern may tell them from other wild cards.
        choices = dict.fromkeys((wilds[:count], wilds[len(wilds) - count :]))
        for ranks in _natural_ranks(pattern, HAND_SIZE - count):
            for cards, chosen in product(_suitings(by_rank, ranks), choices):
                if pattern.match(cards, count, joker=JOKER in chosen) is not None:
                    yield (*cards, *chosen)


def _natural_ranks(pattern: Pattern, size: int) -> Iterator[tuple[int, ...]]:
    tried: set[tuple[int, ...]] = set()
    for core in pattern.cores:
        for rest in combinations_with_replacement(RANKS, HAND_SIZE - len(core)):
            fresh = set(combinations(sorted(core + rest), size)) - tried
            tried |= fresh
            yield from sorted(fresh)


def _suitings(by_rank: dict[int, list[Card]], ranks: tuple[int, ...]) -> Iterator[Cards]:
    """Yield these ranks in each single suit that has them, and once in mixed suits."""
    groups = (combinations(by_rank[rank], ranks.count(rank)) for rank in sorted(set(ranks)))
    met: set[str] = set()
    for choice in product(*groups):
        cards = sum(choice, ())
        suits = {card.suit for card in cards}
        kind = suits.pop() if len(suits) == 1 else "mixed"
        if kind not in met:
            met.add(kind)
            yield cards


def _rules_of(trial: Trial) -> FeatureRules:
    assert trial.selection.record.feature is not None
    return trial.selection.record.feature


def _reached_from(value: int, rules: FeatureRules) -> set[int]:
    reached, waiting = {value}, [value]
    while waiting:
        following = {each for roll in rules.state(waiting.pop()).rolls for each in roll.carries}
        waiting += following - reached
        reached |= following
    return reached


def _states_can_be_reached(trial: Trial) -> Iterator[str]:
    rules = _rules_of(trial)
    reached = _reached_from(rules.start, rules)
    for state in rules.states:
        if state.value not in reached:
            yield f"no hand leads to the state {state.value}; name it in some Roll's carries"


def _free_play_ends(trial: Trial) -> Iterator[str]:
    rules = _rules_of(trial)
    for state in rules.states:
        if not any(rules.state(value).stake for value in _reached_from(state.value, rules)):
            yield f"from the state {state.value}, no hand ever costs a coin again; add a way back"


RANDOM_PLAY = Check("random play", _random_play)
_REPLAY = Check("replay equals the live state", _replay)
NO_CARD_TWICE = Check("no card twice on a line", _no_card_twice)
VARIANT_CHECKS = (
    RANDOM_PLAY,
    Check("no state on the game's class", _no_state_on_the_class, most_faults=None),
    _REPLAY,
    Check("resume from every prefix", _resume),
    Check("results are spelt as the pay table's rows", _results_are_rows, _has_own_pays),
    Check("hands are paid as the table shows", _paid_as_shown, _has_own_pays),
    NO_CARD_TWICE,
    Check("no hidden card in the view or the log", _nothing_hidden),
    Check("every pay row of a draw game can be hit", _dead_rows, _is_plain_draw, None),
)
FEATURE_CHECKS = (
    Check("every state can be reached", _states_can_be_reached),
    Check("free play comes to an end", _free_play_ends),
    Check("every hand of a wider row can be paid", _wider_hands_are_paid),
    RANDOM_PLAY,
    _REPLAY,
    NO_CARD_TWICE,
)

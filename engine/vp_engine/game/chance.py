"""The events that chance decides: making each one, and checking one that a log holds."""

from collections import Counter

from vp_engine.errors import IllegalMoveError
from vp_engine.game import dealer
from vp_engine.game import events as ev
from vp_engine.game.feature_rules import Roll
from vp_engine.game.paylines import read_draws, spell_draws
from vp_engine.game.protocol import Deal
from vp_engine.game.state import State
from vp_engine.poker.cards import Cards
from vp_engine.text import counted, listed, quoted


def next_cards(state: State, count: int) -> Cards:
    """Have the dealer choose the next cards."""
    assert state.game is not None
    hand = state.hand
    return dealer.choose(state.game.deck, hand.seen, count, state.start.seed, hand.number)


def next_draw(state: State) -> ev.Drew:
    """Replace the discards, on every line."""
    count = _discards(state)
    return ev.Drew(next_cards(state, count), spell_draws(_other_draws(state, count)))


def rolls(state: State) -> tuple[Roll, ...]:
    """Return the ways in which this hand's roll can come out."""
    assert state.game
    assert state.game.feature
    return state.game.feature.state(state.hand.carried[0]).rolls


def next_roll(state: State) -> ev.Rolled:
    """Have the dealer roll."""
    outcomes = rolls(state)
    index = dealer.roll([roll.weight for roll in outcomes], state.start.seed, state.hand.number)
    return ev.Rolled(outcomes[index].name)


def check_roll(state: State, _: object, rolled: ev.Rolled) -> None:
    """Refuse a roll that the feature, or the seed, could not give."""
    names = [roll.name for roll in rolls(state)]
    if rolled.outcome not in names:
        raise IllegalMoveError(f"the roll is {listed(names, 'or')}, not {quoted(rolled.outcome)}")
    if state.start.seed is not None and rolled != (seeded := next_roll(state)):
        raise IllegalMoveError(f"the seed rolls {seeded.outcome}, not {rolled.outcome}")


def check_deal(state: State, deal: Deal, dealt: ev.Dealt) -> None:
    """Refuse cards that the deck, or the seed, could not deal."""
    if dealt.seat != deal.seat:
        raise IllegalMoveError(f"these cards belong to the {deal.seat}, not the {dealt.seat}")
    _check_cards(state, deal.count, dealt.cards)


def check_draw(state: State, _: object, drew: ev.Drew) -> None:
    """Likewise, for each line of a draw."""
    assert state.game is not None
    count = _discards(state)
    _check_cards(state, count, drew.cards)
    if drew.others or state.game.lines > 1:
        _check_other_lines(state, count, drew.others)


def _discards(state: State) -> int:
    hold = state.hand.events[-1]
    assert isinstance(hold, ev.Held)
    return len(state.hand.player) - len(hold.positions)


def _other_draws(state: State, count: int) -> list[Cards]:
    game, hand, seed = state.game, state.hand, state.start.seed
    assert game is not None
    if game.lines == 1:
        return []
    return dealer.choose_for_others(game.deck, hand.seen, count, seed, hand.number, game.lines)


def _check_cards(state: State, count: int, cards: Cards) -> None:
    assert state.game is not None
    if len(cards) != count:
        raise IllegalMoveError(f"the dealer owes {counted(count, 'card')}, not {len(cards)}")
    deck, seen = state.game.deck, state.hand.seen
    if state.start.seed is not None and count <= len(deck) - len(seen):
        if cards != (seeded := next_cards(state, count)):
            raise IllegalMoveError(f"the seed deals {' '.join(seeded)}, not {' '.join(cards)}")
        return
    try:
        dealer.unseen(deck, seen + cards)
    except ValueError:
        spent = next(card for card in cards if (seen + cards).count(card) > deck.count(card))
        raise IllegalMoveError(f"the deck has no {spent} left to deal") from None


def _check_other_lines(state: State, count: int, spelt: str) -> None:
    assert state.game is not None
    others = state.game.lines - 1
    try:
        draws = read_draws(spelt, others)
    except KeyError as error:
        raise IllegalMoveError(f"there is no card {quoted(error.args[0])}") from None
    if len(draws) != others or any(len(cards) != count for cards in draws):
        owed = f"{counted(count, 'card')} to each of {counted(state.game.lines, 'line')}"
        raise IllegalMoveError(f"the dealer owes {owed}")
    if state.start.seed is not None:
        pairs = zip(draws, _other_draws(state, count), strict=True)
        for line, (cards, seeded) in enumerate(pairs, 2):
            if cards != seeded:
                raise IllegalMoveError(
                    f"the seed deals line {line} {' '.join(seeded)}, not {' '.join(cards)}"
                )
        return
    left = Counter(dealer.unseen(state.game.deck, state.hand.seen))
    for line, cards in enumerate(draws, 2):
        for card in cards:
            if cards.count(card) > left[card]:
                raise IllegalMoveError(f"the deck has no {card} left to deal to line {line}")

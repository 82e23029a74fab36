"""What players call the cards that they keep."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache

from vp_engine.draw.game import DrawGame
from vp_engine.draw.patterns import Core
from vp_engine.draw.paytable import Row
from vp_engine.game.events import FULL_BET
from vp_engine.poker.cards import HAND_SIZE, JOKER, RANKS, SUITS, TEN, Card, Cards, card_of
from vp_engine.poker.ranking import STRAIGHTS

NUMBERS = ("no", "one", "two", "three", "four", "five")

_GAMES_REMEMBERED = 64


@lru_cache(_GAMES_REMEMBERED)
def high_ranks(game: DrawGame) -> frozenset[int]:
    """Return the ranks of which a pair pays. If every pair pays, none stands out as high."""
    paying = [row for row, pay in zip(game.rows, game.pays, strict=True) if pay.at(FULL_BET)]
    natural = {card.rank for card in game.deck if card not in game.wild}
    pairs = {rank: [card_of(rank, suit) for suit in SUITS[:2]] for rank in natural}
    matches = ((rank, row.pattern.match(pairs[rank], 0)) for rank in natural for row in paying)
    high = frozenset(rank for rank, core in matches if core is not None)
    return frozenset() if high == natural else high


def wider_hands(game: DrawGame) -> dict[str, list[Core]]:
    """List the hands that a feature adds to the game's rows, by what players call them."""
    hands: dict[str, list[Core]] = defaultdict(list)
    for row in game.rows:
        if row.wider and row.wider.called:
            hands[row.wider.called] += row.wider.ranks
    return hands


def wild_noun(game: DrawGame) -> str:
    """Return "deuce", "joker" or "wild card"."""
    if all(card is JOKER for card in game.wild):
        return "joker"
    twos = all(card.rank == RANKS.start for card in game.wild)
    return "deuce" if twos and len(game.wild) == len(SUITS) else "wild card"


def row_words(row: Row) -> str:
    """Return a row's label as it reads within a sentence: "four 2s-4s + A-4"."""
    return " ".join(word.lower() if word[1:].isalpha() else word for word in row.label.split())


def spelt(number: int, noun: str) -> str:
    """Return "one deuce" or "two deuces"."""
    return f"{NUMBERS[number]} {noun}{'' if number == 1 else 's'}"


@cache
def straights_through(ranks: frozenset[int]) -> int:
    """Count the straights that contain all of these ranks."""
    return sum(map(ranks.issubset, STRAIGHTS))


def name_hold(game: DrawGame, cards: Cards, mask: int) -> str:
    """Name the kind of hold that keeps card `i` if bit `i` is set, to fit "X beats Y"."""
    held = tuple(card for place, card in enumerate(cards) if mask >> place & 1)
    if not held:
        return "drawing five new cards"
    naturals = [card for card in held if card not in game.wild]
    wilds = len(held) - len(naturals)
    name = _made(game, held) or _near_wider(game, naturals, wilds)
    name = name or _unfinished(game, naturals, wilds)
    thrown = sum(card in game.wild for card in cards) - wilds
    return f"{name}, discarding {_some(thrown, wild_noun(game))}" if thrown else name


def _made(game: DrawGame, held: Cards) -> str | None:
    """Name five cards that pay nothing, or that all have a part in their row."""
    if len(held) < HAND_SIZE:
        return None
    index = game.row_of(held, FULL_BET)
    if index == len(game.rows):
        return "five cards that pay nothing"
    row = game.rows[index]
    naturals = [card for card in held if card not in game.wild]
    core = row.pattern.match(naturals, HAND_SIZE - len(naturals)) or ()
    if called := row.name_for(core):
        return called
    if row.pattern.suits or len(core) == HAND_SIZE:
        label = row_words(row)
        return label if label.startswith(NUMBERS[2:]) else f"a made {label}"
    return None


def _near_wider(game: DrawGame, naturals: Sequence[Card], wilds: int) -> str | None:
    """Name a hold that is one card short of a hand that a feature adds."""
    if len(naturals) + wilds != HAND_SIZE - 1:
        return None
    held = Counter(card.rank for card in naturals)
    for called, hands in wider_hands(game).items():
        if any(held <= Counter(hand) for hand in hands):
            return f"four to {called}"
    return None


def _unfinished(game: DrawGame, naturals: Sequence[Card], wilds: int) -> str:
    ranks = [card.rank for card in naturals]
    high = high_ranks(game)
    if len(set(ranks)) < len(ranks):
        return _matched(ranks, wilds, high)
    suited = len({card.suit for card in naturals}) == 1
    if len(ranks) > 1 and (draw := _draw(frozenset(ranks), wilds, suited, high)):
        return draw
    if not wilds:
        return _loose(ranks, suited, high)
    wild_cards = _some(wilds, wild_noun(game))
    if not ranks:
        return f"{wild_cards} alone"
    return f"{wild_cards} with {_some(len(ranks), 'kicker')}"


def _matched(ranks: list[int], wilds: int, high: frozenset[int]) -> str:
    """Name a hold with a natural pair or better in it."""
    top = max(ranks, key=ranks.count)
    kickers = sum(ranks.count(rank) == 1 for rank in ranks)
    size = ranks.count(top) + wilds
    if ranks.count(top) + kickers < len(ranks):
        name = "two pair" if size == 2 else "a full house"
    elif size > 2:
        name = f"{NUMBERS[size]} of a kind"
    elif kickers or not high:
        name = "a pair"
    else:
        name = "a high pair" if top in high else "a low pair"
    return f"{name} with {_some(kickers, 'kicker')}" if kickers else name


def _draw(ranks: frozenset[int], wilds: int, suited: bool, high: frozenset[int]) -> str | None:
    """Name a draw to a straight or a flush, unless players know it by its high cards."""
    size = len(ranks) + wilds
    straights = straights_through(ranks)
    all_high = not wilds and ranks <= high
    if size == HAND_SIZE or (size == 2 and all_high):
        return None
    if suited and min(ranks) >= TEN:
        goal = "a royal flush"
    elif suited and straights and (size > 2 or not ranks & high):
        goal = "a straight flush"
    elif suited and size > 2:
        goal = "a flush"
    elif straights and size == 4:
        goal = "an open straight" if straights > 1 else "an inside straight"
    elif straights and size == 3 and not all_high:
        goal = "a straight"
    else:
        return None
    return f"{NUMBERS[size]} to {goal}"


def _loose(ranks: list[int], suited: bool, high: frozenset[int]) -> str:
    """Name natural cards that neither match nor make a draw."""
    highs = sum(rank in high for rank in ranks)
    if len(ranks) == 1:
        return "one high card" if highs else "one low card" if high else "a single card"
    suits = "suited" if suited else "unsuited"
    if highs == len(ranks):
        return spelt(highs, f"{suits} high card")
    if highs:
        return f"{_some(highs, 'high card')} with {_some(len(ranks) - highs, 'kicker')}"
    return spelt(len(ranks), f"{suits} {'low card' if high else 'card'}")


def _some(number: int, noun: str) -> str:
    return f"a {noun}" if number == 1 else spelt(number, noun)

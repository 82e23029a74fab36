"""Hands and their multipliers, as they are typed."""

import re
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import count

import click
from attrs import evolve

from vp_cli.shell.console import read_line, warn
from vp_engine.errors import InputError
from vp_engine.game.events import Seat
from vp_engine.game.protocol import Game
from vp_engine.plugins.machines import FEATURE, LINES
from vp_engine.plugins.request import GameRequest
from vp_engine.poker.cards import (
    HAND_SIZE,
    JOKER,
    SUITS,
    Cards,
    parse_cards,
    require_count,
    require_in_deck,
)
from vp_engine.text import quoted

_MULTIPLIER = re.compile("[xX×]?([0-9]{1,6})[xX×]?")


def each_hand(arguments: Sequence[str], answer: Callable[[str], None]) -> None:
    """Call `answer` with the hand in the arguments or, if there is none, with each line."""
    if arguments:
        answer(" ".join(arguments))
        return
    if sys.stdin.isatty():
        warn("Type one hand a line, such as: Ah Kh Qh Jh 9c. End the input to finish.")
    for number in count(1):
        try:
            line = read_line()
            if line is None:
                return
            if line:
                answer(line)
                sys.stdout.flush()
        except InputError as error:
            raise InputError(f"line {number}: {error}") from error


def read_hand(game: Game, text: str, seat: Seat = "player") -> Cards:
    """Read the cards of one seat, refusing what the game could not have dealt there.

    A wild card needs no suit: it may be typed as W, or as its bare rank.
    """
    words = text.replace(",", " ").split()
    wild = game.machine.game.wild if game.machine else ()
    choices = [_wild_cards_named(word, wild) for word in words]
    typed = [() if found else parse_cards(word) for word, found in zip(words, choices, strict=True)]
    unused = Counter(game.deck) - Counter(card for cards in typed for card in cards)
    for place, found in enumerate(choices):
        if found:
            card = next((card for card in found if unused[card] > 0), None)
            if card is None:
                raise InputError(f"{quoted(text)} has more wild cards than this game's deck")
            unused[card] -= 1
            typed[place] = (card,)
    cards = tuple(card for cards in typed for card in cards)
    require_in_deck(cards, game.deck)
    require_count(cards, game.seats.get(seat, HAND_SIZE))
    return cards


def _wild_cards_named(word: str, wild: Cards) -> Cards:
    """Return the wild cards that a word with no suit could mean."""
    if word.lower() in ("w", "wild"):
        if not wild:
            raise InputError(f"{quoted(word)} means a wild card, and this game has none")
        if JOKER in wild and set(wild) != {JOKER}:
            raise InputError(f"{quoted(word)} could be a joker or not here; write Jk, or the card")
        return wild
    of_rank = tuple(
        card for card in wild if card.suit and card[0] == word.upper().replace("10", "T")
    )
    return of_rank if len(of_rank) == len(SUITS) else ()


def _read_multipliers(_: click.Context, __: click.Parameter, text: str | None) -> tuple[int, ...]:
    if text is None:
        return ()
    found = [_MULTIPLIER.fullmatch(word) for word in re.split(r"\s*[,/+\s-]\s*", text.strip())]
    if not all(found):
        raise click.BadParameter(f"write them as 1,1,12 or as their sum, 14; not {quoted(text)}.")
    return tuple(int(match[1]) for match in found if match)


multipliers_option = click.option(
    "--multipliers",
    metavar="NUMBERS",
    callback=_read_multipliers,
    help="In Ultimate X, those in play, one for each line (1,1,12), or their sum (14).",
)


def on_lines_of(multipliers: Sequence[int], request: GameRequest) -> GameRequest:
    """Take the number of lines from a list of their multipliers, unless it is given."""
    if len(multipliers) < 2 or FEATURE not in request.options:
        return request
    return evolve(request, options={LINES: str(len(multipliers)), **request.options})

"""Hands given as arguments, or one a line on standard input."""

import sys
from collections.abc import Callable, Sequence
from itertools import count

from vp_cli.shell.console import read_line, warn
from vp_engine.errors import InputError
from vp_engine.game.events import Seat
from vp_engine.game.protocol import Game
from vp_engine.poker.cards import HAND_SIZE, Cards, parse_cards, require_count, require_in_deck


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
    """Read the cards of one seat, refusing what the game could not have dealt there."""
    cards = parse_cards(text)
    require_in_deck(cards, game.deck)
    require_count(cards, game.seats.get(seat, HAND_SIZE))
    return cards

"""What a question takes: each parameter's flag and form field, and how its text is read."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Struct, structs

from vp_app.words.figures import USUAL_PACE, dollars, exact_percent
from vp_engine.draw.game import machine_of
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET, Seat
from vp_engine.game.feature_rules import Roll
from vp_engine.game.limits import LARGEST_BANKROLL
from vp_engine.game.protocol import Game
from vp_engine.glass import amounts
from vp_engine.plugins.meters import is_multiplied, meter_label
from vp_engine.poker.cards import (
    HAND_SIZE,
    JOKER,
    SUITS,
    Cards,
    parse_cards,
    require_count,
    require_in_deck,
)
from vp_engine.text import counted, is_printable, listed, quoted

FASTEST = 100_000
LONGEST_MACHINE_NAME = 60

Kind = Literal[
    "machines", "glass", "cards", "dollars", "percent", "hours", "number", "multipliers",
    "count", "choice", "switch", "text", "file",
]  # fmt: skip

_WHOLE_NUMBER = re.compile(r"[-+]?(\d{1,100}|[1-9]\d{0,2}(,\d{3}){1,30})", re.ASCII)
_OR_NO_FEE = "The coins bet on each line. In Ultimate X, 5 is a hand without the fee."
_FOR_METERS = "With a meter, what a coin is worth, such as 25c."
_LEFT = "Those on show, line by line: 1,2,4. In Bonus Streak, each line's streak: 2-4-8,1,12-12."
_SINGLES = [(multiplier,) for multiplier in range(1, 13)]
_MULTIPLIER = re.compile("[xX×]?([0-9]{1,6})[xX×]?")


class Parameter(Struct, frozen=True):
    """All that a flag and a form's field need. A question annotates each of its fields with one.

    With no text and no default, a switch is off, one that `repeats` is empty, and others are None.
    """

    kind: Kind
    label: str
    help: str
    default: str = ""
    example: str = ""
    choices: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    """What to call the choices, if not by their own names."""
    suggestions: tuple[str, ...] = ()
    """The commonest texts, which a screen offers at a tap."""
    least: int | None = None
    most: int | None = None
    is_required: bool = False
    is_argument: bool = False
    """A command takes it with no flag."""
    repeats: bool = False
    """It takes several values: a flag for each, or a line of text."""
    name: str = ""
    """The field's name, which the question fills in."""
    is_main: bool = False
    """Whether a screen shows it unfolded. The question fills this in too."""
    start: str = ""
    """What a new form has in its field, for the player to change or clear."""


Reader = Callable[[str], Any]
Queues = tuple[tuple[int, ...], ...]


def declared(hint: Any) -> tuple[Parameter, Reader]:
    """Return a field's parameter and its reader: its kind's, unless the field names its own."""
    parameter, *own_reader = hint.__metadata__
    readers: dict[Kind, Reader] = {
        "dollars": amounts.read_dollars,
        "percent": amounts.read_percent,
        "hours": amounts.read_hours,
        "number": amounts.read_number,
        "count": partial(read_count, least=parameter.least, most=parameter.most),
        "choice": partial(_read_choice, choices=parameter.choices),
        "switch": lambda typed: _read_choice(typed, ("yes", "no")) == "yes",
        "file": _read_name,
        "multipliers": _read_multipliers,
    }
    return parameter, next(iter(own_reader), readers.get(parameter.kind, lambda typed: typed))


def fitted(parameter: Parameter, game: Game) -> Parameter | None:
    """Return a parameter as a form offers it for one game, or None if it means nothing there."""
    machine = machine_of(game)
    feature = machine.feature if machine else None
    states, is_ladder = (feature.states, feature.ladder) if feature else ((), False)
    rolls = {roll.name: _short_name(roll) for state in states for roll in state.rolls}
    stages = {str(at): state.label or str(at) for at, state in enumerate(states, 1)}
    has_meters = machine is not None and not is_multiplied(machine)
    may_drop_fee = bool(machine and machine.without_fee) and parameter.help == _OR_NO_FEE
    applies = {
        "bet": not feature or may_drop_fee,
        "multipliers": (len(states) > 1 and not is_ladder) or parameter.help == _LEFT,
        "stage": is_ladder,
        "roll": len(rolls) > 1,
        "strategy": bool(machine),
        "meter": has_meters,
        "coin": has_meters or parameter.help != _FOR_METERS,
        "seen": not machine,
        "vs": not machine,
    }
    if not applies.get(parameter.name, True):
        return None
    if choices := {"stage": stages, "roll": rolls}.get(parameter.name):
        named = {label: key for key, label in choices.items()}  # Dice go by their sum.
        keys, labels = tuple(named.values()), tuple(named)
        may_change_hold = len(states) > 1
        return structs.replace(
            parameter, kind="choice", choices=keys, labels=labels, is_main=may_change_hold
        )
    if may_drop_fee:
        fees = {"choices": ("", str(FULL_BET)), "labels": ("With the fee", "Five coins, no fee")}
        return structs.replace(parameter, kind="choice", default="", is_main=True, **fees)
    if machine and parameter.name == "meter":
        rows = tuple(meter_label(pay.label) for pay in machine.game.pays)
        return structs.replace(parameter, choices=rows)
    if machine and parameter.kind == "multipliers":
        queues = [(state.multiplier, *state.queue) for state in states] if states[1:] else _SINGLES
        shown = dict.fromkeys("-".join(map(str, queue)) for queue in queues)
        lines = None if machine.is_plain else machine.lines
        return structs.replace(parameter, choices=tuple(shown), most=lines)
    if parameter.kind == "cards":
        seat: Seat = "dealer" if parameter.name == "vs" else "player"
        count = None if parameter.repeats else game.seats.get(seat, HAND_SIZE)
        deck = tuple(map(str, game.deck))
        return structs.replace(parameter, choices=deck, least=count, most=count)
    return parameter


def _short_name(roll: Roll) -> str:
    return f"{roll.multiplier}×" if roll.multiplier > 1 else roll.words or roll.name.capitalize()


def read_count(typed: str, least: int | None = None, most: int | None = None) -> int:
    """Read a whole number within limits, which may be written 1,000."""
    if not _WHOLE_NUMBER.fullmatch(digits := typed.strip().replace("_", "")):
        raise InputError(f"{quoted(typed)} is not a whole number")
    number = int(digits.replace(",", ""))
    if least is not None and number < least:
        raise InputError(f"it must be at least {least:,}, not {number:,}")
    if most is not None and number > most:
        raise InputError(f"it must be at most {most:,}, not {number:,}")
    return number


def hands_in(hours: Fraction, speed: int, called: str) -> int:
    """Count the hands of a trip, whose hours a message names as `called`."""
    if not (hands := round(hours * speed)):
        raise InputError(f"{called} is too short for one hand, at {speed:,} an hour")
    return hands


def read_hand(game: Game, text: str | None, seat: Seat = "player") -> Cards:
    """Read the cards of one seat, refusing what the game could not have dealt there.

    A wild card needs no suit: it may be typed as W, or as its bare rank.
    """
    if not text:
        raise InputError("give the cards, such as Ks Jh Th 7s 5c")
    try:
        cards = parse_cards(text)
    except InputError:
        if (cards := _with_wild_cards(game, text)) == ():
            raise
    require_in_deck(cards, game.deck)
    require_count(cards, game.seats.get(seat, HAND_SIZE))
    return cards


def _with_wild_cards(game: Game, text: str) -> Cards:
    """Read a hand in which some word is a wild card with no suit. Return nothing if none is."""
    wild = machine.game.wild if (machine := machine_of(game)) else ()
    words = re.split(r"[\s,/-]+", text.strip())
    choices = [_wild_cards_named(word, wild) for word in words]
    if not any(choices):
        return ()
    typed = [() if found else parse_cards(word) for word, found in zip(words, choices, strict=True)]
    unused = Counter(game.deck) - Counter(card for cards in typed for card in cards)
    for place, found in enumerate(choices):
        if found:
            card = next((card for card in found if unused[card] > 0), None)
            if card is None:
                raise InputError(f"{quoted(text)} has more wild cards than this game's deck")
            unused[card] -= 1
            typed[place] = (card,)
    return tuple(card for cards in typed for card in cards)


def _wild_cards_named(word: str, wild: Cards) -> Cards:
    """Return the wild cards that a word with no suit could mean."""
    if word.lower() in ("w", "wild"):
        if not wild:
            raise InputError(f"{quoted(word)} means a wild card, and this game has none")
        if JOKER in wild and set(wild) != {JOKER}:
            raise InputError(f"{quoted(word)} could be a joker or not here; write Jk, or the card")
        return wild
    rank = word.upper().replace("10", "T")
    of_rank = tuple(card for card in wild if card.suit and card[0] == rank)
    return of_rank if len(of_rank) == len(SUITS) else ()


def _read_name(typed: str) -> str:
    if not typed:
        raise InputError("the file's name is empty")
    return typed


def _read_choice(typed: str, choices: Sequence[str]) -> str:
    if (word := typed.strip().lower()) not in choices:
        raise InputError(f"choose {listed(choices, 'or')}, not {quoted(typed)}")
    return word


def _read_multipliers(typed: str) -> Queues:
    """Read each line's. Dashes join those of one line, on a machine whose lines have several."""
    lines = re.split(r"\s*[,/+;\s]\s*", re.sub(r"\s*[-–]\s*", "-", typed.strip()))
    found = [list(map(_MULTIPLIER.fullmatch, line.split("-"))) for line in lines]
    if not all(map(all, found)):
        raise InputError(f"write them as 1,1,12, or streaks as 2-4-8,1,12-12; not {quoted(typed)}")
    return tuple(tuple(int(match[1]) for match in line if match) for line in found)


Bet = Annotated[
    int,
    Parameter(
        "count", "Bet", "The coins bet on each line.", str(FULL_BET), least=1, most=LARGEST_BANKROLL
    ),
]
HandBet = Annotated[int, structs.replace(declared(Bet)[0], help=_OR_NO_FEE)]
Coin = Annotated[
    Fraction,
    Parameter(
        "dollars",
        "Coin",
        "What a coin is worth, such as 25c.",
        "$1",
        suggestions=("5c", "25c", "50c", "$1", "$5"),
    ),
    amounts.read_coin,
]
MeterCoin = Annotated[
    Fraction, structs.replace(declared(Coin)[0], help=_FOR_METERS), amounts.read_coin
]
Meters = Annotated[
    tuple[str, ...],
    Parameter(
        "dollars",
        "Meter",
        "A progressive meter in dollars: the top row's, or another's as ROW=DOLLARS.",
        example="$2,200",
        repeats=True,
    ),
    str,
]
Cashback = Annotated[
    Fraction,
    Parameter(
        "percent",
        "Cash back",
        "The share of each stake that the casino gives back, such as 0.5%.",
        "0%",
    ),
    amounts.read_cashback,
]
Speed = Annotated[
    int,
    Parameter(
        "count",
        "Hands an hour",
        "The hands that you play in an hour.",
        str(USUAL_PACE.speed),
        least=1,
        most=FASTEST,
    ),
]
Multipliers = Annotated[
    Queues | None,
    Parameter(
        "multipliers",
        "Multipliers",
        "Those on show, line by line: 1,1,12. In Ultimate X, their sum will do. In Bonus Streak, "
        "give each line's streak, this hand's first: 2-4-8,1,12-12.",
        example="1,1,12",
    ),
]
MultipliersInPlay = Annotated[
    Queues | None, structs.replace(declared(Multipliers)[0], is_main=True)
]
MultipliersLeft = Annotated[
    Queues | None, Parameter("multipliers", "Multipliers", _LEFT, example="1,2,4")
]
Hand = Annotated[
    str | None, Parameter("cards", "Cards", "The hand.", example="Ks Jh Th 7s 5c", is_argument=True)
]
Strategy = Annotated[
    str,
    Parameter(
        "choice",
        "Strategy",
        "In draw poker: play perfectly, or follow a chart of that level.",
        "perfect",
        choices=("perfect", "basic", "simple"),
    ),
]
Log = Annotated[
    str | None, Parameter("file", "Log", "A log, instead of your usual one.", is_argument=True)
]


def read_machine_name(typed: str) -> str:
    """Read what a player calls a machine."""
    if len(name := typed.strip()) > LONGEST_MACHINE_NAME or not is_printable(name):
        raise InputError(
            f"a machine's name is one line of {LONGEST_MACHINE_NAME} characters at most"
        )
    return name


class Terms(NamedTuple):
    """A machine's own name, if it has one, and its coin, cash back and speed."""

    name: str
    coin: Fraction
    cashback: Fraction
    speed: int

    @classmethod
    def read(cls, typed: Mapping[str, str]) -> "Terms":
        """Any that is left out is the usual one."""
        readers = {"coin": declared(Coin), "cashback": declared(Cashback), "speed": declared(Speed)}
        values = (read(typed.get(key, it.default)) for key, (it, read) in readers.items())
        return cls(read_machine_name(typed.get("name", "")), *values)

    def __str__(self) -> str:
        back = f"{exact_percent(self.cashback)} cash back" if self.cashback else "no cash back"
        return f"{dollars(self.coin)} a coin, {back}, {counted(self.speed, 'hand')} an hour"

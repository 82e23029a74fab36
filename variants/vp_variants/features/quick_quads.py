"""Quick Quads: three of a kind counts as four when the other two cards add up to its rank."""

from collections.abc import Iterator
from itertools import permutations

from vp_engine.api import (
    STANDARD_DECK,
    Feature,
    FeatureOption,
    Game,
    InputError,
    LineState,
    Pay,
    Setup,
    WiderRow,
)

_STAKE, _BET = 6, 5
_TEN, _ACE = 10, 14
_CARDS = {
    rank: [card for card in STANDARD_DECK if card.rank == rank] for rank in range(2, _ACE + 1)
}
_QUADS = FeatureOption(
    "quads",
    "four-of-a-kind pays",
    "What each four-of-a-kind row pays with Quick Quads' sixth coin, from the top down.",
    least=1,
    most=100_000,
)

_MEANING = (
    "A quick quad is three of a kind of twos to tens, and two cards that add up to that rank. An "
    "ace is one."
)

# A published return confirms each. Other tables of the same games have other pays.
_KNOWN = {
    "jacks 800-50-25-9-6-4-3-2-1": (236,),
    "jacks 800-50-25-8-5-4-3-2-1": (235,),
    "jacks 800-50-25-7-5-4-3-2-1": (236,),
    "jacks 800-50-25-6-5-4-3-2-1": (235,),
    "bonus 800-50-80-40-25-8-5-4-3-2-1": (500, 300, 230),
    "bonus 800-50-80-40-25-7-5-4-3-2-1": (500, 300, 225),
    "double-bonus 800-50-160-80-50-9-7-5-3-1-1": (800, 400, 275),
    "double-bonus 800-50-160-80-50-9-6-5-3-1-1": (800, 400, 275),
    "double-bonus 800-50-160-80-50-9-6-4-3-1-1": (800, 400, 270),
    "double-bonus 800-50-160-80-50-8-6-4-3-1-1": (800, 400, 270),
    "triple-bonus-plus 800-100-240-120-50-8-5-4-3-1-1": (1200, 600, 250),
    "triple-bonus-plus 800-100-240-120-50-7-5-4-3-1-1": (1200, 600, 250),
    "triple-bonus-plus 800-100-240-120-50-6-5-4-3-1-1": (1200, 600, 250),
    "triple-bonus-plus 800-100-200-100-50-8-5-4-3-1-1": (1000, 500, 250),
    "triple-bonus-plus 800-100-200-100-50-7-5-4-3-1-1": (1000, 500, 250),
    "triple-bonus-plus 800-100-200-100-50-6-5-4-3-1-1": (1000, 500, 250),
}


def _quick(rank: int) -> list[tuple[int, ...]]:
    """List the hands that count as four of a rank. An ace is one."""
    lows = range(1, rank // 2 + 1) if rank <= _TEN else ()
    others = ((low, rank - low) for low in lows)
    return [(rank, rank, rank, *(_ACE if it == 1 else it for it in two)) for two in others]


def _row_of_four(game: Game, rank: int) -> str | None:
    """Name the row that pays for four of a rank."""
    fours = ((*_CARDS[rank], cards[0]) for kicker, cards in _CARDS.items() if kicker != rank)
    row, *others = {game.score(cards, (), _BET).result for cards in fours}
    if others:
        raise InputError(
            "vp has no Quick Quads for a game that pays for a kicker, since no source says which "
            "of the two cards that add up is the kicker"
        )
    return row


def _rows(setup: Setup, game: Game) -> Iterator[WiderRow]:
    if game.wild:
        raise InputError("Quick Quads is not played with wild cards, which have no rank to add up")
    rows = {rank: _row_of_four(game, rank) for rank in _CARDS}
    pays = [pay for pay in setup.pays if pay.row in rows.values()]
    table = f"{setup.variant} {'-'.join(str(pay.per_coin) for pay in setup.pays)}"
    numbers = setup.numbers(_QUADS, [pay.label for pay in pays], _KNOWN.get(table))
    quads = dict(zip(pays, map(int, numbers), strict=True))
    _check(quads)
    for pay, coins in quads.items():
        hands = [hand for rank, row in rows.items() if row == pay.row for hand in _quick(rank)]
        yield WiderRow(pay.row, coins, hands, called="a quick quad", meaning=_MEANING)


def _check(quads: dict[Pay, int]) -> None:
    """Refuse pays that were typed in the wrong order, or for one coin."""
    for more, less in permutations(quads, 2):
        if more.five_coins > less.five_coins and quads[more] < quads[less]:
            raise InputError(
                f"{more.label} cannot pay less than {less.label}; give the four-of-a-kind pays "
                "from the top row down"
            )
    for pay, coins in quads.items():
        if 2 * coins < pay.five_coins:
            raise InputError(
                f"{pay.label} pays {pay.five_coins:,} for five coins, so not {coins:,} for six; "
                "give the whole pay in the sixth column, not the pay for each coin"
            )


QUICK_QUADS = Feature(
    name="quick-quads",
    title="Quick Quads",
    nicknames=("qq", "quick-quads-poker"),
    summary="Three of a kind pays as four if the other two cards add up to it.",
    rules=(
        "Each line costs six coins and pays the five-coin column, except that the sixth coin sets "
        "what four of a kind pays. Three of a kind of twos to tens counts as four when the other "
        "two cards add up to its rank; an ace is one. So 8 8 8 5 3 counts, and 4 4 4 2 2 counts in "
        "place of a full house. The best hold often keeps low cards that the ordinary game would "
        "throw away.\n\n"
        "vp knows the sixth coin's pays where they reproduce a machine's published return. Most "
        "are fitted to it, so check them against the glass."
    ),
    options=(_QUADS,),
    rows=_rows,
    states=lambda _: [LineState(1, _STAKE)],
)

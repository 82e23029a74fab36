"""One playing card, at whatever size there is room for."""

from attrs import frozen
from textual.geometry import Region

from vp_app.text import card_symbol
from vp_cli.tui.drawing import art
from vp_cli.tui.drawing.canvas import DOUBLE, ROUND, SOLID, Canvas, line_of, middle
from vp_cli.tui.drawing.palette import Ink
from vp_engine.game.view import CardView
from vp_engine.poker.cards import ACE, JACK, JOKER, SUIT_SYMBOLS, Card

_WIDEST_CARD = 25
_CARD_SHAPE = 0.66
"""Lines per column."""
_SNUG = range(15, 21)
"""Columns a card at which a gap between cards is worth more than their size."""
_TWO_COLOURS: dict[str, Ink] = {"c": "black", "d": "red", "h": "red", "s": "black", "": "blue"}
_FOUR_COLOURS: dict[str, Ink] = _TWO_COLOURS | {"c": "green", "d": "blue"}

# How far down the card the pips lie, in sixths: those at each side, and those in the centre.
_PIPS: dict[int, tuple[tuple[int, ...], tuple[int, ...]]] = {
    2: ((), (0, 6)),
    3: ((), (0, 3, 6)),
    4: ((0, 6), ()),
    5: ((0, 6), (3,)),
    6: ((0, 3, 6), ()),
    7: ((0, 3, 6), (1,)),
    8: ((0, 3, 6), (1, 5)),
    9: ((0, 2, 4, 6), (3,)),
    10: ((0, 2, 4, 6), (1, 5)),
}


@frozen
class CardSlot:
    """A card, and what the player is doing with it."""

    view: CardView
    key: str = ""
    """The key that holds it, while that is the decision due."""
    has_cursor: bool = False
    is_advised: bool = False
    is_dull: bool = False
    is_open: bool = True
    """Whether its hand is still to be decided."""
    path: str = ""
    """The number of the line that is traced through it."""


def card_size(area: Region, count: int) -> tuple[int, int]:
    """Find the largest card that fits. An odd width gives the pips a centre."""
    width = min(
        area.width // count - 2 * (area.width // count in _SNUG),
        _WIDEST_CARD,
        round(area.height / _CARD_SHAPE) + 2,
    )
    width -= width > 4 and width % 2 == 0
    return width, min(area.height, max(round(width * _CARD_SHAPE), 7))


def draw_card(canvas: Canvas, region: Region, slot: CardSlot) -> None:
    """Draw a card with its marks on its edges: what it is on top, and its fate below."""
    card, face = slot.view.card, region.shrink((1, 1, 1, 1))
    if card is None:
        canvas.frame(region, "back-edge", SOLID if canvas.appearance.solid else ROUND)
        _draw_back(canvas, face)
        return
    is_marked = slot.path or slot.view.winning or (slot.view.held and slot.is_open)
    edges = SOLID if canvas.appearance.solid else DOUBLE if is_marked else ROUND
    plain: Ink = "dull-edge" if slot.is_dull else "face-edge"
    canvas.frame(region, "primary-edge" if is_marked else plain, edges)
    canvas.fill(face, "dull" if slot.is_dull else "face")
    _draw_face(canvas, face, card, "grey" if slot.view.idle else suit_ink(canvas, card))
    _draw_top_mark(canvas, line_of(region, 0), slot)
    _draw_bottom_mark(canvas, line_of(region, -1), slot)
    if slot.key:
        canvas.bind(region, slot.key)


def suit_ink(canvas: Canvas, card: Card) -> Ink:
    """Return the colour of a card's suit, in the player's deck."""
    return (_FOUR_COLOURS if canvas.appearance.four_colour else _TWO_COLOURS)[card.suit]


def _draw_back(canvas: Canvas, face: Region) -> None:
    canvas.fill(face, "back", "░")
    if face.width >= 7 and face.height >= 5:
        canvas.frame(face, "back")
        canvas.centre(line_of(face, face.height // 2), " ♠ ", "back")


def _draw_face(canvas: Canvas, face: Region, card: Card, ink: Ink) -> None:
    rank, suit = ("Jk", "★") if card == JOKER else (card_symbol(card)[:-1], SUIT_SYMBOLS[card.suit])
    if face.width >= 11 and face.height >= 6:
        _draw_body(canvas, face, card, ink)
        inset = int(face.width >= 23)
        if card.rank in _PIPS and not _is_large(canvas, face):
            suit = ""  # It would pass for one more pip.
        canvas.stamp(face.x + inset, face.y, (rank, suit), ink)
        canvas.write_before(face.right - inset, face.bottom - 2, suit, ink)
        canvas.write_before(face.right - inset, face.bottom - 1, rank, ink)
    elif face.width >= 5 and face.height >= 4:
        between = Region(face.x, face.y + 1, face.width, max(face.height - 2, 3))
        _draw_emblem(canvas, between, card, ink)
        index = "JOKER" if card == JOKER else rank + suit
        canvas.write(face.x, face.y, index, ink)
        if face.height >= 5:
            canvas.write_before(face.right, face.bottom - 1, index, ink)
    elif face.width >= 7 and face.height == 3 and card != JOKER:
        _draw_emblem(canvas, face.shrink((0, 0, 0, 2)), card, ink)
        canvas.stamp(face.x, face.y, (rank, suit), ink)
    else:
        canvas.stamp(face.x, face.y, (rank, suit) if face.height > 1 else (rank + suit,), ink)


def _is_large(canvas: Canvas, face: Region) -> bool:
    return face.width >= 21 and face.height >= 12 and canvas.appearance.symbols


def _draw_body(canvas: Canvas, face: Region, card: Card, ink: Ink) -> None:
    if card.rank in _PIPS:
        pip = art.PIPS[card.suit] if _is_large(canvas, face) else (SUIT_SYMBOLS[card.suit],)
        _draw_pips(canvas, face, card.rank, pip, ink)
    elif JACK <= card.rank < ACE:
        _draw_court(canvas, face, card, ink)
    elif card == JOKER:
        _draw_emblem(canvas, face, card, ink)
        canvas.centre(line_of(face, face.height // 2 + 2), "JOKER", ink)
    elif face.width >= 15 and face.height >= 8 and canvas.appearance.symbols:
        _stamp_middle(canvas, face, art.LARGE_SUITS[card.suit], ink)
    else:
        _draw_emblem(canvas, face, card, ink)


def _draw_pips(canvas: Canvas, face: Region, rank: int, pip: art.Picture, ink: Ink) -> None:
    width, height = len(pip[0]), len(pip)
    room = face.height - height
    # Three even gaps, so that four pips in a column are evenly spaced.
    travel = room if room < 6 else room // 3 * 3
    left, top = face.x + (face.width - width) // 2, face.y + (room - travel) // 2
    spread = max(face.width // 5, width + 1)
    sides, centre = _PIPS[rank]
    inset = 1 if rank < 6 and height == 1 else 0
    for x, depths in (left - spread, sides), (left, centre), (left + spread, sides):
        for depth in depths:
            canvas.stamp(x, top + inset + round(depth * (travel - 2 * inset) / 6), pip, ink)


def _draw_court(canvas: Canvas, face: Region, card: Card, ink: Ink) -> None:
    letter = art.lettering(card[0])
    if not canvas.appearance.symbols or letter is None:
        _stamp_middle(canvas, face, ("\\^^^/", f"| {card[0]} |", "'---'"), ink)
        return
    is_framed = face.height >= 12 and face.width >= 17
    figure = middle(face, face.width, 10 if is_framed else 5)
    if is_framed:
        canvas.frame(middle(face, face.width - 6, face.height), "crown")
        _stamp_middle(canvas, line_of(figure, 7), art.SUITS[card.suit], ink)
    hat = art.HATS[card[0]]
    _stamp_middle(canvas, line_of(figure, 0), hat, "crown")
    _stamp_middle(canvas, line_of(figure, 3 if is_framed else 2), letter, ink)


def _draw_emblem(canvas: Canvas, region: Region, card: Card, ink: Ink) -> None:
    if canvas.appearance.symbols and (card != JOKER or region.width >= len(art.STAR[0])):
        _stamp_middle(canvas, region, art.SUITS.get(card.suit, art.STAR), ink)
    else:
        _stamp_middle(canvas, region, (SUIT_SYMBOLS.get(card.suit, "★"),), ink)


def _stamp_middle(canvas: Canvas, region: Region, picture: art.Picture, ink: Ink) -> None:
    place = middle(region, len(picture[0]), len(picture))
    canvas.stamp(place.x, place.y, picture, ink)


def _draw_top_mark(canvas: Canvas, edge: Region, slot: CardSlot) -> None:
    view = slot.view
    if slot.is_advised:
        both = ("✓ BEST WILD",) if view.wild else ()
        _badge(canvas, edge, "advice", *both, "✓ BEST", "✓")
    elif view.stands_for:
        meaning = card_symbol(view.stands_for)
        _badge(canvas, edge, "wild", f"WILD = {meaning}", f"WILD {meaning}", f"={meaning}", "W")
    elif view.wild:
        _badge(canvas, edge, "wild", "WILD", "W")


def _draw_bottom_mark(canvas: Canvas, edge: Region, slot: CardSlot) -> None:
    view, key = slot.view, slot.key
    if key:
        word = "HELD" if view.held else "discard"
        spellings = f"{key} {word:>5}", word, key + word[0]
        if slot.has_cursor:
            _badge(canvas, edge, "cursor", *(f"▸{each}◂" for each in spellings), f"▸{word[0]}")
        else:
            _badge(canvas, edge, "lit" if view.held else "button", *spellings, is_hold=True)
    elif slot.path:
        star = "★" * view.winning
        _badge(canvas, edge, "cursor", f"{star}LINE {slot.path}", star + slot.path)
    elif view.winning:
        _badge(canvas, edge, "lit", *(("★ HELD ★",) if view.held else ()), "★")
    elif view.held:
        _badge(canvas, edge, "lit" if slot.is_open else "button", "HELD", "H")
    elif view.idle:
        _badge(canvas, edge, "button", "unused", "-")


def _badge(canvas: Canvas, edge: Region, ink: Ink, *spellings: str, is_hold: bool = False) -> None:
    """Mark an edge with the first spelling that fits. A hold's key may take the corners too."""
    text = next((each for each in spellings if len(each) < edge.width + is_hold), spellings[-1])
    width = len(text) + 2 * (len(text) + 4 <= edge.width)
    badge = middle(edge, width, 1)
    canvas.fill(badge, ink)
    canvas.centre(badge, text, ink)

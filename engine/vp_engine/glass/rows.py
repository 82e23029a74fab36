"""Finding the rows and the pays among lines of cells."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from statistics import mode

from attrs import evolve, frozen

from vp_engine.draw.paytable import LARGEST_PAY, NOTHING
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET
from vp_engine.glass.cells import Cells
from vp_engine.glass.numbers import number_in, pay_in
from vp_engine.glass.row_names import is_hand, is_understood, meaning
from vp_engine.text import counted, letters_of, quoted

MOST_LINES = 500
_FEWEST_ROWS = 5
_VARIANT, _SHORT_COIN, _COLUMN = _KEYS = "variant", "shortcoinroyal", "column"
_TOML_TITLES = ("name", "title")
_TOML_NOTES = (*_TOML_TITLES, "paytable", "source")
_PAYS_HEADING = re.compile(r"pay(?!back)|prize|award|\bwins?$|multiplier", re.IGNORECASE)
_NO_PAY = re.compile(r"total|nothing|hands?$", re.IGNORECASE)


@frozen
class Glass:
    """One column of pays as it was given, with the rows' `labels` if it had them."""

    pays: tuple[int, ...] = ()
    labels: tuple[str, ...] = ()
    coins: int | None = None
    """The bet that these pays are for, where that is stated or other columns show it."""
    is_stated: bool = False
    """Whether the player gave that bet, and so vouches for the pays and their order."""
    is_literal: bool = False
    """Whether it is a list or TOML, which is per coin unless it is plainly a casino's."""
    one_coin_pays: tuple[int, ...] = ()
    short_coin_royal: int | None = None
    five_coin_royal: int | None = None
    """What a note beside the pays gives for it."""
    variant: str | None = None
    """The game that it is for, if it says so outright."""
    titles: tuple[str, ...] = ()
    """Its other lines, which may name the machine."""
    possible_rows: tuple[str, ...] = ()
    """Those of them that may be paying rows, though they are not plainly a hand and its pays."""

    def for_coins(self, typed: str) -> "Glass":
        """Take the player's word for the bet that these pays are for."""
        if (coins := number_in(typed) or 0) not in range(1, FULL_BET + 1):
            raise InputError(f"the column is for 1 to {FULL_BET} coins, not {quoted(typed)}")
        if self.coins not in (None, coins):
            raise InputError(f"its own columns are for {self.coins} coins, not {coins}")
        if coins < FULL_BET and (odd := [pay for pay in self.pays if pay % coins]):
            raise InputError(f"{odd[0]:,} cannot be a pay for {int(coins)} coins")
        return evolve(self, coins=int(coins), is_stated=True)


@frozen
class _Line:
    words: Cells
    numbers: Cells

    @property
    def label(self) -> str:
        return self.words[0] if self.words else ""


def glass_from_toml(cells: Sequence[Cells]) -> Glass:
    """Read keys and values, of which each is a row unless it is one of the few known keys."""
    rows = [(key, pay) for key, pay in cells if letters_of(key) not in (*_KEYS, *_TOML_NOTES)]
    pays = {place: pay_in(pay, key) for place, (key, pay) in enumerate(rows)}
    paying = [at for at, (key, _) in enumerate(rows) if pays[at] or letters_of(key) != NOTHING]
    if not paying:
        raise InputError("it has no pays")
    titles = tuple(title for key, title in cells if letters_of(key) in _TOML_TITLES)
    labels = tuple(rows[at][0] for at in paying)
    glass = Glass(tuple(pays[at] for at in paying), labels, is_literal=True, titles=titles)
    return _with_keys(glass, cells)


def glasses_from_cells(cells: Sequence[Cells]) -> list[Glass]:
    """Read each table, with or without row names, from among titles, headings and notes."""
    if len(cells) > MOST_LINES or any(len(row) > MOST_LINES for row in cells):
        raise InputError(f"a pay table may have {MOST_LINES} lines at most, and as many columns")
    _require_no_gap(cells)
    lines = [_split(list(filter(None, row))) for row in cells if any(row)]
    is_named = sum(any(map(is_understood, line.words)) for line in lines) > 1
    if is_named or sum(bool(line.words and line.numbers) for line in lines) >= _FEWEST_ROWS:
        read, sections = _named, _sections(_paired(_rejoined(_names_first(lines))))
    else:
        read, sections = _unnamed, [lines]
    return [
        _with_keys(
            read([line for line in section if letters_of(line.label) not in _KEYS[:2]]),
            [line.words + line.numbers for line in section if letters_of(line.label) != _COLUMN],
        )
        for section in sections
    ]


def _with_keys(glass: Glass, cells: Sequence[Cells]) -> Glass:
    keys = {letters_of(row[0]): row[1] for row in cells if len(row) == 2}
    if _SHORT_COIN in keys:
        glass = evolve(glass, short_coin_royal=pay_in(keys[_SHORT_COIN], "short_coin_royal"))
    glass = evolve(glass, variant=keys.get(_VARIANT))
    return glass.for_coins(keys[_COLUMN]) if _COLUMN in keys else glass


def _sections(lines: list[_Line]) -> list[list[_Line]]:
    """Part tables that follow one another. Each takes the titles above its first row."""
    starts, last = [0], 0
    hands: list[object] = []
    for at, line in enumerate(lines):
        if line.numbers and (hand := [meaning(it) for it in line.words if is_understood(it)]):
            if hand in hands and len(hands) >= _FEWEST_ROWS:
                starts, hands = [*starts, last + 1], []
            hands, last = [*hands, hand], at
    if len(hands) < _FEWEST_ROWS:
        starts = starts[:-1] or starts  # A stray row is no table.
    return [lines[start:end] for start, end in pairwise([*starts, len(lines)])]


def _require_no_gap(cells: Sequence[Cells]) -> None:
    """Refuse a gap in a spreadsheet's column of numbers, lest another column's number fill it."""
    rows = {
        name: row
        for row in cells
        if (name := next(filter(is_understood, row), None)) and _split(row).numbers
    }
    for column in zip(*rows.values(), strict=True) if len({*map(len, rows.values())}) == 1 else ():
        gaps = _split(list(column)).words
        if 0 < 2 * len(gaps) < len(column):
            name = list(rows)[column.index(gaps[0])]
            cell = quoted(gaps[0]) if gaps[0] else "an empty cell"
            raise InputError(f"{quoted(name)} has {cell} where other rows have a number")


def _split(cells: Cells) -> _Line:
    numbers = [cell for cell in cells if number_in(cell) is not None]
    return _Line([cell for cell in cells if number_in(cell) is None], numbers)


def _names_first(lines: list[_Line]) -> list[_Line]:
    """Turn the lines round in pairs if each pay stands above its name, as on an app's buttons."""
    names = [
        at
        for at, line in enumerate(lines)
        if not line.numbers and (is_understood(line.label) or _NO_PAY.match(line.label))
    ]
    pays = {at for at, line in enumerate(lines) if not line.words}
    under_pays = [at for at in names if at - 1 in pays]
    hands = {meaning(lines[at].label) for at in names if is_hand(lines[at].label)}
    if not under_pays or names[-1] + 1 in pays:
        return lines
    if not hands <= {meaning(lines[at].label) for at in under_pays}:
        return lines
    turned = lines.copy()
    for at in under_pays:
        turned[at - 1], turned[at] = lines[at], lines[at - 1]
    return turned


def _rejoined(lines: list[_Line]) -> list[_Line]:
    """Give a name the numbers that follow it, as when a page pastes with each cell on a line."""
    joined: list[_Line] = []
    is_open = False
    for line in lines:
        if is_open and not line.words:
            joined[-1].numbers.extend(line.numbers)
        else:
            joined.append(line)
            is_open = not line.numbers
    return joined


def _paired(lines: list[_Line]) -> list[_Line]:
    """Share out the pays when all the names come first, as when a PDF pastes column by column."""
    for end, line in enumerate(lines, 1):
        start = end - len(line.numbers)
        if len(line.numbers) > FULL_BET and start >= 0:
            names = lines[start:end]
            if all(is_understood(name.label) and not name.numbers for name in names[:-1]):
                rows = (_Line(it.words, [pay]) for it, pay in zip(names, line.numbers, strict=True))
                return [*lines[:start], *rows, *lines[end:]]
    return lines


def _named(lines: list[_Line]) -> Glass:
    # The hands are in the column of words that varies the most.
    column = max(
        range(max(len(line.words) for line in lines)),
        key=lambda at: len({w for line in lines for w in line.words[at:][:1] if is_understood(w)}),
    )
    priced = [_Line(line.words[column:], line.numbers) for line in lines if line.numbers]
    rows = [line for line in priced if is_understood(line.label)]
    if rows and "pair" in meaning(rows[0].label) and _recurs(rows):
        priced.remove(rows.pop(0))  # It is a title such as Jacks or Better, beside some number.
    worded = [line for line in priced if line.words]
    worded = worded[1:] if worded and _counts_coins(worded[0]) else worded
    if len(rows) < _FEWEST_ROWS <= len(worded):  # Its names are in another language.
        width = mode(len(line.numbers) for line in worded)
        rows = [line for line in worded if len(line.numbers) == width]
    if not rows:
        raise InputError("it has no pays beside its rows' names")
    bets = _pay_columns(rows, [line.words for line in lines if not line.numbers])
    found = []
    for line in priced:
        if line in rows:
            found.append((line.label, *_pays(line, bets)))
        elif line in worded and len(line.numbers) == len(rows[0].numbers):
            with suppress(InputError):  # It is a heading or a note, unless a game has such a row.
                found.append((line.label, *_pays(line, bets)))
    labels, pays, smallest = zip(*found, strict=True)
    labelled = {row.label for row in rows}
    titles = [
        word for line in lines for word in line.words if not line.numbers or word not in labelled
    ]
    others = [line for line in priced if line not in rows]
    others += [line for line in lines if not line.numbers]
    possible_rows = dict.fromkeys(line.label for line in others if _may_pay(line))
    glass = Glass(pays, labels, titles=tuple(titles), possible_rows=tuple(possible_rows))
    return _with_bets(glass, smallest, bets)


def _may_pay(line: _Line) -> bool:
    """Rule out a title, a heading for 1 to 5 coins, a total, and a hand that loses."""
    numbers = [number_in(word) for word in line.numbers]
    if not numbers:
        return len(line.words) > 1 and is_hand(line.label)
    is_note = (_counts_coins(line) or _NO_PAY.match(line.label)) and not is_hand(line.label)
    return bool(line.words and numbers[0] and not is_note)


def _counts_coins(line: _Line) -> bool:
    bets = range(1, len(line.numbers) + 1)
    return len(bets) > 1 and set(map(number_in, line.numbers)) == set(bets)


def _recurs(rows: list[_Line]) -> bool:
    return any(meaning(row.label) == meaning(rows[0].label) for row in rows[1:])


def _unnamed(lines: list[_Line]) -> Glass:
    rows = [line for line in lines if not line.words or len(line.numbers) > FULL_BET]
    if not rows:
        words = next((line.label for line in lines if line.words), None)
        start = f"; it starts {quoted(words)}" if words else ""
        raise InputError(f"it has no pays that vp can find, alone or beside hands' names{start}")
    tops = [max(number_in(word) or 0 for word in row.numbers) for row in rows]
    if _counts_coins(rows[0]) and tops[1:2] == [max(tops)]:
        del rows[0]  # Just above the royal, 1 2 3 4 5 is a heading and not the smallest pay.
    titles = tuple(" ".join(line.words) for line in lines if line.words)
    if len(rows) <= FULL_BET and len(rows[0].numbers) > FULL_BET:  # Each line is a whole column.
        if len({len(row.numbers) for row in rows}) > 1:
            raise InputError("its lines do not all have the same number of pays")
        rows = [_Line([], list(pays)) for pays in zip(*(row.numbers for row in rows), strict=True)]
    rows = [_Line([f"row {place}"], row.numbers) for place, row in enumerate(rows, 1)]
    bets = _pay_columns(rows)
    pays, smallest = zip(*(_pays(row, bets) for row in rows), strict=True)
    return _with_bets(Glass(pays, titles=titles), smallest, bets)


def _pays(line: _Line, bets: dict[int, int]) -> tuple[int, int]:
    """Read a line's pays at the largest bet and at the smallest."""
    pays = {bet: pay_in(line.numbers[column], line.label) for bet, column in bets.items()}
    return pays[max(bets)], pays[1]


def _with_bets(glass: Glass, smallest: tuple[int, ...], bets: dict[int, int]) -> Glass:
    return evolve(glass, coins=max(bets), one_coin_pays=smallest) if len(bets) > 1 else glass


def _pay_columns(rows: list[_Line], headings: Sequence[Cells] = ()) -> dict[int, int]:
    """Find the column for each bet. A lone column counts as that of one coin."""
    width = mode(len(row.numbers) for row in rows)
    for row in rows:
        if len(row.numbers) != width:
            raise InputError(
                f"{quoted(row.label)} has {counted(len(row.numbers), 'number')} "
                f"({quoted(' '.join(row.numbers))}), but most rows have {width}"
            )
    table = [[Fraction(number_in(row.numbers[at]) or 0) for row in rows] for at in range(width)]
    columns = {at: column for at, column in enumerate(table) if _could_be_pays(column)}
    if len(columns) < 2:
        return {1: min(columns, default=0)}
    least = min(columns.values(), key=sum)
    bets = {_multiple(column, least): at for at, column in columns.items()}
    if len(bets) == len(columns) and 0 not in bets:
        return bets
    headings = [each if each[1:] else " ".join(each).split() for each in headings]
    for heading in (each[1:] for each in headings if len(each) == 1 + width):
        if len(headed := [at for at in columns if _PAYS_HEADING.search(heading[at])]) == 1:
            return {1: headed[0]}
    raise InputError(
        f"its {len(columns)} columns of numbers are not one table's pays for 1 to {FULL_BET} "
        "coins; keep only the column that you want"
    )


def _could_be_pays(column: list[Fraction]) -> bool:
    """Rule out a column of chances, of combinations, of the bet, or of the rows' own numbers."""
    pays = [value for value in column if value.denominator == 1 and value <= LARGEST_PAY]
    is_counting = len({b - a for a, b in pairwise(sorted(column))}) == 1
    return 2 * len(pays) > len(column) and not is_counting


def _multiple(column: list[Fraction], least: list[Fraction]) -> int:
    """Return how many times the least column most of this one is, or else 0."""
    for times in range(1, FULL_BET + 1):
        if 2 * sum(a == times * b for a, b in zip(column, least, strict=True)) > len(column):
            return times
    return 0

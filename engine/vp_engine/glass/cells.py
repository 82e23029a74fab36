"""Cutting text, CSV and HTML into lines of cells."""

import csv
import re
from html.parser import HTMLParser
from itertools import zip_longest
from statistics import mode

from vp_engine.errors import InputError
from vp_engine.glass.numbers import number_in, split_pays
from vp_engine.glass.row_names import is_understood

Cells = list[str]

_LONGEST_CELL = 200
_MOST_HANDS_IN_A_ROW = 4
"""A line that names more is the heading of a table that lies on its side."""
_DELIMITERS = {"\t": r"\S[ ]*\t+[ ]*\S", ";": ";", "|": r"\|", ",": r"\D,|, *[^\d\s]"}
_UNITS = re.compile(
    r"[$€£×†‡]|(?<=\w)\[\d\]|\bx(?= ?\d)|\b1 in [\d,.]++"
    r"|(?<=\d)(?: ?(?:(?:per |a )?coins?|credits?|x)|[ -](?:for|to)[ -](?:1|one)|:1$)\b",
    re.IGNORECASE,
)
_PERCENTAGE = re.compile(r"[\d.,]++ ?%")
_LINE_NUMBER = re.compile(r"^\s*+(\d{1,2})[.)]?\s++(?=.{0,9}[^\W\d])")
# A remark after the pays, such as (max bet).
_AFTERWORD = re.compile(r"(?<=\d)\s+(?:#.*|\([^()]*\))$")
# A space joins digits only before a zero, since it also parts columns.
_NUMBER = re.compile(r"\d+(?:[,.'’\u2009\u202f]\d{3}(?!\d)|[ \u00a0\ufffd]0\d\d(?!\d))*(?:\.\d+)?")
_LETTER = re.compile(r"[^\W\d_]")
_ONE_CELL = re.compile(rf"{_LETTER.pattern}|^\d{{1,3}},\d{{3}}$|^4 \d-\d$")
# The second line of a long name on a glass, such as "with any 2, 3, 4".
_RUN_ON = re.compile(r"(?<=[^\W\d])[ \t]*+\n[ \t]*+(?=with\b|w/|\+)", re.IGNORECASE)
# The break in "Royal 800, Straight Flush 50", or in the same without its comma.
_NEXT_ROW = re.compile(
    r"(?<=\d)(?:\s?[,;/]\s?(?=(?:\d[ -]?)?[^\W\d]{2})|\s++(?=[2-5] (?:of|pair|aces|deuces|\ws)"
    r"|natural|wild|royal|straight|flush|full h|five|four|three|two|(?:jacks|kings|tens) or))",
    re.IGNORECASE,
)
_NEXT_COLUMN = re.compile(r"(?<=\d)(?:\s{2,}+|[\t;|]++|\s\|\s)(?=(?:\d \d?)?[^\W\d])")
_NAME_AND_PAYS = re.compile(r"(.{1,60}?)[\s.:;|,]++\d[\d\s.,:;|]*+")

_INLINE_TAGS = {"a", "b", "em", "font", "i", "small", "span", "strong", "u"}


def without_markup(text: str) -> str:
    """Return what copying a page from a browser would give. Plain text passes through."""
    page = _Page()
    try:
        page.feed(text)  # Closing it would take seconds over a text of tags that never end.
    except ValueError as error:
        raise InputError("a number in it is too long") from error
    return "\n".join("".join((*page.pieces, page.rawdata)).splitlines())


class _Page(HTMLParser):
    """Puts a table's rows on lines, with tabs between their cells."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._in_row = self._is_hidden = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._is_hidden = tag in ("script", "style")
        self._break_at(tag)
        if tag in ("td", "th"):
            self.pieces.append("\t" if self._in_row else "\n")
            self._in_row = True

    def handle_endtag(self, tag: str) -> None:
        self._is_hidden = False
        self._break_at(tag)

    def handle_data(self, data: str) -> None:
        if not self._is_hidden:
            self.pieces.append(re.sub(r"\s+", " ", data) if self._in_row else data)

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        return self.parse_bogus_comment(i)  # As browsers do; older Pythons raise at <![ endif ]>.

    def _break_at(self, tag: str) -> None:
        if tag in ("tr", "table"):
            self._in_row = False
        if tag not in _INLINE_TAGS:
            self.pieces.append(" " if self._in_row else "\n")


def cells_from_text(text: str) -> list[Cells]:
    """Cut lines at their delimiter or, if they have none, between their words and their pays."""
    lines = [line for line in _RUN_ON.sub(" ", text).split("\n") if line.strip()]
    if len(lines) == 1:
        lines = _NEXT_ROW.split(lines[0])
    lines = [row for line in _unnumbered(lines) for row in _rows_side_by_side(line)]
    with_digits = [line for line in lines if re.search(r"\d", line)]
    for delimiter, pattern in _DELIMITERS.items():
        rows = _delimited(lines, delimiter)
        is_usual = 2 * sum(bool(re.search(pattern, it)) for it in with_digits) > len(with_digits)
        if is_usual or any(map(_lists_hands, rows)):
            rows = _upright(rows)
            if any(map(_has_pay, rows)):
                return rows
    return _undelimited(lines)


def _unnumbered(lines: list[str]) -> list[str]:
    """Take the 1, 2, 3 off the rows of a numbered list."""
    numbers = [int(found[1]) for found in map(_LINE_NUMBER.match, lines) if found]
    if 2 * len(numbers) <= len(lines) or numbers != list(range(1, len(numbers) + 1)):
        return lines
    return [_LINE_NUMBER.sub("", line) for line in lines]


def _rows_side_by_side(line: str) -> list[str]:
    """Part "Royal Flush 800    Straight 4", from a glass that is laid out in two halves."""
    parts = _NEXT_COLUMN.split(line.strip())
    rows = map(_NAME_AND_PAYS.fullmatch, parts)
    return parts if parts[1:] and all(row and is_understood(row[1]) for row in rows) else [line]


def _delimited(lines: list[str], delimiter: str) -> list[Cells]:
    rows = []
    for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True):
        cells: Cells = []
        for cell in map(tidied, row):
            if delimiter == "," and cells and re.fullmatch(r"0\d\d", cell):
                cells[-1] += f",{cell}"  # 4,000 without its quotes
            else:
                cells.append(cell)
        rows.append(cells)
    return rows


def tidied(cell: str) -> str:
    """Strip a cell of units and emphasis. One that is too long to be a row stays mere words."""
    if len(cell := cell.strip()) > _LONGEST_CELL:
        return f"{cell[:_LONGEST_CELL]} and so on"
    return _UNITS.sub("", cell).strip(" *")


def _has_pay(row: Cells) -> bool:
    return sum(map(bool, row)) > 1 and any(number_in(cell) is not None for cell in row)


def _lists_hands(row: Cells) -> bool:
    return sum(map(is_understood, set(row))) > _MOST_HANDS_IN_A_ROW


def _upright(rows: list[Cells]) -> list[Cells]:
    """Turn a table whose hands run across the top."""
    for place, row in enumerate(rows):
        if _lists_hands(row):
            # From the right, since the corner cell may be missing.
            across = (reversed(each) for each in rows[place:] if each is row or _has_pay(each))
            turned = [list(column) for column in zip_longest(*across, fillvalue="")]
            return rows[:place] + turned[::-1]
    return rows


def _undelimited(lines: list[str]) -> list[Cells]:
    worded = list(filter(_LETTER.search, lines))
    if len(lines) - len(worded) >= len(list(filter(_NUMBER.search, worded))):
        return _bare([line.strip(" \t,;") for line in lines])
    lines = [_AFTERWORD.sub("", _PERCENTAGE.sub("", tidied(line))) for line in lines]
    ends = [_numbers_ending(line) for line in lines]
    if 2 * sum(map(bool, ends)) < sum(bool(_NUMBER.match(line)) for line in lines):
        return [re.split(r"(?<=\d)[\s.:=-]*\s", line, maxsplit=1) for line in lines]  # Pays first.
    # A label may end in numbers too, as "4 aces with 2, 3, 4" does.
    width = mode([len(numbers) for numbers in ends if numbers] or [1])
    return [_cut(line, numbers, width) for line, numbers in zip(lines, ends, strict=True)]


def _bare(lines: list[str]) -> list[Cells]:
    """Cut lines that are mostly numbers. 50,100,150 is one, unless other lines are lists."""
    lists = {line for line in lines if not _ONE_CELL.search(line) and "%" not in line}
    if all(number_in(line) is not None and " " not in line for line in lists):
        lists.clear()
    return [split_pays(line) if line in lists else [line] for line in lines]


def _numbers_ending(line: str) -> list[re.Match[str]]:
    """Find the numbers that follow a line's last letter."""
    last_letter = max((found.end() for found in _LETTER.finditer(line)), default=0)
    return list(_NUMBER.finditer(line, last_letter))


def _cut(line: str, numbers: list[re.Match[str]], width: int) -> Cells:
    if len(numbers) != width and re.search(r"\d[-/]\d+\W*$", line):
        return [line]  # A title, such as Jacks or Better 9/6
    if len(numbers) <= width and not _LETTER.search(line):
        return [number[0] for number in numbers]
    pays = numbers[-width:]
    label = line[: pays[0].start()] if pays else line
    return [label.rstrip(" \t.:=-–—_…·\ufffd"), *(pay[0] for pay in pays)]

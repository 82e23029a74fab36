"""A saved web page, as the text that copying it from a browser would give."""

import re
from html.parser import HTMLParser

_CELLS = {"td", "th"}
_HIDDEN = {"script", "style"}
_INLINE = {"a", "b", "em", "font", "i", "small", "span", "strong", "u"}


def text_of_html(html: str) -> str:
    """Put a table's rows on lines, with tabs between their cells."""
    page = _Page()
    page.feed(html)
    page.close()
    return "".join(page.pieces)


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._in_row = self._is_hidden = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._is_hidden = tag in _HIDDEN
        self._break_at(tag)
        if tag in _CELLS:
            self.pieces.append("\t" if self._in_row else "\n")
            self._in_row = True

    def handle_endtag(self, tag: str) -> None:
        self._is_hidden = False
        self._break_at(tag)

    def handle_data(self, data: str) -> None:
        if not self._is_hidden:
            self.pieces.append(re.sub(r"\s+", " ", data) if self._in_row else data)

    def _break_at(self, tag: str) -> None:
        if tag in ("tr", "table"):
            self._in_row = False
        if tag not in _INLINE:
            self.pieces.append(" " if self._in_row else "\n")

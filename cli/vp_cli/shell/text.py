"""A document as lines for a terminal or a pipe."""

import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

import click
from attrs import frozen

from vp_app import document as doc
from vp_app.text import Text
from vp_app.words.figures import number, padded_span, round_ticks
from vp_cli.shell.console import can_show, cards_text, columns, shell_word, styled, wrapped
from vp_cli.shell.options import installed
from vp_engine.draw.variant import PAYTABLE
from vp_engine.plugins.machines import COLUMN
from vp_engine.plugins.request import GameRequest
from vp_engine.text import printable

_COMMANDS = {"play": "play", "drill": "train", "replay": "replay"}
_NARROWEST, _WIDEST = 40, 80
_GAP = 2
# The widths to fold a grid's words to, tried in turn until the grid fits.
_FOLDS = (1000, 68, 60, 52, 44, 36, 28, 20, 14)
_PLOT_HEIGHT = 14
_ROOMY_TICK = 14  # columns
_FRAME = "┌┐└┘├┤┬┴┼─│"
_ASCII_FRAME = str.maketrans(_FRAME, "+++++++++-|")
# Without colour, the marker alone tells one curve from another.
_MARKERS = ("hd", "·", "o", "x")
_ASCII_MARKERS = ("*", ".", "o", "x")


@frozen
class Typesetter:
    """Sets blocks out. Suggested commands name `log`, if the player did."""

    unfolds: bool = True
    log: str | None = None

    def document(self, document: doc.Document) -> str:
        title = styled(wrapped(printable(document.title)), bold=True) if document.title else ""
        return "\n\n".join(filter(None, (title, self.blocks(document.blocks))))

    def blocks(self, blocks: Sequence[doc.Block], indent: str = "") -> str:
        """Set blocks a line apart, but for a paragraph that follows a strong one."""
        parts: list[str] = []
        is_lead = False
        for block in blocks:
            if text := self._block(block, indent):
                is_words = isinstance(block, doc.Paragraph)
                parts += "\n" if is_lead and is_words else "\n\n", text
                is_lead = isinstance(block, doc.Paragraph) and (is_lead or block.tone == "strong")
        return "".join(parts[1:])

    def _block(self, block: doc.Block, indent: str) -> str:
        match block:
            case doc.Paragraph(text, "line"):
                return indent + _spelt(text)
            case doc.Paragraph(text, tone):
                prose = _prose(text, indent)
                return styled(prose, bold=True) if tone == "strong" else prose
            case doc.Grid():
                return _grid(block)
            case doc.Plot():
                return plot(block, indent)
            case doc.ChartLines(rows):
                return "\n".join(_chart_lines(rows)).rstrip()
            case doc.Items(items):
                lines = ((line, "    " if at else "  ") for i in items for at, line in enumerate(i))
                return "\n".join(_prose(*line) for line in lines)
            case doc.Links(links):
                return "\n".join(
                    f"{indent}To {printable(it.label.lower())}: {self._command(it)}" for it in links
                )
            case doc.Details(summary, _, brief) if brief and not self.unfolds:
                more = _prose((f"Add --all for {summary[:1].lower()}{summary[1:]}.",), "  ")
                return f"{self.blocks(brief, indent)}\n{more}"
            case doc.Details():
                return self.blocks(block.blocks, indent)
            case doc.Section(heading, inner, is_sheet):
                title = styled(wrapped(printable(heading)), bold=True)
                return f"{title}\n{self.blocks(inner, '' if is_sheet else '  ')}".rstrip()
        return ""  # The rest only picture what the words and grids say.

    def _command(self, link: doc.Link) -> str:
        parts, flags = ["vp", _COMMANDS[link.action]], {}
        if self.log and link.action in ("replay", "drill"):
            parts += *["--log"] * (link.action == "drill"), shell_word(self.log)
        if link.machine:
            request = GameRequest(installed(), None, {}).named(link.machine)
            flags = {"variant": request.variant or "", **request.options}
            if "@" in flags.get(PAYTABLE, ""):
                flags[PAYTABLE], _, flags[COLUMN] = flags[PAYTABLE].partition("@")
        for name, value in (flags | link.values).items():
            parts += f"--{name}", *[shell_word(value)] * (value != "yes" or name in flags)
        return " ".join(parts)


def _prose(text: Text, indent: str) -> str:
    return wrapped(_spelt(text), indent)


def _spelt(text: Text) -> str:
    return "".join(printable(part) if isinstance(part, str) else cards_text(part) for part in text)


def _grid(grid: doc.Grid) -> str:
    room = shutil.get_terminal_size().columns
    for width in _FOLDS:
        rows = (line for row in (grid.header, *grid.rows) for line in _folded_row(row, width))
        lines = columns(rows, grid.align)
        if all(len(click.unstyle(line)) <= room for line in lines):
            break
    return "\n".join(lines)


def _folded_row(row: Sequence[doc.Cell], width: int) -> list[tuple[str, ...]]:
    folder = textwrap.TextWrapper(width, subsequent_indent=" ", break_long_words=False)
    cells = (folder.wrap(printable(it)) if isinstance(it, str) else [cards_text(it)] for it in row)
    return list(zip_longest(*cells, fillvalue=""))


def _chart_lines(lines: Sequence[doc.ChartRow]) -> Iterator[str]:
    """Give each line its words whole if they fit, and its example beside them or else below."""
    width = max(shutil.get_terminal_size().columns if sys.stdout.isatty() else _WIDEST, _NARROWEST)
    margin = max(len(line.mark) for line in lines) + 1
    indent = " " * (margin + _GAP)
    column = min(
        len(indent) + max(len(line.text) for line in lines) + _GAP,
        width - max(len(click.unstyle(_example(line))) for line in lines),
    )
    for heading, section in groupby(lines, lambda line: line.section):
        if heading:
            yield styled(heading, bold=True)
        for line in section:
            mark = line.mark.rjust(margin).ljust(len(indent))
            rows = _folded(line.text, width, mark, indent + "  ")
            beside = rows.pop() if len(rows[-1]) + _GAP <= column else ""
            yield from (*rows, beside.ljust(column) + _example(line))
            for note in line.notes:
                rows = _folded(note, min(width, _WIDEST), indent + "  - ", indent + "    ")
                yield from (styled(row, dim=True) for row in rows)
        yield ""


def _folded(text: str, width: int, first: str, later: str) -> list[str]:
    return textwrap.TextWrapper(width, first, later, break_on_hyphens=False).wrap(printable(text))


def _example(line: doc.ChartRow) -> str:
    held, thrown = line.example[: line.kept], line.example[line.kept :]
    return f"[{cards_text(held)}] {cards_text(thrown)}".rstrip()


def plot(picture: doc.Plot, indent: str = "") -> str:
    """Draw up to four curves, to fit the width and the encoding of standard output."""
    import plotext

    fancy = can_show(_FRAME + "▞·")
    width = max(_NARROWEST, min(shutil.get_terminal_size().columns, _WIDEST))
    markers = _MARKERS if fancy else _ASCII_MARKERS
    drawn = [(it, marker) for it, marker in zip(picture.curves, markers, strict=False) if it.xs]
    if not drawn:
        return ""
    plotext.clear_figure()
    plotext.limit_size(False, False)
    plotext.plot_size(width, _PLOT_HEIGHT)
    for curve, marker in reversed(drawn):
        plotext.plot(list(map(float, curve.xs)), list(map(float, curve.ys)), marker=marker)
    across = padded_span(x for curve, _ in drawn for x in curve.xs)
    up = padded_span(y for curve, _ in drawn for y in curve.ys)
    xs = [x for x in round_ticks(*across, width // _ROOMY_TICK) if not (picture.x_label and x % 1)]
    ys = round_ticks(*up, 5)
    plotext.xlim(*across)
    plotext.ylim(*up)
    plotext.xticks(xs, [picture.x_tick.format(number(x)) for x in xs])
    plotext.yticks(ys, [picture.y_tick.format(number(y)) for y in ys])
    drawing: str = plotext.uncolorize(plotext.build())
    key = [f"{marker.replace('hd', '▞') * 2} {it.label}" for it, marker in drawn if it.label]
    lines = [
        _prose((picture.caption,), indent),
        *(drawing if fancy else drawing.translate(_ASCII_FRAME)).splitlines(),
        picture.x_label.center(width),
        "   ".join(key).center(width),
    ]
    return "\n".join(line.rstrip() for line in lines if line.strip())

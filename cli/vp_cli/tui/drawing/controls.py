"""Buttons, meters, the balance graph and the line of keys."""

from collections.abc import Sequence
from itertools import accumulate

from attrs import frozen
from rich.cells import cell_len
from textual.geometry import Region

from vp_app.presenter.playback import RECENT_HANDS
from vp_cli.tui.drawing.art import Picture, lettering
from vp_cli.tui.drawing.canvas import DOUBLE, ROUND, SOLID, Canvas, line_of
from vp_cli.tui.drawing.palette import Ink

_BARS = " ▁▂▃▄▅▆▇█"
_NARROWEST_GRAPH = 10


@frozen
class Button:
    """A click on it stands for `key`. Without one it is out of use."""

    label: str
    key: str
    is_primary: bool = False

    @property
    def width(self) -> int:
        return max(cell_len(self.label) + 4, 12 * self.is_primary)


@frozen
class Meter:
    """A labelled figure, which a click may change."""

    label: str
    figure: str
    ink: Ink = "strong"
    key: str = ""


@frozen
class KeyHelp:
    """An entry in the footer: `name` is how it spells a key, and a click stands for `key`."""

    name: str
    meaning: str
    key: str = ""


@frozen
class ControlPanel:
    """What lies under the captions."""

    meters: Sequence[Meter]
    buttons: Sequence[Button]
    key_help: Sequence[KeyHelp]
    gains: Sequence[int] = ()


def draw_button(canvas: Canvas, region: Region, button: Button) -> None:
    """Draw a button at least three lines tall."""
    is_primary = button.is_primary and bool(button.key)
    ink: Ink = "primary" if is_primary else "button"
    if canvas.appearance.solid:
        canvas.frame(region, "primary-edge" if is_primary else "button-edge", SOLID)
    else:
        canvas.frame(region, "text", DOUBLE if is_primary else ROUND)
    face = region.shrink((1, 1, 1, 1))
    canvas.fill(face, ink)
    canvas.centre(line_of(face, face.height // 2), button.label, ink if button.key else "disabled")
    canvas.bind(region, button.key)


def draw_buttons(canvas: Canvas, region: Region, buttons: Sequence[Button], pad: int = 0) -> int:
    """Draw buttons against a region's right edge, and return the column where they start."""
    widths = [button.width + pad for button in buttons]
    if sum(widths) > region.width:
        widths = [min(width, region.width // len(buttons)) for width in widths]
    left = x = region.right - sum(widths)
    for button, width in zip(buttons, widths, strict=True):
        draw_button(canvas, Region(x, region.y, width, region.height), button)
        x += width
    return left


def draw_meters(
    canvas: Canvas, region: Region, meters: Sequence[Meter], gains: Sequence[int]
) -> None:
    """Draw meters from the left, in tall figures if they fit, and a graph in what remains."""
    if sum(_meter_width(meter, (meter.figure,)) for meter in meters) > region.width:
        meters = meters[0], meters[-1]  # The balance and the bet matter most.
    pictures = [lettering(meter.figure) or (meter.figure,) for meter in meters]
    is_tall = region.height >= 5 and canvas.appearance.symbols
    if not is_tall or sum(map(_meter_width, meters, pictures)) > region.width:
        is_tall, pictures = False, [(meter.figure,) for meter in meters]
    height = region.height if is_tall else 3
    x, top = region.x, region.y + (region.height - height) // 2
    for meter, picture in zip(meters, pictures, strict=True):
        width = _meter_width(meter, picture)
        box = Region(x, top, width, height)
        if box.right > region.right:
            return
        canvas.frame(box, "faint")
        canvas.centre(box, f" {meter.label} ", "muted")
        canvas.stamp(x + (width - len(picture[0])) // 2, top + 1, picture, meter.ink)
        canvas.bind(box, meter.key)
        x += width
    if region.right - x >= _NARROWEST_GRAPH and gains:
        width = min(region.right - x, RECENT_HANDS + 4)
        _draw_graph(canvas, Region(x, top, width, height), gains)


def _meter_width(meter: Meter, picture: Picture) -> int:
    least = 11 if len(picture) > 1 else 5  # Room for three digits, so that meters seldom move.
    return max(len(picture[0]), len(meter.label), least) + 4


def _draw_graph(canvas: Canvas, box: Region, gains: Sequence[int]) -> None:
    plot = box.shrink((1, 2, 1, 2))
    shown = list(accumulate(list(gains)[1 - plot.width :], initial=0))
    low, high, change = min(shown), max(shown), shown[-1] - shown[0]
    trend = f"{change:+,}" if change else "even"
    title = f" LAST {len(shown) - 1}: {trend} "
    canvas.frame(box, "faint")
    canvas.centre(line_of(box, 0), title if len(title) <= box.width - 2 else " TREND ", "muted")
    eighths = 8 * plot.height - 1
    for x, balance in enumerate(shown, plot.x):
        level = 1 + (eighths * (balance - low) // (high - low) if high > low else eighths // 2)
        bar = [_BARS[min(max(level - 8 * line, 0), 8)] for line in reversed(range(plot.height))]
        canvas.stamp(x, plot.y, bar, "bad" if change < 0 else "good")


def draw_key_help(canvas: Canvas, line: Region, key_help: Sequence[KeyHelp]) -> None:
    """Draw the footer."""
    canvas.fill(line, "bar")
    used = sum(cell_len(each.name + each.meaning) + 1 for each in key_help)
    gap = min(max((line.width - 2 - used) // max(len(key_help) - 1, 1), 1), 4)
    x = line.x + max(line.width - used - gap * (len(key_help) - 1), 0) // 2
    for each in key_help:
        end = canvas.write(canvas.write(x, line.y, each.name, "gold") + 1, line.y, each.meaning)
        canvas.bind(Region(x, line.y, end - x, 1), each.key)
        x = end + gap

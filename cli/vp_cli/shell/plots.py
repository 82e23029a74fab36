"""Line plots as plain text."""

import shutil
from collections.abc import Callable, Iterable, Sequence
from math import ceil, floor, log10

from attrs import frozen

from vp_cli.shell.console import can_show

_HEIGHT = 14
_NARROWEST, _WIDEST = 40, 80
_ROOMY_TICK = 14  # columns
_FRAME = "┌┐└┘├┤┬┴┼─│"
_ASCII_FRAME = str.maketrans(_FRAME, "+++++++++-|")
# Without colour, the marker alone tells one series from another.
_MARKERS = ("hd", "·", "o", "x")
_ASCII_MARKERS = ("*", ".", "o", "x")


@frozen
class Series:
    """One line of a plot. The label goes in a key below the plot."""

    xs: Sequence[float]
    ys: Sequence[float]
    label: str = ""


def number(value: float) -> str:
    """Label a tick: "1,500" or "0.25"."""
    return f"{value + 0.0:,.6f}".rstrip("0").rstrip(".")


def plot(
    *series: Series,
    title: str = "",
    x_label: str = "",
    x_tick: Callable[[float], str] = number,
    y_tick: Callable[[float], str] = number,
) -> str:
    """Draw up to four series, to fit the width and the encoding of standard output."""
    import plotext

    fancy = can_show(_FRAME + "▞·")
    width = max(_NARROWEST, min(shutil.get_terminal_size().columns, _WIDEST))
    markers = _MARKERS if fancy else _ASCII_MARKERS
    drawn = [(line, marker) for line, marker in zip(series, markers, strict=False) if len(line.xs)]
    if not drawn:
        return ""
    plotext.clear_figure()
    plotext.limit_size(False, False)
    plotext.plot_size(width, _HEIGHT)
    for line, marker in reversed(drawn):
        plotext.plot(list(map(float, line.xs)), list(map(float, line.ys)), marker=marker)
    across = padded_span(x for line in series for x in line.xs)
    up = padded_span(y for line in series for y in line.ys)
    xs, ys = round_ticks(*across, width // _ROOMY_TICK), round_ticks(*up, 5)
    plotext.xlim(*across)
    plotext.ylim(*up)
    plotext.xticks(xs, list(map(x_tick, xs)))
    plotext.yticks(ys, list(map(y_tick, ys)))
    picture: str = plotext.uncolorize(plotext.build())
    key = [f"{marker.replace('hd', '▞') * 2} {line.label}" for line, marker in drawn if line.label]
    lines = [
        title,
        *(picture if fancy else picture.translate(_ASCII_FRAME)).splitlines(),
        x_label.center(width),
        "   ".join(key).center(width),
    ]
    return "\n".join(line.rstrip() for line in lines if line.strip())


def padded_span(values: Iterable[float]) -> tuple[float, float]:
    """Return the lowest and the highest value, moved apart if they are equal."""
    ordered = sorted(map(float, values))
    low, high = ordered[0], ordered[-1]
    return (low, high) if low < high else (low - 1, high + 1)


def round_ticks(low: float, high: float, most: int) -> list[float]:
    """Choose round numbers between two limits, with at most `most` gaps between them."""
    least_step = (high - low) / most
    power = 10.0 ** floor(log10(least_step))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= least_step)
    return [step * count for count in range(ceil(low / step), floor(high / step) + 1)]

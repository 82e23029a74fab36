"""What a feature has rolled: its dice, or its multipliers in tall figures."""

from collections.abc import Sequence

from textual.geometry import Region

from vp_app.words.features import roll_in_brief
from vp_cli.tui.drawing.art import lettering
from vp_cli.tui.drawing.canvas import ROUND, SOLID, Canvas, line_of, middle
from vp_engine.game.view import RollView, View

_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}
_DIE_WIDTH = 9
_FRAMED, _BARE = 5, 3


def height_for_rolls(view: View, spare: int) -> int:
    """Return the lines to keep free on a machine that rolls multipliers, so that nothing jumps."""
    feature = view.game.feature
    if feature is None or all(roll.multiplier == 1 for roll in feature.states[0].rolls):
        return 0
    return next((height for height in (_FRAMED, _BARE) if height <= spare), 0)


def draw_rolls(canvas: Canvas, area: Region, rolls: Sequence[RollView]) -> None:
    """Draw the dice and their multiplier; or else the multipliers, added up if that fits."""
    if not rolls or not area.height:
        return
    total, dice = f"{rolls[-1].multiplier}x", rolls[-1].dice
    room = area.width - _DIE_WIDTH * len(dice) - 1
    added_up = roll_in_brief(rolls).replace(" ", "").replace("x", "") + "x"
    texts = [total] if dice else [added_up, total]
    tall = (it for it in map(lettering, texts) if it and len(it[0]) <= room)
    figures = next(tall, None) if canvas.appearance.symbols else None
    width = len(figures[0]) if figures else len(total) + 2
    x = middle(area, _DIE_WIDTH * len(dice) + 1 + width, 1).x
    for face in dice:
        _draw_die(canvas, Region(x, area.y, _DIE_WIDTH, area.height), face)
        x += _DIE_WIDTH
    if figures:
        canvas.stamp(x + 1, middle(area, 1, len(figures)).y, figures, "gold")
    else:
        canvas.write(x + 1, line_of(area, area.height // 2).y, f" {total} ", "lit")


def _draw_die(canvas: Canvas, region: Region, face: int) -> None:
    inside = middle(region, _DIE_WIDTH - 2, _BARE)
    edges = SOLID if canvas.appearance.solid else ROUND
    if region.height == _FRAMED:
        canvas.frame(region, "face-edge", edges)
    else:
        sides = edges[3].ljust(_DIE_WIDTH - 1) + edges[5]
        canvas.stamp(region.x, region.y, [sides] * _BARE, "face-edge")
    canvas.fill(inside, "face")
    canvas.stamp(inside.x + 1, inside.y, _PIPS.get(face, ("", f"{face:^5}")), "red")

"""Words for what a feature shows: multipliers, streaks, rolls and wider rows."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from vp_engine.game.events import GameChosen, Pay
from vp_engine.game.feature_rules import FeatureRules
from vp_engine.poker.cards import Card
from vp_engine.text import listed

if TYPE_CHECKING:  # A question has no other use for views.
    from vp_engine.game.view import LineView, RollView, View

WITHOUT_FEE = "Without the fee, a hand uses any multipliers that wait, and earns none."
WITH_FEE = "With the fee, each win earns a multiplier for the next hand."
_SHORT_STREAK = 3


def streak(multipliers: Sequence[int]) -> str:
    """Return "2-4-8", or "4x" for one alone."""
    return "-".join(map(str, multipliers)) + "x" * (len(multipliers) == 1)


def to_come(multiplier: int, queue: Sequence[int]) -> tuple[int, ...]:
    """List a line's multipliers, from the next to be used; nothing if it has none."""
    return (multiplier, *queue) if multiplier > 1 or queue else ()


def after_this_hand(view: "View", line: "LineView") -> tuple[int, ...]:
    """List what a line has for its later hands, as far as that is known."""
    return to_come(line.next_multiplier, line.next_queue) if view.outcome else line.queue


def streaks_of(feature: FeatureRules, carried: Iterable[int]) -> str:
    """Name the streaks that some lines carry, if any: "streaks of 2-4-8 and 12x"."""
    states = map(feature.state, carried)
    found = [streak(it) for state in states if (it := to_come(state.multiplier, state.queue))]
    return f"{'streaks' if found[1:] else 'a streak'} of {listed(found)}" if found else ""


def earnings(view: "View", *, is_brief: bool = False) -> list[str]:
    """Say what each pay row earns for later hands. In brief, a long streak is "2…12"."""
    if not view.streaks:
        return [f"{times}x" for times in view.earns]
    return [
        f"{it[0]}…{it[-1]}" if is_brief and len(it) > _SHORT_STREAK else streak(it)
        for it in view.streaks
    ]


def roll_in_brief(rolls: Sequence["RollView"]) -> str:
    """Sum up a hand's rolls: "5 + 2 = 7x", "3x + 4x = 7x", "4x on the draw"."""
    if not rolls:
        return ""
    first, last = rolls[0], rolls[-1]
    if sum(last.dice) == last.multiplier:
        return f"{' + '.join(map(str, last.dice))} = {last.multiplier}x"
    if last.after_draw and last.multiplier > first.multiplier > 1:
        return f"{first.multiplier}x + {last.multiplier - first.multiplier}x = {last.multiplier}x"
    return last.words


def wider_rows(record: GameChosen) -> set[str]:
    """Name the pay rows that a feature changes."""
    return {each.row for each in record.feature.rows} if record.feature else set()


def prize_name(record: GameChosen, pay: Pay, cards: Iterable[Card | None]) -> str:
    """Name a line's win: after the feature, if it is only by that feature that it makes its row."""
    if (feature := record.feature) is None or not feature.rows:
        return pay.label
    ranks = sorted(card.rank for card in cards if card)
    hands = (hand for each in feature.rows if each.row == pay.row for hand in each.ranks)
    return feature.title if any(sorted(hand) == ranks for hand in hands) else pay.label


def line_prize(view: "View", line: "LineView") -> str:
    """Name a line's win, if it has one."""
    cards = (each.card for each in line.cards)
    return prize_name(view.game, line.pay, cards) if line.pay and line.payout else ""


def path_words(path: Sequence[int]) -> str:
    """Trace a path over a grid by its rows, counted from 1 at the top: "rows 1-2-3-2-1"."""
    rows = [str(row + 1) for row in path]
    return f"row {rows[0]}" if len(set(rows)) == 1 else f"rows {'-'.join(rows)}"

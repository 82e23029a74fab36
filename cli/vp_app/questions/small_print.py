"""What an answer rests on besides the pays: a machine's meters, and a feature's figures."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Self

from msgspec import Struct

from vp_app.document import Paragraph, words
from vp_app.words.features import streak, wider_rows
from vp_app.words.figures import number
from vp_engine.game.events import GameChosen, Pay
from vp_engine.game.feature_rules import FeatureRules, Roll
from vp_engine.game.variant import Selection
from vp_engine.glass.amounts import read_dollars
from vp_engine.plugins.meters import Metered
from vp_engine.plugins.registry import Registry
from vp_engine.plugins.request import GameRequest, typed_options
from vp_engine.text import letters_of


class Meter(Struct):
    """What a row's meter shows, in dollars."""

    row: str
    label: str
    meter: float


class WithMeters(Struct, kw_only=True, omit_defaults=True):
    """An answer that has these keys too, if its machine has a meter."""

    meters: list[Meter] = []
    assumes: list[str] = []

    def with_meters(self, record: GameChosen) -> Self:
        """Fill in a machine's meters, and what an answer for them assumes."""
        pays = {letters_of(pay.label): pay for pay in record.pays}
        for label, _, amount in (text.rpartition("=") for text in Metered.of(record).meters):
            pay = pays[letters_of(label)]
            self.meters.append(Meter(pay.row, pay.label, float(read_dollars(amount))))
        self.assumes = meter_assumptions(record) if self.meters else []
        return self


def at_reset(registry: Registry, selection: Selection) -> Selection:
    """Return the same machine at its table's own pays."""
    if not Metered.of(record := selection.record).meters:
        return selection
    request = GameRequest(registry, record.variant, typed_options(registry, record))
    return request.without_meters()[0].select()


def feature_figures(record: GameChosen) -> list[Paragraph]:
    """Give the figures of a feature that an answer rests on, to be checked against the glass."""
    if (feature := record.feature) is None:
        return []
    facts = []
    for state in feature.states if feature.ladder else feature.states[:1]:
        facts += _chances(state.rolls, f" at {state.label}" * feature.ladder, "deals")
        first, *others = state.rolls
        are_apart = all(roll.then for roll in others)
        facts += _chances(first.then, "", "draws" if are_apart else "the other hands' draws")
        dealt = {it.words for roll in state.rolls for it in roll.if_dealt if it.words}
        facts += sorted(words[0].lower() + words[1:] for words in dealt)
        if feature.states[1:] and not (feature.ladder or others):
            facts += _earnings(record.pays, feature)
    wider = wider_rows(record)
    facts += [f"{it.label} pays {it.five_coins:,} coins" for it in record.pays if it.row in wider]
    return [words(f"The figures used: {', '.join(facts)}.", tone="soft")] if facts else []


def _earnings(pays: Iterable[Pay], feature: FeatureRules) -> Iterator[str]:
    """Say what each row earns. Streaks are long, so rows that share one are named together."""
    earned = zip(pays, feature.states[0].rolls[0].carries, strict=False)
    for value, rows in groupby(earned, key=lambda row: row[1]):
        later, labels = feature.state(value), [pay.label for pay, _ in rows]
        if not feature.has_queues:
            yield from (f"{label} earns {later.multiplier}x" for label in labels)
        elif value != feature.start:
            who = f"each row from {labels[0]} to {labels[-1]}" if labels[1:] else labels[0]
            yield f"{who} earns {streak((later.multiplier, *later.queue))}"


def _chances(rolls: Sequence[Roll], where: str, hands: str) -> list[str]:
    weights: Counter[str] = Counter()
    for roll in rolls:
        if roll.words:
            name = roll.words if roll.multiplier == 1 else f"{roll.multiplier}x"
            weights["dice" if roll.dice else name] += roll.weight
    total = sum(roll.weight for roll in rolls)
    return [
        f"{name}{where} on {number(round(100 * weight / total, 4))}% of {hands}"
        for name, weight in weights.items()
    ]


def meter_assumptions(record: GameChosen) -> list[str]:
    """Say what an answer for a machine with a meter takes for granted."""
    still = "This assumes that each meter stays where it is: what it gains as you play is extra."
    lines = (
        "It assumes that any line can win the meter, and that each winning line is paid it in "
        "full. If yours pays it only on one line, or only when it is dealt, it returns less."
    )
    return [still, lines] if record.lines > 1 else [still]


def small_print(record: GameChosen) -> list[Paragraph]:
    """Give all that an answer rests on besides the pays: a feature's figures, and any meters."""
    assumed = meter_assumptions(record) if Metered.of(record).meters else []
    return feature_figures(record) + [words(" ".join(assumed), tone="soft")] * bool(assumed)

"""Putting a draw game on the lines, and under the feature, that a player asks for."""

from collections.abc import Mapping

from attrs import evolve

from vp_engine.draw.feature import Feature
from vp_engine.draw.game import Machine, MachineGame, machine_of
from vp_engine.errors import InputError
from vp_engine.game.events import GameChosen
from vp_engine.game.limits import MOST_LINES
from vp_engine.game.validators import fault_in_record
from vp_engine.game.variant import Selection
from vp_engine.text import letters_of, listed, quoted, unknown

LINES = "lines"
FEATURE = "feature"
COLUMN = "column"
NO_FEATURE = "none"


def find_feature(features: Mapping[str, Feature], typed: str) -> Feature:
    """Return the feature with this name, title or nickname."""
    if typed in features:
        return features[typed]
    for feature in features.values():
        if letters_of(typed) in map(letters_of, (feature.name, feature.title, *feature.nicknames)):
            return feature
    raise unknown("feature", typed, [*features, NO_FEATURE])


def on_machine(selection: Selection, record: GameChosen) -> Selection:
    """Put a single-line draw game on a record's lines, with its feature."""
    if record.is_plain:
        return evolve(selection, record=record)
    single_line = machine_of(selection.game)
    assert single_line is not None
    game = single_line.game.widened(record.feature.rows if record.feature else ())
    machine = Machine(game, record.lines, record.feature)
    return evolve(selection, game=MachineGame(machine), record=record)


def choose_machine(
    selection: Selection,
    features: Mapping[str, Feature],
    asked: Mapping[str, str],
    current: GameChosen | None,
) -> Selection:
    """Give a single-line game the lines and feature asked for, or else those of `current`."""
    typed = dict(asked)
    lines = lines_in(typed.pop(LINES)) if LINES in typed else None
    kept = current.feature if current else None
    name = typed.pop(FEATURE, kept.name if kept else NO_FEATURE)
    has_feature = letters_of(name) != NO_FEATURE
    record = evolve(selection.record, lines=lines or (current.lines if current else 1))
    if (record.lines > 1 or has_feature) and machine_of(selection.game) is None:
        raise InputError(f"lines and features are for draw poker, and {record.variant} is not")
    if current and not asked and selection.record == current.base:
        return on_machine(selection, current)  # As recorded, even if the feature's plugin has gone.
    feature = find_feature(features, name) if has_feature else None
    if strays := typed.keys() - {option.name for option in (feature.options if feature else ())}:
        raise _needs_feature(features, min(strays))
    if feature:
        record = evolve(record, lines=lines or min(record.lines, feature.most_lines))
        record = feature.apply(
            record, selection.game, _still_typed(feature, record, current) | typed
        )
    if not record.is_plain and (fault := fault_in_record(record)):
        raise InputError(fault)
    return on_machine(selection, record)


def lines_in(typed: str) -> int:
    """Read a number of lines."""
    digits = typed.strip()
    if not (digits.isdecimal() and len(digits) <= 3 and 1 <= int(digits) <= MOST_LINES):
        raise InputError(f"a machine has 1 to {MOST_LINES} lines, not {quoted(typed)}")
    return int(digits)


def _still_typed(
    feature: Feature, record: GameChosen, current: GameChosen | None
) -> dict[str, str]:
    """Return what was typed for a feature on this very table, if it still holds.

    Multipliers differ with the number of lines, but a row's pay does not.
    """
    if current is None or current.feature is None or current.feature.name != feature.name:
        return {}
    suits_lines = current.lines == record.lines or current.feature.rows
    return current.feature.options if suits_lines and current.base.pays == record.pays else {}


def _needs_feature(features: Mapping[str, Feature], name: str) -> InputError:
    owners = (it.name for it in features.values() if name in (each.name for each in it.options))
    return InputError(f"the option {name} goes with the feature {listed(owners, 'or')}")

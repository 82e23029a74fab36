"""What every answer says of a machine's meters."""

from typing import TypedDict

from msgspec import Struct

from vp_app.words.manual import meter_assumptions
from vp_engine.game.events import GameChosen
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


class MeterKeys(TypedDict):
    """The fields of `WithMeters`."""

    meters: list[Meter]
    assumes: list[str]


def meter_keys(record: GameChosen) -> MeterKeys:
    """Give a machine's meters, and what an answer for them assumes."""
    pays = {letters_of(pay.label): pay for pay in record.pays}
    meters = []
    for label, _, amount in (text.rpartition("=") for text in Metered.of(record).meters):
        pay = pays[letters_of(label)]
        meters.append(Meter(pay.row, pay.label, float(read_dollars(amount))))
    return MeterKeys(meters=meters, assumes=meter_assumptions(record) if meters else [])


def at_reset(registry: Registry, selection: Selection) -> Selection:
    """Return the same machine at its table's own pays."""
    if not Metered.of(record := selection.record).meters:
        return selection
    request = GameRequest(registry, record.variant, typed_options(registry, record))
    return request.without_meters()[0].select()

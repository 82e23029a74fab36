"""Progressive meters. They make a pay table of their own, whose name reads back as that table:

    8-5 + Royal Flush $2,200.13 + Straight Flush $81 at 25c

Its record has whole coins, which are all that play can pay. Holds and returns count the rest too.
"""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction

from attrs import evolve, field, frozen

from vp_engine.draw.game import DrawGame, Machine, MachineGame, machine_of
from vp_engine.draw.paytable import LARGEST_PAY
from vp_engine.draw.variant import PAYTABLE
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET, GameChosen, Pay
from vp_engine.game.variant import Selection
from vp_engine.glass.amounts import read_coin, read_dollars, spelt, spelt_dollars, split_coin
from vp_engine.text import unknown

_METER = re.compile(r" \+ ([^$]{1,80}) (\$[\d,.]+|[\d.]+c)")
_NAME = re.compile(r"(?P<table>.{1,400}?)(?P<meters> \+ .{1,2000}) at (?P<coin>\$[\d,.]+|[\d.]+c)")
_PARTS = 100
"""Of a coin. That counts every cent, on any coin up to a dollar."""


@frozen
class Metered:
    """A pay table as it is named, with any meters as ROW=DOLLARS, and any coin."""

    table: str
    meters: tuple[str, ...] = ()
    coin: str = ""

    @classmethod
    def named(cls, name: str) -> "Metered":
        found = _NAME.fullmatch(name.strip())
        if found is None or _METER.sub("", found["meters"]):
            return cls(name, coin=split_coin(name.strip())[1])
        meters = map("=".join, _METER.findall(found["meters"]))
        return cls(type(name)(found["table"]), tuple(meters), found["coin"])

    @classmethod
    def of(cls, record: GameChosen) -> "Metered":
        return cls.named(record.options.get(PAYTABLE, ""))


@frozen
class _MeterPay(Pay):
    """A pay with an `odd` part of a coin besides, at five coins."""

    odd: Fraction = field(kw_only=True)

    def at(self, bet: int) -> int | Fraction:
        return super().at(bet) + (self.odd / FULL_BET if bet == FULL_BET else 0)


def read_meters(texts: Iterable[str], game: DrawGame, coin: Fraction) -> dict[int, Fraction]:
    """Read [ROW=]DOLLARS into each meter's dollars, by its row's place. No row is the top one."""
    from vp_engine.glass.row_names import match_rows  # Most machines have no meter.

    meters: dict[int, Fraction] = {}
    for text in texts:
        name, named, amount = text.rpartition("=")
        row = match_rows([name], game.rows).get(0) if named else game.rows[0]
        if row is None:
            raise unknown("pay row", name, (each.label for each in game.rows))
        if (at := game.rows.index(row)) in meters:
            raise InputError(f"there are two meters for {row.label}; name others as ROW=DOLLARS")
        meters[at] = meter = read_dollars(amount)
        if meter < (reset := coin * game.pays[at].five_coins):
            raise InputError(
                f"a meter of ${spelt(meter, 2)} is below the table's own pay for {row.label}, "
                f"which is ${spelt(reset, 2)} at ${spelt(coin, 2)} a coin; check the coin and the "
                "pay table"
            )
        if meter > (most := FULL_BET * LARGEST_PAY * coin):
            raise InputError(f"a meter may show ${spelt(most, 2)} at most")
    return dict(sorted(meters.items()))


def is_multiplied(machine: Machine) -> bool:
    """Tell whether a machine ever multiplies a pay."""
    states = machine.feature.states if machine.feature else ()
    rolls = (roll for state in states for roll in state.every_roll)
    return any(it.multiplier > 1 for it in states) or any(it.multiplier > 1 for it in rolls)


def require_unmultiplied(machine: Machine, meters: Mapping[int, Fraction], coin: Fraction) -> None:
    """Refuse a meter where it is not known what winning it would pay."""
    if (feature := machine.feature) and is_multiplied(machine):
        pays = machine.game.pays
        column = (
            meters[at] // coin if at in meters else it.five_coins for at, it in enumerate(pays)
        )
        table = "-".join(map(str, column))
        raise InputError(
            f"vp cannot tell whether {feature.title} multiplies a meter, as machines differ. If "
            f"yours does, leave out the meter, and give the pay table {table}@5"
        )


def with_meters(selection: Selection, metered: Metered) -> Selection:
    """Raise the rows of a machine on `metered.table` to its meters. Short bets win as before."""
    record, machine, coin = selection.record, machine_of(selection.game), read_coin(metered.coin)
    if machine is None:
        raise InputError(f"a meter is for draw poker, and {record.title} is not")
    game = machine.game
    meters = read_meters(metered.meters, game, coin)
    require_unmultiplied(machine, meters, coin)
    own = {each.row for each in machine.feature.rows} if machine.feature else ()
    if machine.feature and (fixed := [game.pays[at] for at in meters if game.pays[at].row in own]):
        raise InputError(
            f"{machine.feature.title} sets its own pay for {fixed[0].label}, and more hands win "
            "it; vp cannot tell which of them win a meter"
        )
    whole, exact = list(game.pays), list(game.pays)
    # With a finer pay, the solver's exact sums must still fit in 64 bits.
    largest = max(max(meters.values()) // coin, *(pay.five_coins for pay in whole))
    parts = _PARTS if largest * _PARTS <= FULL_BET * LARGEST_PAY else 1
    for at, dollars in meters.items():
        pay, (coins, odd) = whole[at], divmod(round(dollars / coin * parts), parts)
        short = pay.payout(1)
        whole[at] = exact[at] = Pay(pay.row, pay.label, short_coin=short, five_coins=coins)
        if odd:
            exact[at] = _MeterPay(pay.row, pay.label, coins, short, odd=Fraction(odd, parts))
    shown = (f"{meter_label(whole[at].label)} {spelt_dollars(it)}" for at, it in meters.items())
    name = f"{' + '.join((metered.table, *shown))} at {spelt_dollars(coin)}"
    record = evolve(record, options=record.options | {PAYTABLE: name}, pays=tuple(whole))
    raised = DrawGame(game.deck, game.wild, game.rows, exact, game.note)
    played = raised if record.is_plain else MachineGame(evolve(machine, game=raised))
    return evolve(selection, game=played, record=record)


def meter_label(label: str) -> str:
    """Leave out the marks that divide a machine's name. A row is known by its letters."""
    return re.sub(r"[:=$]", "", label)

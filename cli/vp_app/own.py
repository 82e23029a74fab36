"""The player's own machines, each under a name and on its own terms."""

from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec import Struct

from vp_app.host import Host
from vp_app.questions.asking import MachineQuestion
from vp_app.questions.parameters import (
    LONGEST_MACHINE_NAME,
    Cashback,
    Coin,
    Meters,
    Parameter,
    Speed,
    read_machine_name,
)
from vp_app.questions.small_print import at_reset
from vp_engine.errors import InputError
from vp_engine.glass.amounts import spelt, spelt_dollars
from vp_engine.plugins.meters import Metered
from vp_engine.plugins.request import COIN, METER, NAME, with_terms
from vp_engine.text import quoted

OWN_MACHINES = "machines.json"
DAMAGED_MACHINES = "machines.damaged.json"
MOST_OWN = 100


class OwnMachine(Struct, frozen=True, forbid_unknown_fields=True):
    """A machine at its table's own pays, with its terms as a form would take them."""

    name: str
    machine: str
    coin: str
    cashback: str
    speed: str
    meters: tuple[str, ...] = ()

    @property
    def terms(self) -> dict[str, str]:
        return {NAME: self.name, COIN: self.coin, "cashback": self.cashback, "speed": self.speed}

    @property
    def values(self) -> dict[str, str]:
        return self.terms | {METER: "\n".join(self.meters)}

    @property
    def in_full(self) -> str:
        """What names it, with all its terms, wherever a machine is asked for."""
        return with_terms(f":{METER}=".join((self.machine, *self.meters)), self.terms)


class Keep(MachineQuestion[OwnMachine]):
    """Read a machine's name and terms, to keep them."""

    name: Annotated[
        str | None, Parameter("text", "Name", "", example="By the cage"), read_machine_name
    ]
    coin: Coin
    meter: Meters
    cashback: Cashback
    speed: Speed

    main = "name", "coin", "meter", "cashback", "speed"

    def answer(self) -> OwnMachine:
        own = OwnMachine(
            self.name or self.record.machine_name[:LONGEST_MACHINE_NAME].strip(),
            self.context.name_of(at_reset(self.context.registry, self.selection).record),
            spelt_dollars(self.coin),
            f"{spelt(100 * self.cashback)}%",
            str(self.speed),
            Metered.of(self.record).meters,
        )
        if self.context.request(own.in_full).terms != own.terms:
            raise InputError("a plugin's option has the name of one of these, so vp cannot keep it")
        return own


class DamagedListError(InputError):
    """What is saved is no list of machines. Nothing is written over it until it is set aside."""


class OwnMachines:
    """The list in a host's stash. It is read each time, as another vp or a backup may change it."""

    def __init__(self, host: Host) -> None:
        self._stash, self._aside = host.stash(OWN_MACHINES), host.stash(DAMAGED_MACHINES)

    def read(self) -> list[OwnMachine]:
        try:
            text = self._stash.read_bytes().decode("utf-8-sig")
            return msgspec.json.decode(text, type=list[OwnMachine])
        except FileNotFoundError:
            return []
        except OSError as error:
            raise InputError(f"your list of machines cannot be read ({_why(error)})") from error
        except (ValueError, RecursionError) as error:
            raise DamagedListError(
                f"your list of machines, {OWN_MACHINES}, is damaged ({error}); vp has left it as "
                "it is"
            ) from error

    def keep(self, machine: OwnMachine, was: str = "") -> None:
        """Add a machine, or put it in the place of the one that `was` so named."""
        machines = self.read()
        if machine in machines and was not in {it.name for it in machines} - {machine.name}:
            return  # A second tap, or a request sent again.
        place = next((at for at, it in enumerate(machines) if it.name == was), len(machines))
        del machines[place : place + 1]
        if any(it.name.casefold() == machine.name.casefold() for it in machines):
            raise InputError(f"you have a machine called {quoted(machine.name)}; give another name")
        if len(machines) >= MOST_OWN:
            raise InputError(f"vp keeps {MOST_OWN} machines at most; remove one first")
        machines.insert(place, machine)
        self._write(machines)

    def forget(self, name: str) -> None:
        self._write([it for it in self.read() if it.name != name])

    def set_aside(self) -> None:
        """Start an empty list, if this one is damaged. That joins any which were set aside."""
        try:
            self.read()
        except DamagedListError:
            try:
                self._aside.write_bytes(self._earlier() + self._stash.read_bytes())
            except OSError as error:
                raise InputError(f"the list could not be set aside ({_why(error)})") from error
            self._write([])

    def _earlier(self) -> bytes:
        try:
            return self._aside.read_bytes() + b"\n"
        except FileNotFoundError:
            return b""

    def _write(self, machines: Sequence[OwnMachine]) -> None:
        try:
            self._stash.write_bytes(msgspec.json.format(msgspec.json.encode(machines)) + b"\n")
        except OSError as error:
            raise InputError(
                f"your list of machines could not be saved ({_why(error)}), and is as it was"
            ) from error


def _why(error: OSError) -> str:
    return error.strerror or "there is nowhere to keep it"

"""Updates are numbered, and an intent names the one that it answers. So none is taken twice."""

import secrets
from collections.abc import Callable
from typing import Generic, TypeVar

from vp_engine.errors import InputError

Intent = TypeVar("Intent")
Update = TypeVar("Update")


class StaleIntentError(InputError):
    """An intent answers an update that is no longer the latest."""


class Numbered(Generic[Update]):
    """A presenter's latest update. Numbers are random, so none outlives a restart of the server."""

    def __init__(self, update: Update) -> None:
        self.update = update
        self.number = _new_number()

    def answer(self, number: str, handle: Callable[[Intent], Update], intent: Intent) -> None:
        """Handle an intent, if it answers the latest update."""
        if number != self.number:
            raise StaleIntentError("the game had already moved on, so that did nothing")
        self.number = _new_number()
        self.update = handle(intent)


def _new_number() -> str:
    return secrets.token_hex(8)

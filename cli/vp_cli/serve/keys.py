"""The key in the printed address. It outlasts the server, so an open page finds its way back."""

import hmac
import os
import secrets
from contextlib import suppress
from pathlib import Path

from vp_cli.shell.computer import home
from vp_engine.errors import LogError
from vp_engine.log.files import make_folder

_SECRET_BYTES = 32
_KEY_DIGITS = 32


def key_for(log: Path, *, renew: bool = False) -> str:
    """Return a log's key, which opens no other log. Renewing changes every log's key."""
    signature = hmac.new(_secret(renew), os.fsencode(log.resolve()), "sha256")
    return signature.hexdigest()[:_KEY_DIGITS]


def _secret(renew: bool) -> bytes:
    with suppress(LogError, OSError):
        if not renew and len(saved := _path().read_bytes()) == _SECRET_BYTES:
            return saved
    secret = secrets.token_bytes(_SECRET_BYTES)
    with suppress(LogError, OSError):  # Then the key lasts for this run alone.
        make_folder(home())
        _path().unlink(missing_ok=True)
        _path().touch(mode=0o600, exist_ok=False)
        _path().write_bytes(secret)
    return secret


def _path() -> Path:
    return home() / "serve.key"

"""Who may talk to the server: its own page, at its own address, with the key."""

import hmac
import os
import secrets
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from secrets import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from vp_cli.serve.addresses import authority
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


_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Refuses every other request, and puts the security headers on every response."""

    def __init__(self, app: ASGIApp, *, key: str, host: str) -> None:
        self._app = app
        self._key = key
        self._host = host.lower()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                # A file may be kept if it is checked, so that an upgrade shows; a game may not.
                headers["Cache-Control"] = "no-cache" if "etag" in headers else "no-store"
            await send(message)

        refusal = self._refusal(scope)
        app = PlainTextResponse(refusal, 403) if refusal else self._app
        await app(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        key, _, rest = scope["path"].removeprefix("/").partition("/")
        if host not in self._hosts(*scope["server"]):
            return "vp is not served under that name."
        # A link from elsewhere may open the page, which holds nothing of the player's.
        is_link = headers.get("sec-fetch-dest") == "document" and not rest
        is_ours = headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        if headers.get("origin") not in (None, f"http://{host}") or not (is_ours or is_link):
            return "vp takes no requests from other sites."
        if not compare_digest(key.encode(), self._key.encode()):
            return "This address has no key, or the wrong one. Use the one that vp serve prints."
        return None

    def _hosts(self, address: str, port: int) -> set[str]:
        """List the names for the address that was reached. Any other may be a rebinding attack."""
        names = [address, self._host, *(["localhost"] if ip_address(address).is_loopback else [])]
        return {authority(name, port) for name in names}

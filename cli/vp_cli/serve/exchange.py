"""JSON in and out of a route, and what the page is told of a failure."""

from typing import Any, TypeVar

import msgspec
from attrs import frozen
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from vp_app.presenter.codec import from_json
from vp_cli.serve.numbering import StaleIntentError
from vp_cli.shell.console import warn
from vp_engine.errors import InputError, LogError, PluginError
from vp_engine.text import printable, sentence

Body = TypeVar("Body")

JSON = "application/json"
SEE_TERMINAL = "The terminal that runs vp serve says why."


@frozen
class Answer:
    """An intent, and the number of the update that it answers."""

    answers: str
    intent: dict[str, Any]


async def read(request: Request, kind: type[Body]) -> Body:
    """Read a request's body. Another site's form cannot send JSON, so nothing else is taken."""
    if request.headers.get("content-type", "").partition(";")[0] != JSON:
        raise HTTPException(415, f"The body must be {JSON}.")
    try:
        return from_json(msgspec.json.decode(await request.body()), kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError("the request is not valid JSON") from error


def encode(value: object) -> bytes:
    """Write any value of the presenter's, or any result."""
    return msgspec.json.encode(value, enc_hook=str)


def reply(value: object) -> Response:
    """Send a value."""
    return Response(encode(value), media_type=JSON)


def refusal(_: Request, error: Exception) -> Response:
    """Tell the page of a failure. One that may name a file goes to the terminal instead."""
    if isinstance(error, InputError) and not isinstance(error, LogError):
        status = 409 if isinstance(error, StaleIntentError) else 400
        return PlainTextResponse(printable(sentence(str(error))), status)
    what = "A plugin failed" if isinstance(error, PluginError) else "vp could not do that"
    return PlainTextResponse(tell_terminal(what, str(error)), 500)


def tell_terminal(what: str, why: str) -> str:
    """Print the cause of a failure, and return what the page may be told of it."""
    warn(sentence(why))
    return f"{what}. {SEE_TERMINAL}"

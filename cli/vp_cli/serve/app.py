"""HTTP for `vp_app.api`, with the page's files and sounds. See docs/reference/server.md."""

import mimetypes
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec
from anyio import to_thread
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

import vp_web
from vp_app.api import LARGEST_REQUEST, App, Reply
from vp_app.bodies import Working
from vp_app.cues import Cue, Win

_JSON = "application/json"
_PAGE = Path(vp_web.__file__).with_name("page")
_PATIENCE = 0.25
"""Seconds that a request waits for its job, so that a quick one takes a single round trip."""
_EFFECTS: dict[str, Cue | Win] = {name.value: name for name in (*Cue, *Win)}


def make_app(app: App, key: str, stop: Callable[[], None]) -> Starlette:
    """Serve an app under its key. `stop` is called if the log cannot be written."""

    async def answer(route: str, body: bytes) -> Reply:
        """Only a job is waited for on a thread. The event loop takes the rest one at a time."""
        reply = app.handle(route, body)
        if reply.status == 202:
            task, _ = app.tasks[msgspec.json.decode(reply.body, type=Working).job]
            if await to_thread.run_sync(task.wait, _PATIENCE):
                reply = app.handle("job", reply.body)
        if app.failure:
            stop()
        return reply

    async def api(request: Request) -> Response:
        # Another site's form cannot send JSON, so nothing else is taken.
        if request.headers.get("content-type", "").partition(";")[0] != _JSON:
            raise HTTPException(415, f"The body must be {_JSON}.")
        body = b""
        with suppress(ClientDisconnect):  # Half a body is no JSON, and is refused.
            async for chunk in request.stream():
                if len(body := body + chunk) > LARGEST_REQUEST:
                    break
        reply = await answer(request.path_params["route"], body)
        return Response(reply.body, reply.status, media_type=_JSON)

    # Windows' registry may call these plain text, which a browser would not run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    routes = [
        Route("/api/{route}", api, methods=["POST"]),
        Route("/sounds/{name}.wav", _sound),
        Mount("/", StaticFiles(directory=_PAGE, html=True)),
    ]
    middleware = [Middleware(GZipMiddleware, compresslevel=1)]
    return Starlette(routes=[Mount(f"/{key}", routes=routes)], middleware=middleware)


def _sound(request: Request) -> Response:
    """Render one of the terminal's sound effects as WAV."""
    from vp_cli.sound.effects import as_wav  # This loads NumPy.

    if (name := request.path_params["name"]) not in _EFFECTS:
        raise HTTPException(404)
    return Response(as_wav(_EFFECTS[name]), media_type="audio/wav")

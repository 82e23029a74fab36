"""The routes. docs/reference/server.md describes them."""

import mimetypes
from collections.abc import Callable
from functools import partial
from pathlib import Path

from anyio import to_thread
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

import vp_web
from vp_app.presenter.visit import Visit
from vp_app.results.variants import variants_result
from vp_cli.serve import menus, study
from vp_cli.serve.drills import Drills
from vp_cli.serve.exchange import read, refusal, reply
from vp_cli.serve.play import Table
from vp_cli.serve.replay import Replay
from vp_cli.serve.sounds import EFFECTS, sound_file
from vp_cli.serve.workers import Workers
from vp_engine.errors import LogError, VpError

LARGEST_REQUEST = 64 * 1024

_PAGE = Path(vp_web.__file__).with_name("page")
_QUESTIONS: dict[str, type[study.Question]] = {
    "tables": study.Tables,
    "identify": study.Identify,
    "chart": study.Chart,
    "hand": study.BestHold,
    "review": study.Review,
    "progress": study.Progress,
    "replay": Replay,
}


def make_app(visit: Visit, key: str, stop: Callable[[LogError], None]) -> Starlette:
    """Serve a visit under its key. `stop` is called if the log cannot be written."""
    # Windows' registry may call these plain text, which a browser would not run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    return Starlette(
        routes=[Mount(f"/{key}", routes=_routes(Table(visit, stop)))],
        middleware=[Middleware(GZipMiddleware, compresslevel=1)],
        exception_handlers={VpError: refusal},
        max_body_size=LARGEST_REQUEST,
    )


def _routes(table: Table) -> list[BaseRoute]:
    drills, workers = Drills(table), Workers()

    async def games(_: Request) -> Response:
        return reply(variants_result(table.setting.registry))

    async def game(request: Request) -> Response:
        async with table.lock:  # Finding how it was last played may read the log.
            name = request.path_params["name"]
            return reply(await to_thread.run_sync(menus.game_menu, table.visit, name))

    async def help_page(_: Request) -> Response:
        return reply(menus.help_page(table.setting.registry, table.setting.record))

    async def sound(request: Request) -> Response:
        if (name := request.path_params["name"]) not in EFFECTS:
            raise HTTPException(404)
        return Response(await to_thread.run_sync(sound_file, EFFECTS[name]), media_type="audio/wav")

    async def ask(kind: type[study.Question], request: Request) -> Response:
        return await workers.respond(request, await read(request, kind), table.setting)

    return [
        Route("/api/table", table.show),
        Route("/api/table", table.answer, methods=["POST"]),
        Route("/api/holds", table.holds),
        Route("/api/settings", table.settings, methods=["GET", "POST"]),
        Route("/api/drills", drills.open, methods=["POST"]),
        Route("/api/drill", drills.answer, methods=["POST"]),
        Route("/api/games", games),
        Route("/api/games/{name}", game),
        Route("/api/help", help_page),
        *(
            Route(f"/api/{name}", partial(ask, kind), methods=["POST"])
            for name, kind in _QUESTIONS.items()
        ),
        Route("/sounds/{name}.wav", sound),
        Mount("/", StaticFiles(directory=_PAGE, html=True)),
    ]

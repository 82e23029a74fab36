"""`vp serve`."""

import os
import sys
import webbrowser
from io import StringIO
from ipaddress import ip_address
from pathlib import Path
from threading import Thread
from typing import Any

import click
import segno

from vp_cli.commands.play import log_option, say_goodbye, visit_options, visiting
from vp_cli.serve.addresses import authority, listen, reachable_at
from vp_cli.shell.computer import default_log
from vp_cli.shell.console import can_show, say, say_json, warn
from vp_cli.shell.options import Count, game_command, json_option
from vp_engine.plugins.request import GameRequest

DEFAULT_PORT = 8777
_HIGHEST_PORT = 65_535


@game_command
@log_option
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="Where to listen, instead of on this computer alone. 0.0.0.0 lets a phone in.",
)
@click.option(
    "--port",
    type=Count(0, _HIGHEST_PORT),
    default=DEFAULT_PORT,
    show_default=True,
    metavar="N",
    help="The port; 0 picks a free one.",
)
@click.option("--no-open", is_flag=True, help="Only print the address; open no browser.")
@click.option("--new-key", is_flag=True, help="Change the key, so that old addresses stop working.")
@visit_options
@json_option
def serve(
    request: GameRequest,
    log: Path | None,
    host: str,
    port: int,
    no_open: bool,
    new_key: bool,
    mute: bool,
    as_json: bool,
    **flags: Any,
) -> None:
    """Play in a browser, or on your phone.

    The page has the whole trainer, and plays the same log as `vp play`. Its address holds a key,
    and whoever has that can play and read the log. Ctrl-C stops serving.

    \b
    Examples:
      vp serve
      vp serve --host 0.0.0.0
    """
    from vp_cli.serve.guard import key_for  # `vp help serve` must stay quick.
    from vp_cli.serve.server import run_server
    from vp_cli.serve.workers import ServerHost

    with (
        listen(host, port) as listener,
        visiting(ServerHost, log, request, create=True, **flags) as visit,
    ):
        if mute:
            visit.settings.change(sound=False, music=False)
        key = key_for(log or default_log(), renew=new_key)

        def on_start() -> None:
            for notice in visit.notices:
                warn(notice)
            bound, chosen_port, *_ = listener.getsockname()
            url = announce(bound, chosen_port, key, as_json=as_json)
            sys.stdout.flush()
            if not no_open and _has_desktop():  # Some browsers do not return until they are closed.
                Thread(target=webbrowser.open, args=[url], daemon=True).start()

        run_server(visit, listener, key=key, host=host, on_start=on_start)
        if not as_json:
            say_goodbye(visit, log)


def announce(bound: str, port: int, key: str, *, as_json: bool) -> str:
    """Print where to play, and return the best address."""
    addresses = reachable_at(bound)
    url, *others = (f"http://{authority(address, port)}/{key}/" for address in addresses)
    is_shared = not ip_address(addresses[0]).is_loopback
    if as_json:
        say_json({"url": url})
    else:
        say(f"Play at {url}", *(f"     or {other}" for other in others))
        if is_shared:
            say("On a phone on the same network, scan this:")
            _print_qr_code(url)
        elif ip_address(bound).is_loopback:
            say("For a phone on the same network, add --host 0.0.0.0.")
        say("Press Ctrl-C to stop.")
    if not ip_address(bound).is_loopback:
        warn(
            "The connection is not encrypted. Anyone who can watch this network can learn the "
            "key, and play and read this log, so use only a network that you trust."
        )
    return url


def _has_desktop() -> bool:
    """Without one, `webbrowser` starts a text browser, which hides the address and cannot play."""
    if any(map(os.environ.get, ("SSH_CONNECTION", "SSH_TTY"))):
        return False
    signs = "DISPLAY", "WAYLAND_DISPLAY", "BROWSER"
    return sys.platform in ("darwin", "win32") or any(map(os.environ.get, signs))


def _print_qr_code(url: str) -> None:
    code = StringIO()
    segno.make_qr(url, error="l").terminal(code, compact=can_show("▀"), border=2)
    # In a light terminal's own colours it would be a negative, which not every phone reads.
    for line in code.getvalue().splitlines():
        click.secho(line, fg="bright_white", bg="black")

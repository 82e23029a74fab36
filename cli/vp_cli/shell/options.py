"""The options that several commands share."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click
from click.shell_completion import CompletionItem

from vp_app.questions.parameters import Reader, declared, read_count
from vp_cli.shell.console import warn
from vp_engine.draw.paytable import TABLE_SUFFIXES
from vp_engine.draw.variant import PAYTABLE
from vp_engine.errors import InputError
from vp_engine.game.events import GameChosen
from vp_engine.game.limits import MOST_LINES
from vp_engine.game.variant import Selection
from vp_engine.plugins.machines import COLUMN, FEATURE, LINES, NO_FEATURE
from vp_engine.plugins.registry import DEFAULT_VARIANT, Registry
from vp_engine.plugins.request import GameRequest
from vp_engine.poker.cards import parse_cards
from vp_engine.text import listed, quoted, with_stop

_REGISTRY = "vp.registry"
_OPTIONS = "vp.options"
_RESUMING = {"play", "resume", "serve", "train"}
"""The commands that go on with a log's game unless another is named."""


def installed(ctx: click.Context | None = None) -> Registry:
    """Return the installed variants, reporting once any plugin that failed to load."""
    ctx = ctx or click.get_current_context()
    if _REGISTRY not in ctx.meta:
        with redirect_stdout(sys.stderr):  # A plugin that prints must not spoil --json.
            ctx.meta[_REGISTRY] = loaded = Registry.installed()
        for failure in () if ctx.resilient_parsing else loaded.failures:
            warn(f"Warning: {failure}")
    registry: Registry = ctx.meta[_REGISTRY]
    return registry


class _GameCommand(click.Command):
    """A command that has a flag for each option of the installed variants and features."""

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        params = super().get_params(ctx)
        taken = {flag for param in params for flag in param.opts}
        declared: dict[str, click.Parameter] = {}
        for name, metavar, help_text in _game_options(installed(ctx)):
            flag = f"--{name}"
            if flag not in taken and flag not in declared:
                declared[flag] = _game_flag(name, metavar, help_text)
        return [params[0], *declared.values(), *params[1:]]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        takes_cards = (param for param in self.params if getattr(param, "metavar", "") == "CARDS")
        flags = {flag for param in takes_cards for flag in param.opts}
        return super().parse_args(ctx, _gather_cards(args, flags))


def _game_options(registry: Registry) -> Iterator[tuple[str, str, str]]:
    """Yield the name, metavar and help of each option that `Registry.select` takes."""
    for variant in registry:
        yield from ((option.name, "VALUE", option.help) for option in variant.options)
    yield LINES, "N", f"Play draw poker on 1 to {MOST_LINES} lines. The bet is for each line."
    yield COLUMN, "N", "The pays are for N coins, and in the order of the game's rows."
    yield FEATURE, "NAME", f"A kind of machine: {listed([*registry.features, NO_FEATURE], 'or')}."
    for feature in registry.features.values():
        yield from ((option.name, "NUMBERS", option.help) for option in feature.options)


def _gather_cards(args: list[str], flags: set[str]) -> list[str]:
    """In `Ah Kh --vs 2c 3c`, where the hand comes first, give the flag all the cards after it."""
    gathered: list[str] = []
    has_hand = False
    for arg in args:
        if has_hand and len(gathered) > 1 and gathered[-2] in flags and _is_cards(arg):
            gathered[-1] += f" {arg}"
            continue
        has_hand = has_hand or (_is_cards(arg) and not flags.intersection(gathered[-1:]))
        gathered.append(arg)
    return gathered


def _is_cards(text: str) -> bool:
    try:
        return bool(parse_cards(text))
    except InputError:
        return False


def _game_flag(name: str, metavar: str, help_text: str) -> click.Option:
    def remember(ctx: click.Context, _: click.Parameter, value: str | None) -> None:
        if isinstance(value, str):
            ctx.meta.setdefault(_OPTIONS, {})[name] = value

    def complete(ctx: click.Context, _: click.Parameter, start: str) -> list[CompletionItem]:
        chosen = installed(ctx).find(ctx.params.get("variant") or "")
        variants = [chosen] if chosen else installed(ctx)
        options = (option for each in variants for option in each.options if option.name == name)
        choices = dict.fromkeys(choice for option in options for choice in option.choices)
        if name == FEATURE:
            choices |= dict.fromkeys([*installed(ctx).features, NO_FEATURE])
        names = [choice for choice in choices if choice.startswith(start)]
        return _with_files(names, start) if name == PAYTABLE else list(map(CompletionItem, names))

    return click.Option(
        [f"--{name}", f"variant_{name.replace('-', '_')}"],
        metavar=metavar,
        help=help_text,
        expose_value=False,
        callback=remember,
        shell_complete=complete,
    )


def _with_files(names: list[str], start: str) -> list[CompletionItem]:
    if not names:
        return complete_file(None, None, start)
    # A shell that is left to find files drops every other choice, so they are listed here.
    files = (path.name for path in Path().iterdir() if path.suffix.lower() in TABLE_SUFFIXES)
    return list(map(CompletionItem, names + sorted(f for f in files if f.startswith(start))))


def complete_file(_ctx: object, _param: object, start: str) -> list[CompletionItem]:
    """Have the shell offer its files."""
    return [CompletionItem(start, type="file")]


def completing(names: Callable[[Registry], Iterable[str]]) -> Callable[..., list[str]]:
    """Offer the shell those of some names that fit what has been typed."""
    return lambda ctx, _, start: [name for name in names(installed(ctx)) if name.startswith(start)]


def machine_command(
    name: str, function: Callable[..., None], request: type[GameRequest] = GameRequest
) -> click.Command:
    """Make a command that takes --variant and its options, as a first argument, `GameRequest`."""
    default = f"the log's game, or else {DEFAULT_VARIANT}" if name in _RESUMING else DEFAULT_VARIANT

    @click.command(name, cls=_GameCommand)
    @click.option(
        "--variant",
        metavar="NAME",
        help=f"The game's name or nickname, from `vp variants`. The default is {default}.",
        shell_complete=completing(lambda registry: (variant.name for variant in registry)),
    )
    @click.option(
        "--option", "pairs", metavar="KEY=VALUE", multiple=True, help="Set any option of a variant."
    )
    @wraps(function)
    def command(variant: str | None, pairs: tuple[str, ...], **arguments: Any) -> None:
        options: dict[str, str] = {}
        flags = click.get_current_context().meta.get(_OPTIONS, {})
        for key, value in (*map(_split_pair, pairs), *flags.items()):
            if options.setdefault(key, value) != value:
                raise InputError(f"the option {quoted(key)} is given twice")
        function(request(installed(), variant, options), **arguments)

    return command


class _TellingRequest(GameRequest):
    def select(self, current: GameChosen | None = None) -> Selection:
        selection = super().select(current)
        for notice in selection.notices:
            warn(notice)
        return selection


def game_command(function: Callable[..., None]) -> click.Command:
    """Make a command like `machine_command`'s, which says how it read the machine."""
    return machine_command(function.__name__, function, _TellingRequest)


def _split_pair(pair: str) -> tuple[str, str]:
    key, equals, value = pair.partition("=")
    if not equals:
        raise InputError(f"--option takes KEY=VALUE, not {quoted(pair)}")
    return key.strip(), value


def user_path(name: str) -> Path:
    """Return the path that a name means, which may start with ~."""
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path's version raises for ~nobody)


class UserPath(click.Path):
    """A path that may start with ~. Whoever opens it says what is wrong with it."""

    def __init__(self) -> None:
        super().__init__(readable=False)
        self.name = "file"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Path:
        if value == "":
            self.fail("the file's name is empty.", param, ctx)
        return user_path(value)


class Typed(click.ParamType[Any]):
    """A value that is read as a question would read it. Its name is shown in the help."""

    def __init__(self, name: str, read: Reader) -> None:
        self.name, self._read = name, read

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._read(str(value))
        except InputError as error:
            self.fail(with_stop(str(error)), param, ctx)


class Count(Typed):
    """A whole number within limits, which may be written 1,000."""

    def __init__(self, least: int, most: int | None = None) -> None:
        super().__init__("whole number", partial(read_count, least=least, most=most))


def option_for(flag: str, hint: object) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command of its own one of the questions' parameters."""
    parameter, read = declared(hint)
    kind = Typed(parameter.kind, read)
    if parameter.repeats:
        return click.option(flag, type=kind, multiple=True, help=parameter.help)
    return click.option(
        flag, type=kind, default=parameter.default, show_default=True, help=parameter.help
    )


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
plain_option = click.option(
    "--plain", is_flag=True, help="Use line-by-line prompts instead of the full-screen table."
)
mute_option = click.option("--mute", is_flag=True, help="Turn off sound effects and music.")

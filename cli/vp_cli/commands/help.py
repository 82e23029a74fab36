"""`vp help`."""

import click

from vp_app.document import Block
from vp_app.words import manual
from vp_cli.commands import command_names, commands_by_heading
from vp_cli.shell.console import say
from vp_cli.shell.options import completing, installed
from vp_cli.shell.text import Typesetter
from vp_engine.plugins.registry import Registry
from vp_engine.text import unknown


def _topics(registry: Registry) -> list[str]:
    return [*manual.PAGES, *command_names(), *(each.name for each in registry), *registry.features]


@click.command()
@click.argument("topic", required=False, shell_complete=completing(_topics))
@click.pass_context
def help(ctx: click.Context, topic: str | None) -> None:  # noqa: A001 (the command's name)
    """Learn to play, or read about a command or a game.

    TOPIC is a command, a game or a feature from `vp variants`, hands, paytables, saving or
    completion.
    """
    match topic and topic.lower():
        case "completion":
            say(manual.COMPLETION_HELP)
        case str(name) if name in command_names():
            root = ctx.find_root()
            assert isinstance(root.command, click.Group)
            command = root.command.get_command(root, name)
            assert command is not None
            say(command.get_help(click.Context(command, parent=root, info_name=name)))
        case name:
            say(Typesetter().blocks(_page(installed(), name)))


def _page(registry: Registry, topic: str | None) -> list[Block]:
    match topic:
        case None:
            return manual.overview(registry, commands_by_heading())
        case "hands":
            return [manual.hand_ranks()]
        case "paytables":
            return manual.paragraphs(manual.PAYTABLES_HELP)
        case "saving":
            return manual.paragraphs(manual.SAVING_HELP)
    if page := manual.page_about(registry, topic):
        return page
    raise unknown("help topic", topic, _topics(registry))

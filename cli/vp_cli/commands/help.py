"""`vp help`."""

import click

from vp_cli.commands import COMMANDS, SUMMARIES
from vp_cli.shell.console import cards_text, columns, say, styled, wrapped
from vp_cli.shell.options import installed
from vp_cli.words import manual
from vp_engine.draw.game import DrawGame
from vp_engine.draw.variant import PAYTABLE, DrawVariant
from vp_engine.game.events import FULL_BET
from vp_engine.game.variant import Selection, Variant
from vp_engine.poker.cards import parse_cards
from vp_engine.text import listed, unknown


def _topics(ctx: click.Context) -> list[str]:
    return [*manual.PAGES, *SUMMARIES, *(variant.name for variant in installed(ctx))]


def _complete_topic(ctx: click.Context, _: click.Parameter, start: str) -> list[str]:
    return [topic for topic in _topics(ctx) if topic.startswith(start)]


@click.command()
@click.argument("topic", required=False, shell_complete=_complete_topic)
@click.pass_context
def help(ctx: click.Context, topic: str | None) -> None:  # noqa: A001 (the command's name)
    """Learn to play, or read about a command or a game.

    TOPIC is a command, a game from `vp variants`, hands, saving or completion.
    """
    match topic and topic.lower():
        case None:
            _overview()
        case "hands":
            _hands()
        case "saving":
            say(wrapped(manual.SAVING_HELP))
        case "completion":
            say(manual.COMPLETION_HELP)
        case name if name in SUMMARIES:
            _command(ctx.find_root(), name)
        case name if name in installed():
            _variant(installed()[name])
        case name:
            raise unknown("help topic", name, _topics(ctx))


def _heading(text: str) -> None:
    say("", styled(text, bold=True))


def _commands(heading: str) -> None:
    _heading(heading)
    say(*(f"  vp {name:<10}{summary}" for name, summary in COMMANDS[heading].items()))


def _overview() -> None:
    first, *others = COMMANDS
    say("vp is video poker and stud for the terminal.")
    _commands(first)
    _heading("A hand of video poker")
    say(wrapped(f"{manual.DRAW_HELP} {manual.MONEY_HELP}", "  "))
    _hands()
    _heading("Games: vp help NAME has the rules, and vp play --variant NAME plays")
    say(*columns(((variant.name, variant.summary) for variant in installed()), "<<"))
    _heading("Saving")
    say(wrapped(manual.SAVING_HELP, "  "))
    for heading in others:
        _commands(heading)
    say("", "vp help COMMAND says more about each; vp help completion sets up the Tab key.")


def _hands() -> None:
    _heading("Hands, from best to worst")
    rows = [(name, cards_text(parse_cards(cards)), what) for name, cards, what in manual.HAND_RANKS]
    say(*columns(rows, "<<<"), wrapped(manual.ACES_HELP, "  "))


def _command(root: click.Context, name: str) -> None:
    assert isinstance(root.command, click.Group)
    command = root.command.get_command(root, name)
    assert command is not None
    say(command.get_help(click.Context(command, parent=root, info_name=name)))


def _variant(variant: Variant) -> None:
    say(wrapped(manual.variant_help(variant)))
    if isinstance(variant, DrawVariant):
        _tables([variant.select({PAYTABLE: table.name}) for table in variant.tables])
    else:
        _options(variant)
    say("", f"To play: vp play --variant {variant.name}")


def _options(variant: Variant) -> None:
    if pays := variant.select().record.pays:
        _heading("Pays per coin")
        say(*columns(((pay.label, f"{pay.per_coin:,}") for pay in pays), "<>"))
    for option in variant.options:
        _heading(f"--{option.name}")
        choices = listed((f"{option.choices[0]} (the default)", *option.choices[1:]), "or")
        say(wrapped(f"{option.help} Choose {choices}.", "  "))


def _tables(tables: list[Selection]) -> None:
    by_rows: dict[tuple[str, ...], list[Selection]] = {}
    for table in tables:
        by_rows.setdefault(tuple(pay.label for pay in table.record.pays), []).append(table)
    _heading(f"Pays per coin (--paytable NAME; the default is {_name(tables[0])})")
    for labels, alike in by_rows.items():
        pays = ([_name(each), *(f"{pay.per_coin:,}" for pay in each.record.pays)] for each in alike)
        say(*columns(zip(("", *labels), *pays, strict=True), "<" + ">" * len(alike)), "")
    say(styled(f"Return with perfect play, at a bet of {FULL_BET}", bold=True))
    say(*columns(((_name(table), _return(table)) for table in tables), "<>"))
    remarks: dict[str, list[str]] = {}
    for table in tables:
        for remark in filter(None, (table.game.note, manual.short_coin_help(table.record))):
            remarks.setdefault(remark, []).append(_name(table))
    for remark, names in remarks.items():
        say("", wrapped(f"{', '.join(names)}: {remark}"))


def _name(table: Selection) -> str:
    return table.record.options[PAYTABLE]


def _return(table: Selection) -> str:
    from vp_cli.words.figures import percent
    from vp_engine.analysis.solver import solver_for

    assert isinstance(table.game, DrawGame)
    return percent(solver_for(table.game, FULL_BET).expected_return)

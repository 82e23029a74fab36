"""`vp help`."""

import click

from vp_app.words import manual
from vp_app.words.figures import pay_per_coin, percent
from vp_cli.commands import command_names, commands_by_heading
from vp_cli.shell.console import WIDEST_PROSE, cards_text, columns, say, styled, wrapped
from vp_cli.shell.options import installed
from vp_engine.draw.feature import Feature
from vp_engine.draw.paytable import PayTable
from vp_engine.draw.variant import DrawVariant
from vp_engine.game.events import FULL_BET
from vp_engine.game.variant import Variant
from vp_engine.plugins.request import games_with
from vp_engine.poker.cards import parse_cards
from vp_engine.text import letters_of, listed, unknown


def _topics(ctx: click.Context) -> list[str]:
    registry = installed(ctx)
    return [*manual.PAGES, *command_names(), *(each.name for each in registry), *registry.features]


def _complete_topic(ctx: click.Context, _: click.Parameter, start: str) -> list[str]:
    return [topic for topic in _topics(ctx) if topic.startswith(start)]


@click.command()
@click.argument("topic", required=False, shell_complete=_complete_topic)
@click.pass_context
def help(ctx: click.Context, topic: str | None) -> None:  # noqa: A001 (the command's name)
    """Learn to play, or read about a command or a game.

    TOPIC is a command, a game or a feature from `vp variants`, hands, paytables, saving or
    completion.
    """
    match topic and topic.lower():
        case None:
            _overview()
        case "hands":
            _hands()
        case "paytables":
            say(wrapped(manual.PAYTABLES_HELP))
        case "saving":
            say(wrapped(manual.SAVING_HELP))
        case "completion":
            say(manual.COMPLETION_HELP)
        case name if name in command_names():
            _command(ctx.find_root(), name)
        case name:
            _game(name, _topics(ctx))


def _game(name: str, topics: list[str]) -> None:
    registry = installed()
    features = {
        letters_of(word): each
        for each in registry.features.values()
        for word in (*each.nicknames, each.title, each.name)
    }
    owners = games_with(registry, name)
    if variant := registry.find(name):
        _variant(variant)
    elif feature := features.get(letters_of(name)):
        _feature(feature)
    elif len(owners) == 1:
        say(f"{name} is a pay table of {owners[0].name}.", "")
        _variant(owners[0])
    elif owners:
        games = listed(each.name for each in owners)
        say(wrapped(f"{name} is a pay table of {games}. vp help GAME shows a game's tables."))
    else:
        raise unknown("help topic", name, topics)


def _heading(text: str) -> None:
    say("", styled(text, bold=True))


def _commands(heading: str) -> None:
    _heading(heading)
    width = max(map(len, command_names())) + 2
    say(
        *(
            f"  vp {name:<{width}}{summary}"
            for name, summary in commands_by_heading()[heading].items()
        )
    )


def _overview() -> None:
    first, *others = commands_by_heading()
    say("vp is video poker and stud for the terminal.")
    _commands(first)
    _heading("A hand of video poker")
    say(wrapped(f"{manual.DRAW_HELP} {manual.MONEY_HELP}", "  "))
    _hands()
    _heading("Games: vp help NAME has the rules, and vp play --variant NAME plays")
    for family, variants in manual.families(installed()).items():
        say(f"  {family}", wrapped(", ".join(variant.name for variant in variants), "    "))
    _heading("More lines, and other machines: vp play --lines N, and --feature NAME")
    say(*columns(((name, each.summary) for name, each in installed().features.items()), "<<"))
    _heading("Saving")
    say(wrapped(manual.SAVING_HELP, "  "))
    for heading in others:
        _commands(heading)
    say(
        "",
        "vp help COMMAND says more about each; vp help completion sets up the Tab key.",
        "vp help paytables says how to give vp a machine's pays.",
    )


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
        _pays(variant)
        _returns(variant)
        _remarks(variant)
    else:
        _options(variant)
    if variant.nicknames:
        say("", wrapped(f"Also called {listed(variant.nicknames, 'or')}."))
    say("", f"To play: vp play --variant {variant.name}")


def _feature(feature: Feature) -> None:
    say(wrapped("\n\n".join(filter(None, (f"{feature.title}. {feature.summary}", feature.rules)))))
    for option in feature.options:
        _heading(f"--{option.name}")
        say(wrapped(option.help, "  "))
    lines = " --lines N" if feature.most_lines > 1 else ""
    say("", f"To play: vp play --feature {feature.name}{lines}")


def _options(variant: Variant) -> None:
    if pays := variant.select().record.pays:
        _heading("Pays per coin")
        say(*columns(((pay.label, pay_per_coin(pay)) for pay in pays), "<>"))
    for option in variant.options:
        _heading(f"--{option.name}")
        choices = listed((f"{option.choices[0]} (the default)", *option.choices[1:]), "or")
        say(wrapped(f"{option.help} Choose {choices}.", "  "))


def _pays(variant: DrawVariant) -> None:
    by_rows: dict[tuple[str, ...], list[list[str]]] = {}
    for table in variant.tables:
        pays = variant.pays_of(table)
        column = [table.name, *(pay_per_coin(pay) for pay in pays)]
        by_rows.setdefault(tuple(pay.label for pay in pays), []).append(column)
    _heading(f"Pays per coin (--paytable NAME; the default is {variant.tables[0].name})")
    for labels, alike in by_rows.items():
        for group in _side_by_side(alike, WIDEST_PROSE - max(map(len, labels)) - 2):
            say(*columns(zip(("", *labels), *group, strict=True), "<" + ">" * len(group)), "")


def _side_by_side(tables: list[list[str]], room: int) -> list[list[list[str]]]:
    """Split columns into as few groups as fit the room."""
    groups: list[list[list[str]]] = [[]]
    for table in tables:
        if groups[-1] and sum(max(map(len, each)) + 2 for each in (*groups[-1], table)) > room:
            groups.append([])
        groups[-1].append(table)
    return groups


def _returns(variant: DrawVariant) -> None:
    # Loaded late, with NumPy, since no other help needs it.
    from vp_app.questions.identify import table_return

    rows = (
        (table.name, percent(table_return(variant, table)), _also_called(table))
        for table in variant.tables
    )
    say(styled(f"Return with perfect play, at a bet of {FULL_BET}", bold=True))
    say(*columns(rows, "<><"))
    if variant.shorthand:
        _heading("Shorthand for any other table gives these pays")
        labels = {row.name: row.label for row in variant.rows}
        forms = (" / ".join(labels[row] for row in form.split("/")) for form in variant.shorthand)
        say(*(wrapped(form, "  ") for form in forms))


def _also_called(table: PayTable) -> str:
    return f"also {listed(table.nicknames, 'or')}" if table.nicknames else ""


def _remarks(variant: DrawVariant) -> None:
    remarks: dict[str, list[str]] = {}
    for table in variant.tables:
        for remark in filter(None, (table.note, manual.short_coin_help(variant.pays_of(table)))):
            remarks.setdefault(remark, []).append(table.name)
    for remark, names in remarks.items():
        say("", wrapped(f"{', '.join(names)}: {remark}"))

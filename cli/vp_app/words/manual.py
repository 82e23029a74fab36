"""The pages of `vp help`, and the rules that the front ends show during play."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from vp_app.document import Block, Grid, Items, Section, sections, words
from vp_app.text import Text
from vp_app.words.figures import pay_per_coin, percent
from vp_engine.draw.feature import Feature
from vp_engine.draw.game import MAX_BET
from vp_engine.draw.variant import DrawVariant
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET, GameChosen, Pay
from vp_engine.game.limits import BUY_IN
from vp_engine.game.variant import Variant
from vp_engine.plugins.registry import Registry
from vp_engine.plugins.request import games_with
from vp_engine.poker.cards import parse_cards
from vp_engine.text import listed

if TYPE_CHECKING:  # `vp help` has no other use for the settings.
    from vp_app.settings import CoachMode

PAGES = ("hands", "paytables", "saving", "completion")
"""The help topics that are neither commands nor games."""

HAND_RANKS = (
    ("Royal flush", "Ah Kh Qh Jh Th", "ten to ace, in one suit"),
    ("Straight flush", "9c 8c 7c 6c 5c", "five in a row, in one suit"),
    ("Four of a kind", "Qc Qd Qh Qs 4d", "four of one rank"),
    ("Full house", "8c 8d 8s Kh Kc", "three of one rank and two of another"),
    ("Flush", "Kd Jd 8d 5d 3d", "any five of one suit"),
    ("Straight", "9h 8c 7d 6s 5h", "five in a row"),
    ("Three of a kind", "7c 7h 7s Kd 3c", "three of one rank"),
    ("Two pair", "Jc Jh 4d 4s Ac", "two of one rank and two of another"),
    ("One pair", "Kc Ks 9d 6h 3c", "two of one rank"),
    ("High card", "Ad Qc 8h 5s 3d", "none of the above"),
)
ACES_HELP = (
    "An ace is high, or low in A-2-3-4-5, the lowest straight. A straight cannot wrap around the "
    "ace. No suit beats another."
)
HAND_RANKS_HELP = "\n".join(
    ["Hands, from best to worst:", *(f"  {name}: {meaning}" for name, _, meaning in HAND_RANKS)]
)

_DRAWING = (
    "Hold the ones that you want; the rest are discarded, and you draw new ones in their place, "
    "once. Your final hand is paid by the best row of the pay table that it fits"
)
DRAW_HELP = (
    f"Bet 1 to {MAX_BET} coins, and you are dealt five cards. {_DRAWING}, times your bet. A pay "
    "includes the bet, so a pay of 1 breaks even."
)
_AT_A_FIXED_STAKE = f"You are dealt five cards. {_DRAWING}."
LINES_HELP = (
    "On several lines, the cards that you hold are kept on every line. Each line draws the rest "
    "from its own copy of the deck, and is bet on and paid by itself."
)
MONEY_HELP = (
    f"A coin is worth $1 of play money. You start with {BUY_IN:,}, and can buy in for as many "
    "again if you run out."
)
SAVING_HELP = (
    "Every move is saved at once in a log, so you can quit at any moment, even in the middle of a "
    "hand, and come back to the same cards. `vp play` keeps a log for you and says where it is; "
    "`vp replay` retells it, and `vp review` goes over your play. `vp play --log FILE` uses a log "
    "of your choice, which you then name to those commands too."
)
PAYTABLES_HELP = (
    "To find out what a machine is, give `vp identify` its pays: any column, in any order.\n\n"
    "--paytable takes a table's name or nickname (9-6, full-pay, nsud); players' shorthand for "
    "the rows that vary (9/7/5, 16/10); every pay as a list (800-50-25-9-6-4-3-2-1); or a text, "
    "CSV, JSON, HTML or TOML file. A file usually needs no --variant.\n\n"
    "vp says how it read the pays, and refuses them if they fit several machines. --column N says "
    "that they are for N coins, in the order that `vp help GAME` shows the rows."
)
AWAY_FROM_THE_MACHINE = (
    "vp is for practice and planning away from the machine. Whether a printed chart is welcome is "
    "for each casino to say."
)
COACH_HELP: "dict[CoachMode, str]" = {
    "off": "The coach is off.",
    "after": "The coach will comment once each hand is over.",
    "warn": "The coach will stop you before a mistake.",
}
COMPLETION_HELP = """\
To have Tab complete commands, games and pay tables, add a line to your shell's
start-up file:

  bash  eval "$(_VP_COMPLETE=bash_source vp)"
  zsh   autoload -Uz compinit && compinit && eval "$(_VP_COMPLETE=zsh_source vp)"
  fish  _VP_COMPLETE=fish_source vp | source"""
_WIDEST_GRID = 79


def families(registry: Registry) -> dict[str, list[Variant]]:
    """Group the games under their families' names."""
    grouped: dict[str, list[Variant]] = {}
    for variant in registry:
        grouped.setdefault(variant.family or "Other games", []).append(variant)
    return grouped


def variant_help(variant: Variant, flow: str = DRAW_HELP) -> str:
    """Return a variant's rules, as paragraphs. `flow` tells how a hand of draw poker goes."""
    flow = flow if isinstance(variant, DrawVariant) else ""
    return "\n\n".join(filter(None, (f"{variant.title}. {variant.summary}", flow, variant.rules)))


def game_help(registry: Registry, record: GameChosen) -> str:
    """Return the rules of the game in play."""
    if record.variant not in registry:
        return f"The plugin for {record.title} is not installed, so its rules are not at hand."
    fitted = record.feature
    rules = [variant_help(registry[record.variant], _AT_A_FIXED_STAKE if fitted else DRAW_HELP)]
    if record.lines > 1 and not (fitted and fitted.paths):
        rules.append(LINES_HELP)
    if fitted and (feature := registry.features.get(fitted.name)):
        rules += [f"{feature.title}. {feature.summary}", feature.rules]
    elif not fitted:
        rules.append(short_coin_help(record.pays))
    return "\n\n".join(filter(None, rules))


def short_coin_help(pays: Iterable[Pay]) -> str:
    """Warn of any row that pays less at small bets."""
    return " ".join(
        f"At bets of 1 to 4, {pay.label} pays {pay.short_coin:,} a coin, not {pay_per_coin(pay)}."
        for pay in pays
        if pay.short_coin is not None
    )


def paragraphs(text: str) -> list[Block]:
    """Split a text at its blank lines."""
    return [words(each.replace("\n", " ")) for each in text.split("\n\n") if each]


def overview(registry: Registry, commands: dict[str, dict[str, str]]) -> list[Block]:
    """Teach the game from scratch. `commands` has each one's summary, under its heading."""
    start, *others = (
        Section(heading, [Grid((), [(f"vp {name}", it) for name, it in group.items()], "<<")])
        for heading, group in commands.items()
    )
    games: list[list[Text]] = [
        [(family,), (", ".join(variant.name for variant in variants),)]
        for family, variants in families(registry).items()
    ]
    features = Grid((), [(name, it.summary) for name, it in registry.features.items()], "<<")
    return [
        words("vp is video poker and stud for the terminal."),
        start,
        Section("A hand of video poker", [words(f"{DRAW_HELP} {MONEY_HELP}")]),
        hand_ranks(),
        Section(
            "Games: vp help NAME has the rules, and vp play --variant NAME plays", [Items(games)]
        ),
        Section(
            "More lines, and other machines: vp play --lines N, and --feature NAME", [features]
        ),
        Section("Saving", [words(SAVING_HELP)]),
        *others,
        words(
            "vp help COMMAND says more about each; vp help completion sets up the Tab key. "
            "vp help paytables says how to give vp a machine's pays."
        ),
    ]


def hand_ranks(*, with_meanings: bool = True) -> Section:
    """Show an example of each hand."""
    rows = [(name, parse_cards(cards), meaning) for name, cards, meaning in HAND_RANKS]
    grid = Grid((), rows, "<<<") if with_meanings else Grid((), [it[:2] for it in rows], "<<")
    return Section("Hands, from best to worst", [grid, words(ACES_HELP)])


def page_about(registry: Registry, name: str) -> list[Block]:
    """Describe the game, the feature or the pay table that has a name, if one has."""
    if variant := registry.find(name):
        return _variant_page(variant)
    with suppress(InputError):
        return _feature_page(registry.feature(name))
    if not (owners := games_with(registry, name)):
        return []
    whose = f"{name} is a pay table of {listed(each.name for each in owners)}."
    if owners[1:]:
        return [words(f"{whose} vp help GAME shows a game's tables.")]
    return [words(whose), *_variant_page(owners[0])]


def _feature_page(feature: Feature) -> list[Block]:
    lines = " --lines N" if feature.most_lines > 1 else ""
    return [
        *paragraphs(f"{feature.title}. {feature.summary}\n\n{feature.rules}"),
        *(Section(f"--{option.name}", [words(option.help)]) for option in feature.options),
        words(f"To play: vp play --feature {feature.name}{lines}", tone="line"),
    ]


def _variant_page(variant: Variant) -> list[Block]:
    page = paragraphs(variant_help(variant))
    page += _tables(variant) if isinstance(variant, DrawVariant) else _options(variant)
    if variant.nicknames:
        page.append(words(f"Also called {listed(variant.nicknames, 'or')}."))
    return [*page, words(f"To play: vp play --variant {variant.name}", tone="line")]


def _options(variant: Variant) -> Iterator[Block]:
    if pays := [(pay.label, pay_per_coin(pay)) for pay in variant.select().record.pays]:
        yield Section("Pays per coin", [Grid((), pays, "<>")])
    for option in variant.options:
        choices = listed((f"{option.choices[0]} (the default)", *option.choices[1:]), "or")
        yield Section(f"--{option.name}", [words(f"{option.help} Choose {choices}.")])


def _tables(variant: DrawVariant) -> Iterator[Block]:
    from vp_engine.solver.holds import solver_for  # It loads NumPy, which no other help needs.

    by_rows: dict[tuple[str, ...], list[list[str]]] = {}
    remarks: dict[str, list[str]] = {}
    returns = []
    for table in variant.tables:
        pays = variant.pays_of(table)
        labels = tuple(pay.label for pay in pays)
        by_rows.setdefault(labels, []).append([table.name, *map(pay_per_coin, pays)])
        for remark in filter(None, (table.note, short_coin_help(pays))):
            remarks.setdefault(remark, []).append(table.name)
        also = f"also {listed(table.nicknames, 'or')}" if table.nicknames else ""
        returns.append(
            (table.name, percent(solver_for(variant.game_of(table)).expected_return), also)
        )
    grids = (grid for rows, columns in by_rows.items() for grid in _side_by_side(rows, columns))
    names = {row.name: row.label for row in variant.rows}
    forms = (" / ".join(names[row] for row in form.split("/")) for form in variant.shorthand)
    yield from sections(
        (f"Pays per coin (--paytable NAME; the default is {variant.tables[0].name})", grids),
        (f"Return with perfect play, at a bet of {FULL_BET}", [Grid((), returns, "<><")]),
        ("Shorthand for any other table gives these pays", map(words, forms)),
    )
    yield from (words(f"{', '.join(tables)}: {remark}") for remark, tables in remarks.items())


def _side_by_side(labels: tuple[str, ...], columns: list[list[str]]) -> Iterator[Grid]:
    """Split columns into as few grids as fit a terminal."""
    groups = [[["", *labels]]]
    for column in columns:
        width = sum(max(map(len, each)) + 2 for each in (*groups[-1], column))
        if groups[-1][1:] and width > _WIDEST_GRID:
            groups.append([["", *labels]])
        groups[-1].append(column)
    return (Grid((), list(zip(*it, strict=True)), "<".ljust(len(it), ">")) for it in groups)

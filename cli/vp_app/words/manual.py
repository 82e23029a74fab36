"""The text of `vp help`, which the front ends also show during play."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from vp_app.document import Paragraph, words
from vp_app.words.features import streak, wider_rows
from vp_app.words.figures import number, pay_per_coin
from vp_engine.draw.game import MAX_BET
from vp_engine.draw.variant import DrawVariant
from vp_engine.game.events import GameChosen, Pay
from vp_engine.game.feature_rules import FeatureRules, Roll
from vp_engine.game.limits import BUY_IN
from vp_engine.game.variant import Variant
from vp_engine.plugins.meters import Metered
from vp_engine.plugins.registry import Registry

if TYPE_CHECKING:  # Settings would bring platformdirs to `vp help`.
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


def families(registry: Registry) -> dict[str, list[Variant]]:
    """Group the games under their families' names."""
    grouped: dict[str, list[Variant]] = {}
    for variant in registry:
        grouped.setdefault(variant.family or "Other games", []).append(variant)
    return grouped


def feature_figures(record: GameChosen) -> list[Paragraph]:
    """Give the figures of a feature that an answer rests on, to be checked against the glass."""
    if (feature := record.feature) is None:
        return []
    facts = []
    for state in feature.states if feature.ladder else feature.states[:1]:
        facts += _chances(state.rolls, f" at {state.label}" * feature.ladder, "deals")
        first, *others = state.rolls
        are_apart = all(roll.then for roll in others)
        facts += _chances(first.then, "", "draws" if are_apart else "the other hands' draws")
        dealt = {it.words for roll in state.rolls for it in roll.if_dealt if it.words}
        facts += sorted(words[0].lower() + words[1:] for words in dealt)
        if feature.states[1:] and not (feature.ladder or others):
            facts += _earnings(record.pays, feature)
    wider = wider_rows(record)
    facts += [f"{it.label} pays {it.five_coins:,} coins" for it in record.pays if it.row in wider]
    return [words(f"The figures used: {', '.join(facts)}.", tone="soft")] if facts else []


def _earnings(pays: Iterable[Pay], feature: FeatureRules) -> Iterator[str]:
    """Say what each row earns. Streaks are long, so rows that share one are named together."""
    earned = zip(pays, feature.states[0].rolls[0].carries, strict=False)
    for value, rows in groupby(earned, key=lambda row: row[1]):
        later, labels = feature.state(value), [pay.label for pay, _ in rows]
        if not feature.has_queues:
            yield from (f"{label} earns {later.multiplier}x" for label in labels)
        elif value != feature.start:
            who = f"each row from {labels[0]} to {labels[-1]}" if labels[1:] else labels[0]
            yield f"{who} earns {streak((later.multiplier, *later.queue))}"


def _chances(rolls: Sequence[Roll], where: str, hands: str) -> list[str]:
    weights: Counter[str] = Counter()
    for roll in rolls:
        if roll.words:
            name = roll.words if roll.multiplier == 1 else f"{roll.multiplier}x"
            weights["dice" if roll.dice else name] += roll.weight
    total = sum(roll.weight for roll in rolls)
    return [
        f"{name}{where} on {number(round(100 * weight / total, 4))}% of {hands}"
        for name, weight in weights.items()
    ]


def meter_assumptions(record: GameChosen) -> list[str]:
    """Say what an answer for a machine with a meter takes for granted."""
    still = "This assumes that each meter stays where it is: what it gains as you play is extra."
    lines = (
        "It assumes that any line can win the meter, and that each winning line is paid it in "
        "full. If yours pays it only on one line, or only when it is dealt, it returns less."
    )
    return [still, lines] if record.lines > 1 else [still]


def small_print(record: GameChosen) -> list[Paragraph]:
    """Give all that an answer rests on besides the pays: a feature's figures, and any meters."""
    assumed = meter_assumptions(record) if Metered.of(record).meters else []
    return feature_figures(record) + [words(" ".join(assumed), tone="soft")] * bool(assumed)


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

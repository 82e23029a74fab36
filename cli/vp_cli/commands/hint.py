"""`vp hint`."""

from fractions import Fraction
from typing import TYPE_CHECKING

import click

from vp_cli.shell.console import cards_text, columns, say, say_json, styled, wrapped
from vp_cli.shell.hand_input import each_hand, read_hand
from vp_cli.shell.options import bet_option, game_command, json_option, require_bet
from vp_cli.words import voice
from vp_cli.words.figures import one_in, percent
from vp_engine.draw.game import DrawGame
from vp_engine.errors import InputError
from vp_engine.game.protocol import Odds
from vp_engine.game.variant import Selection, guarded
from vp_engine.plugins.request import GameRequest
from vp_engine.poker.cards import Cards, parse_cards, require_in_deck
from vp_engine.text import printable

if TYPE_CHECKING:
    from vp_engine.analysis.solver import Hold


@game_command
@click.argument("cards", nargs=-1)
@click.option(
    "--seen", metavar="CARDS", multiple=True, help="In stud, the cards of earlier rounds."
)
@bet_option
@json_option
def hint(
    request: GameRequest, cards: tuple[str, ...], seen: tuple[str, ...], bet: int, as_json: bool
) -> None:
    """Show the best way to play any hand.

    In draw poker, list all 32 holds with their exact values. In stud, give the exact chances to
    win, draw and lose. With no CARDS, read one hand a line from standard input.

    \b
    Examples:
      vp hint --paytable 9-6 Ks Jh Th 7s 5c
      vp hint --variant stud 8c 8d Kh 5s 3c --seen "Ah Ad 9c"
    """
    selection = request.select()
    require_bet(selection, bet)
    game, gone = selection.game, parse_cards(" ".join(seen))
    if gone and isinstance(game, DrawGame):
        raise InputError("--seen is for stud; each hand of draw poker has a fresh deck")

    def answer(text: str) -> None:
        hand = read_hand(game, text)
        if isinstance(game, DrawGame):
            _hint_holds(selection, game, hand, bet, as_json)
        else:
            _hint_odds(selection, hand, gone, as_json)
        if not cards and not as_json:
            say("")

    each_hand(cards, answer)


def _hint_holds(selection: Selection, game: DrawGame, hand: Cards, bet: int, as_json: bool) -> None:
    from vp_engine.analysis.hold_kinds import name_hold
    from vp_engine.analysis.solver import solver_for

    solver = solver_for(game, bet)
    holds = solver.holds(hand)
    best = holds[0]
    chances = solver.chances(hand, best.mask)
    if as_json:
        floats = {row: float(chance) for row, chance in chances.items()}
        say_json({"cards": hand, "holds": list(map(_hold_fields, holds)), "chances": floats})
        return
    advice = f"Hold {_kept(best)}: {printable(name_hold(game, hand, best.mask))}."
    say(
        f"{cards_text(hand)} in {printable(voice.game_name(selection.record))}, "
        f"betting {voice.coins(bet)}",
        styled(advice, bold=True),
        "",
        *_chances_table(game, chances, bet),
        "",
        *_holds_table(holds),
        "",
        wrapped("A value is what comes back on average for each coin bet: 1 breaks even."),
    )


def _hold_fields(hold: "Hold") -> dict[str, object]:
    return {
        "hold": hold.cards,
        "positions": hold.positions,
        "ev": float(hold.value),
        "exact": str(hold.value),
    }


def _kept(hold: "Hold") -> str:
    return cards_text(hold.cards) or "nothing"


def _chances_table(game: DrawGame, chances: dict[str, Fraction], bet: int) -> list[str]:
    names = [(printable(pay.label), f"{pay.at(bet):,}") for pay in game.pays] + [("Nothing", "0")]
    rows = [
        (*name, percent(chance), one_in(chance))
        for name, chance in zip(names, chances.values(), strict=True)
        if chance
    ]
    return columns([("It ends as", "Pays", "Chance", ""), *rows], "<>><")


def _holds_table(holds: tuple["Hold", ...]) -> list[str]:
    best = holds[0].value
    top = "best" if holds[1].value < best else "tied best"
    rows = [
        (
            _kept(hold),
            " ".join(map(str, hold.positions)),
            f"{float(hold.value):,.6f}",
            f"{float(best - hold.value):,.6f}" if hold.value < best else top,
        )
        for hold in holds
    ]
    return columns([("Hold", "Positions", "Value", "Gives up"), *rows], "<<>>")


def _hint_odds(selection: Selection, hand: Cards, seen: Cards, as_json: bool) -> None:
    game, variant = selection.game, selection.record.variant
    require_in_deck(hand + seen, game.deck)
    with guarded(variant):
        odds = game.odds(hand, seen)
        if odds is None:
            raise InputError(f"{variant} does not work out the odds of a hand, so it has no hints")
        ways = {"win": odds.win, "draw": odds.draw, "lose": odds.lose}
        chances = {result: count / odds.total for result, count in ways.items()}
    if as_json:
        say_json({"cards": hand, **chances, "ways": ways})
        return
    rows = [(name.title(), percent(chances[name]), f"{count:,}") for name, count in ways.items()]
    say(
        f"{cards_text(hand)} in {printable(voice.game_name(selection.record))}",
        styled(_betting_advice(odds), bold=True),
        "",
        *columns([("", "Chance", "Ways"), *rows], "<>>"),
    )


def _betting_advice(odds: Odds) -> str:
    if odds.win == odds.lose:
        return "A win and a loss are equally likely: every bet breaks even on average."
    if odds.win > odds.lose:
        return f"The odds favour you: each coin bet gains {odds.edge:.4f} on average."
    return f"Bet the least that you can: each coin bet loses {-odds.edge:.4f} on average."

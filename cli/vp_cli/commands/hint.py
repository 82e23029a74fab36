"""`vp hint`."""

import shutil
import sys
from pathlib import Path

import click

from vp_app.results.hint import hint_result, odds_result
from vp_app.words import advice
from vp_app.words.figures import one_in, percent
from vp_app.words.stakes import staking
from vp_cli.plain.drawing import spelt
from vp_cli.shell.console import cards_text, columns, say, say_json, styled, wrapped
from vp_cli.shell.hand_input import each_hand, multipliers_option, on_lines_of, read_hand
from vp_cli.shell.options import Count, UserPath, bet_option, game_command, json_option, require_bet
from vp_cli.shell.progress import progress
from vp_engine.coaching.coach import HoldChoice, judge_hold
from vp_engine.errors import InputError
from vp_engine.game.events import GameChosen
from vp_engine.game.machine import HoldProblem
from vp_engine.game.protocol import Odds
from vp_engine.game.transitions import evolve
from vp_engine.game.variant import Selection, guarded
from vp_engine.history import open_history
from vp_engine.plugins.request import GameRequest
from vp_engine.poker.cards import Cards, parse_cards, require_in_deck
from vp_engine.solver.machines.solution import solution_for
from vp_engine.solver.problems import carried_for, roll_for

_FEW_HOLDS = 5
_FEWEST_ENDINGS = 3


@game_command
@click.argument("cards", nargs=-1)
@multipliers_option
@click.option("--stage", type=Count(1), metavar="N", help="In Multi-Strike, the stage; 1 if none.")
@click.option(
    "--roll",
    metavar="NAME",
    help="What came with the deal, such as free-ride, or 4x for all lines.",
)
@click.option(
    "--log", "path", type=UserPath(), help="Take the game, and what waits on it, from this log."
)
@click.option("--all", "show_all", is_flag=True, help="List all 32 holds, even in a terminal.")
@click.option(
    "--seen", metavar="CARDS", multiple=True, help="In stud, the cards of earlier rounds."
)
@bet_option
@json_option
def hint(
    request: GameRequest,
    cards: tuple[str, ...],
    multipliers: tuple[int, ...],
    stage: int | None,
    roll: str | None,
    path: Path | None,
    show_all: bool,
    seen: tuple[str, ...],
    bet: int,
    as_json: bool,
) -> None:
    """Show the best way to play any hand.

    In draw poker, list the best holds with their exact values, counting what they earn for later
    hands. A wild card may be typed as W. In stud, give the exact chances to win, draw and lose.
    With no CARDS, read one hand a line from standard input.

    \b
    Examples:
      vp hint --paytable 9-6 Ks Jh Th 7s 5c
      vp hint --feature ultimate-x --multipliers 1,1,12 4c 9c Tc Jc Jd
      vp hint --variant stud 8c 8d Kh 5s 3c --seen "Ah Ad 9c"
    """
    selection, carried = _game(request, multipliers, path)
    require_bet(selection, bet)
    machine, gone = selection.game.machine, parse_cards(" ".join(seen))
    if machine is None:
        if multipliers or stage or roll:
            raise InputError("--multipliers, --stage and --roll are for draw poker with a feature")
    elif gone:
        raise InputError("--seen is for stud; each hand of draw poker has a fresh deck")
    else:
        if multipliers or stage or not carried:
            carried = carried_for(machine, multipliers, stage)
        roll = roll_for(machine, carried, roll)

    def answer(text: str) -> None:
        hand = read_hand(selection.game, text)
        if machine is None:
            _hint_odds(selection, hand, gone, as_json)
        else:
            problem = HoldProblem(machine, bet, hand, carried, roll)
            _hint_holds(selection.record, problem, as_json, show_all or not sys.stdout.isatty())
        if not cards and not as_json:
            say("")

    each_hand(cards, answer)


def _game(
    request: GameRequest, multipliers: tuple[int, ...], path: Path | None
) -> tuple[Selection, tuple[int, ...]]:
    """Return the game asked for, and what the log says that its lines carry."""
    if path is None:
        return on_lines_of(multipliers, request).select(), ()
    with open_history(path, request.registry) as history:
        history.skip_to_end()
    if (state := history.state) is None or state.game is None:
        raise InputError(f"{path} holds no game yet")
    if not request.is_explicit:
        return request.registry.restore(state.game), state.hand.carried
    selection = request.select(state.game)
    return selection, evolve(state, selection.record).hand.carried


def _hint_holds(record: GameChosen, problem: HoldProblem, as_json: bool, show_all: bool) -> None:
    if not (solution := solution_for(problem.machine, problem.bet)).is_exact:
        with progress("Solving") as report:
            solution.play(report)
    choice = judge_hold(problem)
    if as_json:
        say_json(hint_result(choice))
        return
    heading = f" in {record.machine_name}"
    if record.is_plain:
        heading += f", {staking(problem.machine, problem.bet)}"
    above = [
        cards_text(problem.cards) + heading,
        *map(wrapped, advice.situation(problem)),
        styled(spelt(advice.best_hold(choice)), bold=True),
        *(wrapped(spelt(line)) for line in advice.reasons(choice)),
        "",
    ]
    below = ["", *_holds_table(choice, show_all), "", wrapped(_legend(choice, show_all))]
    # Leave a line for the command, one for the next prompt, and one for the table's head.
    room = shutil.get_terminal_size().lines - len("\n".join(above + below).splitlines()) - 3
    endings = _endings_table(choice, None if show_all else max(room, _FEWEST_ENDINGS))
    say(*above, *endings, *below)


def _endings_table(choice: HoldChoice, most: int | None) -> list[str]:
    """Show how the best hold ends. To save room, join the wins that add least to its value."""
    *chances, nothing = choice.chances(choice.best).values()
    pays = zip(choice.game.pays, chances, strict=True)
    wins = [(pay.label, pay.at(choice.bet), chance) for pay, chance in pays if chance]
    shown = wins
    if most is not None and len(wins) >= most:
        shown = sorted(wins, key=lambda win: -win[1] * win[2])[: most - 2]
    rows = [
        *(
            (label, f"{pay:,}", chance)
            for label, pay, chance in wins
            if (label, pay, chance) in shown
        ),
        ("Any other win", "", sum(win[2] for win in wins if win not in shown)),
        ("Nothing", "0", nothing),
    ]
    lines = [(*name, percent(chance), one_in(chance)) for *name, chance in rows if chance]
    return columns([("It ends as", "Pays", "Chance", ""), *lines], "<>><")


def _holds_table(choice: HoldChoice, show_all: bool) -> list[str]:
    best = choice.best.value
    top = "best" if choice.ranked[1].value < best else "tied best"
    parts = ("Now", "Later") if _counts_later(choice) else ()
    rows = [
        (
            cards_text(hold.cards) or "nothing",
            " ".join(map(str, hold.positions)),
            *(f"{float(part):,.6f}" for part in (hold.value - hold.later, hold.later) if parts),
            f"{float(hold.value):,.6f}",
            f"{float(best - hold.value):,.6f}" if hold.value < best else top,
        )
        for hold in choice.ranked[: None if show_all else _FEW_HOLDS]
    ]
    head = "Hold", "Positions", *parts, "Value", "Gives up"
    return columns([head, *rows], "<<".ljust(len(head), ">"))


def _legend(choice: HoldChoice, show_all: bool) -> str:
    if choice.problem.machine.feature is None:
        legend = "A value is what comes back on average for each coin bet: 1 breaks even."
    else:
        counting = ", now and on later hands" if _counts_later(choice) else ""
        legend = (
            f"A value is what comes back on average{counting}, for each of a line's five coins."
        )
    return legend if show_all else f"{legend} For all 32 holds, add --all."


def _counts_later(choice: HoldChoice) -> bool:
    return any(hold.later for hold in choice.ranked)


def _hint_odds(selection: Selection, hand: Cards, seen: Cards, as_json: bool) -> None:
    game, variant = selection.game, selection.record.variant
    require_in_deck(hand + seen, game.deck)
    with guarded(variant):
        odds = game.odds(hand, seen)
        if odds is None:
            raise InputError(f"{variant} does not work out the odds of a hand, so it has no hints")
        result = odds_result(hand, odds)
    if as_json:
        say_json(result)
        return
    ways = result["ways"].items()
    rows = [(name.title(), percent(result[name]), f"{count:,}") for name, count in ways]
    say(
        f"{cards_text(hand)} in {selection.record.machine_name}",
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

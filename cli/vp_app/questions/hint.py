"""How is this hand best played?"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property, partial
from math import ceil
from typing import Annotated

from msgspec import Struct

from vp_app.document import Block, Cell, Details, Document, Grid, words
from vp_app.questions.asking import MachineQuestion
from vp_app.questions.parameters import (
    Hand,
    HandBet,
    MeterCoin,
    Meters,
    MultipliersInPlay,
    Parameter,
    read_hand,
)
from vp_app.questions.small_print import WithMeters, small_print
from vp_app.text import Text, spell
from vp_app.words import advice
from vp_app.words.figures import fine_figure, one_in, pay_per_coin, percent, staking
from vp_engine.coaching.coach import HoldChoice, judge_hold
from vp_engine.draw.game import HoldProblem, machine_of
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET
from vp_engine.game.state import State
from vp_engine.game.transitions import evolve
from vp_engine.game.variant import Selection, guarded
from vp_engine.poker.cards import Card, Cards, parse_cards, require_in_deck
from vp_engine.solver.machines.solution import solution_for
from vp_engine.solver.problems import carried_for, roll_for
from vp_engine.text import listed

_FEW_HOLDS = 5
# In brief, the reasons and the endings share this many lines, so that all fits 24 by 80.
_ROOM, _LINE, _FEWEST_ENDINGS = 7, 79, 3


class HoldValue(Struct):
    """One way to play the hand. Of its value for each coin, `later` comes on later hands."""

    hold: Cards
    positions: tuple[int, ...]
    ev: float
    exact: str | None
    later: float
    best: bool


class Holds(WithMeters):
    """All 32 holds, best first; how the best ends; and the discards that decide for it."""

    cards: Cards
    holds: list[HoldValue]
    chances: dict[str, float]
    penalties: list[Card]


class Chances(Struct):
    """A hand of stud's chances, and the ways that each can happen."""

    cards: Cards
    win: float
    draw: float
    lose: float
    ways: dict[str, int]


class Hint(MachineQuestion[Holds | Chances]):
    """Show the best way to play any hand.

    In draw poker, list the best holds with their exact values, counting what they earn for later
    hands. A wild card may be typed as W. In stud, give the exact chances to win, draw and lose.
    With no CARDS, read one hand a line from standard input.
    """

    cards: Hand
    multipliers: MultipliersInPlay
    stage: Annotated[
        int | None, Parameter("count", "Stage", "In Multi-Strike, the stage; 1 if none.", least=1)
    ]
    roll: Annotated[
        str | None,
        Parameter("text", "With the deal", "What came with the deal, such as free-ride or 4x."),
    ]
    log: Annotated[
        str | None, Parameter("file", "Log", "Take the game, and what waits on it, from this log.")
    ]
    seen: Annotated[
        tuple[str, ...],
        Parameter("cards", "Cards seen", "In stud, the cards of earlier rounds.", repeats=True),
    ]
    meter: Meters
    coin: MeterCoin
    bet: HandBet

    folds = "List all 32 holds, even in a terminal."
    unfolds_in_pipe = True
    examples = (
        "--paytable 9-6 Ks Jh Th 7s 5c",
        "--feature ultimate-x --multipliers 1,1,12 4c 9c Tc Jc Jd",
        '--variant stud 8c 8d Kh 5s 3c --seen "Ah Ad 9c"',
    )

    def __post_init__(self) -> None:
        if not self.log:
            self.take_lines_from(self.multipliers)
        if not self._is_without_fee:
            self.require_bet(self.selection, self.bet)
        if machine_of(self.selection.game):
            if self.seen:
                raise InputError(
                    f"{self.called('seen')} is for stud; each hand of draw poker has a fresh deck"
                )
            self._problem(())  # Whatever the cards, the rest must make sense.
        elif self.multipliers or self.stage or self.roll:
            names = listed(map(self.called, ("multipliers", "stage", "roll")))
            raise InputError(f"{names} are for draw poker with a feature")

    @cached_property
    def logged(self) -> State | None:
        if self.log is None:
            return None
        with self.context.history(self.log) as history:
            history.skip_to_end()
        if history.state is None or history.state.game is None:
            raise InputError(f"{self.log} holds no game yet")
        return history.state

    @cached_property
    def selection(self) -> Selection:
        return self.context.select(self.request, self.logged.game if self.logged else None)

    def answer(self) -> Holds | Chances:
        cards = read_hand(self.selection.game, self.cards)
        if machine_of(self.selection.game) is None:
            return self._chances(cards)
        problem = self._problem(cards)
        if not (solution := solution_for(problem.machine, problem.bet)).is_exact:
            with self.context.progress("Solving") as report:
                solution.long_run(report)
        choice = judge_hold(problem)
        holds = [
            HoldValue(
                hold=hold.cards,
                positions=hold.positions,
                ev=float(hold.value),
                exact=str(hold.value) if solution.is_exact else None,
                later=float(hold.later),
                best=hold.value == choice.best.value,
            )
            for hold in choice.ranked
        ]
        chances = {row: float(chance) for row, chance in choice.chances(choice.best).items()}
        penalties = [it.card for it in choice.penalties(choice.runner_up)]
        return Holds(cards, holds, chances, penalties).with_meters(self.record)

    def tell(self, answer: Holds | Chances) -> Document:
        title = self.record.machine_name
        if isinstance(answer, Chances):
            bet = self.bet if "bet" in self.given else None
            return self.document(title, self.bet, *_tell_chances(answer, bet))
        choice = judge_hold(self._problem(answer.cards))
        if self.record.is_plain:
            title += f", {staking(self.machine, self.bet)}"
        if not self.context.is_command:
            return self.document(title, self.bet, *self._on_a_screen(answer, choice))
        hand: Text = answer.cards, *(f"  {line}" for line in advice.situation(choice.problem))
        reasons = advice.reasons(choice)
        room = _ROOM - sum(ceil(len(spell(reason)) / _LINE) for reason in reasons)
        room -= bool(self.record.feature) + ceil(len(spell(hand)) / _LINE)
        everything: list[Block] = [_endings(choice), _holds(answer.holds)]
        everything += [] if self._is_without_fee else small_print(self.record)
        brief = [_endings(choice, max(room, _FEWEST_ENDINGS)), _holds(answer.holds[:_FEW_HOLDS])]
        return self.document(
            title,
            self.bet,
            words(*hand, tone="strong"),
            words(*advice.best_hold(choice), tone="strong"),
            *(words(*reason) for reason in reasons),
            Details("All 32 holds", everything, list(brief)),
            words(self._legend(answer), tone="soft"),
        )

    def _on_a_screen(self, answer: Holds, choice: HoldChoice) -> Iterator[Block]:
        """The keypad shows the cards, and a thumb's width has room for coins alone."""
        yield from (words(line, tone="soft") for line in advice.situation(choice.problem))
        yield words(*advice.best_hold(choice), tone="strong")
        yield from (words(*reason) for reason in advice.reasons(choice))
        coins, top = self.bet * self.record.lines, answer.holds[0].ev
        rows: list[tuple[Cell, ...]] = [
            (
                hold.hold or "nothing",
                f"{hold.ev * coins:,.2f}",
                "best" if hold.best else fine_figure(Fraction((top - hold.ev) * coins)),
            )
            for hold in answer.holds
        ]
        grid = partial(Grid, ("Hold", "Coins", "Gives up"), align="<>>")
        yield Details("All 32 holds", [grid(rows)], [grid(rows[:_FEW_HOLDS])])
        yield _endings(choice)
        yield from [] if self._is_without_fee else small_print(self.record)

    @property
    def _is_without_fee(self) -> bool:
        """Whether five coins were asked for on a machine that also takes a hand with no fee."""
        machine = machine_of(self.selection.game)
        is_five = "bet" in self.given and self.bet == FULL_BET
        return is_five and machine is not None and machine.without_fee is not None

    def _problem(self, cards: Cards) -> HoldProblem:
        machine = (self.machine.without_fee if self._is_without_fee else None) or self.machine
        state = self.logged
        if state and not (self.multipliers or self.stage):
            state = evolve(state, self.record) if self.request.is_explicit else state
            carried = state.hand.carried or machine.start
        else:
            carried = carried_for(machine, self.multipliers or (), self.stage)
        return HoldProblem(machine, self.bet, cards, carried, roll_for(machine, carried, self.roll))

    def _chances(self, cards: Cards) -> Chances:
        game, variant = self.selection.game, self.record.variant
        seen = parse_cards(" ".join(self.seen))
        require_in_deck(cards + seen, game.deck)
        with guarded(variant):
            if (odds := game.odds(cards, seen)) is None:
                raise InputError(
                    f"{variant} does not work out the odds of a hand, so it has no hints"
                )
            ways = {"win": odds.win, "draw": odds.draw, "lose": odds.lose}
            win, draw, lose = (count / odds.total for count in ways.values())
        return Chances(cards, win, draw, lose, ways)

    def _legend(self, answer: Holds) -> str:
        if self.record.feature is None:
            return "A value is what comes back on average for each coin bet: 1 breaks even."
        counting = ", now and on later hands" if any(hold.later for hold in answer.holds) else ""
        if self.record.feature.has_second_roll:
            counting = ", with any multiplier still to come"
        return f"A value is what comes back on average{counting}, for each of a line's five coins."


def _endings(choice: HoldChoice, most: int | None = None) -> Grid:
    """Show how the best hold ends. To save room, join the wins that add least to its value."""
    *chances, nothing = choice.chances(choice.best).values()
    shown = wins = [win for win in zip(choice.game.pays, chances, strict=True) if win[1]]
    if most is not None and len(wins) >= most:
        shown = sorted(wins, key=lambda win: -win[0].payout(choice.bet) * win[1])[: most - 2]
    rows = [
        *((pay.label, pay_per_coin(pay, choice.bet), it) for pay, it in wins if (pay, it) in shown),
        ("Any other win", "", sum(chance for pay, chance in wins if (pay, chance) not in shown)),
        ("Nothing", "0", nothing),
    ]
    cells = [(label, pay, percent(chance), one_in(chance)) for label, pay, chance in rows if chance]
    return Grid(("It ends as", "Pays", "Chance", ""), cells, "<>><")


def _holds(holds: Sequence[HoldValue]) -> Grid:
    top = "tied best" if holds[1].best else "best"
    parts = ("Now", "Later") if any(hold.later for hold in holds) else ()
    rows: list[tuple[Cell, ...]] = [
        (
            hold.hold or "nothing",
            " ".join(map(str, hold.positions)),
            *(f"{part:,.6f}" for part in (hold.ev - hold.later, hold.later) if parts),
            f"{hold.ev:,.6f}",
            top if hold.best else f"{holds[0].ev - hold.ev:,.6f}",
        )
        for hold in holds
    ]
    header = "Hold", "Positions", *parts, "Value", "Gives up"
    return Grid(header, rows, "<<".ljust(len(header), ">"))


def _tell_chances(chances: Chances, bet: int | None) -> Iterator[Block]:
    edge = chances.win - chances.lose
    verdict = "A win and a loss are equally likely: every bet breaks even on average."
    if edge > 0:
        verdict = f"The odds favour you: each coin bet gains {edge:.4f} on average."
    elif edge < 0:
        verdict = f"Bet the least that you can: each coin bet loses {-edge:.4f} on average."
    yield words(chances.cards, tone="strong")
    yield words(verdict, tone="strong")
    if bet:
        yield words(f"A bet of {bet:,} expects {bet * edge:+,.2f} coins.")
    ways = chances.ways.items()
    rows = [(name.title(), percent(getattr(chances, name)), f"{count:,}") for name, count in ways]
    yield Grid(("", "Chance", "Ways"), rows, "<>>")

"""The sections of a review that weigh holds and bets. Columns of costs add up as shown."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from vp_app.words import voice
from vp_app.words.figures import (
    average_coins,
    decimals_for,
    figure,
    fine_figure,
    floored_percent,
    percent,
    rounded_parts,
)
from vp_app.words.review.document import Block, Cell, Commands, Shares, Steps, Table
from vp_app.words.review.pace import Pace
from vp_engine.coaching.review.findings import Accuracy, DrawFindings, Skill, StudFindings
from vp_engine.game.machine import HoldProblem
from vp_engine.poker.cards import HAND_SIZE, Cards
from vp_engine.text import counted

_HABITS = 8


def holds(draw: DrawFindings, pace: Pace) -> Iterator[Block]:
    """Say how many holds were right, with help and without."""
    overall = draw.skill.overall
    hourly = f" That is {pace.hourly(overall.cost / overall.hands)} an hour, {pace}."
    yield from _with_aid(holds_verdict(draw) + (hourly if overall.cost else ""), draw.skill)


def holds_verdict(draw: DrawFindings) -> str:
    """Say how many holds were right, and what the others cost."""
    overall = draw.skill.overall
    right = f"{overall.hands - overall.mistakes:,} of {counted(overall.hands, 'hold')}"
    share = f"{fine_figure(100 * overall.cost / draw.staked)}% of the {voice.coins(draw.staked)}"
    verdict = f"{_given_up(overall)}, or {share} that you bet." if overall.cost else "Perfect play!"
    return f"You got {right} right ({share_right(overall)}). {verdict}"


def split(draw: DrawFindings) -> Iterator[Block]:
    """Split the result into its causes."""
    # The cost is rounded by itself, so that it reads the same here as everywhere else.
    cost = round(draw.cost, 2)
    edge, deal_luck, carried = rounded_parts([draw.edge, draw.deal_luck, draw.carried])
    draw_luck = draw.net - edge - deal_luck + cost + carried
    waiting = [("Still waiting", -carried, "what a feature has left for later hands")]
    yield from _adding_up(
        "Result in draw poker",
        ("The table's edge", edge, "what perfect play expects on your bets"),
        ("Luck of the deal", deal_luck, "your first five cards, against average"),
        ("Mistakes", -cost, "your holds, against the best ones"),
        ("Luck of the draw", draw_luck, "what you drew, against average"),
        *(waiting if draw.carried else []),
    )


def costliest_holds(draw: DrawFindings, commands: Commands) -> Iterator[Block]:
    """List the worst holds, and say what to do about them."""
    rows = [
        (
            f"{each.number:,}",
            f"{each.variant} {in_play(each.choice.problem)}".strip(),
            each.choice.problem.cards,
            _kept(each.choice.chosen.cards),
            _kept(each.choice.best.cards),
            fine_figure(each.choice.cost),
        )
        for each in draw.costliest
    ]
    if rows:
        header = "Hand", "Game", "Dealt", "You held", "Best", "Cost"
        yield Table(header, rows, "><<<<>", hands=tuple(each.number for each in draw.costliest))
    if rows and commands:
        yield Table((), commands, "<<")


def habits(draw: DrawFindings) -> Iterator[Block]:
    """Group the mistakes by kind."""
    kinds = [(each.chosen, each.best, each.times, each.cost) for each in draw.habits[:_HABITS]]
    if rest := draw.habits[_HABITS:]:
        cost = sum((habit.cost for habit in rest), Fraction())
        kinds.append((counted(len(rest), "other kind"), "", sum(h.times for h in rest), cost))
    costs = _costs(cost for *_, cost in kinds)
    rows = [
        (chosen, best, f"{times:,}", cost)
        for (chosen, best, times, _), cost in zip(kinds, costs, strict=True)
    ]
    if rows:
        yield Table(("You chose", "Best was", "Times", "Cost"), rows, "<<>>")


def periods(draw: DrawFindings) -> Iterator[Block]:
    """Show the accuracy of each stretch of the log."""
    parts = {f"{each.first:,}-{each.last:,}": each.accuracy for each in draw.periods}
    if parts:
        ends = [(f"{p.last:,}", p.accuracy.share_right or Fraction()) for p in draw.periods]
        yield Shares("Holds that were right, in the stretch up to each hand", ends)
        yield _accuracies("Hands", parts)


def rare_hands(draw: DrawFindings) -> Iterator[Block]:
    """Set the rare hands seen against those expected."""
    rows = [
        (rare.title, rare.label, f"{rare.seen:,}", fine_figure(rare.expected))
        for rare in draw.rare_hands
    ]
    if rows:
        yield Table(("Game", "Hand", "Seen", "Perfect play expects"), rows, "<<>>")


def bets_verdict(stud: StudFindings) -> str:
    """Say how often a large bet went against the odds."""
    overall = stud.skill.overall
    rounds = counted(overall.hands, "round")
    if not overall.mistakes:
        return f"In {rounds} you never bet large against the odds."
    mistakes = counted(overall.mistakes, "large bet")
    return f"In {rounds} you made {mistakes} against the odds. {_given_up(overall)}."


def bets(stud: StudFindings) -> Iterator[Block]:
    """Say how well the bets followed the odds, and split the result."""
    yield from _with_aid(bets_verdict(stud), stud.skill)
    sides = {"With you": stud.favoured, "Against you, or even": stud.unfavoured}
    rows = [
        (name, f"{side.rounds:,}", figure(Fraction(side.staked, side.rounds), 1))
        for name, side in sides.items()
        if side.rounds
    ]
    yield Table(("The odds were", "Rounds", "Average bet"), rows, "<>>")
    gain, loss, luck = rounded_parts([stud.favoured.expected, stud.unfavoured.expected, stud.luck])
    yield from _adding_up(
        "Result in stud",
        ("Bets with the odds", gain, "what they gain on average"),
        ("Bets against them", loss, "what they lose on average"),
        ("Luck", luck, "the dealer's cards, against average"),
    )


def costliest_bets(stud: StudFindings) -> Iterator[Block]:
    """List the worst bets."""
    rows: list[tuple[Cell, ...]] = []
    for each in stud.costliest:
        choice, odds = each.choice, each.choice.prospect.odds
        chances = (percent(ways / odds.total, 1) for ways in (odds.win, odds.lose))
        amounts = f"{choice.bet:,}", fine_figure(choice.cost)
        rows.append((f"{each.number:,}", choice.prospect.cards, *chances, *amounts))
    if hands := tuple(each.number for each in stud.costliest):
        yield Table(
            ("Hand", "Your cards", "Win", "Lose", "Bet", "Cost"), rows, "><>>>>", hands=hands
        )


def share_right(accuracy: Accuracy) -> str:
    """Return "97.5%", or a dash if there was nothing to get right."""
    return "-" if accuracy.share_right is None else floored_percent(accuracy.share_right)


def in_play(problem: HoldProblem) -> str:
    """Say in a word or two what a feature had in play: "Stage 2", or the multipliers' sum."""
    feature = problem.machine.feature
    if feature and feature.ladder:
        state = feature.state(problem.carried[0])
        return f"{state.label} {state.roll(problem.roll).words}".strip()
    total = sum(problem.multipliers)
    return f"{total}x" if total > problem.machine.lines else ""


def _with_aid(verdict: str, skill: Skill) -> Iterator[Block]:
    if not skill.aided.hands:
        yield f"{verdict} You had no hints or warnings."
        return
    yield verdict
    yield _accuracies("", {"On your own": skill.unaided, "With the coach's help": skill.aided})


def _accuracies(heading: str, parts: dict[str, Accuracy]) -> Table:
    costs = _costs(part.cost for part in parts.values())
    rows = [
        (name, f"{part.hands:,}", f"{part.mistakes:,}", share_right(part), cost)
        for (name, part), cost in zip(parts.items(), costs, strict=True)
    ]
    return Table((heading, "Decisions", "Mistakes", "Right", "Cost"), rows, "<>>>>")


def _adding_up(total: str, *parts: tuple[str, Fraction, str]) -> Iterator[Block]:
    yield Steps("How the result came about", [(name, coins) for name, coins, _ in parts], total)
    rows = [*parts, (total, sum((coins for _, coins, _ in parts), Fraction()), "")]
    cells = [(name, figure(coins, signed=True), meaning) for name, coins, meaning in rows]
    yield Table(("", "Coins", ""), cells, "<><", ends_in_total=True)


def _costs(costs: Iterable[Fraction]) -> list[str]:
    exact = list(costs)
    decimals = decimals_for(sum(exact, Fraction()))
    return [figure(cost, decimals) for cost in rounded_parts(exact, decimals)]


def _kept(cards: Cards) -> Cell:
    return "all five" if len(cards) == HAND_SIZE else cards or "nothing"


def _given_up(accuracy: Accuracy) -> str:
    mistakes = "The mistake" if accuracy.mistakes == 1 else f"The {accuracy.mistakes:,} mistakes"
    return f"{mistakes} gave up an expected {average_coins(accuracy.cost)}"

"""What a review says, in the order that it says it."""

from collections.abc import Iterator
from fractions import Fraction

from vp_cli import voice
from vp_cli.amounts import average_coins, figure, fine_figure, floored_percent, rounded_parts
from vp_cli.figures import percent
from vp_cli.plots import Series
from vp_cli.reports.document import Block, Document, Lines, Section, Shares, Steps, Table
from vp_engine.analysis.review.findings import (
    Accuracy,
    DrawFindings,
    GameTotals,
    Practice,
    Review,
    Skill,
    StudFindings,
)
from vp_engine.text import counted

_HABITS = 8


def tell_review(review: Review, log: str) -> Document:
    """Put a review into words, tables and charts. `log` is the log as a command would name it."""
    state = review.state
    if state is None:
        return Document("Review", "The log is empty: no game has been started in it.", (), ())
    bought = f", after buying in for {state.bought:,}" if state.bought else ""
    played = f"{counted(state.hands, 'hand')} played, {voice.standing(review.net)}"
    opening = (
        f"{played if state.hands else 'No hand has ended yet'}. "
        f"The balance is {voice.coins(state.balance)}{bought}."
    )
    sections = (Section(heading, list(blocks)) for heading, blocks in _sections(review, log))
    return Document(
        f"Review of {state.start.player}'s play",
        opening,
        _highlights(review) if state.hands else (),
        [section for section in sections if section.blocks],
    )


def _sections(review: Review, log: str) -> Iterator[tuple[str, Iterator[Block]]]:
    draw = review.draw
    if draw.skill.overall.hands:
        yield "Your holds", _holds(draw)
        yield "Luck and skill", _split(draw)
        yield "Costliest hands", _costliest_holds(draw, log)
        yield "Habits", _habits(draw)
        yield "Accuracy over time", _periods(draw)
        yield "Rare hands", _rare_hands(draw)
    if review.stud.skill.overall.hands:
        yield "Your bets in stud", _stud(review.stud)
    if review.games:
        yield "Balance", _balance(review)
        yield "Games", _games(review.games)
    yield "Training", _practice(review.practice)
    yield "Left out", _left_out(review)


def _highlights(review: Review) -> list[tuple[str, str]]:
    holds, bets = review.draw.skill.overall, review.stud.skill.overall
    highlights = [(figure(review.net, 0, signed=True), "coins won or lost")]
    if holds.hands:
        highlights.append((_accuracy(holds), "of holds right"))
    if bets.hands:
        highlights.append((_accuracy(bets), "of stud bets sound"))
    if holds.hands or bets.hands:
        luck = review.draw.deal_luck + review.draw.draw_luck + review.stud.luck
        highlights.append((fine_figure(holds.cost + bets.cost), "coins given up by mistakes"))
        highlights.append((figure(luck, signed=True), "coins of luck"))
    return highlights


def _holds(draw: DrawFindings) -> Iterator[Block]:
    overall = draw.skill.overall
    right = f"{overall.hands - overall.mistakes:,} of {counted(overall.hands, 'hold')}"
    verdict = (
        f"{_mistakes_cost(overall)}, which is {percent(overall.cost / draw.staked, 2)} of the "
        f"{voice.coins(draw.staked)} that you bet."
        if overall.mistakes
        else "Perfect play!"
    )
    yield f"You got {right} right ({_accuracy(overall)}). {verdict}"
    yield from _by_aid(draw.skill)


def _by_aid(skill: Skill) -> Iterator[Block]:
    if not skill.aided.hands:
        yield "You had no hints or warnings."
        return
    parts = {"On your own": skill.unaided, "With a hint or a warning": skill.aided}
    costs = rounded_parts([part.cost for part in parts.values()])
    rows = [
        (name, f"{part.hands:,}", f"{part.mistakes:,}", _accuracy(part), figure(cost))
        for (name, part), cost in zip(parts.items(), costs, strict=True)
    ]
    yield Table(("", "Hands", "Mistakes", "Right", "Cost"), rows, "<>>>>")


def _split(draw: DrawFindings) -> Iterator[Block]:
    # The cost is rounded by itself, so that it reads the same here as everywhere else.
    cost = round(draw.cost, 2)
    edge, deal_luck = rounded_parts([draw.edge, draw.deal_luck])
    draw_luck = draw.net - edge - deal_luck + cost
    yield from _adding_up(
        "Result in draw poker",
        ("The table's edge", edge, "what perfect play expects on your bets"),
        ("Luck of the deal", deal_luck, "your first five cards, against average"),
        ("Mistakes", -cost, "your holds, against the best ones"),
        ("Luck of the draw", draw_luck, "what you drew, against average"),
    )


def _adding_up(total: str, *parts: tuple[str, Fraction, str]) -> Iterator[Block]:
    yield Steps("How the result came about", [(name, coins) for name, coins, _ in parts], total)
    rows = [*parts, (total, sum((coins for _, coins, _ in parts), Fraction()), "")]
    cells = [(name, figure(coins, signed=True), meaning) for name, coins, meaning in rows]
    yield Table(("", "Coins", ""), cells, "<><", ends_in_total=True)


def _costliest_holds(draw: DrawFindings, log: str) -> Iterator[Block]:
    rows = [
        (f"{number:,}", each.cards, each.chosen.cards, each.best.cards, fine_figure(each.cost))
        for number, each in draw.costliest
    ]
    if rows:
        yield Table(("Hand", "Dealt", "You held", "Best", "Cost"), rows, "><<<>")
        next_steps = [
            ("To see why:", f"vp replay {log} --mistakes"),
            ("To practise them:", f"vp train --log {log}"),
        ]
        yield Table((), next_steps, "<<")


def _habits(draw: DrawFindings) -> Iterator[Block]:
    rows = [
        (habit.chosen, habit.best, f"{habit.times:,}", fine_figure(habit.cost))
        for habit in draw.habits[:_HABITS]
    ]
    if rest := draw.habits[_HABITS:]:
        cost = sum((habit.cost for habit in rest), Fraction())
        times = sum(habit.times for habit in rest)
        rows.append((counted(len(rest), "other kind"), "", f"{times:,}", fine_figure(cost)))
    if rows:
        yield Table(("You chose", "Best was", "Times", "Cost"), rows, "<<>>")


def _periods(draw: DrawFindings) -> Iterator[Block]:
    periods = [(f"{each.first:,}-{each.last:,}", each.accuracy) for each in draw.periods]
    if periods:
        shares = [
            (f"{each.last:,}", each.accuracy.share_right or Fraction()) for each in draw.periods
        ]
        yield Shares("Holds that were right, in the stretch up to each hand", shares)
        rows = [
            (hands, _accuracy(part), f"{part.mistakes:,}", fine_figure(part.cost))
            for hands, part in periods
        ]
        yield Table(("Hands", "Right", "Mistakes", "Cost"), rows, "<>>>")


def _rare_hands(draw: DrawFindings) -> Iterator[Block]:
    rows = [
        (rare.title, rare.label, f"{rare.seen:,}", fine_figure(rare.expected))
        for rare in draw.rare_hands
    ]
    if rows:
        yield Table(("Game", "Hand", "Seen", "Perfect play expects"), rows, "<<>>")


def _stud(stud: StudFindings) -> Iterator[Block]:
    overall = stud.skill.overall
    verdict = f"{_mistakes_cost(overall)}." if overall.mistakes else "Well judged!"
    yield (
        f"In {counted(overall.hands, 'round')} you made "
        f"{counted(overall.mistakes, 'large bet')} against the odds. {verdict}"
    )
    yield from _by_aid(stud.skill)
    sides = {"The odds were with you": stud.favoured, "They were not": stud.unfavoured}
    rows = [
        (name, f"{bets.rounds:,}", figure(Fraction(bets.staked, bets.rounds), 1))
        for name, bets in sides.items()
        if bets.rounds
    ]
    yield Table(("", "Rounds", "Average bet"), rows, "<>>")
    gain, loss, luck = rounded_parts([stud.favoured.expected, stud.unfavoured.expected, stud.luck])
    yield from _adding_up(
        "Result in stud",
        ("Bets with the odds", gain, "what they gain on average"),
        ("Bets against them", loss, "what they lose on average"),
        ("Luck", luck, "the dealer's cards, against average"),
    )
    costliest = [
        (
            f"{number:,}",
            each.prospect.cards,
            percent(Fraction(each.prospect.odds.win, each.prospect.odds.total), 1),
            percent(Fraction(each.prospect.odds.lose, each.prospect.odds.total), 1),
            f"{each.bet:,}",
            fine_figure(each.cost),
        )
        for number, each in stud.costliest
    ]
    if costliest:
        yield Table(("Hand", "Your cards", "Win", "Lose", "Bet", "Cost"), costliest, "><>>>>")


def _balance(review: Review) -> Iterator[Block]:
    assert review.state is not None
    start, path = review.state.start.bankroll, review.path
    hands = [point.hand for point in path]
    series = [Series(hands, [start + point.real for point in path], "real")]
    if any(game.judged for game in review.games):
        series.append(Series(hands, [start + point.expected for point in path], "expected"))
    if any(game.mistakes for game in review.games):
        flawless = [start + point.flawless for point in path]
        series.append(Series(hands, flawless, "expected without mistakes"))
    yield Lines("Coins, not counting buy-ins" if review.state.bought else "Coins", tuple(series))


def _games(games: tuple[GameTotals, ...]) -> Iterator[Block]:
    rows = [
        (
            voice.game_name(game.record),
            f"{game.hands:,}",
            f"{game.staked:,}",
            figure(game.net, 0, signed=True),
            _accuracy(Accuracy(game.judged, game.mistakes)),
        )
        for game in games
    ]
    yield Table(("Game", "Hands", "Bet", "Result", "Right"), rows, "<>>>>")


def _practice(practice: Practice) -> Iterator[Block]:
    if practice.drills:
        share = _accuracy(Accuracy(practice.drills, practice.drills - practice.right))
        yield f"You got {practice.right:,} of {counted(practice.drills, 'drill')} right ({share})."
    rows = [
        (f"{test.variant} {test.table}", f"{test.right:,} of {test.hands:,}")
        for test in practice.tests
    ]
    if rows:
        yield Table(("Latest tests", "Right"), rows, "<>")


def _left_out(review: Review) -> Iterator[Block]:
    for game in review.games:
        unjudged = game.hands - game.judged - game.abandoned - game.without_rules
        reasons = (
            (game.abandoned, "abandoned"),
            (game.without_rules, "its rules are not installed"),
            (unjudged, "vp cannot weigh this game's decisions"),
        )
        name = voice.game_name(game.record)
        for hands, reason in reasons:
            if hands:
                yield f"{counted(hands, 'hand')} of {name}, counted only in the totals: {reason}."
    if review.state and review.state.is_open:
        yield f"Hand {review.state.hand.number:,} is still open."


def _mistakes_cost(accuracy: Accuracy) -> str:
    mistakes = "The mistake" if accuracy.mistakes == 1 else f"The {accuracy.mistakes:,} mistakes"
    return f"{mistakes} gave up an expected {average_coins(accuracy.cost)}"


def _accuracy(accuracy: Accuracy) -> str:
    share = accuracy.share_right
    return "-" if share is None else floored_percent(share)

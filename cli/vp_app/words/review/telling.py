"""What a review says, in the order that it says it."""

from collections.abc import Iterator

from vp_app.words import voice
from vp_app.words.advice import beats
from vp_app.words.figures import average_coins, figure, fine_figure
from vp_app.words.review import decisions
from vp_app.words.review.decisions import share_right
from vp_app.words.review.document import Block, Commands, Curve, Document, Lines, Section, Table
from vp_app.words.review.pace import USUAL_PACE, Pace
from vp_app.words.review.progress import practice, progress_sections
from vp_engine.coaching.review.findings import Accuracy, GameTotals, Review
from vp_engine.text import counted, sentence

_HABITS_NAMED = 3


def tell_review(review: Review, pace: Pace = USUAL_PACE, commands: Commands = ()) -> Document:
    """Put a review into words, tables and charts. `commands` follow the costliest hands."""
    state = review.state
    if state is None:
        return Document("Review", _opening(review), (), ())
    parts = _sections(review, pace, commands)
    sections = (Section(heading, list(blocks)) for heading, blocks in parts)
    return Document(
        f"Review of {state.start.player}'s play",
        _opening(review),
        _highlights(review) if state.hands else (),
        [section for section in sections if section.blocks],
    )


def short_review(review: Review) -> list[str]:
    """Sum a review up in a few sentences."""
    draw, stud = review.draw, review.stud
    lines = [_opening(review)]
    if draw.skill.overall.hands:
        luck = voice.standing(round(draw.deal_luck + draw.draw_luck))
        lines += [decisions.holds_verdict(draw), f"Luck in draw poker has you {luck}."]
    for habit in draw.habits[:_HABITS_NAMED]:
        times = "once" if habit.times == 1 else f"{habit.times:,} times"
        rule, cost = beats(habit.best, habit.chosen), average_coins(habit.cost)
        lines.append(sentence(f"{rule}: missed {times}, for {cost}"))
    if stud.skill.overall.hands:
        luck = voice.standing(round(stud.luck))
        lines += [decisions.bets_verdict(stud), f"Luck in stud has you {luck}."]
    return lines


def _opening(review: Review) -> str:
    if (state := review.state) is None:
        return "The log is empty: no game has been started in it."
    bought = f", after buying in for {state.bought:,}" if state.bought else ""
    played = f"{counted(state.hands, 'hand')} played, {voice.standing(review.net)}"
    return (
        f"{played if state.hands else 'No hand has ended yet'}. "
        f"The balance is {voice.coins(state.balance)}{bought}."
    )


def _sections(
    review: Review, pace: Pace, commands: Commands
) -> Iterator[tuple[str, Iterator[Block]]]:
    draw = review.draw
    if review.games:
        yield "Balance", _balance(review)
    if draw.skill.overall.hands:
        yield "Your holds", decisions.holds(draw, pace)
        yield "Luck and skill", decisions.split(draw)
        yield "Costliest hands", decisions.costliest_holds(draw, commands)
        yield "Habits", decisions.habits(draw)
        yield "Accuracy over time", decisions.periods(draw)
        yield "Rare hands", decisions.rare_hands(draw)
    if review.stud.skill.overall.hands:
        yield "Your bets in stud", decisions.bets(review.stud)
        yield "Costliest bets", decisions.costliest_bets(review.stud)
    if review.games:
        yield "Games", _games(review.games)
    yield "Training", practice(review.learning, review.readiness, pace)
    if review.readiness:
        yield from progress_sections(review.readiness, pace)
    yield "Left out", _left_out(review)


def _highlights(review: Review) -> list[tuple[str, str]]:
    holds, bets = review.draw.skill.overall, review.stud.skill.overall
    highlights = [(figure(review.net, 0, signed=True), "coins won or lost")]
    if holds.hands:
        highlights.append((share_right(holds), "of holds right"))
    if bets.hands:
        highlights.append((share_right(bets), "of stud bets sound"))
    if holds.hands or bets.hands:
        luck = review.draw.deal_luck + review.draw.draw_luck + review.stud.luck
        highlights.append((fine_figure(holds.cost + bets.cost), "coins given up by mistakes"))
        highlights.append((figure(luck, 0, signed=True), "coins of luck"))
    return highlights


def _balance(review: Review) -> Iterator[Block]:
    assert review.state is not None
    start, path = review.state.start.bankroll, review.path
    hands = [point.hand for point in path]
    series = [Curve(hands, [start + point.real for point in path], "real")]
    if any(game.judged for game in review.games):
        series.append(Curve(hands, [start + point.expected for point in path], "expected"))
    if any(game.mistakes for game in review.games):
        flawless = [start + point.flawless for point in path]
        series.append(Curve(hands, flawless, "expected without mistakes"))
    yield Lines("Coins, not counting buy-ins" if review.state.bought else "Coins", tuple(series))


def _games(games: tuple[GameTotals, ...]) -> Iterator[Block]:
    rows = [
        (
            game.record.machine_name,
            f"{game.hands:,}",
            f"{game.staked:,}",
            figure(game.net, 0, signed=True),
            share_right(Accuracy(game.judged, game.mistakes)),
        )
        for game in games
    ]
    yield Table(("Game", "Hands", "Bet", "Result", "Right"), rows, "<>>>>")


def _left_out(review: Review) -> Iterator[Block]:
    for game in review.games:
        unjudged = game.hands - game.judged - game.abandoned - game.without_rules
        reasons = (
            (game.abandoned, "abandoned"),
            (game.without_rules, "its rules are not installed"),
            (unjudged, "vp cannot weigh this game's decisions"),
        )
        name = game.record.machine_name
        for hands, reason in reasons:
            if hands:
                yield f"{counted(hands, 'hand')} of {name}, counted only in the totals: {reason}."
    if review.state and review.state.is_open:
        yield f"Hand {review.state.hand.number:,} is still open."

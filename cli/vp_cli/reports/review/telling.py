"""What a review says, in the order that it says it."""

from collections.abc import Iterator

from vp_cli.reports.review import decisions
from vp_cli.reports.review.decisions import share_right
from vp_cli.reports.review.document import Block, Document, Lines, Section, Table
from vp_cli.shell.plots import Series
from vp_cli.words import voice
from vp_cli.words.figures import figure, fine_figure
from vp_engine.analysis.review.findings import Accuracy, GameTotals, Practice, Review
from vp_engine.text import counted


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
    if review.games:
        yield "Balance", _balance(review)
    if draw.skill.overall.hands:
        yield "Your holds", decisions.holds(draw)
        yield "Luck and skill", decisions.split(draw)
        yield "Costliest hands", decisions.costliest_holds(draw, log)
        yield "Habits", decisions.habits(draw)
        yield "Accuracy over time", decisions.periods(draw)
        yield "Rare hands", decisions.rare_hands(draw)
    if review.stud.skill.overall.hands:
        yield "Your bets in stud", decisions.bets(review.stud)
        yield "Costliest bets", decisions.costliest_bets(review.stud)
    if review.games:
        yield "Games", _games(review.games)
    yield "Training", _practice(review.practice)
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
            share_right(Accuracy(game.judged, game.mistakes)),
        )
        for game in games
    ]
    yield Table(("Game", "Hands", "Bet", "Result", "Right"), rows, "<>>>>")


def _practice(practice: Practice) -> Iterator[Block]:
    if practice.drills:
        share = share_right(Accuracy(practice.drills, practice.drills - practice.right))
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

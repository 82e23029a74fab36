"""What the trainer says: of each drill, and of how practice is going."""

from collections.abc import Sequence

from attrs import evolve

from vp_app.text import Text
from vp_app.words.advice import Advice, kept, tell_choice
from vp_app.words.figures import Pace, average_coins, whole_percent
from vp_app.words.voice import day_of
from vp_engine.coaching.coach import judge_hold
from vp_engine.coaching.drills.chart_lines import Topic, Topics
from vp_engine.coaching.drills.learning import GAPS, LEARNT, Lesson, Miss, TestScore
from vp_engine.coaching.drills.readiness import Readiness
from vp_engine.coaching.drills.syllabus import AnswerKey, Syllabus, answer_key
from vp_engine.coaching.entries import DRILL_LEVELS, Answer
from vp_engine.coaching.grading import mask_keeping
from vp_engine.draw.game import HoldProblem
from vp_engine.poker.cards import Cards
from vp_engine.solver.hold_kinds import name_hold
from vp_engine.solver.holds import Hold
from vp_engine.text import counted, listed

TEST_WAITS = "The test is not finished. It will wait: start the same test to carry on."
TEST_DROPPED = "The test was not finished, so its score was not saved."
_TREND = 3
_MOST_NAMED = 3


def introduction(syllabus: Syllabus, test: int | None, lessons: int, *, is_partial: bool) -> str:
    """Say what is to be practised, and how it is marked. `is_partial` if lessons lie unread."""
    game = syllabus.record.machine_name
    game += f", by the {syllabus.chart.level} chart" if syllabus.chart else ""
    if test:
        hands = counted(test, "hand" if syllabus.chart else "hard hand")
        words = f"A test of {hands} of {game}. No cards are drawn: only your holds count."
    else:
        status = "found so far" if is_partial else "to learn"
        own = f", with {counted(lessons, 'mistake')} of your own {status}" if lessons else ""
        words = f"Drills for {game}{own}. No coins are at stake."
    if syllabus.focus:
        words += f" The focus is {_named(syllabus.focus)}, against its neighbours."
    if syllabus.tolerance:
        words += f" An error of up to {syllabus.tolerance.normalize():f} coins is forgiven."
    return words


def source(miss: Miss, cards: Cards) -> str:
    """Say why a drill is back."""
    what = f"Your mistake from hand {miss.origin:,}" if miss.origin else "A drill you missed"
    is_alike = sorted(card.rank for card in cards) == sorted(card.rank for card in miss.cards)
    return f"{what}, {'in disguise' if is_alike else 'as the same rule in other cards'}."


def outlook(lesson: Lesson) -> str:
    """Say when a lesson will be back."""
    if lesson.is_learnt:
        return f"That is {LEARNT} right in a row: you have learnt this one."
    return f"This one will be back after {counted(GAPS[lesson.streak], 'more drill')}."


def verdict(key: AnswerKey, positions: tuple[int, ...]) -> Advice:
    """Say whether an answer was right, and why. A forgiven hold is not marked as the best."""
    chosen, line = key.hold(mask_keeping(positions)), key.line
    shortfall = key.shortfall(chosen.mask)
    advice = (
        _by_chart(key, line, chosen) if line else tell_choice(judge_hold(key.problem, positions))
    )
    if not key.is_right(chosen.mask):
        return advice
    if shortfall > 0:
        close = f"Close enough: it gives up only {average_coins(shortfall)}."
        return Advice((close,), (advice.headline, *advice.details[:1]), key.expected[0].positions)
    return evolve(advice, positions=positions)


def retold(answer: Answer) -> tuple[str, Advice]:
    """Name a drill from the log, and mark it as it was marked at the time."""
    problem, level = answer.problem, answer.event.chart
    assert problem is not None
    assert answer.record is not None
    chart = Topics(problem.machine, problem.bet, level) if level in DRILL_LEVELS else None
    by = f", by the {level} chart" if chart else ""
    title = f"A drill of {answer.record.machine_name}{by}, on {day_of(answer.time)}"
    return title, verdict(answer_key(problem, chart), answer.positions)


def missed(number: int, key: AnswerKey, positions: tuple[int, ...]) -> list[Text]:
    """Retell a test's miss in two lines of a list."""
    chosen, expected, problem = key.hold(mask_keeping(positions)), key.expected[0], key.problem
    rule = _named(key.line) if key.line else _kind(key, expected)
    at = f" at {words}" if (words := in_play(problem)) else ""
    cost = average_coins(key.shortfall(chosen.mask))
    return [
        (f"  Hand {number:,}, ", problem.cards, f"{at}: you held ", kept(chosen), f" ({cost})."),
        ("    Hold ", kept(expected), f": {rule}."),
    ]


def trend(earlier: Sequence[TestScore]) -> str:
    """Give the scores of the last few tests."""
    scores = ", ".join(f"{score(test)} on {day_of(test.time)}" for test in earlier[-_TREND:])
    return f"{'Last time' if len(earlier) == 1 else 'Before that'}: {scores}."


def _by_chart(key: AnswerKey, line: Topic, chosen: Hold) -> Advice:
    expected, shortfall = key.expected[0], key.shortfall(chosen.mask)
    if chosen in key.expected:
        return Advice((f"Right: {_named(line)}.",), _shortcut(key, chosen))
    applies: Text = (f"The chart plays {_named(line)}, and holds ", kept(expected), ".")
    if shortfall <= 0:
        ahead = f"better than the chart, by {average_coins(-shortfall)}"
        return Advice((f"Right: {ahead if shortfall else 'as good as the chart'}.",), (applies,))
    taken = key.line_of(chosen.mask)
    if taken is line:
        took = "That line fits twice here, and you took the wrong cards"
    elif taken:
        took = f"You took {_named(taken)}"
    else:
        took = f"No line has your hold: {_kind(key, chosen)}"
    cost = f" gives up {average_coins(shortfall)} on average."
    holds: Text = ("The chart holds ", kept(expected), "; holding ", kept(chosen), cost)
    headline = f"The chart plays {_named(line)}."
    return Advice((headline,), ((f"{took}.",), holds), expected.positions)


def _shortcut(key: AnswerKey, chosen: Hold) -> tuple[Text, ...]:
    """Own up to it where the chart trades a little value for fewer lines."""
    best = key.ranked[0]
    if best.value == chosen.value:
        return ()
    gain = average_coins((best.value - chosen.value) * key.problem.bet * key.problem.machine.lines)
    return (("Perfect play would hold ", kept(best), f", for {gain} more."),)


def _named(line: Topic) -> str:
    return f"line {line.number} ({line.name})"


def _kind(key: AnswerKey, hold: Hold) -> str:
    return name_hold(key.problem.machine.game, key.problem.cards, hold.mask)


def progress_sentences(ready: Readiness, pace: Pace) -> list[str]:
    """Say how much is learnt, what is weak, and what the mistakes that remain would cost."""
    lines = []
    if ready.lines:
        learnt, total = len(ready.with_status("learnt")), len(ready.lines)
        lines.append(
            f"You have learnt {learnt} of the {total} lines of the {ready.chart} chart."
            if ready.chart
            else f"Kinds of hold learnt: {learnt} of the {total} that you have drilled."
        )
    if weak := sorted(ready.with_status("weak"), key=lambda e: e.score.right / e.score.asked):
        names = [f"line {each.number}" if each.number else each.name for each in weak]
        if len(rest := names[_MOST_NAMED:]) > 1:
            names[_MOST_NAMED:] = [f"{len(rest)} more"]
        lines.append(f"Still weak: {listed(names)}.")
    if ready.leaks:
        mistakes = f"{len(ready.leaks):,} mistakes" if ready.leaks[1:] else "mistake"
        lines.append(
            f"The {mistakes} still to unlearn would cost about {pace.hourly(ready.cost)} an hour, "
            f"{pace}."
        )
    elif any(line.score.asked for line in ready.lines):
        lines.append("No mistake is left to unlearn.")
    if ready.chart:
        when = "" if ready.leaks else f", {pace}"
        lines.append(f"The chart itself gives up {pace.hourly(ready.chart_cost)} an hour{when}.")
    return lines


def share(test: TestScore) -> float:
    """Return the share of a test's hands that were right."""
    return test.event.right / (test.event.hands or 1)


def score(test: TestScore) -> str:
    """Return "17 of 20 (85%)"."""
    return f"{test.event.right:,} of {test.event.hands:,} ({whole_percent(share(test))})"


def in_play(problem: HoldProblem) -> str:
    """Say in a word or two what a feature had in play: "Stage 2", or the multipliers' sum."""
    feature = problem.machine.feature
    if feature and feature.ladder:
        state = feature.state(problem.carried[0])
        return f"{state.label} {state.roll(problem.roll).words}".strip()
    total = sum(problem.multipliers)
    return f"{total}x" if total > problem.machine.lines else ""

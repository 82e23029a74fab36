"""Am I ready? The answer in sentences, and in tables."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from vp_app.words.advice import beats
from vp_app.words.figures import percent
from vp_app.words.review.decisions import share_right
from vp_app.words.review.document import Block, Document, Section, Shares, Table
from vp_app.words.review.pace import USUAL_PACE, Pace
from vp_engine.coaching.drills.learning import LEARNT, Learning, TestScore
from vp_engine.coaching.drills.readiness import LineProgress, Readiness
from vp_engine.coaching.review.findings import Accuracy
from vp_engine.text import counted, listed

_MOST_LEAKS = 8
_MOST_TESTS = 10
_MOST_NAMED = 3


def tell_progress(ready: Readiness, pace: Pace = USUAL_PACE) -> Document:
    """Lay out all that is known of the progress with one machine."""
    highlights = [(f"{len(ready.with_status('learnt'))} of {len(ready.lines)}", _nouns(ready))]
    if ready.tests:
        highlights.append((percent(_share(ready.tests[-1]), 0), "in the last test"))
    highlights.append((pace.hourly(ready.cost), "an hour in mistakes"))
    sections = (Section(title, list(blocks)) for title, blocks in progress_sections(ready, pace))
    return Document(
        f"Progress in {ready.record.machine_name}",
        " ".join(progress_sentences(ready, pace)) or "You have not drilled this game yet.",
        highlights if ready.lines else (),
        [section for section in sections if section.blocks],
    )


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


def progress_sections(ready: Readiness, pace: Pace) -> Iterator[tuple[str, Iterator[Block]]]:
    """Yield the headings and tables of the progress with one machine."""
    yield f"Lines of the {ready.chart} chart" if ready.chart else "Kinds of hold", _lines(ready)
    yield "Mistakes to unlearn", _leaks(ready, pace)
    yield "Tests", _tests(ready.tests[-_MOST_TESTS:])


def practice(learning: Learning, ready: Readiness | None, pace: Pace) -> Iterator[Block]:
    """Sum up a whole log's drills, and list the tests that `ready` leaves out."""
    if drills := learning.answered:
        share = share_right(Accuracy(drills, drills - learning.right))
        yield f"You got {learning.right:,} of {counted(drills, 'drill')} right ({share})."
    if ready:
        game = f"You last drilled {ready.record.machine_name}."
        yield " ".join([game, *progress_sentences(ready, pace)])
    others = [test for test in learning.tests if not ready or test not in ready.tests]
    if rows := [(day(t), t.machine, score(t)) for t in others[-_MOST_TESTS:]]:
        yield Table(("Date", "Other tests" if ready else "Tests", "Right"), rows, "<<>")


def day(test: TestScore) -> str:
    """Return the date of a test."""
    return test.time.partition("T")[0]


def score(test: TestScore) -> str:
    """Return "17 of 20 (85%)"."""
    return f"{test.event.right:,} of {test.event.hands:,} ({percent(_share(test), 0)})"


def _lines(ready: Readiness) -> Iterator[Block]:
    if not ready.lines:
        return
    if ready.chart:
        rows = [(line.number or "", *_standing(line)) for line in ready.lines]
        numbers = tuple(row[0] for row in rows)
        yield Table(("Line", "Hold", "Right", "Status"), rows, "><><", focus=numbers)
    else:
        yield Table(("Best hold", "Right", "Status"), list(map(_standing, ready.lines)), "<><")
    yield f"It takes {LEARNT} right answers in a row to learn one."


def _standing(line: LineProgress) -> tuple[str, ...]:
    right = f"{line.score.right:,}/{line.score.asked:,}" if line.score.asked else "-"
    return line.name, right, line.status


def _leaks(ready: Readiness, pace: Pace) -> Iterator[Block]:
    kinds = [(beats(e.lesson.best, e.lesson.chosen), e.lesson.misses, e.cost) for e in ready.leaks]
    if rest := kinds[_MOST_LEAKS:]:
        misses, cost = sum(each[1] for each in rest), sum(each[2] for each in rest)
        kinds[_MOST_LEAKS:] = [(counted(len(rest), "other rule"), misses, cost)]
    if rows := [(rule, f"{misses:,}", pace.hourly(cost)) for rule, misses, cost in kinds]:
        yield Table(("The rule", "Missed", "An hour"), rows, "<>>")


def _tests(tests: Sequence[TestScore]) -> Iterator[Block]:
    if len(tests) > 1:
        yield Shares("Right in each test", [(day(test)[5:], _share(test)) for test in tests])
    if rows := [(day(test), _marking(test), score(test)) for test in tests]:
        yield Table(("Date", "Marked by", "Right"), rows, "<<>")


def _marking(test: TestScore) -> str:
    event = test.event
    words = f"the {event.chart} chart" if event.chart else "perfect play"
    words += ", on one line" if event.focus else ""
    return words + (f", forgiving {event.tolerance} coins" if event.tolerance else "")


def _share(test: TestScore) -> Fraction:
    return Fraction(test.event.right, test.event.hands or 1)


def _nouns(ready: Readiness) -> str:
    return "lines learnt" if ready.chart else "kinds of hold learnt"

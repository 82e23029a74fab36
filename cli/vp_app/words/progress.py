"""How practice is going, in words that drills, progress and a review share."""

from vp_app.words.figures import Pace, percent
from vp_engine.coaching.drills.learning import TestScore
from vp_engine.coaching.drills.readiness import Readiness
from vp_engine.draw.game import HoldProblem
from vp_engine.text import listed

_MOST_NAMED = 3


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
    return f"{test.event.right:,} of {test.event.hands:,} ({percent(share(test), 0)})"


def in_play(problem: HoldProblem) -> str:
    """Say in a word or two what a feature had in play: "Stage 2", or the multipliers' sum."""
    feature = problem.machine.feature
    if feature and feature.ladder:
        state = feature.state(problem.carried[0])
        return f"{state.label} {state.roll(problem.roll).words}".strip()
    total = sum(problem.multipliers)
    return f"{total}x" if total > problem.machine.lines else ""

"""The progress with one machine, as JSON."""

from attrs import asdict

from vp_app.words.review.pace import USUAL_PACE, Pace
from vp_engine.coaching.drills.learning import TestScore
from vp_engine.coaching.drills.readiness import Leak, Readiness


def progress_result(ready: Readiness, pace: Pace = USUAL_PACE) -> dict[str, object]:
    """Return what is learnt, the mistakes that remain with their cost in dollars, and the tests."""
    record = ready.record
    return {
        "variant": record.variant,
        "options": record.choices,
        "bet": ready.bet,
        "chart": ready.chart,
        "lines": [
            {"number": line.number, "name": line.name, "status": line.status} | asdict(line.score)
            for line in ready.lines
        ],
        "mistakes": [_leak(leak, pace) for leak in ready.leaks],
        "hourly_cost": pace.in_dollars(ready.cost),
        "chart_hourly_cost": pace.in_dollars(ready.chart_cost),
        "tests": list(map(score_result, ready.tests)),
    }


def score_result(test: TestScore) -> dict[str, object]:
    """Return a finished test."""
    fields = asdict(test.event, filter=lambda field, _: field.name != "game")
    return fields | {"time": test.time}


def _leak(leak: Leak, pace: Pace) -> dict[str, object]:
    lesson = leak.lesson
    return {
        "best": lesson.best,
        "chosen": lesson.chosen,
        "times": lesson.misses,
        "streak": lesson.streak,
        "dealt": lesson.latest.cards,
        "hourly_cost": pace.in_dollars(leak.cost),
    }

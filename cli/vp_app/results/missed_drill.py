"""A drill that was missed, as JSON."""

from vp_engine.coaching.drills.answers import Answer


def missed_drill_result(answer: Answer) -> dict[str, object]:
    """Return the keys of a hand that a drill has too. It has no number, and no cards are drawn."""
    problem, record = answer.problem, answer.record
    assert problem is not None
    assert record is not None
    fields: dict[str, object] = {
        "hand": None,
        "drill": True,
        "time": answer.time,
        "variant": record.variant,
        "options": record.options,
        "bet": problem.stake,
        "dealt": problem.cards,
        "held": [problem.cards[position - 1] for position in answer.positions],
        "chart": answer.event.chart,
    }
    return fields if record.is_plain else fields | {"multipliers": problem.multipliers}

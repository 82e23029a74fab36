"""A review as JSON. The keys at the top are over the finished hands of draw poker."""

from attrs import asdict

from vp_app.results.progress import progress_result, score_result
from vp_app.words.review.pace import USUAL_PACE, Pace
from vp_engine.coaching.coach import BetChoice, HoldChoice
from vp_engine.coaching.review.findings import (
    Accuracy,
    Bets,
    CostlyHand,
    DrawFindings,
    GameTotals,
    Kind,
    Review,
    Skill,
    StudFindings,
)
from vp_engine.poker.cards import Cards

TESTS_LISTED = 5

Fields = dict[str, object]


def review_result(review: Review, pace: Pace = USUAL_PACE) -> Fields:
    """Return all that a review found, in plain values."""
    state, learning, holds = review.state, review.learning, review.draw.skill.overall
    return _draw(review.draw) | {
        "hourly_cost": pace.in_dollars(holds.cost / holds.hands) if holds.hands else 0,
        "stud": _stud(review.stud),
        "games": list(map(_game, review.games)),
        "total": {"hands": state.hands if state else 0, "net": review.net},
        "player": state.start.player if state else None,
        "balance": state.balance if state else None,
        "open": bool(state and state.is_open),
        "path": list(map(asdict, review.path)),
        "training": {
            "drills": learning.answered,
            "right": learning.right,
            "tests": list(map(score_result, learning.tests[-TESTS_LISTED:])),
            "progress": progress_result(review.readiness, pace) if review.readiness else None,
        },
    }


def _draw(draw: DrawFindings) -> Fields:
    parts = {
        "edge": draw.edge,
        "deal_luck": draw.deal_luck,
        "draw_luck": draw.draw_luck,
        "carried": draw.carried,
    }
    return _skill(draw.skill) | {
        **{name: float(coins) for name, coins in parts.items()},
        "net": draw.net,
        "bet": draw.staked,
        "exact": {name: str(coins) for name, coins in (parts | {"cost": draw.cost}).items()},
        "costliest": list(map(_costly_hold, draw.costliest)),
        "habits": [asdict(habit) | {"cost": float(habit.cost)} for habit in draw.habits],
        "periods": [
            {"first": period.first, "last": period.last} | _accuracy(period.accuracy)
            for period in draw.periods
        ],
        "rare": [asdict(rare) | {"expected": float(rare.expected)} for rare in draw.rare_hands],
    }


def _stud(stud: StudFindings) -> Fields:
    return _skill(stud.skill) | {
        "expected": float(stud.expected),
        "luck": float(stud.luck),
        "net": stud.net,
        "favoured": _bets(stud.favoured),
        "unfavoured": _bets(stud.unfavoured),
        "costliest": list(map(_costly_bet, stud.costliest)),
    }


def _costly_hold(costly: CostlyHand[HoldChoice]) -> Fields:
    choice, problem = costly.choice, costly.choice.problem
    fields = _mistake(costly, problem.cards, problem.stake)
    fields |= {"held": choice.chosen.cards, "best": choice.best.cards}
    return fields if problem.machine.is_plain else fields | {"multipliers": problem.multipliers}


def _costly_bet(costly: CostlyHand[BetChoice]) -> Fields:
    return _mistake(costly, costly.choice.prospect.cards, costly.choice.bet) | {
        "odds": asdict(costly.choice.prospect.odds)
    }


def _mistake(costly: CostlyHand[Kind], dealt: Cards, stake: int) -> Fields:
    return {
        "hand": costly.number,
        "variant": costly.variant,
        "bet": stake,
        "dealt": dealt,
        "cost": float(costly.choice.cost),
    }


def _skill(skill: Skill) -> Fields:
    by_aid = {"unaided": _accuracy(skill.unaided), "aided": _accuracy(skill.aided)}
    return _accuracy(skill.overall) | by_aid


def _accuracy(accuracy: Accuracy) -> Fields:
    share = accuracy.share_right
    return {
        "hands": accuracy.hands,
        "mistakes": accuracy.mistakes,
        "cost": float(accuracy.cost),
        "accuracy": None if share is None else float(share),
    }


def _bets(bets: Bets) -> Fields:
    return {"hands": bets.rounds, "bet": bets.staked, "expected": float(bets.expected)}


def _game(game: GameTotals) -> Fields:
    return {
        "variant": game.record.variant,
        "options": game.record.options,
        "lines": game.record.lines,
        "feature": game.record.feature.name if game.record.feature else None,
        "hands": game.hands,
        "bet": game.staked,
        "net": game.net,
        "judged": game.judged,
        "mistakes": game.mistakes,
        "abandoned": game.abandoned,
        "without_rules": game.without_rules,
    }

"""A review as JSON. The keys at the top are over the finished hands of draw poker."""

from attrs import asdict

from vp_engine.analysis.coach import BetChoice, HoldChoice
from vp_engine.analysis.review.findings import (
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

Fields = dict[str, object]


def review_fields(review: Review) -> Fields:
    """Return all that a review found, in plain values."""
    state = review.state
    return _draw(review.draw) | {
        "stud": _stud(review.stud),
        "games": list(map(_game, review.games)),
        "total": {"hands": state.hands if state else 0, "net": review.net},
        "player": state.start.player if state else None,
        "balance": state.balance if state else None,
        "open": bool(state and state.is_open),
        "path": [point._asdict() for point in review.path],
        "training": asdict(review.practice),
    }


def _draw(draw: DrawFindings) -> Fields:
    parts = {"edge": draw.edge, "deal_luck": draw.deal_luck, "draw_luck": draw.draw_luck}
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
    choice = costly.choice
    holds = {"held": choice.chosen.cards, "best": choice.best.cards}
    return _mistake(costly, choice.cards) | holds


def _costly_bet(costly: CostlyHand[BetChoice]) -> Fields:
    return _mistake(costly, costly.choice.prospect.cards) | {
        "odds": asdict(costly.choice.prospect.odds)
    }


def _mistake(costly: CostlyHand[Kind], dealt: Cards) -> Fields:
    return {
        "hand": costly.number,
        "variant": costly.variant,
        "bet": costly.choice.bet,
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
        "hands": game.hands,
        "bet": game.staked,
        "net": game.net,
        "judged": game.judged,
        "mistakes": game.mistakes,
        "abandoned": game.abandoned,
        "without_rules": game.without_rules,
    }

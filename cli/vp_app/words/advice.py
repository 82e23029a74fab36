"""The coach's words: for any front end."""

from fractions import Fraction
from typing import TYPE_CHECKING

from attrs import frozen

from vp_app.text import Text
from vp_app.words import voice
from vp_app.words.features import streaks_of
from vp_app.words.figures import (
    average_coins,
    decimals_for,
    figure,
    percent,
    rounded_parts,
    staking,
)
from vp_engine.coaching.coach import BetChoice, Choice, HoldChoice, Mistake, Prospect
from vp_engine.draw.game import HoldProblem
from vp_engine.poker.cards import Cards
from vp_engine.solver.hold_kinds import name_hold, row_words
from vp_engine.text import sentence, with_stop

if TYPE_CHECKING:
    from vp_engine.solver.holds import Hold

_LINE = 76
_ROWS_NAMED = 2


@frozen
class Advice:
    """One line, more lines that explain it, and the positions of the best hold if there is one."""

    headline: Text
    details: tuple[Text, ...] = ()
    positions: tuple[int, ...] | None = None

    @classmethod
    def plain(cls, headline: str, *details: str) -> "Advice":
        """Make advice that names no card."""
        return cls((headline,), tuple((line,) for line in details))


@frozen
class HoldValue:
    """What a hold is worth, in coins, and how far it is behind the best."""

    cards: Cards
    coins: float
    behind: float


@frozen
class _Prize:
    """The words for what a feature carries to later hands."""

    name: str
    gives: str
    falls_short: str


_MULTIPLIERS = _Prize(
    "multipliers for the next hand",
    "earns multipliers that are worth",
    "earns less in multipliers for the next",
)
_STREAKS = _Prize("streaks", "the streaks to come are worth", "earns less in streaks")
_STAGES = _Prize("moving up", "the stages above add", "moves up a stage less often")
_ANYTHING = _Prize("later hands", "what it carries on is worth", "earns less for later ones")


def tell_mistake(mistake: Mistake) -> Advice:
    """Say what was better, by how much, and why."""
    return _wrong_hold(mistake) if isinstance(mistake, HoldChoice) else _wrong_bet(mistake)


def tell_choice(choice: Choice) -> Advice:
    """Say whether a decision was right."""
    if choice.is_mistake:
        return tell_mistake(choice)
    return _right_hold(choice) if isinstance(choice, HoldChoice) else _sound_bet(choice)


def tell_best_hold(choice: HoldChoice) -> Advice:
    """Give a hint."""
    return Advice(best_hold(choice), _standing(choice), choice.best.positions)


def hold_values(choice: HoldChoice) -> tuple[HoldValue, ...]:
    """List every hold, best first."""
    worth = [(hold.cards, choice.coins(hold.value)) for hold in choice.ranked]
    return tuple(HoldValue(cards, float(it), float(worth[0][1] - it)) for cards, it in worth)


def best_hold(choice: HoldChoice) -> Text:
    """Say what to hold, and what players call it."""
    if not choice.best.cards:
        return ("Hold nothing: draw five new cards.",)
    return "Hold ", choice.best.cards, f": {_kind(choice, choice.best.mask)}."


def reasons(choice: HoldChoice) -> list[Text]:
    """Say what decides for the best hold, if that is a later hand or a penalty card."""
    richest = max(choice.ranked, key=_now)
    lines = _penalties(choice, choice.runner_up)
    if (more := _now(richest) - _now(choice.best)) > 0:
        amount = average_coins(choice.coins(more))
        because = f" pays {amount} more on this hand, but {_prize(choice).falls_short}."
        lines.insert(0, ("Holding ", kept(richest), because))
    return lines


def situation(problem: HoldProblem) -> list[str]:
    """Say what a hand was judged by besides its cards, unless it is on a plain machine."""
    machine, feature = problem.machine, problem.machine.feature
    if machine.is_plain:
        return []
    facts = [staking(machine, problem.bet)]
    if feature:
        state = feature.state(problem.carried[0])
        total = sum(feature.state(value).multiplier for value in problem.carried)
        if feature.ladder and machine.lines == 1:
            facts = [f"{state.label or 'a stage'}, paying {total}x"]
        elif feature.has_queues:
            facts.append(f"with {streaks_of(feature, problem.carried) or 'no streak'}")
        elif len(feature.states) > 1:
            several = machine.lines > 1
            facts.append(f"with multipliers that add up to {total}" if several else f"at {total}x")
    rolls = (with_stop(roll.words) for roll in problem.rolled if roll.words)
    return [" ".join((sentence(", ".join(facts)), *rolls))]


def tell_odds(prospect: Prospect) -> Advice:
    """Give the odds, and say whether they favour a large bet."""
    chances, each = _chances(prospect), average_coins(abs(prospect.edge))
    if prospect.edge > 0:
        detail = f"Each coin bet gains {each} on average; stake what you can afford to lose."
        return Advice.plain(f"The odds favour a large bet: {chances}.", detail)
    if prospect.edge < 0:
        detail = f"Each coin bet loses {each} on average."
        return Advice.plain(f"The odds say bet the least: {chances}.", detail)
    return Advice.plain(f"The odds are even: {chances}.", "Any bet breaks even on average.")


def beats(better: str, worse: str) -> str:
    """Compare two kinds of hold: "four to a flush beats a low pair"."""
    if better == worse:
        return f"{better}, but a better choice of cards"
    is_plural = better.endswith(("cards", "s alone")) and not better.startswith("drawing")
    return f"{better} {'beat' if is_plural else 'beats'} {worse}"


def _wrong_hold(choice: HoldChoice) -> Advice:
    best, chosen, cost = choice.best, choice.chosen, average_coins(choice.cost)
    verdict = beats(_kind(choice, best.mask), _kind(choice, chosen.mask))
    with_cost = f"{verdict}, by {cost}"
    headline = sentence(with_cost if len(with_cost) < _LINE else verdict)
    holds = "Best is to hold ", kept(best), "; holding ", kept(chosen)
    gives_up = *holds, f" gives up {cost} on average."
    details = gives_up, *_penalties(choice, chosen), *((line,) for line in _sources(choice))
    return Advice((headline,), details, best.positions)


def _sources(choice: HoldChoice) -> list[str]:
    """Say which rows make the difference. The figures add up to the cost."""
    decimals = decimals_for(choice.cost)
    later = choice.coins(choice.best.later - choice.chosen.later)
    amounts = rounded_parts([*(amount for _, amount in choice.differences()), later], decimals)
    names = *map(row_words, choice.game.rows), _prize(choice).name
    rows = sorted(zip(names, amounts, strict=True), key=lambda row: -abs(row[1]))
    gains = _largest([row for row in rows if row[1] > 0], decimals)
    losses = _largest([row for row in rows if row[1] < 0], decimals)
    return [f"The best gains on {gains}.", *([f"It loses on {losses}."] if losses else [])]


def _largest(rows: list[tuple[str, Fraction]], decimals: int) -> str:
    if len(rows) > _ROWS_NAMED + 1:
        others = sum((amount for _, amount in rows[_ROWS_NAMED:]), Fraction())
        rows = [*rows[:_ROWS_NAMED], ("others", others)]
    return ", ".join(f"{name} {figure(amount, decimals, signed=True)}" for name, amount in rows)


def _right_hold(choice: HoldChoice) -> Advice:
    place = "tied for best" if choice.ranked[1].value == choice.best.value else "the best hold"
    headline = f"Right: {_kind(choice, choice.chosen.mask)}, {place}."
    return Advice((headline,), _standing(choice), choice.chosen.positions)


def _standing(choice: HoldChoice) -> tuple[Text, ...]:
    """Say what a best hold is worth, why it is best, what ties with it, and what comes next."""
    chosen = choice.chosen
    lines: list[Text] = [(_worth(choice, chosen),), *reasons(choice)]
    others = [hold for hold in choice.ranked if hold.cards != chosen.cards]
    if tied := next((hold for hold in others if hold.value == chosen.value), None):
        lines.append(("Holding ", kept(tied), " is just as good."))
    if second := next((hold for hold in others if hold.value < chosen.value), None):
        cards: Text = (" (", second.cards, ")") if second.cards else ()
        behind = average_coins(choice.coins(chosen.value - second.value))
        lines.append((f"Next comes {_kind(choice, second.mask)}", *cards, f", {behind} behind."))
    return tuple(lines)


def _worth(choice: HoldChoice, hold: "Hold") -> str:
    problem, now = choice.problem, average_coins(choice.coins(_now(hold)))
    if hold.later:
        later = average_coins(choice.coins(hold.later))
        return f"On average that pays {now} now, and {_prize(choice).gives} {later} more."
    if problem.machine.is_plain:
        return f"On average that returns {now} for a bet of {problem.bet}."
    stake = f" for a stake of {problem.stake:,}" if problem.stake else ""
    return f"On average that returns {now}{stake}."


def _penalties(choice: HoldChoice, rival: "Hold | None") -> list[Text]:
    """Name the discards that put a rival behind the best hold, and say how they do it."""
    if rival is None or not (penalties := choice.penalties(rival)):
        return []
    lines: list[Text] = []
    for penalty in penalties:
        row = row_words(penalty.row)
        harm = f"makes {row} harder for "
        if row.endswith(("flush", "straight")):
            harm = f"takes a {row} card away from "
        lines.append(("The ", (penalty.card,), f" is a penalty card: it {harm}", rival.cards, "."))
    return lines


def _prize(choice: HoldChoice) -> _Prize:
    feature = choice.problem.machine.feature
    if feature and feature.ladder:
        return _STAGES
    if feature and feature.has_queues:
        return _STREAKS
    if feature and len({state.multiplier for state in feature.states}) == len(feature.states):
        return _MULTIPLIERS
    return _ANYTHING


def _now(hold: "Hold") -> Fraction:
    return hold.value - hold.later


def _wrong_bet(choice: BetChoice) -> Advice:
    prospect = choice.prospect
    bets = f"Betting {voice.coins(choice.bet)} rather than {prospect.least:,}"
    detail = f"{bets} gives up {average_coins(choice.cost)} on average."
    return Advice.plain(f"A large bet against the odds: {_chances(prospect)}.", detail)


def _sound_bet(choice: BetChoice) -> Advice:
    prospect = choice.prospect
    edge, bet = prospect.edge, voice.coins(choice.bet)
    side = "with you" if edge > 0 else "against you" if edge < 0 else "even"
    if edge > 0 and choice.bet == prospect.least:
        detail = f"They favoured a larger bet: each coin gains {average_coins(edge)} on average."
    elif edge < 0 and choice.bet == prospect.least:
        detail = "Betting the least was right."
    else:
        verb = "loses" if edge < 0 else "gains"
        detail = f"A bet of {bet} {verb} {average_coins(abs(edge) * choice.bet)} on average."
    return Advice.plain(f"The odds were {side}: {_chances(prospect)}.", detail)


def _chances(prospect: Prospect) -> str:
    odds = prospect.odds
    shares = [Fraction(ways, odds.total) for ways in (odds.win, odds.draw, odds.lose)]
    return "win {}, draw {}, lose {}".format(*(percent(s, 1) for s in rounded_parts(shares, 3)))


def _kind(choice: HoldChoice, mask: int) -> str:
    return name_hold(choice.game, choice.cards, mask)


def kept(hold: "Hold") -> Cards | str:
    """Return the cards of a hold, or "nothing"."""
    return hold.cards or "nothing"

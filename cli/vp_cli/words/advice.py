"""The coach's words: for any front end."""

from fractions import Fraction

from attrs import frozen

from vp_cli.words import voice
from vp_cli.words.figures import average_coins, decimals_for, figure, percent, rounded_parts
from vp_cli.words.text import Text
from vp_engine.analysis.coach import BetChoice, Choice, HoldChoice, Mistake, Prospect
from vp_engine.analysis.hold_kinds import name_hold, row_words
from vp_engine.poker.cards import Cards
from vp_engine.text import sentence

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
    best = choice.best
    kind = _kind(choice, best.mask)
    return Advice(
        ("Hold ", best.cards, f": {kind}.")
        if best.cards
        else ("Hold nothing: draw five new cards.",),
        _standing(choice),
        best.positions,
    )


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
    holds = "Best is to hold ", _kept(best.cards), "; holding ", _kept(chosen.cards)
    details = (*holds, f" gives up {cost} on average."), *((line,) for line in _sources(choice))
    return Advice((headline,), details, best.positions)


def _sources(choice: HoldChoice) -> list[str]:
    """Say which rows make the difference. The figures add up to the cost."""
    decimals = decimals_for(choice.cost)
    amounts = rounded_parts([amount for _, amount in choice.differences()], decimals)
    names = (row_words(row) for row in choice.game.rows)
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
    return Advice(
        (f"Right: {_kind(choice, choice.chosen.mask)}, {place}.",),
        _standing(choice),
        choice.chosen.positions,
    )


def _standing(choice: HoldChoice) -> tuple[Text, ...]:
    """Say what a best hold is worth, what ties with it, and what comes next."""
    chosen, bet = choice.chosen, choice.bet
    lines: list[Text] = [
        (f"On average that returns {average_coins(chosen.value * bet)} for a bet of {bet}.",)
    ]
    others = [hold for hold in choice.ranked if hold.cards != chosen.cards]
    if tied := next((hold for hold in others if hold.value == chosen.value), None):
        lines.append(("Holding ", _kept(tied.cards), " is just as good."))
    if second := next((hold for hold in others if hold.value < chosen.value), None):
        cards: Text = (" (", second.cards, ")") if second.cards else ()
        behind = average_coins((chosen.value - second.value) * bet)
        lines.append((f"Next comes {_kind(choice, second.mask)}", *cards, f", {behind} behind."))
    return tuple(lines)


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


def _kept(cards: Cards) -> Cards | str:
    return cards or "nothing"

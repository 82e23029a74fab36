"""The answers of `vp bankroll`, for people."""

from fractions import Fraction

from vp_app.results.bankroll import PERCENTILES, BankrollResult, Terms
from vp_app.words.figures import dollars, exact_percent, one_in, percent
from vp_cli.shell.console import columns, wrapped
from vp_cli.shell.plots import Series, number, plot
from vp_engine.planning.plan import Plan
from vp_engine.text import counted, printable

_TRIPS = ("A bad trip", "A poor one", "A typical one", "A good one", "A great one")


class BankrollReport:
    """`risk` is the one that was asked for, if the question was what bankroll it takes."""

    def __init__(
        self, plan: Plan, terms: Terms, result: BankrollResult, risk: Fraction | None
    ) -> None:
        self._plan, self._terms, self._result, self._risk = plan, terms, result, risk

    def lines(self, machine_name: str, strategy: str) -> list[str]:
        """Return the report. The answer comes last, where a small terminal still shows it."""
        heading = wrapped(f"{printable(machine_name)} {self._machine(strategy)}")
        if not self._terms.hands:
            return [heading, "", wrapped(self._for_ever())]
        parts = [self._curve()], self._spread(), self._account(), [wrapped(self._on_a_trip())]
        return [heading, *(line for part in parts for line in ("", *part))]

    def _machine(self, strategy: str) -> str:
        result, terms, feature = self._result, self._terms, self._plan.machine.feature
        words = f"at {dollars(result['stake'])} a hand returns {percent(result['return'])} with "
        words += strategy
        if terms.cashback:
            back = exact_percent(terms.cashback)
            words += f", or {percent(result['return'] + terms.cashback)} with {back} cash back"
        words += (
            f". At {counted(terms.speed, 'hand')} an hour, it "
            f"{'makes' if result['hourly'] > 0 else 'costs'} {dollars(abs(result['hourly']))} an "
            "hour on average."
        )
        if feature and any(not state.stake for state in feature.states):
            words += " All the hands that one stake buys count as one."
        return words

    def _for_ever(self) -> str:
        result = self._result
        if result["bankroll"] is None:
            return f"No bankroll is enough. {self._certain_ruin()}"
        if self._risk:
            return self._needed("for ever")
        words = f"With {self._funds()}, the chance of ever going broke is "
        if result["risk"] == 1:
            return f"{words}100%. {self._certain_ruin()}"
        return f"{words}{_chance(result['risk'])}."

    def _certain_ruin(self) -> str:
        return (
            "Ruin is certain in the long run, because the game returns no more than you bet. "
            f"It would take more than {percent(1 - self._result['return'])} cash back to change "
            "that. For one trip, add --hours or --hands."
        )

    def _on_a_trip(self) -> str:
        result, hands = self._result, counted(self._result["hands"], "hand")
        if self._risk:
            words = self._needed(f"over {hands}")
        else:
            words = f"With {self._funds()}, the chance of going broke within {hands} is "
            words += f"{self._chance('risk')}."
        words += (
            f" The chance of ending ahead is {self._chance('ahead')}, and on average you end with "
            f"{dollars(result['average'])}."
        )
        if self._terms.cashback:
            words += (
                f" Cash back comes after the trip, and adds {dollars(result['average_cashback'])} "
                "on average. With it, the chance of coming home ahead is "
                f"{self._chance('ahead_with_cashback')}."
            )
        if result["simulated"]:
            words += (
                f"\n\nThe chances, the spread and the hand pays come from {result['simulated']:,} "
                "simulated trips, as this machine's cannot be worked out exactly. Ranges are 95% "
                "confidence intervals; --trips narrows them."
            )
        if self._plan.is_losing(self._terms.cashback):
            words += "\n\nIn the long run, ruin is certain: the game returns no more than you bet."
        return words

    def _needed(self, span: str) -> str:
        assert self._risk is not None
        words = f"To keep the risk of going broke within {exact_percent(self._risk)} {span}, "
        if interval := self._result.get("intervals", {}).get("bankroll"):
            low, high = map(dollars, interval)
            return f"{words}you need about {dollars(self._result['bankroll'])} ({low} to {high})."
        return f"{words}you need {self._funds()}."

    def _funds(self) -> str:
        money = dollars(self._result["bankroll"])
        if self._plan.machine.is_plain:
            return f"{money} ({counted(self._result['bets'], 'bet')})"
        return money

    def _chance(self, key: str) -> str:
        if interval := self._result.get("intervals", {}).get(key):
            low, high = (percent(end, 2) for end in interval)
            return f"about {percent(self._result[key], 2)} ({low} to {high})"
        return _chance(self._result[key])

    def _account(self) -> list[str]:
        result, terms = self._result, self._terms
        rows = [("Coin-in", dollars(result["coin_in"]))]
        if terms.cashback:
            rows += [
                ("From the game", dollars(result["expected"] - result["cashback"], signed=True)),
                ("Cash back", dollars(result["cashback"], signed=True)),
            ]
        rows += [
            ("Expected result", dollars(result["expected"], signed=True)),
            (f"Hand pays, of {dollars(terms.handpay)} or more", _handpays(result["handpays"])),
        ]
        hours = number(round(result["hours"], 2))
        length = f"{counted(result['hands'], 'hand')} ({hours} hour{'s' * (hours != '1')})"
        return [f"If the money lasts for {length}:", *columns(rows, "<>")]

    def _spread(self) -> list[str]:
        rows = [("", "Percentile", "Ends with")]
        limit = self._result["exact_below"]
        for name, share in zip(_TRIPS, PERCENTILES, strict=True):
            amount = self._result["percentiles"][share]
            more = " or more" if limit and amount >= limit else ""
            rows.append((name, f"{share}th", dollars(amount) + more))
        return columns(rows, "<>>")

    def _curve(self) -> str:
        amounts, chances = zip(*self._result["curve"], strict=True)
        return plot(
            Series(amounts, [100 * chance for chance in chances]),
            title="The chance of ending with more than each amount",
            x_tick=lambda amount: f"${number(amount)}",
            y_tick=lambda chance: f"{number(chance)}%",
        )


def _handpays(expected: float) -> str:
    if expected >= 0.5:
        return f"{expected:,.1f} a trip"
    return f"{one_in(expected)} trips" if expected >= 1e-6 else "next to none"


def _chance(chance: float) -> str:
    text = percent(chance, 3)
    return {"0.000%": "under 0.001%", "100.000%": "over 99.999%"}.get(text, text)

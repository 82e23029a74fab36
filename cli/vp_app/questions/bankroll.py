"""What does a trip cost, and what is the chance of going broke?"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from math import ceil, isinf
from typing import Annotated

from msgspec import Struct, field, structs

from vp_app.document import Block, Curve, Document, Figure, Figures, Grid, Plot, Section, words
from vp_app.questions.asking import MachineQuestion
from vp_app.questions.parameters import Bet, Cashback, Coin, Parameter, Speed, Strategy
from vp_app.questions.simulate import policy_for, strategy_words
from vp_app.words.figures import dollars, exact_percent, number, one_in, percent
from vp_app.words.manual import feature_figures
from vp_engine.errors import InputError
from vp_engine.game.limits import BUY_IN
from vp_engine.planning.plan import Plan
from vp_engine.planning.sampling import FEWEST_TRIPS, MOST_TRIPS
from vp_engine.planning.trips import require_bets, require_hands, require_risk
from vp_engine.solver.progress import Progress
from vp_engine.text import counted

_TRIPS = {
    5: "A bad trip",
    25: "A poor one",
    50: "A typical one",
    75: "A good one",
    95: "A great one",
}
_CURVE_SHARE = 0.995
_CURVE_POINTS = 80


class Lasting(Struct, kw_only=True):
    """Play that never stops, in dollars. There is no `bankroll` if none is enough."""

    bankroll: float | None
    bets: int | None
    risk: float
    hands: int | None
    expected_return: float = field(name="return")
    stake: float
    hourly: float
    coin_in: float | None
    handpays: float | None
    ahead_with_cashback: float | None


class Trip(Lasting, kw_only=True, omit_defaults=True):
    """A trip. `coin_in`, `cashback` and `expected` take it to last all its hands."""

    bankroll: float
    hands: int
    coin_in: float
    handpays: float
    ahead_with_cashback: float
    hours: float
    cashback: float
    expected: float
    ahead: float
    average: float
    average_cashback: float
    percentiles: dict[int, float]
    exact_below: float | None
    curve: list[tuple[float, float]]
    simulated: int | None
    intervals: dict[str, tuple[float, float]] = {}


class Bankroll(MachineQuestion[Lasting]):
    """Plan a trip in dollars and hours, or work out the chance of ever going broke."""

    bankroll: Annotated[
        Fraction | None,
        Parameter(
            "dollars",
            "Bankroll",
            f"The money that you start with, instead of {BUY_IN:,} coins' worth.",
            example="$500",
        ),
    ]
    coin: Coin
    hours: Annotated[
        Fraction | None, Parameter("hours", "Hours", "A trip's length; otherwise, for ever.")
    ]
    hands: Annotated[
        int | None, Parameter("count", "Hands", "A trip's length, in place of hours.", least=1)
    ]
    speed: Speed
    cashback: Cashback
    risk: Annotated[
        Fraction | None,
        Parameter("percent", "Risk", "Find the bankroll that has this risk of going broke."),
    ]
    strategy: Strategy
    handpay: Annotated[
        Fraction,
        Parameter("dollars", "Hand pay", "Count the hands that pay this much or more.", "$2,000"),
    ]
    trips: Annotated[
        int | None,
        Parameter(
            "count",
            "Trips",
            "How many trips to play, on a machine that has to be simulated.",
            least=FEWEST_TRIPS,
            most=MOST_TRIPS,
        ),
    ]
    bet: Bet

    is_for_money = True
    examples = (
        "--paytable 9-6 --coin 25c --hours 8 --bankroll 500",
        "--paytable 9-6 --coin 25c --hours 8 --lines 3 --risk 5%",
        "--paytable 9-6 --cashback 1% --risk 1%",
    )

    def __post_init__(self) -> None:
        hours, hands, risk, funds = map(self.called, ("hours", "hands", "risk", "bankroll"))
        if self.hours is not None:
            if self.hands is not None:
                raise InputError(f"give the length of the trip as {hours} or as {hands}, not both")
            self.hands = round(self.hours * self.speed)
            if not self.hands:
                raise InputError(f"{hours} is too short for one hand, at {self.speed:,} an hour")
        if not self.handpay:
            raise InputError("a hand pay must be more than $0")
        if self.hands:
            require_hands(self.hands)
        elif "handpay" in self.given:
            needs = f"{self.called('handpay')} needs {hours} or {hands}"
            self.context.notes.append(f"Hand pays are counted over a trip, so {needs}.")
        if self.risk is not None:
            require_risk(float(self.risk))
            if self.bankroll is not None:
                self.context.notes.append(
                    f"{risk} asks what bankroll is needed, so {funds} is not used."
                )

    @cached_property
    def plan(self) -> Plan:
        machine = self.machine
        self.require_bet(self.selection, self.bet)
        policy = policy_for(machine, self.bet, self.strategy, self.context)
        return Plan(machine, self.bet, policy, self.trips)

    def answer(self) -> Lasting:
        plan = self.plan
        with self.context.progress("Working") as report:
            answer = self._trip(plan, self.hands, report) if self.hands else self._lasting(plan)
        if self.trips and not (isinstance(answer, Trip) and answer.simulated):
            self.context.notes.append(
                f"Nothing had to be simulated, so {self.called('trips')} is not used."
            )
        return answer

    def _funds(self) -> Fraction:
        money = self.coin * BUY_IN if self.bankroll is None else self.bankroll
        if money < (stake := self.coin * self.machine.stake(self.bet)):
            what = "bet" if self.machine.is_plain else "stake"
            raise InputError(f"{dollars(money)} does not cover one {what} of {dollars(stake)}")
        require_bets(money // (self.coin * self.bet))
        return money

    def _lasting(self, plan: Plan) -> Lasting:
        if self.risk is None:
            money = self._funds()
            risk = plan.lasting_risk(money // self.coin, self.cashback)
        else:
            money = self.coin * (plan.lasting_bankroll_for(float(self.risk), self.cashback) or 0)
            risk = float(self.risk) if money else 1.0
        return Lasting(
            bankroll=float(money) or None,
            bets=money // (self.coin * self.bet) or None,
            risk=risk,
            hands=None,
            expected_return=float(plan.expected_return),
            stake=float(plan.stake * self.coin),
            hourly=plan.expected_gain(self.cashback, self.speed) * self.coin,
            coin_in=None,
            handpays=None,
            ahead_with_cashback=None,
        )

    def _trip(self, plan: Plan, hands: int, report: Progress) -> Trip:
        if self.risk is None:
            return self._trip_with(self._funds(), hands, report)
        needed = plan.bankroll_for(float(self.risk), hands, lambda done, of: report(done, 2 * of))
        money = needed.coins * self.coin
        trip = self._trip_with(money, hands, lambda done, of: report(of + done, 2 * of))
        if needed.interval:
            low, high = (float(end * self.coin) for end in needed.interval)
            del trip.intervals["risk"]
            trip.intervals["bankroll"] = low, high
        return structs.replace(trip, risk=float(self.risk))

    def _trip_with(self, money: Fraction, hands: int, report: Progress) -> Trip:
        plan, coin, stake = self.plan, self.coin, self.plan.stake * self.coin
        coins, change = divmod(money, coin)
        outlook = plan.outlook(coins, hands, ceil(self.handpay / coin), report)
        trip, sample = outlook.trip, outlook.sample

        def in_dollars(balance: float) -> float:
            return float(balance * coin + change)

        chances = {
            "risk": trip.risk,
            "ahead": trip.chance_ahead(coins, 0),
            "ahead_with_cashback": trip.chance_ahead(coins, float(self.cashback)),
        }
        low, high = trip.percentile(1 - _CURVE_SHARE), trip.percentile(_CURVE_SHARE)
        ends = range(low, high + 1, (high - low) // _CURVE_POINTS + 1)
        return Trip(
            bankroll=float(money),
            bets=money // (coin * self.bet),
            hands=hands,
            expected_return=float(plan.expected_return),
            stake=float(stake),
            hourly=plan.expected_gain(self.cashback, self.speed) * coin,
            hours=hands / self.speed,
            coin_in=float(stake * hands),
            cashback=float(stake * hands * self.cashback),
            expected=plan.expected_gain(self.cashback, hands) * coin,
            average=in_dollars(trip.average),
            average_cashback=trip.hands_played * stake * self.cashback,
            handpays=outlook.handpays,
            percentiles={share: in_dollars(trip.percentile(share / 100)) for share in _TRIPS},
            exact_below=None if isinf(trip.exact_below) else in_dollars(trip.exact_below),
            curve=[(in_dollars(end), trip.chance_above(end)) for end in ends],
            simulated=len(sample.needs) if sample else None,
            intervals={key: sample.interval(it) for key, it in chances.items()} if sample else {},
            **chances,
        )

    def tell(self, answer: Lasting) -> Document:
        """The verdict comes last, where a small terminal still shows it."""
        figures = [
            Figure(dollars(answer.bankroll) if answer.bankroll else "None is enough", "bankroll"),
            Figure(_chance(answer.risk) if answer.risk < 1 else "100%", "risk of going broke"),
            Figure(dollars(answer.hourly, signed=True), "an hour"),
        ]
        return self.document(
            f"{self.record.machine_name} at {dollars(answer.stake)} a hand",
            self.bet,
            Figures(figures),
            words(self._terms(answer)),
            *feature_figures(self.record),
            *(self._tell_trip(answer) if isinstance(answer, Trip) else [words(self._ever(answer))]),
        )

    def _terms(self, answer: Lasting) -> str:
        rate, feature = answer.expected_return, self.record.feature
        text = f"It returns {percent(rate)} with {strategy_words(self.strategy)}"
        if back := self.cashback:
            text += f", or {percent(rate + back)} with {exact_percent(back)} cash back"
        verb = "makes" if answer.hourly > 0 else "costs"
        text += (
            f". At {counted(self.speed, 'hand')} an hour, it {verb} {dollars(abs(answer.hourly))} "
            "an hour on average."
        )
        if feature and any(not state.stake for state in feature.states):
            text += " All the hands that one stake buys count as one."
        return text

    def _ever(self, answer: Lasting) -> str:
        certain = (
            "Ruin is certain in the long run, because the game returns no more than you bet. "
            f"It would take more than {percent(1 - answer.expected_return)} cash back to change "
            f"that. For one trip, add {self.called('hours')} or {self.called('hands')}."
        )
        if answer.bankroll is None:
            return f"No bankroll is enough. {certain}"
        if self.risk:
            return f"{self._within(self.risk)} for ever, you need {self._money(answer)}."
        text = f"With {self._money(answer)}, the chance of ever going broke is "
        return text + (f"100%. {certain}" if answer.risk == 1 else f"{_chance(answer.risk)}.")

    def _tell_trip(self, trip: Trip) -> Iterator[Block]:
        amounts, chances = zip(*trip.curve, strict=True)
        curve = Curve(list(amounts), [100 * chance for chance in chances])
        yield Plot("The chance of ending with more than each amount", [curve], "", "${}", "{}%")
        limit = trip.exact_below
        spread = [
            (_TRIPS[share], f"{share}th", dollars(end) + " or more" * bool(limit and end >= limit))
            for share, end in trip.percentiles.items()
        ]
        yield Grid(("", "Percentile", "Ends with"), spread, "<>>")
        yield self._account(trip)
        yield words(self._verdict(trip))
        if trip.simulated:
            yield words(
                f"The chances, the spread and the hand pays come from {trip.simulated:,} simulated "
                "trips, as this machine's cannot be worked out exactly. Ranges are 95% confidence "
                f"intervals; {self.called('trips')} narrows them."
            )
        if self.plan.is_losing(self.cashback):
            yield words("In the long run, ruin is certain: the game returns no more than you bet.")

    def _account(self, trip: Trip) -> Section:
        rows = [("Coin-in", dollars(trip.coin_in))]
        if self.cashback:
            rows.append(("From the game", dollars(trip.expected - trip.cashback, signed=True)))
            rows.append(("Cash back", dollars(trip.cashback, signed=True)))
        rows.append(("Expected result", dollars(trip.expected, signed=True)))
        rows.append((f"Hand pays, of {dollars(self.handpay)} or more", _handpays(trip.handpays)))
        hours = number(round(trip.hours, 2))
        length = f"{counted(trip.hands, 'hand')} ({hours} hour{'s' * (hours != '1')})"
        return Section(f"If the money lasts for {length}", [Grid((), rows, "<>")])

    def _verdict(self, trip: Trip) -> str:
        def chance(key: str) -> str:
            if key not in trip.intervals:
                return _chance(getattr(trip, key))
            low, high = (percent(end, 2) for end in trip.intervals[key])
            return f"about {percent(getattr(trip, key), 2)} ({low} to {high})"

        hands, money = counted(trip.hands, "hand"), self._money(trip)
        if interval := trip.intervals.get("bankroll"):
            money = f"about {dollars(trip.bankroll)} ({' to '.join(map(dollars, interval))})"
        text = f"With {money}, the chance of going broke within {hands} is {chance('risk')}."
        if self.risk:
            text = f"{self._within(self.risk)} over {hands}, you need {money}."
        text += (
            f" The chance of ending ahead is {chance('ahead')}, and on average you end with "
            f"{dollars(trip.average)}."
        )
        if self.cashback:
            text += (
                f" Cash back comes after the trip, and adds {dollars(trip.average_cashback)} on "
                "average. With it, the chance of coming home ahead is "
                f"{chance('ahead_with_cashback')}."
            )
        return text

    def _within(self, risk: Fraction) -> str:
        return f"To keep the risk of going broke within {exact_percent(risk)}"

    def _money(self, answer: Lasting) -> str:
        bets = f" ({counted(answer.bets or 0, 'bet')})" if self.machine.is_plain else ""
        return dollars(answer.bankroll or 0) + bets


def _handpays(expected: float) -> str:
    if expected >= 0.5:
        return f"{expected:,.1f} a trip"
    return f"{one_in(expected)} trips" if expected >= 1e-6 else "next to none"


def _chance(chance: float) -> str:
    text = percent(chance, 3)
    return {"0.000%": "under 0.001%", "100.000%": "over 99.999%"}.get(text, text)

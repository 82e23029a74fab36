"""What does a trip cost, and what is the chance of going broke?"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from math import ceil, isinf
from typing import Annotated, Any

from msgspec import field, structs

from vp_app.document import Block, Curve, Document, Figure, Figures, Grid, Plot, Section, words
from vp_app.questions.asking import MachineQuestion
from vp_app.questions.parameters import (
    Bet,
    Cashback,
    Coin,
    Meters,
    Parameter,
    Speed,
    Strategy,
    hands_in,
)
from vp_app.questions.simulate import policy_for, strategy_words
from vp_app.questions.small_print import WithMeters, small_print
from vp_app.words.figures import dollars, exact_percent, number, one_in, percent
from vp_engine.errors import InputError
from vp_engine.game.limits import BUY_IN
from vp_engine.glass.amounts import read_risk
from vp_engine.planning.plan import Plan
from vp_engine.planning.sampling import FEWEST_TRIPS, MOST_TRIPS
from vp_engine.planning.trips import require_bets, require_hands, require_risk
from vp_engine.solver.progress import Progress
from vp_engine.text import counted, listed

_TRIPS = {
    5: "A bad trip",
    25: "A poor one",
    50: "A typical one",
    75: "A good one",
    95: "A great one",
}
_LENGTHS = "hours", "hands", "coin_in"
_CURVE_SHARE = 0.995
_CURVE_POINTS = 80


class Lasting(WithMeters, kw_only=True):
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
    free_play: float = 0
    free_play_worth: float = 0
    free_hands: int = 0


class Trip(Lasting, kw_only=True):
    """A trip. `coin_in`, `cashback` and `expected` take it to last all its hands.

    Free play comes first. Its hands are no part of `hands`, `hours` or `coin_in`.
    """

    bankroll: float
    hands: int
    coin_in: float
    handpays: float
    ahead_with_cashback: float
    hours: float
    cashback: float
    expected: float
    left_behind: float
    """The worth of the multipliers that wait at the end, which `expected` does not count."""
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
        Fraction | None,
        Parameter("hours", "Hours", "A trip's length; otherwise, for ever.", start="4"),
    ]
    hands: Annotated[
        int | None, Parameter("count", "Hands", "A trip's length, in place of hours.", least=1)
    ]
    coin_in: Annotated[
        Fraction | None,
        Parameter(
            "dollars", "Coin-in", "A trip's length, as all that you stake.", example="$5,000"
        ),
    ]
    free_play: Annotated[
        Fraction,
        Parameter(
            "dollars", "Free play", "Credit that must be played once before it is cash.", "$0"
        ),
    ]
    meter: Meters
    speed: Speed
    cashback: Cashback
    risk: Annotated[
        Fraction | None,
        Parameter(
            "percent", "Risk", "Find the bankroll that has this risk of going broke.", example="5%"
        ),
        read_risk,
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
    main = "coin", "hours", "bankroll", "risk"
    examples = (
        "--paytable 9-6 --coin 25c --hours 8 --bankroll 500",
        "--paytable 9-6 --coin 25c --hours 8 --lines 3 --risk 5%",
        "--paytable 9-6 --coin 25c --coin-in 5,000 --free-play 100 --bankroll 300",
        "--paytable 9-6 --cashback 1% --risk 1%",
    )

    def __post_init__(self) -> None:
        risk, funds = map(self.called, ("risk", "bankroll"))
        lengths = [f"as {self.called(name)}" for name in _LENGTHS if name in self.given]
        if lengths[1:]:
            raise InputError(f"give the length of the trip {' or '.join(lengths[:2])}, not both")
        if self.hours is not None:
            self.hands = hands_in(self.hours, self.speed, self.called("hours"))
        if self.coin_in == 0:
            raise InputError("a trip's coin-in must be more than $0")
        if not self.handpay:
            raise InputError("a hand pay must be more than $0")
        if self.hands:
            require_hands(self.hands)
        elif "handpay" in self.given and not lengths:
            needs = f"{self.called('handpay')} needs {self._lengths}"
            self.context.notes.append(f"Hand pays are counted over a trip, so {needs}.")
        if self.risk is not None:
            require_risk(float(self.risk))
            if self.bankroll is not None:
                self.context.notes.append(
                    f"{risk} asks what bankroll is needed, so {funds} is not used."
                )

    @property
    def _lengths(self) -> str:
        return listed(map(self.called, _LENGTHS), "or")

    @cached_property
    def plan(self) -> Plan:
        machine = self.machine
        self.require_bet(self.selection, self.bet)
        policy = policy_for(machine, self.bet, self.strategy, self.context)
        plan = Plan(machine, self.bet, policy, self.trips)
        with self.context.progress("Solving") as report:
            plan.solve(report)
        return plan

    def answer(self) -> Lasting:
        plan = self.plan
        hands = ceil(self.coin_in / (plan.stake * self.coin)) if self.coin_in else self.hands
        with self.context.progress("Working") as report:
            answer = self._trip(plan, hands, report) if hands else self._lasting(plan)
        if self.trips and not (isinstance(answer, Trip) and answer.simulated):
            self.context.notes.append(
                f"Nothing had to be simulated, so {self.called('trips')} is not used."
            )
        return answer.with_meters(self.record)

    def _at_any_length(self, money: Fraction | None) -> dict[str, Any]:
        """Give the figures that a trip shares with play that never stops."""
        return {
            "bankroll": None if money is None else float(money),
            "bets": None if money is None else money // (self.coin * self.bet),
            "expected_return": float(self.plan.expected_return),
            "stake": float(self.plan.stake * self.coin),
            "hourly": self.plan.expected_gain(self.cashback, self.speed) * self.coin,
            "free_play": float(self.free_play),
            "free_play_worth": self._free_worth,
            "free_hands": self._free_hands,
        }

    @property
    def _free_hands(self) -> int:
        """Those that use up the free play. Cash makes up the last stake, if it falls short."""
        return ceil(self.free_play / (self.plan.stake * self.coin))

    @property
    def _free_worth(self) -> float:
        return self.free_play + self.plan.expected_gain(Fraction(), self._free_hands) * self.coin

    @property
    def _unearned(self) -> Fraction:
        """The cash back that those hands would earn, if they were not free."""
        return self._free_hands * self.plan.stake * self.coin * self.cashback

    def _funds(self) -> Fraction:
        money = self.coin * BUY_IN if self.bankroll is None else self.bankroll
        credit = money + self.free_play
        if credit < (stake := self.coin * self.machine.stake(self.bet)):
            what = "bet" if self.machine.is_plain else "stake"
            raise InputError(f"{dollars(credit)} does not cover one {what} of {dollars(stake)}")
        require_bets(credit // (self.coin * self.bet))
        return money

    def _lasting(self, plan: Plan) -> Lasting:
        """Nobody goes broke during free play, so it adds to the risk as that much money would."""
        free, money = self.free_play - self._unearned, None
        if self.risk is None:
            money = self._funds()
            coins = max((money + free) // self.coin, self.machine.stake(self.bet))
            risk = plan.lasting_risk(coins, self.cashback)
        elif needed := plan.lasting_bankroll_for(float(self.risk), self.cashback):
            money, risk = max(self.coin * needed - free, Fraction()), float(self.risk)
        else:
            risk = 1.0
        figures = self._at_any_length(money)
        return Lasting(
            risk=risk, hands=None, coin_in=None, handpays=None, ahead_with_cashback=None, **figures
        )

    def _trip(self, plan: Plan, hands: int, report: Progress) -> Trip:
        require_hands(played := self._free_hands + hands)
        if self.risk is None:
            return self._trip_with(self._funds(), hands, report)
        needed = plan.bankroll_for(float(self.risk), played, lambda done, of: report(done, 2 * of))

        def own(coins: int) -> Fraction:
            return max(coins * self.coin - self.free_play, Fraction())

        trip = self._trip_with(own(needed.coins), hands, lambda done, of: report(of + done, 2 * of))
        if needed.interval:
            low, high = (float(own(end)) for end in needed.interval)
            del trip.intervals["risk"]
            trip.intervals["bankroll"] = low, high
        return structs.replace(trip, risk=float(self.risk))

    def _trip_with(self, money: Fraction, hands: int, report: Progress) -> Trip:
        """Free play covers its own hands, so the trip is a longer one with that much more money."""
        plan, coin, stake = self.plan, self.coin, self.plan.stake * self.coin
        coins, change = divmod(money + self.free_play, coin)
        free_hands, start = self._free_hands, money - change
        outlook = plan.outlook(coins, free_hands + hands, ceil(self.handpay / coin), report)
        trip, sample = outlook.trip, outlook.sample

        def in_dollars(balance: float) -> float:
            return float(balance * coin + change)

        back, left_behind = float(self.cashback), sample.left_behind * coin if sample else 0.0
        long_run = plan.expected_gain(self.cashback, hands) * coin + self._free_worth
        chances = {
            "risk": trip.risk,
            "ahead": trip.chance_ahead(float(start / coin), 0),
            "ahead_with_cashback": trip.chance_ahead(float((start + self._unearned) / coin), back),
        }
        low, high = trip.percentile(1 - _CURVE_SHARE), trip.percentile(_CURVE_SHARE)
        ends = range(low, high + 1, (high - low) // _CURVE_POINTS + 1)
        return Trip(
            **self._at_any_length(money),
            hands=hands,
            hours=hands / self.speed,
            coin_in=float(stake * hands),
            cashback=float(stake * hands * self.cashback),
            expected=long_run - left_behind,
            left_behind=left_behind,
            average=in_dollars(trip.average),
            average_cashback=max(trip.hands_played - free_hands, 0) * float(stake) * back,
            handpays=outlook.handpays,
            percentiles={share: in_dollars(trip.percentile(share / 100)) for share in _TRIPS},
            exact_below=None if isinf(trip.exact_below) else in_dollars(trip.exact_below),
            curve=[(in_dollars(end), trip.chance_above(end)) for end in ends],
            simulated=len(sample.needs) if sample else None,
            intervals={key: sample.interval(it) for key, it in chances.items()} if sample else {},
            risk=chances["risk"],
            ahead=chances["ahead"],
            ahead_with_cashback=chances["ahead_with_cashback"],
        )

    def tell(self, answer: Lasting) -> Document:
        """The verdict comes last, where a small terminal still shows it."""
        money = answer.bankroll
        figures = [
            Figure("None is enough" if money is None else dollars(money), "bankroll"),
            Figure(_chance(answer.risk) if answer.risk < 1 else "100%", "risk of going broke"),
            Figure(dollars(answer.hourly, signed=True), "an hour"),
        ]
        if isinstance(answer, Trip):
            figures.append(Figure(dollars(answer.expected, signed=True), "expected result"))
        return self.document(
            f"{self.record.machine_name} at {dollars(answer.stake)} a hand",
            self.bet,
            Figures(figures),
            words(self._terms(answer)),
            *small_print(self.record),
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
        if answer.free_play:
            text += (
                f" The {dollars(answer.free_play)} of free play is worth "
                f"{dollars(answer.free_play_worth)}. It is played first, over "
                f"{counted(answer.free_hands, 'more hand')}, and earns no coin-in or cash back."
            )
        return text

    def _ever(self, answer: Lasting) -> str:
        certain = (
            "Ruin is certain in the long run, because the game returns no more than you bet. "
            f"It would take more than {percent(1 - answer.expected_return)} cash back to change "
            f"that. For one trip, add {self._lengths}."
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
        extras = {
            "Multipliers left at the end": -trip.left_behind,
            "Cash back": trip.cashback,
            "Free play": trip.free_play_worth,
        }
        if any(extras.values()):
            parts = {"From the game": trip.expected - sum(extras.values()), **extras}
            rows += ((name, dollars(it, signed=True)) for name, it in parts.items() if it)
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
        return dollars(answer.bankroll or 0) + bets + " and the free play" * bool(answer.free_play)


def _handpays(expected: float) -> str:
    if expected >= 0.5:
        return f"{expected:,.1f} a trip"
    return f"{one_in(expected)} trips" if expected >= 1e-6 else "next to none"


def _chance(chance: float) -> str:
    text = percent(chance, 3)
    return {"0.000%": "under 0.001%", "100.000%": "over 99.999%"}.get(text, text)

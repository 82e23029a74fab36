"""Are the multipliers that someone has left on a machine worth playing?"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from attrs import evolve
from msgspec import Struct, field

from vp_app.document import Block, Document, Figure, Figures, Section, words
from vp_app.questions.asking import MachineQuestion, draw_machine
from vp_app.questions.parameters import Coin, MultipliersLeft
from vp_app.questions.small_print import feature_figures
from vp_app.words.figures import dollars, percent
from vp_engine.errors import InputError, MissingOptionError
from vp_engine.game.events import FULL_BET
from vp_engine.game.variant import Selection
from vp_engine.plugins.machines import FEATURE, LINES, NO_FEATURE
from vp_engine.solver.vulturing import Measure, RuleOfThumb, appraise, next_hand_rule, rule_of_thumb
from vp_engine.text import counted

_THE_LAW = (
    "Learn the rule beforehand. Using a device to help your play in a casino is a crime in Nevada "
    "and elsewhere."
)


class Rule(Struct):
    """Play when the `measure` is `least` or more. It errs by shares of all that there is to win."""

    text: str
    measure: Measure
    least: int
    missed: float
    wasted: float
    passes_over: str | None
    passed_worth: float | None


class Verdict(Struct):
    """In dollars, the `gain` from sitting down, and the `worth` to one who may walk past."""

    play: bool
    worth: float
    gain: float
    endless: bool
    bet: int
    stake: float
    first_return: float = field(name="return")
    multipliers: str
    rule: Rule
    next_hand_rule: Rule | None


class Vulture(MachineQuestion[Verdict]):
    """Say whether multipliers left on a machine are worth playing, for how much, and how to bet.

    In Ultimate X, that is one hand at five coins. In Bonus Streak, it is playing with the fee for
    as long as that pays. You also get the machine's rule of thumb, to learn before you go.
    """

    multipliers: MultipliersLeft
    coin: Coin

    is_for_money = True
    main = "multipliers", "coin"
    examples = (
        "--variant tdb --paytable 9-6 --feature ultimate-x --multipliers 1,2,4 --coin 25c",
        "--variant ddb --paytable 6-5 --feature bonus-streak --multipliers 2-4-8,1,1",
        "--paytable 9-5 --feature bonus-streak --lines 5",
    )

    @cached_property
    def selection(self) -> Selection:
        """The machine; without its feature, if that lacks figures which do not matter here."""
        self.take_lines_from(self.multipliers)
        try:
            selection = self.context.select(self.request)
        except MissingOptionError as error:
            return self._without_figures(error)
        return selection if selection.record.feature else self._without_feature(selection)

    def answer(self) -> Verdict:
        machine = self.machine
        with self.context.progress("Solving") as report:
            found = appraise(machine, self.multipliers or (), report)
            rule, other = rule_of_thumb(machine, report), next_hand_rule(machine, report)
        return Verdict(
            play=found.play,
            worth=max(found.gain, 0) * float(self.coin),
            gain=found.gain * self.coin,
            endless=found.is_endless,
            bet=found.bet,
            stake=float(found.bet * machine.lines * self.coin),
            first_return=float(found.first_return),
            multipliers=_spelt(found.shown),
            rule=self._rule(rule),
            next_hand_rule=self._rule(other) if other else None,
        )

    def tell(self, answer: Verdict) -> Document:
        record, has_fee = self.record, answer.bet != FULL_BET
        machine = record.machine_name + ", 1 line" * (record.lines == 1)
        machine += ", without the fee" * (record.feature is None)
        title, blocks = f"{machine}: when to play", list(_tell_rules(answer))
        if self.multipliers:
            title, worth, stake = _headline(answer), dollars(answer.worth), dollars(answer.stake)
            blocks = [
                Figures([Figure(worth, "worth"), Figure(stake, "a hand")]),
                words(f"{machine}, at {dollars(self.coin)} a coin, showing {answer.multipliers}."),
                words(_how(answer)),
                Section("Rule of thumb", blocks),
            ]
        blocks += [*(feature_figures(record) if has_fee else ()), words(_THE_LAW, tone="soft")]
        return self.document(title, FULL_BET, *blocks)

    def _without_figures(self, error: MissingOptionError) -> Selection:
        if error.are_streaks:
            raise error
        options = self.request.options | {error.option: "/".join("2" * len(error.labels))}
        stand_in = self.context.select(evolve(self.request, options=options))
        if draw_machine(stand_in).without_fee is None:
            return stand_in  # No multipliers wait on it, whatever its figures.
        return self._plain(stand_in, stand_in.record.lines)

    def _without_feature(self, selection: Selection) -> Selection:
        draw_machine(selection)
        if self.context.is_command:
            raise InputError("say which machine it is: --feature ultimate-x, or bonus-streak")
        self.context.notes.append(
            "This is for Ultimate X. For Bonus Streak, choose a machine with that feature."
        )
        typed = sum(map(len, self.multipliers or ()))
        return self._plain(selection, max(selection.record.lines, typed))

    def _plain(self, selection: Selection, lines: int) -> Selection:
        options = {FEATURE: NO_FEATURE, LINES: str(lines)}
        return self.context.registry.select(None, options, selection.record)

    def _rule(self, rule: RuleOfThumb) -> Rule:
        passed = _spelt(rule.passes_over) or None
        worth = rule.passed_worth * self.coin if passed else None
        return Rule(_text(rule), rule.measure, rule.least, rule.missed, rule.wasted, passed, worth)


def _spelt(queues: Iterable[Sequence[int]]) -> str:
    return ",".join("-".join(map(str, queue)) for queue in queues)


def _headline(answer: Verdict) -> str:
    bet, worth = f"{answer.bet} coins a line", dollars(answer.worth)
    if not answer.play:
        return f"Do not play: a hand at {bet} loses {dollars(-answer.gain)} on average."
    if answer.endless:
        return f"Play on at {bet}: it always pays, and these add {worth}."
    if answer.bet == FULL_BET:
        return f"Play one hand at {bet}, with no fee: it is worth {worth}."
    return f"Play at {bet}, with the fee: it is worth {worth}."


def _how(answer: Verdict) -> str:
    hand = f"stakes {dollars(answer.stake)}, and returns {percent(answer.first_return, 2)}"
    if answer.bet == FULL_BET:
        return f"The hand {hand} with the ordinary game's holds. It earns no new multipliers."
    first = f"The first hand {hand} by itself."
    if answer.endless:
        return (
            f"{first} With perfect play, even an empty machine returns over 100% in the long run."
        )
    if not answer.play:
        return f"{first} The loss counts all that it may earn for later hands."
    return (
        f"{first} The worth counts the hands after it too, held perfectly, for as long as they pay."
    )


def _text(rule: RuleOfThumb) -> str:
    if rule.measure is Measure.NEXT:
        return f"the next hand's multipliers add up to {rule.least} or more, counting 1 for none"
    if rule.measure is Measure.TOTAL:
        return f"all the multipliers on show add up to {rule.least} or more"
    few = {0: "you like, even with no multiplier", 1: "any multiplier is on show"}
    return few.get(rule.least, f"{counted(rule.least, 'multiplier')} or more are on show")


def _tell_rules(answer: Verdict) -> Iterator[Block]:
    rule, may_end = answer.rule, answer.bet != FULL_BET and not answer.endless
    leave = ", and leave when that is no longer so" * may_end
    yield words(f"Play when {rule.text}{leave}.", tone="strong")
    yield words(f"It {_faults(rule)}.")
    if (other := answer.next_hand_rule) and other.missed > rule.missed:
        text = f"The next hand pays by itself only when its multipliers add up to {other.least}."
        yield words(f"{text} Waiting for that {_faults(other)}.")


def _faults(rule: Rule) -> str:
    faults = []
    if rule.passes_over and rule.passed_worth:
        example = f"such as {rule.passes_over}, worth {dollars(rule.passed_worth)}"
        faults.append(f"misses {_share(rule.missed)} of all that is left behind, {example}")
    if rule.wasted:
        cost = f"{_share(rule.wasted)} of all there is to win"
        faults.append(f"lets in a few machines that do not pay, which costs {cost}")
    return "; and it ".join(faults) or "misses nothing"


def _share(share: float) -> str:
    return percent(share, 1) if share >= 0.0005 else "under 0.1%"

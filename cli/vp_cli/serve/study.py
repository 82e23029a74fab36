"""Questions that may take seconds. Each is answered in a worker process: see `workers`."""

from abc import ABC, abstractmethod
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal

from attrs import asdict, frozen

from vp_app.presenter.drill_plan import DrillPlan, plan_drills, readiness_of
from vp_app.presenter.drill_updates import DrillOptions
from vp_app.presenter.updates import Message
from vp_app.results.chart import chart_results
from vp_app.results.identify import identify_text
from vp_app.results.tables import tables_result
from vp_app.words.advice import tell_best_hold
from vp_app.words.review.document import Block, Document
from vp_app.words.review.progress import tell_progress
from vp_app.words.review.telling import tell_review
from vp_engine.coaching.coach import HoldChoice, judge_hold
from vp_engine.coaching.review.reviewer import review
from vp_engine.draw.variant import DrawVariant
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET, GameChosen
from vp_engine.game.feature_rules import Roll
from vp_engine.game.machine import Machine
from vp_engine.history import open_history
from vp_engine.plugins.registry import Registry
from vp_engine.plugins.request import GameRequest
from vp_engine.poker.cards import Cards
from vp_engine.solver.problems import pose


@frozen
class Setting:
    """What a question is about: the log, and the machine and bet in play."""

    registry: Registry
    log: Path
    record: GameChosen | None = None
    bet: int = FULL_BET

    def machine(self) -> tuple[GameChosen, Machine]:
        machine = self.registry.restore(self.record).game.machine if self.record else None
        if self.record is None or machine is None:
            raise InputError("this is for draw poker; choose such a game first")
        return self.record, machine

    def drill_plan(self, options: DrillOptions) -> DrillPlan:
        """Plan drills on the machine in play, or on another if that has none."""
        is_known = self.record is not None and isinstance(
            self.registry.find(self.record.variant), DrawVariant
        )
        request = GameRequest(self.registry, None, {})
        return plan_drills(self.log, request, options, record=self.record if is_known else None)


class Question(ABC):
    """The body of a request."""

    @abstractmethod
    def answer(self, setting: Setting) -> object: ...


@frozen
class Tables(Question):
    """What does each of a game's tables return?"""

    variant: str

    def answer(self, setting: Setting) -> object:
        variant = setting.registry[self.variant]
        return tables_result(variant) if isinstance(variant, DrawVariant) else []


@frozen
class Identify(Question):
    """What machine has this glass?"""

    text: str

    def answer(self, setting: Setting) -> object:
        return identify_text(setting.registry, self.text)


@frozen
class Chart(Question):
    """What is the strategy?"""

    level: Literal["simple", "basic", "perfect"]

    def answer(self, setting: Setting) -> object:
        return chart_results(*setting.machine(), setting.bet, self.level)


@frozen
class BestHold(Question):
    """How is this hand played, and what may be rolled? `multipliers` sums those in play."""

    cards: Cards
    multipliers: int | None = None
    stage: int | None = None
    roll: str | None = None

    def answer(self, setting: Setting) -> object:
        _, machine = setting.machine()
        sums = () if self.multipliers is None else (self.multipliers,)
        problem = pose(machine, setting.bet, self.cards, sums, self.stage, self.roll)
        choice = judge_hold(problem)
        advice = tell_best_hold(choice)
        return {
            "message": Message.of_advice(advice),
            "best_hold": advice.positions,
            "holds": hold_values(choice),
            "rolls": [(roll.name, _short_name(roll)) for roll in machine.rolls(problem.carried)],
            "roll": problem.roll,
        }


@frozen
class Review(Question):
    """What was luck, and what was skill?"""

    def answer(self, setting: Setting) -> object:
        with open_history(setting.log, setting.registry) as history:
            return _report(tell_review(review(history)))


@frozen
class Progress(Question):
    """What has been learnt, by this chart or else as it was last drilled?"""

    chart: Literal["simple", "basic"] | None = None

    def answer(self, setting: Setting) -> object:
        ready = readiness_of(setting.drill_plan(DrillOptions(chart=self.chart)))
        return _report(tell_progress(ready)) | {"chart": ready.chart}


def hold_values(choice: HoldChoice) -> list[dict[str, object]]:
    """List every hold in coins, best first, with how far it is behind the best."""
    return [
        {
            "cards": hold.cards,
            "coins": float(choice.coins(hold.value)),
            "behind": float(choice.coins(choice.best.value - hold.value)),
        }
        for hold in choice.ranked
    ]


def _short_name(roll: Roll) -> str:
    return f"{roll.multiplier}×" if roll.multiplier > 1 else roll.words or roll.name.capitalize()


def _report(document: Document) -> dict[str, Any]:
    sections = [
        {"heading": section.heading, "blocks": list(map(_tagged, section.blocks))}
        for section in document.sections
    ]
    return asdict(document, recurse=False) | {"sections": sections}


def _tagged(block: Block) -> object:
    def plain(_: object, __: object, value: object) -> object:
        return float(value) if isinstance(value, Fraction) else value

    if isinstance(block, str):
        return block
    return asdict(block, value_serializer=plain) | {"type": type(block).__name__}

"""Drills and tests on the table."""

from attrs import evolve

from vp_cli.player.training import Question, Training
from vp_cli.sound import Cue
from vp_cli.table import deal_key
from vp_cli.table.choosing import Picker
from vp_cli.table.drawing.controls import Button, Console, Hint, Meter
from vp_cli.table.drawing.machine import Remark
from vp_cli.table.host import Host
from vp_cli.table.scenes.table import (
    COMMON_HINTS,
    HOLD_KEYS,
    TableScene,
    hold_hints,
    tell_advice,
    tell_hand,
)
from vp_engine.game.view import View
from vp_engine.plugins.registry import Registry


class Drill(TableScene):
    """The table, with a run of questions behind it. No cards are drawn."""

    keys = (*HOLD_KEYS, ("space, enter", "check the hold, and then go on to the next hand"))

    def __init__(self, host: Host, registry: Registry, training: Training) -> None:
        question = training.question()
        assert question is not None
        super().__init__(host, registry, question.view)
        self._training = training
        self._was_wrong = False
        self._progress = question.progress
        self.talk = [Remark(training.introduction, "gold"), *_tell(question)]

    def _status(self) -> str:
        return self._progress.lower()

    def _console(self, shown: View) -> Console:
        training = self._training
        meters = (
            Meter("RIGHT", f"{training.right:,}", "good"),
            Meter("WRONG", f"{training.asked - training.right:,}", "bad"),
        )
        verb = "check" if self.picker else "finish" if training.asked == training.test else "next"
        hints = *(hold_hints(self.picker) if self.picker else ()), Hint("space", verb, " ")
        return Console(
            meters, [Button(verb.upper(), " ", is_primary=True)], (*hints, *COMMON_HINTS)
        )

    def _take(self, key: str) -> None:
        is_weighty = bool(self.picker) or self._was_wrong
        if key not in deal_key.KEYS or not self.host.admits_deal_key(is_weighty=is_weighty):
            return
        if self.picker:
            self._check(self.picker)
        elif question := self._training.question():
            self._show(question.view)
            self._progress, self.talk = question.progress, _tell(question)
        else:
            self.host.leave()

    def _check(self, picker: Picker) -> None:
        feedback = self._training.answer(picker.held)
        self._was_wrong = not feedback.right
        seats = tuple(evolve(seat, cards=picker.marked(seat.cards)) for seat in self.view.seats)
        answered = evolve(self.view, seats=seats, decision=None)
        self._show(answered, is_news=False)
        self.advised = feedback.advice.positions or ()
        headline, *details = tell_advice(feedback.advice, "good" if feedback.right else "bad")
        verdict = headline.text.replace("Coach:", "✓" if feedback.right else "✗ Not quite.", 1)
        self.talk = [Remark(verdict, headline.ink), *details]
        self.talk += [Remark(feedback.note)] if feedback.note else []
        if feedback.right:
            self.host.speaker.play_win(2)
        else:
            self.host.speaker.play(Cue.LOSS)


def _tell(question: Question) -> list[Remark]:
    return [Remark(f"{question.source} What would you hold?".strip()), *tell_hand(question.view)]

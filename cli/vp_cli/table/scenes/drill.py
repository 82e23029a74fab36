"""Drills and tests on the table."""

from typing import TYPE_CHECKING

from vp_cli.presenter.drill_updates import DrillUpdate
from vp_cli.presenter.intents import Hold, Proceed
from vp_cli.sound import Cue
from vp_cli.table import deal_key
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
from vp_cli.words.advice import Advice
from vp_cli.words.text import spell
from vp_engine.game.view import View
from vp_engine.plugins.registry import Registry

if TYPE_CHECKING:
    from vp_cli.presenter.drills import DrillPresenter  # It brings NumPy with it.


class Drill(TableScene):
    """The table, with a run of questions behind it. No cards are drawn."""

    keys = (*HOLD_KEYS, ("space, enter", "check the hold, and then go on to the next hand"))

    def __init__(self, host: Host, registry: Registry, drills: "DrillPresenter") -> None:
        self._drills, self._update = drills, drills.open()
        super().__init__(host, registry, self._update.view)
        self.talk = _question(self._update)

    def _status(self) -> str:
        return self._update.progress.lower()

    def _console(self, shown: View) -> Console:
        score, verb = self._update.accuracy, self._update.button
        meters = (
            Meter("RIGHT", f"{score.right:,}", "good"),
            Meter("WRONG", f"{score.decisions - score.right:,}", "bad"),
        )
        hints = *(hold_hints(self.picker) if self.picker else ()), Hint("space", verb, " ")
        return Console(
            meters, [Button(verb.upper(), " ", is_primary=True)], (*hints, *COMMON_HINTS)
        )

    def _take(self, key: str) -> None:
        is_weighty = not self._update.is_right
        if key not in deal_key.KEYS or not self.host.admits_deal_key(is_weighty=is_weighty):
            return
        intent = Hold(tuple(self.picker.held)) if self.picker else Proceed()
        self._update = update = self._drills.handle(intent)
        if update.step == "done":
            self.host.leave()
        elif update.step == "hold":
            self._show(update.view)
            self.talk = _question(update)
        else:
            self._show(update.view, is_news=False)
            self.advised, self.talk = update.best_hold or (), _verdict(update)
            if update.is_right:
                self.host.speaker.play_win(2)
            else:
                self.host.speaker.play(Cue.LOSS)


def _question(update: DrillUpdate) -> list[Remark]:
    news = [Remark(spell(each.text), "gold") for each in update.messages if each.topic == "news"]
    notes = [spell(each.text) for each in update.messages if each.topic == "note"]
    return [*news, Remark(" ".join([*notes, "What would you hold?"])), *tell_hand(update.view)]


def _verdict(update: DrillUpdate) -> list[Remark]:
    verdict, *notes = update.messages
    advice = Advice(verdict.text, verdict.details)
    headline, *details = tell_advice(advice, "good" if update.is_right else "bad")
    words = headline.text.replace("Coach:", "✓" if update.is_right else "✗ Not quite.", 1)
    return [Remark(words, headline.ink), *details, *(Remark(spell(note.text)) for note in notes)]

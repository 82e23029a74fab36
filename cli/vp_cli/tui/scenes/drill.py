"""Drills and tests on the machine."""

from vp_app.cues import Cue, Win
from vp_app.presenter.drills import DrillPresenter
from vp_app.presenter.intents import Hold, Proceed, Refresh, Select
from vp_app.presenter.telling import tell_hand
from vp_app.presenter.updates import DrillUpdate
from vp_cli.tui.drawing.controls import Button, ControlPanel, KeyHelp, Meter
from vp_cli.tui.drawing.screen import Caption
from vp_cli.tui.entry import DEAL_KEYS
from vp_cli.tui.scenes.machine import (
    COMMON_KEY_HELP,
    HOLD_KEYS,
    MachineScene,
    captions_for,
    hold_key_help,
    spelt,
)
from vp_cli.tui.window import Window
from vp_engine.game.view import View
from vp_engine.plugins.registry import Registry


class DrillScene(MachineScene):
    """The machine, with a run of questions behind it. No cards are drawn."""

    keys = (*HOLD_KEYS, ("space, enter", "check the hold, and then go on to the next hand"))

    def __init__(self, window: Window, registry: Registry, drills: DrillPresenter) -> None:
        self._drills, self._update = drills, drills.handle(Refresh())
        super().__init__(window, registry, self._update.view, self._update.held)
        self.advised = self._update.best_hold or ()
        self.captions = (_question if self.picker else _verdict)(self._update)

    def _on_pick(self, held: tuple[int, ...]) -> None:
        self._drills.handle(Select(held))

    def _status(self) -> str:
        return self._update.progress.lower()

    def _panel(self, shown: View) -> ControlPanel:
        score, verb = self._update.accuracy, self._update.button
        meters = (
            Meter("RIGHT", f"{score.right:,}", "good"),
            Meter("WRONG", f"{score.decisions - score.right:,}", "bad"),
        )
        key_help = *(hold_key_help(self.picker) if self.picker else ()), KeyHelp("space", verb, " ")
        button = Button(verb.upper(), " ", is_primary=True)
        return ControlPanel(meters, [button], (*key_help, *COMMON_KEY_HELP))

    def _on_key(self, key: str) -> None:
        hides_cards = not self._update.is_right
        if key not in DEAL_KEYS or not self.window.admits_deal_key(hides_cards=hides_cards):
            return
        intent = Hold(tuple(self.picker.held)) if self.picker else Proceed()
        self._update = update = self._drills.handle(intent)
        if update.step == "done":
            self.window.leave()
        elif update.step == "hold":
            self._show(update.view)
            self.captions = _question(update)
        else:
            self._show(update.view, animate=False)
            self.advised, self.captions = update.best_hold or (), _verdict(update)
            self.window.speaker.play(Win.SMALL if update.is_right else Cue.LOSS)


def _question(update: DrillUpdate) -> list[Caption]:
    news = [Caption(spelt(each.text), "gold") for each in update.messages if each.topic == "news"]
    notes = [spelt(each.text) for each in update.messages if each.topic == "note"]
    return [
        *news,
        Caption(" ".join([*notes, "What would you hold?"])),
        *captions_for(tell_hand(update.view)),
    ]


def _verdict(update: DrillUpdate) -> list[Caption]:
    mark = "✓" if update.is_right else "✗ Not quite."
    verdict = f"{mark} {spelt(update.messages[0].text)}"
    return [
        Caption(verdict, "good" if update.is_right else "bad"),
        *captions_for(update.messages)[1:],
    ]

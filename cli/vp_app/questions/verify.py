"""Is this log sound? If not, what can be saved?"""

from typing import Annotated

from msgspec import Struct

from vp_app.document import Document, Link, Links, words
from vp_app.questions.asking import Question
from vp_app.questions.parameters import Log, Parameter
from vp_app.words import voice
from vp_engine.errors import DamagedLogError, LogLineError
from vp_engine.game.state import State
from vp_engine.history import History
from vp_engine.salvage import Salvaged, salvage
from vp_engine.text import counted, sentence


class Gap(Struct):
    """Log lines that were left out of a copy. `last_hand` is unknown if they run to the end."""

    first_line: int
    last_line: int
    first_hand: int
    last_hand: int | None
    coins: int | None
    words: str


class Copy(Struct):
    """What a salvage saved."""

    hands: int
    balance: int
    gaps: list[Gap]


class Check(Struct, omit_defaults=True):
    """The state of a log at its end, or at its first damage."""

    ok: bool
    player: str | None
    hands: int
    balance: int
    open: bool
    remarks: list[str]
    lost: int = 0
    line: int | None = None
    error: str | None = None
    salvaged: Copy | None = None


class Verify(Question[Check]):
    """Check every event of a log against its checksum and the rules.

    Without LOG, it checks the game that vp play keeps for you. The log itself is never changed.
    The checksum catches damage and casual edits. It does not stop a log's owner from cheating,
    for instance by cutting off the last lines.
    """

    log: Log
    salvage: Annotated[
        str | None, Parameter("file", "New log", "Copy every sound hand to this new log.")
    ]

    verdict: str = ""
    """What the answer found, in words that need more of the log than its figures."""

    def answer(self) -> Check:
        with self.context.history(self.log) as history:
            with self.context.progress("Checking the log") as report:
                damage = history.verify(report)
            check = _check(history, damage)
            self.verdict = f"{history.reader.name} is sound: {_contents(history.state)}."
            can_copy = damage is None or isinstance(damage, DamagedLogError)
            saved = self._copy(history, self.salvage) if self.salvage and can_copy else None
        self.context.notes += map(sentence, check.remarks)
        if saved and saved.state:
            gaps = [
                Gap(it.first_line, it.last_line, it.first_hand, it.last_hand, it.coins, str(it))
                for it in saved.gaps
            ]
            check.salvaged = Copy(saved.hands, saved.state.balance, gaps)
            self.verdict = f"Saved in {self.salvage}: {_contents(saved.state)}."
            self.context.notes += filter(None, [check.error])
        else:
            self.context.failure = damage
            if saved:
                self.context.notes.append("The log holds no game to copy, so nothing was saved.")
        return check

    def tell(self, answer: Check) -> Document:
        verdict = words(self.verdict, tone="line")
        if answer.salvaged is None:
            return Document("", [verdict])
        resume = Links([Link("Play on", "play", values={"log": self.salvage or ""})])
        return Document("", [*(words(gap.words) for gap in answer.salvaged.gaps), verdict, resume])

    def _copy(self, history: History, name: str) -> Salvaged:
        with self.context.new_log(name) as target, self.context.progress("Copying") as report:
            return salvage(history, target, report)


def _check(history: History, damage: LogLineError | None) -> Check:
    line, error = (damage.line, str(damage)) if damage else (None, None)
    if (state := history.state) is None:
        return Check(not damage, None, 0, 0, False, history.remarks, 0, line, error)
    standing = state.start.player, state.hands, state.balance, state.is_open
    return Check(not damage, *standing, history.remarks, state.lost, line, error)


def _contents(state: State | None) -> str:
    if state is None:
        return "it is empty, and ready for a new game"
    played = f"{state.start.player} has played {counted(state.hands, 'hand')}"
    text = f"{played}{', with one more open,' * state.is_open} and has {voice.coins(state.balance)}"
    if state.lost:
        text += f". The log holds {state.hands - state.lost:,} of them; damage lost {state.lost:,}"
    return text

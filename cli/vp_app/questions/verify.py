"""Is this log sound? If not, what can be saved?"""

from typing import Annotated

from msgspec import Struct

from vp_app.document import Block, Document, Link, Links, words
from vp_app.questions.asking import Question
from vp_app.questions.parameters import Log, Parameter
from vp_app.words import voice
from vp_engine.errors import DamagedLogError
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

    def answer(self) -> Check:
        with self.context.history(self.log) as history:
            with self.context.progress("Checking the log") as report:
                damage = history.verify(report)
            state, remarks = history.state, history.remarks
            can_copy = damage is None or isinstance(damage, DamagedLogError)
            saved = self._copy(history, self.salvage) if self.salvage and can_copy else None
            self.name = history.reader.name
        self.context.notes += map(sentence, remarks)
        self.state, check = (
            state,
            Check(
                ok=damage is None,
                player=state.start.player if state else None,
                hands=state.hands if state else 0,
                balance=state.balance if state else 0,
                open=bool(state and state.is_open),
                remarks=remarks,
                lost=state.lost if state else 0,
                line=damage.line if damage else None,
                error=str(damage) if damage else None,
            ),
        )
        if saved and saved.state:
            self.state = saved.state
            gaps = [
                Gap(it.first_line, it.last_line, it.first_hand, it.last_hand, it.coins, str(it))
                for it in saved.gaps
            ]
            check.salvaged = Copy(saved.hands, saved.state.balance, gaps)
            self.context.notes += filter(None, [check.error])
        else:
            self.context.failure = damage
            if saved:
                self.context.notes.append("The log holds no game to copy, so nothing was saved.")
        return check

    def tell(self, answer: Check) -> Document:
        if answer.salvaged is None:
            return Document(
                "", [words(f"{self.name} is sound: {_contents(self.state)}.", tone="line")]
            )
        blocks: list[Block] = [words(gap.words) for gap in answer.salvaged.gaps]
        blocks.append(words(f"Saved in {self.salvage}: {_contents(self.state)}.", tone="line"))
        blocks.append(Links([Link("Play on", "play", values={"log": self.salvage or ""})]))
        return Document("", blocks)

    def _copy(self, history: History, name: str) -> Salvaged:
        with self.context.new_log(name) as target, self.context.progress("Copying") as report:
            return salvage(history, target, report)


def _contents(state: State | None) -> str:
    if state is None:
        return "it is empty, and ready for a new game"
    played = f"{state.start.player} has played {counted(state.hands, 'hand')}"
    text = f"{played}{', with one more open,' * state.is_open} and has {voice.coins(state.balance)}"
    if state.lost:
        text += f". The log holds {state.hands - state.lost:,} of them; damage lost {state.lost:,}"
    return text

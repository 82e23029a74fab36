"""How is this game played? `vp help` is a command of its own, with more topics."""

from msgspec import Struct

from vp_app.document import Document, words
from vp_app.questions.asking import MachineQuestion
from vp_app.questions.small_print import small_print
from vp_app.words import manual
from vp_engine.game.events import FULL_BET


class Rules(Struct):
    """A machine's rules, in paragraphs."""

    paragraphs: list[str]


class Help(MachineQuestion[Rules]):
    """Give the rules of a game, and the ranks of hands."""

    def answer(self) -> Rules:
        rules = manual.game_help(self.context.registry, self.record)
        return Rules([*rules.split("\n\n"), manual.MONEY_HELP])

    def tell(self, answer: Rules) -> Document:
        return self.document(
            f"How to play {self.record.machine_name}",
            FULL_BET,
            *map(words, answer.paragraphs),
            *small_print(self.record),
            manual.hand_ranks(with_meanings=False),
        )

"""How is this game played? `vp help` is a command of its own, with more topics."""

from msgspec import Struct

from vp_app.document import Cell, Document, Grid, Section, words
from vp_app.questions.asking import MachineQuestion
from vp_app.words import manual
from vp_engine.game.events import FULL_BET
from vp_engine.poker.cards import parse_cards


class Rules(Struct):
    """A machine's rules, in paragraphs."""

    paragraphs: list[str]


class Help(MachineQuestion[Rules]):
    """Give the rules of a game, and the ranks of hands."""

    def answer(self) -> Rules:
        rules = manual.game_help(self.context.registry, self.record)
        return Rules([*rules.split("\n\n"), manual.MONEY_HELP])

    def tell(self, answer: Rules) -> Document:
        ranks: list[tuple[Cell, ...]] = [
            (name, parse_cards(cards)) for name, cards, _ in manual.HAND_RANKS
        ]
        return self.document(
            f"How to play {self.record.machine_name}",
            FULL_BET,
            *map(words, answer.paragraphs),
            *manual.small_print(self.record),
            Section("Hands, from best to worst", [Grid((), ranks, "<<"), words(manual.ACES_HELP)]),
        )

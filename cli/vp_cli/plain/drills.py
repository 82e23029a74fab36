"""Drills and tests through prompts."""

from functools import partial

from vp_cli.plain.drawing import pay_lines, spelt, table_lines
from vp_cli.plain.prompt import ask
from vp_cli.player.training import Feedback, Question, Training
from vp_cli.shell.answers import parse_hold
from vp_cli.shell.console import say, styled, wrapped
from vp_cli.words import voice

_HELP = (
    "Name the cards to throw away, by position (1 3 5) or by name (Kh 2c); 'all' throws them all, "
    "and 'none' or Enter keeps them all. To name the cards to keep instead, start with 'hold': "
    "hold 2 4. 'pays' shows the pay table, and 'q' quits."
)


def run_drills(training: Training) -> None:
    """Ask until a test ends, or the player leaves, which raises `Leave`."""
    say(wrapped(training.introduction), "Type ? for help or q to quit.")
    while question := training.question():
        _show(question)
        read = partial(parse_hold, hand=question.cards)
        positions = ask("Discard which cards?", read, _HELP, partial(_aside, question))
        _tell(training.answer(positions))


def _show(question: Question) -> None:
    game = f"{voice.game_name(question.record)}, betting {question.bet}"
    say("", f"{styled(question.progress, bold=True)}: {game}")
    if question.source:
        say(question.source)
    say(*table_lines(question.view))


def _aside(question: Question, line: str) -> bool:
    if line.lower() != "pays":
        return False
    say(*pay_lines(question.record, question.bet))
    return True


def _tell(feedback: Feedback) -> None:
    advice = feedback.advice
    headline = ("" if feedback.right else "Not quite. ") + spelt(advice.headline)
    say(styled(wrapped(headline), fg="green" if feedback.right else "yellow"))
    say(*(wrapped(line, "  ") for line in (*map(spelt, advice.details), feedback.note) if line))

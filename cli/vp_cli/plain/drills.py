"""Drills and tests through prompts."""

from functools import partial

from vp_app.presenter.drills import DrillPresenter
from vp_app.presenter.intents import Hold, Proceed, Refresh
from vp_app.presenter.updates import DrillUpdate
from vp_app.text import Text
from vp_cli.plain.drawing import pay_lines, seat_lines, spelt
from vp_cli.plain.prompt import ask
from vp_cli.shell.answers import HOLD_HELP, parse_hold
from vp_cli.shell.console import say, styled, wrapped
from vp_engine.game.view import View

_HELP = f"{HOLD_HELP} 'pays' shows the pay table, and 'q' quits."


def run_drills(drills: DrillPresenter) -> None:
    """Ask until a test ends, or the player leaves, which raises `Leave`."""
    update = drills.handle(Refresh())
    if update.step == "next":  # A test was left just after an answer.
        update = drills.handle(Proceed())
    news = (wrapped(spelt(each.text)) for each in update.messages if each.topic == "news")
    say(*news, "Type ? for help or q to quit.")
    while update.step == "hold":
        _show_question(update)
        cards = tuple(view.card for view in update.view.seats[-1].cards if view.card)
        read, shows_pays = partial(parse_hold, hand=cards), partial(_shows_pays, update.view)
        _show_verdict(drills.handle(Hold(ask("Discard which cards?", read, _HELP, shows_pays))))
        update = drills.handle(Proceed())


def say_summary(summary: tuple[Text, ...]) -> None:
    """Print how a run went, keeping the indent of each item of a list."""
    say("")
    for line in map(spelt, summary):
        words = line.lstrip()
        say(wrapped(words, line.removesuffix(words)))


def _show_question(update: DrillUpdate) -> None:
    view = update.view
    game = f"{view.game.machine_name}, betting {view.bet}"
    say("", f"{styled(update.progress, bold=True)}: {game}")
    say(*(wrapped(spelt(note.text)) for note in update.messages if note.topic == "note"))
    say(*seat_lines(view))


def _shows_pays(view: View, line: str) -> bool:
    if line.lower() != "pays":
        return False
    say(*pay_lines(view))
    return True


def _show_verdict(update: DrillUpdate) -> None:
    verdict, *notes = update.messages
    headline = ("" if update.is_right else "Not quite. ") + spelt(verdict.text)
    say(styled(wrapped(headline), fg="green" if update.is_right else "yellow"))
    say(*(wrapped(spelt(line), "  ") for line in (*verdict.details, *(n.text for n in notes))))

"""`vp replay`."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from vp_app.questions.hands import MissedDrill, PastHand
from vp_app.words.advice import tell_mistake
from vp_cli.plain.story import Story, coach_lines, open_hand_note
from vp_cli.shell.computer import default_log
from vp_cli.shell.console import is_interactive, say, say_json, warn
from vp_cli.shell.options import Count, UserPath, installed, json_option, mute_option
from vp_engine.coaching.coach import mistake_in
from vp_engine.coaching.entries import Answer, Entry, PracticeEvents
from vp_engine.errors import InputError
from vp_engine.game import events as ev
from vp_engine.history import History, PlayedHand
from vp_engine.log.files import read_log
from vp_engine.text import counted, sentence


@click.command()
@click.argument("log", type=UserPath(), required=False)
@click.option("--hand", "number", type=Count(1), metavar="N", help="Retell hand N alone.")
@click.option("--last", type=Count(1), metavar="N", help="Retell the last N hands.")
@click.option("--mistakes", is_flag=True, help="Retell only the mistakes, with the coach's view.")
@click.option("--drills", is_flag=True, help="With --mistakes and --json, list missed drills too.")
@click.option("--watch", is_flag=True, help="Step through the hands on the full-screen table.")
@mute_option
@json_option
def replay(
    log: Path | None,
    number: int | None,
    last: int | None,
    mistakes: bool,
    drills: bool,
    watch: bool,
    mute: bool,
    as_json: bool,
) -> None:
    """Retell a saved game hand by hand, checking it on the way.

    Without LOG, it retells the game that vp play keeps for you.
    """
    if number and last:
        raise click.UsageError("use --hand or --last, not both.")
    if drills and (number or last or not mistakes):
        raise click.UsageError("--drills goes with --mistakes, and without --hand and --last.")
    if watch and (as_json or mistakes):
        raise click.UsageError("--watch goes without --json and --mistakes; a key finds mistakes.")
    if watch and not is_interactive():
        raise InputError("--watch needs a terminal; without it, vp replay prints the story.")
    with read_log(log or default_log()) as storage:
        history = History(storage, installed())
        first = _first_hand(history, number, last)
        if watch:
            from vp_cli.tui import watch_log  # Textual is slow to load.

            watch_log(history, first_hand=first, mute=mute)
            return
        # After a jump to some hands, only this first reading has seen the log's end.
        final, remarks = history.state, history.remarks
        story = Story(only_mistakes=mistakes)
        if number or last:
            _tell(_some_hands(history, first, number), story, as_json)
        elif mistakes and (drills or not as_json):  # A script expects a line to be a hand.
            _tell(PracticeEvents(installed()).entries(history, history.events()), story, as_json)
        else:
            _tell(_everything(history), story, as_json)
        final = final or history.state
        if not as_json:
            say(*story.ending(final))
        elif final and final.is_open:
            warn(open_hand_note(final))
        for remark in dict.fromkeys(remarks + history.remarks):
            warn(sentence(remark))


def _tell(moments: Iterable[Entry | ev.Event], story: Story, as_json: bool) -> None:
    for moment in moments:
        mistake = (
            mistake_in(moment) if story.only_mistakes and isinstance(moment, PlayedHand) else None
        )
        if story.only_mistakes and not (mistake or (isinstance(moment, Answer) and moment.is_miss)):
            continue
        if not as_json:
            say(*story.tell(moment), *(coach_lines(tell_mistake(mistake)) if mistake else ()))
        elif isinstance(moment, PlayedHand):
            say_json(PastHand.of(moment))
        elif isinstance(moment, Answer):
            say_json(MissedDrill.of(moment))


def _first_hand(history: History, number: int | None, last: int | None) -> int:
    if not number and not last:
        return 1
    history.skip_to_end()
    state = history.state
    hands = state.hands if state else 0
    if number and number > hands:
        if state and state.is_open and number == hands + 1:
            raise InputError(f"hand {number:,} is still open; vp resume will finish it.")
        raise InputError(f"there is no hand {number:,}; the log has {counted(hands, 'hand')}.")
    return number or max(hands - (last or 0) + 1, 1)


def _some_hands(history: History, first: int, final: int | None) -> Iterator[PlayedHand]:
    hands = history.hands(first)
    if final is None:
        yield from hands
    elif (played := next(hands, None)) and played.hand.number == final:
        yield played
    else:
        raise InputError(f"hand {final:,} was lost to damage before this log was salvaged.")


def _everything(history: History) -> Iterator[PlayedHand | ev.Event]:
    for event in history.events():
        if isinstance(event, ev.PaidOut | ev.Abandoned):
            yield history.last_hand()
        elif isinstance(event, ev.Started | ev.Shuffled | ev.BoughtIn | ev.Gap):
            yield event

"""Play the real app from a seed, and write what it shows to docs/images."""

import os
import tempfile
from pathlib import Path

from tests.cli.tui.driver import playing
from tests.screenshots.svg import to_svg
from tests.support import ROOT, play_hands, registry, select
from vp_app.settings import Settings
from vp_engine.coaching.coach import judge_hold
from vp_engine.draw.game import HoldProblem
from vp_engine.log import files
from vp_engine.log.writer import LogWriter
from vp_engine.session import Session

IMAGES = ROOT / "docs" / "images"


def save(player, name, title):
    player.settle()
    (IMAGES / f"{name}.svg").write_text(to_svg(player.strips(), title), encoding="utf-8")


def table(log):
    """Show a full house after a fair run of perfect play."""
    selection = select("jacks", paytable="9-6")

    def best_hold(cards):
        return judge_hold(HoldProblem(selection.game.machine, 5, cards)).best.positions

    with LogWriter(files.new_log(log), durable=False) as writer:
        session = Session.start(writer, registry(), selection, player="Alice", seed=42)
        play_hands(session, 47, hold=best_hold)
        session.bet(5)
    with playing(log, None, seed=None, size=(132, 42)) as player:
        player.press(*map(str, best_hold(session.state.hand.player)), " ")
        save(player, "table", "vp play: a full house in Jacks or Better")


def coach(log):
    settings = Settings(coach="warn", animations=False)
    with playing(log, "deuces", paytable="full-pay", seed=25, settings=settings) as player:
        player.press(" ", "1", "2", " ")
        save(player, "coach", "The coach warns of a wrong hold in Deuces Wild")


def lines(log):
    machine = {"paytable": "8-6", "lines": "10", "feature": "ultimate-x"}
    with playing(log, seed=3, **machine) as player:
        player.press(*" 23  15 ")
        save(player, "lines", "Ten lines of Ultimate X")


def stud(log):
    settings = Settings(theme="light", four_colour=True, animations=False)
    with playing(log, "stud7", settings=settings) as player:
        player.press(*" 25  40 ")
        save(player, "stud", "Seven-Card Stud in the light theme, with the four-colour deck")


def main():
    os.environ.pop("NO_COLOR", None)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["VP_HOME"] = folder
        for picture in table, coach, lines, stud:
            picture(Path(folder) / f"{picture.__name__}.log")


if __name__ == "__main__":
    main()

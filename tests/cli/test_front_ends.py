"""One script through every front end must write one log."""

from tests.cli.serve.serving import serving
from tests.cli.tui.driver import playing
from tests.support import read_events, run
from vp_engine.game import events as ev

FLAGS = "--name", "Alice", "--seed", 1, "--variant", "jacks"
# Each move as a line of the dialogue, as keys in full screen, and as the page's intent.
SCRIPT = [
    ("7", "++ ", "bet", {"amount": 7}),
    ("hint", "h", "hint", {}),
    ("hold 2 4", "24 ", "hold", {"positions": [2, 4]}),
    (
        "lines 3",
        ["g", "down", "enter", "down", "enter"],
        "game",
        {"variant": "jacks", "options": {"lines": "3"}},
    ),
    ("", " ", "bet", {}),
    ("game stud", [*"gstud", "enter", "enter"], "game", {"variant": "stud"}),
    ("hold 1", "1 ", "hold", {"positions": [1]}),
    (None, " ", "proceed", {}),  # The dialogue starts the next game unasked.
    ("yes", " ", "proceed", {}),
    ("max", "x", "bet_max", {}),
    ("yes", "y", "confirm", {"yes": True}),
]


def test_the_dialogue_the_table_and_the_page_write_the_same_log(tmp_path):
    plain, table, page = (tmp_path / f"{name}.log" for name in ("plain", "table", "page"))
    lines = "".join(f"{line}\n" for line, *_ in SCRIPT if line is not None)
    run("play", "--log", plain, *FLAGS, stdin=lines)
    with playing(table) as player, serving(page, *FLAGS) as server:
        for _, keys, intent, fields in SCRIPT:
            player.press(*keys)
            reply = server.send(intent, **fields)
            while reply["update"]["is_thinking"]:
                reply = server.call("play")
    events = read_events(plain)
    assert sum(isinstance(event, ev.PaidOut) for event in events) == 3
    assert read_events(table) == read_events(page) == events

from contextlib import contextmanager

from tests.app.presenter.test_drills import planned, presenter_of
from tests.cli.tui.driver import running
from tests.support import read_events, read_state, registry, resumed, select, write_log
from vp_app.presenter.intents import Refresh
from vp_cli.shell.computer import Computer
from vp_cli.tui.scenes.drill import DrillScene
from vp_engine.game import events as ev
from vp_engine.solver.holds import solver_for


@contextmanager
def drilling(path, test=None):
    with resumed(path) as session:
        drills = presenter_of(Computer(path, registry()), session, planned(path, test=test))
        with running(lambda window: window.open(DrillScene(window, registry(), drills))) as player:
            yield player, drills


def best_keys(drills):
    cards = tuple(view.card for view in drills.handle(Refresh()).view.seats[0].cards)
    return map(str, solver_for(select().game).holds(cards)[0].positions)


def test_drills_judge_each_hold_and_leave_the_game_alone(log_path):
    before = write_log(log_path, 0)
    with drilling(log_path) as (player, drills):
        player.press(*best_keys(drills), " ")
        assert "✓ Right" in player.text()
        player.click("NEXT")
        assert "drill 2" in player.text()
        player.press(*{*"12345"} - {*best_keys(drills)}, " ")
        assert "✗ Not quite" in player.text()
    assert [each.right for each in read_events(log_path) if type(each) is ev.Drilled] == [
        True,
        False,
    ]
    assert read_state(log_path).balance == before.balance


def test_a_held_key_answers_nothing_and_a_finished_test_leaves(log_path):
    write_log(log_path, 0)
    with drilling(log_path, test=2) as (player, drills):
        player.press("1", " ")
        player.type(" " * 20, gap=0.04)
        assert drills.handle(Refresh()).accuracy.decisions == 1
        assert "Not quite" in player.text()
        player.click("NEXT", "CHECK", "FINISH")
        assert player.has_left
    assert read_events(log_path)[-1].hands == 2

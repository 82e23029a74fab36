from tests.cli.table.driver import drilling
from tests.support import read_events, read_state, select, write_log
from vp_engine.analysis.coach import judge_hold
from vp_engine.game import events as ev


def best_keys(training):
    question = training.question()
    return map(str, judge_hold(select().game, question.bet, question.cards).best.positions)


def test_drills_judge_each_hold_and_leave_the_game_alone(log_path):
    before = write_log(log_path, 0)
    with drilling(log_path) as (player, training):
        player.press(*best_keys(training), " ")
        assert "✓ Right" in player.text()
        player.click("NEXT")
        assert "drill 2" in player.text()
        player.press(*{*"12345"} - {*best_keys(training)}, " ")
        assert "✗ Not quite" in player.text()
    assert [each.right for each in read_events(log_path) if type(each) is ev.Drilled] == [
        True,
        False,
    ]
    assert read_state(log_path).balance == before.balance


def test_a_held_key_answers_nothing_and_a_finished_test_leaves(log_path):
    write_log(log_path, 0)
    with drilling(log_path, test=2) as (player, training):
        player.press("1", " ")
        player.type(" " * 20, gap=0.04)
        assert training.asked == 1
        assert "Not quite" in player.text()
        player.click("NEXT", "CHECK", "FINISH")
        assert player.has_left
    assert read_events(log_path)[-1].hands == 2

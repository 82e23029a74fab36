from functools import partial

import pytest

from tests.app.memory import MemoryTask
from tests.app.presenter.test_drills import Pupil, planned, presenter_of
from tests.engine.stacked import FLUSH_DRAW, NINE_SIX, logged, play
from tests.support import registry, resumed, run, select
from vp_app.presenter.drills import ReadLog
from vp_cli.shell.computer import Computer
from vp_engine.game.events import Drilled
from vp_engine.poker.cards import parse_cards

HANDS = 2000
LATE = f"Your mistake from hand {HANDS + 1:,}"


def play_well(session):
    for _ in range(HANDS):
        play(session, FLUSH_DRAW, (1, 3, 4, 5))


def skimmed(path):
    return planned(path, skim=True)


@pytest.fixture
def late_mistake(log_path):
    with logged(log_path, bankroll=100_000) as session:
        play_well(session)
        play(session, FLUSH_DRAW, (1, 2))
    return log_path


def test_a_pipe_gets_the_unread_mistakes_from_its_second_drill(late_mistake):
    with resumed(late_mistake) as session:
        pupil = Pupil(
            presenter_of(Computer(late_mistake, registry()), session, skimmed(late_mistake))
        )
        assert not pupil.note
        pupil.answer(right=True)
    assert pupil.note.startswith(LATE)
    assert not skimmed(late_mistake).is_partial


def test_only_repeatable_drills_read_everything_first(late_mistake):
    assert LATE not in run("train", "--log", late_mistake).stdout
    assert LATE in run("train", "--log", late_mistake, "--seed", 1).stdout


def test_a_player_never_waits_for_the_backlog_and_then_gets_it(late_mistake, monkeypatch):
    host = Computer(late_mistake, registry())
    host.is_busy = lambda job: isinstance(job, ReadLog)
    monkeypatch.setattr(Computer, "start", staticmethod(partial(MemoryTask, host)))
    with resumed(late_mistake) as session:
        plans = skimmed(late_mistake), skimmed(late_mistake)
        patient, hasty = (
            Pupil(presenter_of(host, session, it, in_background=True)) for it in plans
        )
        hasty.answer(right=True)
        assert not hasty.note
        assert "had not read all of your log" in hasty.finish()[-1]
        host.is_busy = lambda _: False
        patient.answer(right=True)
    learning = patient.dealer.trainer.learning
    subject = learning.subject(NINE_SIX.record)
    assert (learning.answered, subject.hands, len(subject.unlearnt())) == (2, HANDS + 1, 1)


def test_no_drill_is_left_unread_so_the_game_is_the_one_last_drilled(log_path):
    deuces = select("deuces", paytable="full-pay")
    with logged(log_path, bankroll=100_000) as session:
        play_well(session)
        session.note_training(Drilled("deuces", "full-pay", parse_cards(FLUSH_DRAW), (), False))
        play_well(session)
        play_well(session)
    plan = skimmed(log_path)
    assert plan.is_partial
    assert plan.syllabus.record == deuces.record

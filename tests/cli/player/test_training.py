from contextlib import contextmanager

from tests.engine.analysis.stacked import FLUSH_DRAW, NINE_SIX, deal, logged, play
from tests.support import read_events, registry, resumed
from vp_cli.player.training import Training
from vp_engine.analysis.drills.schedule import Schedule
from vp_engine.analysis.solver import solver_for
from vp_engine.game.events import Drilled, Examined
from vp_engine.history import open_history


@contextmanager
def training_on(path, test=None, seed=1):
    schedule = Schedule(NINE_SIX.record, NINE_SIX.game, 5)
    with open_history(path, registry()) as history:
        schedule.read(history, other_games=True)
    with resumed(path) as session:
        yield Training(session, schedule, test=test, seed=seed)


def respond(training, *, right):
    question = training.question()
    holds = solver_for(NINE_SIX.game).holds(question.cards)
    return question, training.answer(holds[0 if right else -1].positions)


def one_mistake(path):
    with logged(path) as session:
        play(session, FLUSH_DRAW, (1, 2))


def test_a_mistake_returns_in_disguise_across_sittings_until_it_is_learnt(log_path):
    one_mistake(log_path)
    returns = []
    for sitting in range(3):
        with training_on(log_path, seed=sitting) as training:
            for drill in range(20):
                question, feedback = respond(training, right=True)
                if question.source:
                    assert question.source == "Your mistake from hand 1, in disguise."
                    assert set(question.cards) != set(FLUSH_DRAW.split())
                    returns.append((20 * sitting + drill, feedback.note))
    assert [drill for drill, _ in returns] == [0, 6, 19, 50]
    assert "you have learnt this one" in returns[-1][1]
    assert training.summary() == ["You got 20 of 20 right (100%).", "You learnt 1 hand for good."]


def test_a_missed_drill_returns_in_a_later_sitting(log_path):
    with logged(log_path):
        pass
    with training_on(log_path) as training:
        missed, feedback = respond(training, right=False)
        assert not feedback.right
        assert training.summary()[-1] == "Still to learn: 1 hand."
    with training_on(log_path, seed=2) as training:
        questions = [respond(training, right=True)[0] for _ in range(4)]
    assert [bool(question.source) for question in questions] == [False, False, False, True]
    assert sorted(c.rank for c in questions[-1].cards) == sorted(c.rank for c in missed.cards)


def test_a_question_waits_for_its_answer(log_path):
    one_mistake(log_path)
    with training_on(log_path) as training:
        assert training.question() is training.question()
        shown = tuple(view.card for view in training.question().view.seats[0].cards)
        assert shown == training.question().cards


def test_no_drill_gives_away_the_open_hand(log_path):
    with logged(log_path) as session:
        play(session, FLUSH_DRAW, (1, 2))
        deal(session, "5d 5c 7d 9d Kd")
    with training_on(log_path) as training:
        assert not any(respond(training, right=True)[0].source for _ in range(6))


def test_a_test_is_saved_only_when_finished_and_has_none_of_the_players_mistakes(log_path):
    one_mistake(log_path)
    with training_on(log_path, test=3) as training:
        respond(training, right=True)
        assert "not saved" in training.summary()[-1]
    for answers in [(True, False, True), (True, True, True)]:
        with training_on(log_path, test=3) as training:
            assert not any(respond(training, right=right)[0].source for right in answers)
            assert training.question() is None
    assert training.summary()[-1] == "Last time: 2 of 3 right (67%)."
    assert [e for e in read_events(log_path) if isinstance(e, Drilled | Examined)] == [
        Examined("jacks", "9-6", 3, 2),
        Examined("jacks", "9-6", 3, 3),
    ]

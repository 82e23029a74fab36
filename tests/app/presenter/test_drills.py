import json
from contextlib import contextmanager
from decimal import Decimal

import msgspec
import pytest

from tests.engine.stacked import FLUSH_DRAW, NINE_SIX, deal, logged, play
from tests.support import MACHINES, read_events, registry, resumed, select
from vp_app.presenter import drill_moves
from vp_app.presenter.choices import Choices, Run
from vp_app.presenter.drill_plan import plan_drills, readiness_of
from vp_app.presenter.drills import DrillPresenter
from vp_app.presenter.intents import DrillIntent, DrillOptions, Finish, Hold, Proceed, Refresh
from vp_app.text import spell
from vp_app.words.drills import verdict
from vp_cli.shell.computer import Computer
from vp_engine.coaching.drills.deals import ranks_of
from vp_engine.draw.game import HoldProblem
from vp_engine.errors import InputError
from vp_engine.game.events import Drilled, Examined
from vp_engine.plugins.request import GameRequest
from vp_engine.poker.cards import parse_cards
from vp_engine.solver.hold_kinds import name_hold


def planned(path, variant=None, game=None, *, skim=False, **options):
    request, host = GameRequest(registry(), variant, game or {}), Computer(path, registry())
    with host.history() as history:
        options = DrillOptions(**{"seed": 1} | options)
        return plan_drills(history, host.stash_of_log("progress"), request, options, skim=skim)


def presenter_of(host, session, plan, **how):
    """Start drills as `vp train` does."""
    run = Run(plan.selection.record, plan.options)
    drill_moves.adopt(plan, run, session.state)
    return DrillPresenter(host, session, Choices(), run, **how)


class Pupil:
    """Answers drills, knowing how they are marked."""

    def __init__(self, drills):
        self.drills = drills
        self.question = drills.handle(Refresh())

    @property
    def dealer(self):
        return drill_moves._dealers[self.drills.run.turn]

    @property
    def key(self):
        return self.dealer._drill.key

    @property
    def note(self):
        return " ".join(spell(each.text) for each in self.question.messages if each.topic == "note")

    def answer(self, *, right):
        key = self.key
        hold = key.expected[0] if right else key.ranked[-1]
        answered = self.drills.handle(Hold(hold.positions))
        assert answered.is_right == right
        self.question = self.drills.handle(Proceed())
        return answered

    def finish(self):
        return list(map(spell, self.drills.handle(Finish()).summary))


@contextmanager
def drilling(path, *request, **options):
    with resumed(path) as session:
        yield Pupil(
            presenter_of(Computer(path, registry()), session, planned(path, *request, **options))
        )


def said(advice):
    return " ".join(map(spell, (advice.headline, *advice.details)))


def formats(path):
    return {json.loads(line)["vp"] for line in path.read_bytes().splitlines()}


@pytest.fixture
def new_log(log_path):
    with logged(log_path):
        return log_path


@pytest.fixture
def one_mistake(log_path):
    with logged(log_path) as session:
        play(session, FLUSH_DRAW, (1, 2))
    return log_path


def test_a_mistake_returns_as_its_rule_across_visits_until_it_is_learnt(one_mistake):
    returns, ranks = [], {tuple(ranks_of(parse_cards(FLUSH_DRAW)))}
    for visit in range(3):
        with drilling(one_mistake, seed=visit) as pupil:
            for drill in range(20):
                if pupil.note:
                    assert pupil.note.startswith("Your mistake from hand 1, as the same rule")
                    cards = pupil.key.problem.cards
                    kinds = [name_hold(NINE_SIX.game, cards, e.mask) for e in pupil.key.ranked]
                    assert kinds[0] == "four to a flush"
                    assert "a low pair" in kinds
                    ranks.add(tuple(ranks_of(cards)))
                    returns.append(20 * visit + drill)
                pupil.answer(right=True)
            summary = pupil.finish()
    assert (returns, len(ranks)) == ([0, 6, 19, 50], 5)
    assert summary[:2] == ["You got 20 of 20 right (100%).", "You learnt 1 rule for good."]
    assert summary[-1] == "No mistake is left to unlearn."
    assert formats(one_mistake) == {3}


def test_new_mistakes_come_costliest_first_under_their_own_tables_and_bets(log_path):
    with logged(log_path, select("deuces", paytable="full-pay")) as session:
        play(session, "2c 2d 2h 9s Kd", (), bet=1)
        session.switch(NINE_SIX)
        play(session, FLUSH_DRAW, (1, 2), bet=50)
    with drilling(log_path, "jacks") as pupil:
        assert pupil.question.view.game == NINE_SIX.record
    with drilling(log_path) as pupil:
        views = [pupil.answer(right=True).view for _ in range(2)]
    assert [(view.game.variant, view.bet) for view in views] == [("deuces", 1), ("jacks", 50)]


def test_no_drill_gives_away_the_open_hand(log_path):
    with logged(log_path) as session:
        play(session, "Ts Js Qs Ks As", (1, 2, 3, 4))
        deal(session, "Th Jh Qh Kh Ah")
    with drilling(log_path) as pupil:
        assert not pupil.note


def test_a_test_lists_its_misses_and_they_join_the_drills(one_mistake):
    with drilling(one_mistake, test=3) as pupil:
        pupil.answer(right=True)
        assert "The test was not finished, so its score was not saved." in pupil.finish()
    with drilling(one_mistake, test=3, seed=2) as pupil:
        dealt = []
        for right in (True, False, True):
            assert not pupil.note
            dealt.append(" ".join(pupil.key.problem.cards))
            pupil.answer(right=right)
        assert pupil.question.step == "done"
        (listed,) = (line for line in pupil.finish() if line.startswith("  Hand"))
    assert listed.startswith(f"  Hand 2, {dealt[1]}: you held")
    with drilling(one_mistake, test=1) as pupil:
        pupil.answer(right=True)
        assert pupil.finish()[1].startswith("Last time: 2 of 3 (67%) on 20")
    with drilling(one_mistake) as pupil:
        assert pupil.note.startswith("A drill you missed")
    tests = [event for event in read_events(one_mistake) if isinstance(event, Examined)]
    assert tests == [Examined("jacks", "9-6", 3, 2), Examined("jacks", "9-6", 1, 1)]
    assert formats(one_mistake) == {3}


def test_the_game_last_drilled_comes_back_and_each_variant_keeps_its_table(new_log):
    for variant, table in ("deuces", "nsud"), ("bonus", "7-5"):
        with drilling(new_log, variant, {"paytable": table}) as pupil:
            pupil.answer(right=True)
    assert planned(new_log).selection.record == select("bonus", paytable="7-5").record
    assert planned(new_log, "Deuces Wild").selection.record.option_values == "nsud"
    assert formats(new_log) == {3}


def test_drills_on_a_players_own_table_outlive_its_file(new_log, tmp_path):
    table = tmp_path / "mine.toml"
    table.write_text("".join(f"{pay.row} = {pay.per_coin + 1}\n" for pay in NINE_SIX.record.pays))
    with drilling(new_log, None, {"paytable": str(table)}) as pupil:
        record = pupil.answer(right=False).view.game
    table.unlink()
    ready = readiness_of(planned(new_log))
    assert (ready.record, len(ready.leaks)) == (record, 1)


@pytest.mark.parametrize(
    "name",
    [
        "three-lines",
        "ultimate-x",
        *(
            pytest.param(name, marks=pytest.mark.slow)
            for name in ("super-times-pay", "multi-strike", "hot-roll", "quick-quads")
        ),
    ],
)
def test_a_miss_with_lines_or_a_feature_returns_with_all_that_it_depended_on(new_log, name):
    with drilling(new_log, None, MACHINES[name]) as pupil:
        missed = pupil.key.problem
        for right in (False, True, True):
            pupil.answer(right=right)
        assert "would cost about $" in pupil.finish()[-1]
    with drilling(new_log, seed=2) as pupil:
        again = pupil.key.problem
        assert pupil.note.startswith("A drill you missed")
        assert [line.multiplier for line in pupil.question.view.lines] == list(missed.multipliers)
    assert (again.carried, again.roll) == (missed.carried, missed.roll)


def test_by_a_chart_its_own_hold_is_right_and_so_is_a_better_one(new_log):
    syllabus = planned(new_log, chart="simple").syllabus
    key = syllabus.key(HoldProblem(syllabus.machine, 5, parse_cards("Jh Qd Kc 2s 5d")))
    assert (key.expected[0].positions, key.ranked[0].positions) == ((1, 2), (1, 2, 3))
    assert key.is_right(0b111)
    assert key.is_right(0b11)
    assert "high cards). Perfect play would hold Jh Qd Kc" in said(verdict(key, (1, 2)))
    assert "better than the chart" in said(verdict(key, (1, 2, 3)))


def test_a_miss_by_a_chart_names_both_lines_and_comes_back_on_them(one_mistake):
    with drilling(one_mistake, chart="simple") as pupil:
        assert ranks_of(pupil.key.problem.cards) != ranks_of(parse_cards(FLUSH_DRAW))
        pair = next(m for m, line in enumerate(pupil.key.lines) if line and line.name == "Low pair")
        words = said(verdict(pupil.key, pupil.key.hold(pair).positions))
    assert "(Four to a flush)." in words
    assert "(Low pair). The chart holds" in words


def test_a_mistake_that_the_chart_makes_too_is_not_drilled_by_it(log_path):
    with logged(log_path) as session:
        play(session, "Jh Qd Kc 2s 5d", (1, 2))
    with drilling(log_path, chart="simple") as pupil:
        assert not pupil.note
        assert "of your own" not in spell(pupil.question.messages[0].text)
    assert not readiness_of(planned(log_path, chart="simple")).leaks
    assert readiness_of(planned(log_path)).leaks


def test_a_focus_repeats_only_mistakes_that_missed_or_took_its_line(log_path):
    with logged(log_path) as session:
        play(session, "Jh Kc 7c Td Ac", (1, 2))  # It fits the inside straight too.
    for focus, repeats in ("inside straight", False), ("two unsuited high cards", True):
        with drilling(log_path, chart="simple", focus=focus) as pupil:
            assert bool(pupil.note) == repeats


def test_lines_are_learnt_or_weak_by_their_latest_answers(new_log):
    with drilling(new_log, chart="simple", focus="discard everything") as pupil:
        for _ in range(16):
            pupil.answer(right=True)
    with drilling(new_log, focus="1") as pupil:
        pupil.answer(right=False)
    ready = readiness_of(planned(new_log))
    assert ready.chart == "simple"
    assert [ready.lines[at].status for at in (0, 1, -1)] == ["weak", "new", "learnt"]
    charts = planned(new_log, chart="simple").syllabus.chart.charts
    assert ready.chart_cost == pytest.approx(5 * (charts.perfect_return - charts.expected_return))


@pytest.mark.parametrize(("tolerance", "right"), [("1.62", False), ("1.63", True)])
def test_a_tolerance_forgives_up_to_so_many_coins(one_mistake, tolerance, right):
    syllabus = planned(one_mistake, tolerance=Decimal(tolerance)).syllabus
    key = syllabus.key(HoldProblem(syllabus.machine, 5, parse_cards("5s 5h 7s 9s 2s")))
    assert float(key.shortfall(0b11)) == pytest.approx(1.6263, abs=1e-4)
    assert key.is_right(0b11) == right
    assert said(verdict(key, (1, 2))).startswith("Close enough") == right
    assert verdict(key, (1, 2)).positions == (1, 3, 4, 5)


def test_a_drill_records_its_chart_line_and_tolerance(new_log):
    with drilling(new_log, chart="simple", tolerance=Decimal("0.050"), test=1) as pupil:
        line = pupil.key.line.key
        pupil.answer(right=True)
    drill, test = read_events(new_log)[-2:]
    assert (drill.chart, drill.line, drill.tolerance) == ("simple", line, "0.05")
    assert (test.chart, test.tolerance) == ("simple", "0.05")


@pytest.mark.slow
def test_each_stage_of_multi_strike_has_its_own_lines(new_log):
    with drilling(new_log, None, MACHINES["multi-strike"], chart="simple", focus="2.3") as pupil:
        assert pupil.key.problem.carried == (2,)
        assert pupil.key.line.name.startswith("Stage 2: ")
        pupil.answer(right=False)
    ready = readiness_of(planned(new_log))
    (weak,) = ready.with_status("weak")
    assert weak.number.startswith("2.")
    charts = planned(new_log, chart="simple").syllabus.chart.charts
    assert ready.chart_cost == pytest.approx(20 * charts.gives_up)  # A whole game, as in a trip.


@pytest.mark.parametrize(
    "options",
    [{"test": 0}, {"test": 10**9}, {"tolerance": Decimal("NaN")}, {"tolerance": Decimal(-1)}],
)
def test_options_out_of_range_are_refused(new_log, options):
    with pytest.raises(InputError):
        planned(new_log, **options)


def test_an_intent_out_of_turn_is_refused_and_saves_nothing(new_log):
    with drilling(new_log) as pupil:
        handle = pupil.drills.handle
        assert handle(Proceed()).refusal == "A hold is due."
        assert handle(Hold((6,))).refusal == "Positions run from 1 to 5."
        answered = handle(Hold((2, 1, 2)))
        assert handle(Hold(())).refusal == "No hold is due."
        assert handle(Refresh()) == answered
    assert [e.positions for e in read_events(new_log) if isinstance(e, Drilled)] == [(1, 2)]
    assert [card.held for card in answered.view.seats[0].cards] == [True] * 2 + [False] * 3


def test_a_run_can_be_played_in_json(new_log):
    with drilling(new_log, test=1) as pupil:
        sent = msgspec.json.encode([Refresh(), Hold(()), Proceed(), Finish()])
        updates = list(map(pupil.drills.handle, msgspec.json.decode(sent, type=list[DrillIntent])))
    updates = json.loads(msgspec.json.encode(updates, enc_hook=str))
    assert [update["step"] for update in updates] == ["hold", "next", "done", "done"]
    assert updates[-1]["summary"][0][0].startswith("You got")

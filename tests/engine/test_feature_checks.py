"""Features that misbehave, and lines that do: each check must catch its own fault."""

import itertools

import pytest
from attrs import evolve
from msgspec.structs import replace

from tests.support import registry, select
from vp_engine import api as vp
from vp_engine.conformance import check_names
from vp_engine.conformance.checks import NO_CARD_TWICE
from vp_engine.conformance.samples import samples_of
from vp_engine.conformance.trial import Trial
from vp_engine.plugins.registry import Registry

ticks = itertools.count()
BOOST = vp.FeatureOption("boost", "boosts", "The boost.", least=3)


def feature(states, **more):
    return vp.Feature(name="mine", title="Mine", summary="", states=states, **more)


def state(value=0, stake=6, leads_to=0, setup=None):
    carries = [leads_to] * (len(setup.pays) + 1) if setup else ()
    return vp.LineState(value, stake, rolls=[vp.Roll(carries=carries)])


def for_jacks_alone(setup):
    return [vp.LineState(0, {pay.row: 6 for pay in setup.pays}["jacks_or_better"])]


def refusing(setup):
    raise vp.InputError("not on this game")


def boosted(setup):
    return [vp.LineState(0, 20, int(*setup.numbers(BOOST, ["Boost"])))]


FAILURES = [
    (for_jacks_alone, "sound rules", r"line \d+ of .*test_feature_checks.py: KeyError"),
    (lambda setup: [state(leads_to=7, setup=setup)], "sound rules", "value of no state"),
    (refusing, "sound rules", "refuses every installed game"),
    (boosted, "sound rules", "list the option boost"),
    (lambda _: print("hi") or [state()], "sound rules", "prints"),
    (lambda _: [state(), state(1)], "every state", "no hand leads to the state 1"),
    (lambda setup: [state(0, 6, 1, setup), state(1, 0, 1, setup)], "free play", "a way back"),
    (lambda _: [state(stake=900)], "random play", "--lines 3.*a buy-in does not cover"),
    (lambda _: [state(stake=5 + next(ticks) % 97)], "replay", "keep no state"),
]


@pytest.mark.parametrize(("states", "check", "message"), FAILURES)
def test_each_failure_says_what_to_fix(states, check, message):
    with pytest.raises(AssertionError, match=f"(?m)^{check}.*{message}"):
        vp.check_feature(feature(states, most_lines=3))


def wider(*rows):
    return {"rows": lambda _setup, _game: rows}


def rolled(*rolls):
    return {"states": lambda _: [vp.LineState(0, 6, rolls=rolls)]}


STRAIGHT_ACROSS = (0,) * 5
SECOND = [vp.Roll("a"), vp.Roll("b", multiplier=2)]
UNPLAYABLE = [
    (rolled(vp.Roll(dice=(7,))), "each from 1 to 6"),
    (rolled(vp.Roll(then=[vp.Roll(then=SECOND)])), "a second roll is the last"),
    (rolled(vp.Roll(then=[vp.Roll("a"), vp.Roll("a")])), "a name of its own"),
    (rolled(vp.Roll(if_dealt=[vp.Roll("royal")])), "names 'royal', which is no pay row"),
    (
        {"states": lambda _: [vp.LineState(n, 6, 1, [vp.Roll(then=SECOND)]) for n in (0, 1)]},
        "one state",
    ),
    ({"states": lambda _: [vp.LineState(0, 6, queue=[0])]}, "whole numbers from 1"),
    (wider(vp.WiderRow("fluhs", 30)), "'fluhs' is not"),
    (wider(vp.WiderRow("flush", 30.5)), "a pay in whole coins"),
    (wider(vp.WiderRow("flush", 30, [(2, 3, 4)])), "needs five ranks"),
    (wider(vp.WiderRow("flush", 30, called="a\nb")), "one line of text"),
    ({"paths": [(0, 0, 0)]}, "each path needs five rows"),
    ({"paths": [STRAIGHT_ACROSS] * 3}, "a path of its own"),
    ({"paths": [(0, 1, 0, 1, 0)]}, "must run straight"),
    ({"paths": [STRAIGHT_ACROSS], **rolled(*SECOND)}, "nothing to roll"),
]


@pytest.mark.parametrize(("parts", "message"), UNPLAYABLE)
def test_rolls_rows_and_paths_that_cannot_be_played_are_refused(parts, message):
    with pytest.raises(AssertionError, match=f"(?m)^sound rules.*{message}"):
        vp.check_feature(feature(**{"states": lambda _: [state()], **parts}))


def test_a_hand_that_a_wider_row_never_wins_is_noticed():
    mine = feature(lambda _: [state()], **wider(vp.WiderRow("straight", 20, [(9, 9, 9, 9, 2)])))
    with pytest.raises(AssertionError, match="no 9 9 9 9 2 is ever paid as straight"):
        vp.check_feature(evolve(mine, most_lines=1))


def test_every_check_is_seen_to_fail():
    tested = (*(check for _, check, _ in FAILURES), "no card twice", "every hand of a wider")
    assert [name for name in check_names(feature(boosted)) if not name.startswith(tested)] == []


@pytest.mark.parametrize("name", registry().features)
def test_every_built_in_feature_passes(name):
    vp.check_feature(registry().features[name])


def test_numbers_that_a_player_would_type_are_made_up():
    mine = feature(boosted, options=[BOOST], most_lines=5)
    samples = samples_of(mine, Registry(registry(), [mine]))
    tried = [(each.variant, each.options["lines"], each.options["boost"]) for each in samples]
    assert tried == [("jacks", "1", "3"), ("jacks", "3", "3"), ("deuces", "1", "3")]


def test_streaks_are_made_up_too():
    streaks = vp.FeatureOption("runs", "streaks", "The streaks.", least=1, longest=3)
    mine = feature(lambda setup: [state()] * bool(setup.streaks(streaks, "AB")), options=[streaks])
    assert samples_of(mine, Registry(registry(), [mine]))[0].options["runs"] == "2/2"


def test_a_card_that_comes_twice_in_a_grid_is_noticed():
    trial = Trial(registry(), select("jacks", feature="spin-poker"))
    trial.play()
    state, view = trial.moments[-1]
    top, middle, _ = state.last.grid
    trial.moments.append((replace(state, last=replace(state.last, grid=(top, middle, top))), view))
    assert "was dealt twice" in next(NO_CARD_TWICE.faults(trial))


def test_a_card_that_comes_twice_on_a_later_line_is_noticed():
    trial = Trial(registry(), select("jacks", lines="3"))
    trial.play()
    assert list(NO_CARD_TWICE.faults(trial)) == []
    # The last line draws back the cards that were thrown away.
    state, view = trial.moments[-1]
    redrawn = replace(state.last, others=(state.last.others[0], state.last.dealt))
    trial.moments.append((replace(state, last=redrawn), view))
    assert "was dealt twice" in next(NO_CARD_TWICE.faults(trial))

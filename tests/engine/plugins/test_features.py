"""Asking for a machine, and declaring a feature."""

import pytest

from tests.support import play_hands, registry, run, select
from vp_engine.api import CustomVariant, Feature, LineState, Option, Roll
from vp_engine.errors import InputError, MissingOptionError, PluginError
from vp_engine.plugins.registry import Registry
from vp_engine.session import Session

TYPED = "2-2-2-12-11-7-4-3-2"


def earns(selection):
    return selection.record.feature.states[0].rolls[0].carries[:-1]


# The Wizard of Odds' multipliers, from the top row down.
@pytest.mark.parametrize(
    ("variant", "table", "lines", "expected"),
    [
        ("jacks", "8-6", 3, "2-2-2-12-11-7-4-3-2"),
        ("jacks", "9-6", 5, "2-2-3-12-11-7-4-3-2"),
        ("bonus-deluxe", None, 10, "7-7-3-12-11-7-4-3-2"),
        ("bonus", None, 10, "4-4-4-4-3-12-11-8-4-3-2"),
        ("double-bonus", None, 5, "2-2-2-2-3-12-10-8-4-3-2"),
        ("double-double-bonus", None, 10, "4-4-4-4-4-4-3-12-10-8-4-3-2"),
        ("deuces", "illinois", 10, "4-4-4-3-12-7-5-5-3-2"),
    ],
)
def test_the_known_multipliers(variant, table, lines, expected):
    options = {"paytable": table} if table else {}
    selection = select(variant, lines=str(lines), feature="Ultimate X", **options)
    assert "-".join(map(str, earns(selection))) == expected


@pytest.mark.parametrize(
    ("variant", "options", "option", "count", "known"),
    [
        ("jacks", {"feature": "ultimate-x"}, "earns", 9, (3, 5, 10)),
        ("deuces", {"feature": "ultimate-x", "lines": "3"}, "earns", 9, ()),
        ("tens", {"feature": "ultimate-x", "lines": "3"}, "earns", 9, ()),
        ("joker", {"feature": "multi-strike"}, "free-rides", 3, ()),
    ],
)
def test_unknown_figures_are_asked_for(variant, options, option, count, known):
    with pytest.raises(MissingOptionError, match=f"vp knows no .* --{option}") as raised:
        select(variant, **options)
    asked = raised.value
    assert (asked.option, len(asked.labels), asked.known_lines) == (option, count, known)
    assert "--" not in asked.reason
    assert select(variant, **options, **{option: "-".join("2" * count)}).record.feature


@pytest.mark.parametrize("typed", ["7.7,7,6.4", "7.7%, 7.0%, 6.4%", "7.7-7-6.4", " 7.70 7\t6.4"])
def test_figures_as_people_type_them(typed):
    known = select(feature="multi-strike").record
    assert select(feature="multi-strike", **{"free-rides": typed}).record == known


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lines": "0"}, "1 to 100 lines"),
        ({"lines": "101"}, "1 to 100 lines"),
        ({"lines": "9" * 5000}, "1 to 100 lines"),
        ({"lines": "3.0"}, "1 to 100 lines"),
        ({"feature": "ultimat"}, "Did you mean ultimate-x"),
        ({"feature": "multi-strike", "lines": "3"}, "played on one line"),
        ({"earns": TYPED}, "goes with the feature ultimate-x"),
        ({"feature": "multi-strike", "earns": TYPED}, "goes with the feature ultimate-x"),
        ({"feature": "ultimate-x", "earns": "2-2"}, "has 2 numbers.* 9: Royal Flush"),
        ({"feature": "ultimate-x", "earns": f"{TYPED}.5"}, "must be whole"),
        ({"feature": "ultimate-x", "earns": f"0{TYPED[1:]}"}, "from 1 to 100"),
        ({"feature": "multi-strike", "free-rides": "7,7-7"}, "has 2 numbers"),
        ({"feature": "multi-strike", "free-rides": "-7,7,7"}, "is not"),
        ({"feature": "multi-strike", "free-rides": "101,7,7"}, "from 0 to 100"),
        ({"feature": "multi-strike", "free-rides": "nan,7,7"}, "'nan' is not"),
        ({"feature": "multi-strike", "free-rides": "0.077,0.07,0.064"}, "in percent"),
    ],
)
def test_a_machine_that_cannot_be_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        select(**options)


def test_stud_has_no_lines():
    assert select("stud", lines="1", feature="none").record == select("stud").record
    with pytest.raises(InputError, match="for draw poker, and stud is not"):
        select("stud", lines="3")


def test_what_is_not_asked_for_stays():
    current = select(lines="4", feature="ultimate-x", earns=TYPED).record

    def then(variant=None, **options):
        return registry().select(variant, options, current).record

    assert then() == current == registry().select("jacks", current.choices).record
    assert then(paytable="9-6", earns=TYPED).choices == current.choices | {"paytable": "9-6"}
    assert then(lines="10") == select(lines="10", feature="ultimate-x").record
    assert then(feature="none") == select(lines="4").record
    assert then(feature="multi-strike") == select(feature="multi-strike").record
    assert then("deuces") == select("deuces").record
    with pytest.raises(MissingOptionError):
        then(lines="6")


@pytest.mark.parametrize("flag", ["stage", "roll", "all"])
def test_a_plugin_keeps_its_own_option(monkeypatch, flag):
    options = (Option("lines", "", ("few", "many")), Option(flag, "", ("early", "late")))
    chosen = []

    def game(**options):
        chosen.append(options)
        return select("stud").game

    mine = CustomVariant(name="mine", title="Mine", summary="", game=game, options=options)
    variants = Registry([*registry(), mine], registry().features.values())
    monkeypatch.setattr(Registry, "installed", lambda: variants)
    result = run(
        "hint", "--variant=mine", "--lines", "many", f"--option={flag}=late", "Ac Kc Qc Jc Tc"
    )
    assert (result.exit_code, chosen[0]) == (0, {"lines": "many", flag: "late"})
    assert variants.select("jacks", {"lines": "3"}).record.lines == 3


def with_states(states, lines="1"):
    feature = Feature(name="mine", title="Mine", summary="", states=states)
    variants = Registry(registry(), [feature])
    return variants, variants.select("jacks", {"feature": "mine", "lines": lines})


COIN = [Roll("heads"), Roll("tails")]


@pytest.mark.parametrize(
    ("states", "message"),
    [
        ([], "1 to 100 states"),
        ([7], "must give LineStates"),
        ([LineState(1, 5), LineState(1, 6)], "a value of its own"),
        ([LineState(1, 0)], "must have a stake"),
        ([LineState(1, 5.5)], "whole number of coins"),
        ([LineState(1, 5, 0)], "from 1 to 100"),
        ([LineState(1, 5, rolls=[Roll(weight=0.5)])], "whole weights"),
        ([LineState(1, 5, rolls=[Roll(), Roll()])], "a name of its own"),
        ([LineState(1, 5, rolls=[Roll(carries=[1, 1])])], "each of the 9 pay rows"),
        ([LineState(1, 5, rolls=[Roll(carries=[2] * 9)])], "carries 2, which is the value of no"),
        ([LineState(1, 5, label="\x1b[2J")], "one line of text"),
        ([LineState(1, 5), LineState(2, 5, rolls=COIN)], "one roll serves all lines"),
    ],
)
def test_a_slip_in_a_feature_is_named(states, message):
    with pytest.raises(PluginError, match=f"the feature mine cannot be played: .*{message}"):
        with_states(lambda _: states, lines="2")


def test_a_feature_that_raises_is_blamed():
    with pytest.raises(PluginError, match=r"feature mine failed at line \d+ of .*test_features.py"):
        with_states(lambda _: 1 / 0)


def test_each_line_follows_its_own_state():
    """A streak: every win adds one to the line's multiplier, and a coin to its stake."""

    def streak(setup):
        for wins in range(4):
            carries = [min(wins + 1, 3)] * len(setup.pays)
            yield LineState(wins, 6 + wins, 1 + wins, [Roll(carries=carries)])

    session, streaks, longest = Session.start(None, *with_states(streak, "5"), seed=1), [0] * 5, 0
    for _ in range(60):
        play_hands(session, 1)
        view = session.view()
        assert view.stake == 30 + sum(streaks)
        assert [line.multiplier - 1 for line in view.lines] == streaks
        streaks = [min(line.multiplier, 3) if line.pay else 0 for line in view.lines]
        longest = max(longest, *streaks)
    assert longest > 1


@pytest.mark.parametrize(
    "options",
    [
        {"feature": "ultimate-x", "lines": "3", "earns": "2-3-4-7-11-12-2-2-2"},
        {"feature": "multi-strike", "free-rides": "6.4,7,7.7"},
    ],
)
def test_the_usual_figures_from_the_bottom_up_are_refused(options):
    with pytest.raises(InputError, match="in reverse"):
        select("jacks", paytable="9-6", **options)

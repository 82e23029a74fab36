"""Naming a machine: one, several or none."""

import shlex

import pytest

from tests.support import registry, select
from vp_engine.errors import InputError, MissingOptionError
from vp_engine.plugins.request import GameRequest, SeveralMachinesError, machine_string

DDB = "double-double-bonus"


def request(typed, variant=None, **options):
    return GameRequest(registry(), variant, {"paytable": typed, **options})


def string_of(asked):
    return machine_string(registry(), asked.select().record)


@pytest.mark.parametrize(
    ("typed", "variant", "machine"),
    [
        ("4000-250-125-45-30-20-15-10-5", None, "jacks:9-6"),
        ("1 2 3 4 6 9 25 50 250", None, "jacks:9-6"),
        ("800-160-80-50-50-10-7-5-3-1-1", "db", "double-bonus:10-7"),
        ("2000-250-125-40-25-20-15-10-5", None, "jacks:acme"),
        ("4000-239-125-45-30-20-15-10-5", None, "jacks:4000-239-125-45-30-20-15-10-5"),
        ("Deuces Wild 15/11", None, "deuces:25-15-11"),
        ("Deuces Wild 9/5", None, "deuces:full-pay"),
        ("Double Bonus 5/7/9", None, "double-bonus:9-7"),
        ("45/35/25", None, "double-bonus:9-7"),
        ("8/5JOB", None, "jacks:8-5"),
        ("$1 9/6 Jacks", None, "jacks:9-6"),
        ("$5 Deuces 9/5", None, "deuces:full-pay"),
        ("25c 8/5 Bonus (99.17%)", None, "bonus:8-5"),
        ("quarter NSUD", None, "deuces:nsud"),
        ("DDB9/6", None, f"{DDB}:9-6"),
        ("Full Pay 9/6 Jacks", None, "jacks:9-6"),
        ("Jacks or Better (9-6)", None, "jacks:9-6"),
        ("Loose Deuces 15/8", None, "deuces:loose-15-8"),
        ("loose-deuces", "deuces", "deuces:loose"),
        ("Joker Poker Two Pair, Atlantic City", None, "joker-two-pair:atlantic-city"),
        ("nsud", None, "deuces:nsud"),
        ("9/7", "jacks", "jacks:9-7"),
        ("10 play UX 9/6 DDB", None, f"{DDB}:9-6:10:ultimate-x"),
        ("9/6 Jacks STP", None, "jacks:9-6:super-times-pay"),
    ],
)
def test_one_machine(typed, variant, machine):
    assert string_of(request(typed, variant)) == machine
    (match,) = request(typed, variant).matches()
    assert string_of(GameRequest(registry(), match.variant, match.options)) == machine


@pytest.mark.parametrize(
    ("typed", "variant", "machines"),
    [
        ("15/9", "deuces", "deuces:full-pay deuces:illinois"),
        ("25/15/10/4/3/2", "deuces", "deuces:short-pay deuces:loose deuces:double-15-10"),
        ("Double Deuces", None, "deuces:double deuces:double-15-10"),
        ("Double Bonus 9/6", None, "double-bonus:9-6 double-bonus:9-6-4"),
        ("800-50-25-6-5-4-3-2-1", None, "jacks:6-5 tens:6-5"),
        ("800-50-25-6-9-4-3-2-1", "jacks", "jacks:9-6 jacks:800-50-25-6-9-4-3-2-1@1"),
        ("Ultimate X 9/6 DDB", None, " ".join(f"{DDB}:9-6:{n}:ultimate-x" for n in (3, 5, 10))),
    ],
)
def test_several_are_refused_with_the_flags_for_each(typed, variant, machines):
    with pytest.raises(SeveralMachinesError) as refusal:
        request(typed, variant).select()
    matches = request(typed, variant).matches()
    assert refusal.value.matches == matches
    chosen = []
    for match in matches:
        assert match.flags in str(refusal.value)
        assert match.check
        words = shlex.split(match.flags)
        options = {flag[2:]: value for flag, value in zip(words[::2], words[1::2], strict=True)}
        chosen.append(string_of(GameRequest(registry(), options.pop("variant"), options)))
    assert chosen == machines.split()


@pytest.mark.parametrize(
    ("typed", "variant", "cause"),
    [
        ("Jacks or Better 9/6/90", None, "would put the hands out of order"),
        ("10/6", "db", "its tables differ in Straight.*It fits Double Double Bonus"),
        ("nsud", "jacks", r"no jacks pay table 'nsud'.*It fits Deuces Wild \(nsud\)"),
        ("800-100-50-25-8-5-4-3-2-1", "deuces", r"It fits Double Joker \(8-5\)"),
        ("4000-500-125-60-40-25-15-5-5", None, "may be another game"),
        ("Shockwave 12/8", None, "does not have Shockwave"),
        ("9/6 Jacks", "deuces", "it is for Jacks or Better, not Deuces Wild"),
        ("Lucky 9/6 Jacks", None, "is no machine that vp knows"),
        ("NSUD 15/9", None, "no machine that vp knows"),
        ("1-2-3-4-5-6-7-8", None, "no installed game has 8 pays"),
    ],
)
def test_none_names_the_cause(typed, variant, cause):
    for ask in GameRequest.select, GameRequest.matches:
        with pytest.raises(InputError, match=cause):
            ask(request(typed, variant))


def test_pays_like_no_glass_are_the_usual_games_per_coin():
    selection = request("1000-100-50-20-15-10-5-3-2").select()
    assert (selection.record.variant, selection.record.pays[-1].per_coin) == ("jacks", 2)
    assert selection.notices == ()


def test_a_table_is_ranked_among_its_own_kind():
    def rivals(typed):
        return {table.name for table in request(typed).matches()[0].rivals}

    assert rivals("Loose Deuces 15/8") == {"loose", "loose-17-10", "loose-12-8"}
    assert "full-pay" in rivals("nsud")
    assert not rivals("nsud") & {"nsud", "classic", "loose", "double", "triple"}


@pytest.mark.parametrize(("variant", "table"), [(None, "9-6"), ("deuces", "full-pay")])
def test_real_money_means_a_casinos_table(variant, table):
    record = GameRequest(registry(), variant, {}, casino=True).select().record
    assert record.options == {"paytable": table}


@pytest.mark.parametrize(
    ("variant", "table", "feature", "lines"),
    [
        ("deuces", "nsud", "multi-strike", "1"),
        ("bonus", "7-5", "multi-strike", "1"),
        ("deuces", "loose", "ux", "3"),
    ],
)
def test_a_features_figures_are_never_borrowed(variant, table, feature, lines):
    with pytest.raises(MissingOptionError):
        select(variant, paytable=table, feature=feature, lines=lines)


def test_typed_figures_stay_with_their_table():
    odds = {"feature": "multi-strike", "free-rides": "7-7-7"}
    current = select("deuces", paytable="nsud", **odds).record
    assert request("nsud", "deuces").select(current).record == current
    with pytest.raises(MissingOptionError):
        request("illinois", "deuces").select(current)


@pytest.mark.parametrize("typed", ["7,7 / 7 / 6,4", "7,7 7 6,4", "7.7%, 7%, 6.4%", "7,7;7;6,4"])
def test_figures_as_people_type_them(typed):
    usual = select(paytable="9-6", feature="multi-strike").record.feature
    assert select(feature="multi-strike", **{"free-rides": typed}).record.feature == usual


@pytest.mark.parametrize(
    ("name", "machine"),
    [
        ("ddb:9/6:10:ux", f"{DDB}:9-6:10:ultimate-x"),
        ("9-5:3", "jacks:9-5:3"),
        ("9/6 DDB:3", f"{DDB}:9-6:3"),
        ("stud:scoring=smart", "stud:scoring=smart"),
        ("tens::multi-strike:free-rides=7-7-7", "tens:6-5:multi-strike:free-rides=7-7-7"),
    ],
)
def test_a_machine_in_one_string(name, machine):
    assert string_of(GameRequest(registry(), None, {}).named(name)) == machine


@pytest.mark.parametrize("name", [":::", "", "jacks:9-6:10:ultimate-x:earns=", "jacks:9-6:3:5"])
def test_a_string_that_names_no_machine(name):
    with pytest.raises(InputError, match=r"names no machine|no value|twice"):
        GameRequest(registry(), None, {}).named(name)

import pytest
from attrs import evolve

from tests.support import read_state, registry, select, write_log
from vp_engine.errors import InputError, RulesUnavailableError

PAYS = [1000, 50, 25, 9, 6, 4, 3, 2, 1]
TOML = """\
variant = "jacks"
short_coin_royal = 250

[pays]
royal_flush = 1000
straight_flush = 50
four_of_a_kind = 25
full_house = 9
flush = 6
straight = 4
three_of_a_kind = 3
two_pair = 2
jacks_or_better = 1
"""


def pays_of(table, variant="jacks"):
    return [pay.per_coin for pay in select(variant, paytable=str(table)).record.pays]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "my casino.toml"


@pytest.mark.parametrize("separator", ["-", ",", "/", ", ", " ", " - "])
def test_a_list_of_pays(separator):
    assert pays_of(separator.join(map(str, PAYS))) == PAYS


@pytest.mark.parametrize(("variant", "typed"), [("jacks", "9/6"), ("deuces", "Full Pay")])
def test_a_name_in_another_spelling(variant, typed):
    assert select(variant, paytable=typed).record.options["paytable"] in ("9-6", "full-pay")


def test_a_list_for_deuces_has_the_rows_of_full_pay():
    assert pays_of("800-200-25-15-9-5-3-2-2-1", "deuces") == pays_of("full-pay", "deuces")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("9-7", "no jacks pay table '9-7'. Did you mean"),
        ("800-50-25-9-6-4-3-2", "takes 9 pays, not 8: royal_flush"),
        ("800,50,25,-9,6,4,3,2,1", "'-9' for full_house is negative"),
        ("800-50-25--9-6-4-3-2-1", "'-9' for full_house is negative"),
        ("800-50-25-9-6-4-3-2.5-1", "'2.5' for two_pair is not a whole number"),
        ("800-50-25-9-x,4-3-2-1", "'x' for flush is not a whole number"),
        ("10000001-50-25-9-6-4-3-2-1", "royal_flush is too large"),
        ("9" * 5000 + "-50-25-9-6-4-3-2-1", "royal_flush is too large"),
        ("missing.toml", "missing.toml: it cannot be read"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_list_names_the_cause(typed, message):
    with pytest.raises(InputError, match=message):
        pays_of(typed)


@pytest.mark.parametrize(
    "data",
    [
        TOML.encode(),
        TOML.replace("\n", "\r\n").encode("utf-8-sig"),
        TOML.encode("utf-16"),
        ("# Casino d'Été\n" + TOML).encode("cp1252"),
        TOML.replace("[pays]\n", "").encode(),
        TOML.upper().encode(),
        TOML.replace("_", " ").title().encode(),
        TOML.replace("royal_flush", '"Royal Flush"').encode(),
        TOML.replace("1000", '"1,000"').replace("= 9", '= " 9 "').encode(),
        TOML.replace("= 9", "= 9.0").encode(),
        (TOML + "nothing = 0").encode(),
    ],
)
def test_a_file_as_people_save_it(file, data):
    file.write_bytes(data)
    assert pays_of(file) == PAYS
    assert select(paytable=str(file)).record.pays[0].short_coin == 250


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("flush = 6", "flsh = 6", "no jacks row 'flsh'. Did you mean flush"),
        ("flush = 6\n", "", "no pay for flush"),
        ("flush = 6", "flush = 6\nFlush = 5", "the row flush twice"),
        ("= 6", "= -6", "'-6' for flush is negative"),
        ("= 6", "= 6.5", "'6.5' for flush is not a whole"),
        ("= 6", '= "1.000"', "'1.000' for flush is not a whole"),
        ("= 6", "= true", "for flush is not a whole"),
        ("= 6", "= nan", "for flush is not a whole"),
        ("= 6", "= 1e30", "for flush is too large"),
        ("= 6", "= 0x" + "f" * 9000, "for flush is too large"),
        ("= 6", "= ", "not valid TOML.*line 9"),
        ("= 6", "= " + "[" * 5000, "not valid TOML"),
        ('"jacks"', '"deuces"', "for the variant 'deuces', not jacks"),
        ("[pays]", "#" * 70000, "bytes at most"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_names_the_cause(file, old, new, message):
    file.write_text(TOML.replace(old, new))
    with pytest.raises(InputError, match=message):
        pays_of(file)


def test_the_log_keeps_the_table_when_the_file_is_gone(file, log_path):
    file.write_text(TOML)
    played = write_log(log_path, 5, select(paytable=str(file)))
    file.unlink()
    assert read_state(log_path) == played
    assert [pay.per_coin for pay in played.game.pays] == PAYS


def test_a_recorded_pay_past_the_limit_never_reaches_the_solver():
    record = select().record
    vast = evolve(record, pays=(evolve(record.pays[0], per_coin=10**15), *record.pays[1:]))
    with pytest.raises(RulesUnavailableError, match="royal_flush is too large"):
        registry().restore(vast)

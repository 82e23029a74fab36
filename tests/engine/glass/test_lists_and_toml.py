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


def pays_of(table, variant="jacks", **options):
    return [pay.per_coin for pay in select(variant, paytable=str(table), **options).record.pays]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "my casino.toml"


@pytest.mark.parametrize("separator", ["-", ",", "/", ", ", " ", " - ", "\n"])
def test_a_list_of_pays(separator):
    assert pays_of(separator.join(map(str, PAYS))) == PAYS


@pytest.mark.parametrize("separator", ["-", "/", " - ", " ", ", ", ","])
def test_a_comma_marks_thousands(separator):
    assert pays_of(separator.join(f"{pay:,}" for pay in PAYS)) == PAYS


@pytest.mark.parametrize(
    "typed",
    [
        "800 200 025 015 009 005 003 002 002 001",
        "800,200,025,015,009,005,003,002,002,001",
        "0800 0200 0025 0015 0009 0005 0003 0002 0002 0001",
        "800,200,25-15-9-5-3-2-2-1",
        "800,200,25/15/9/5/3/2,2,1",
        "800,200 25,15 9,5 3,2 2,1",
        "800, 200\n25, 15\n9, 5\n3, 2\n2\n1",
    ],
)
def test_padded_and_mixed_lists_of_release_1_0(typed):
    assert pays_of(typed, "deuces") == [800, 200, 25, 15, 9, 5, 3, 2, 2, 1]


@pytest.mark.parametrize("separator", ["-", " ", ", "])
@pytest.mark.parametrize("royal", [1_050, 1_200, 100_000, 1_000_000])
def test_a_large_royal_stays_one_pay(separator, royal):
    assert pays_of(separator.join(f"{pay:,}" for pay in (royal, *PAYS[1:])))[0] == royal


def test_a_list_may_run_over_lines():
    assert (
        pays_of("1000-50-25-9-6\n4-3-2-1")
        == pays_of("\n".join(f"{p}.0" for p in PAYS)[:-2])
        == PAYS
    )


def test_shorthand_for_five_coins():
    selection = select(paytable="45/30")
    assert selection.record.options["paytable"] == "9-6"
    assert selection.notices[0].startswith("Read 45/30 as Jacks or Better (9-6), which pays 800-")
    assert pays_of("15/10", "tens")[3:5] == [15, 10]


@pytest.mark.parametrize(
    ("variant", "typed", "name", "pays"),
    [
        ("job", "full pay", "9-6", "800-50-25-9-6-4-3-2-1"),
        ("jacks", "9/7", "9-7", "800-50-25-9-7-4-3-2-1"),
        ("db", "9/7/5", "9-7", "800-50-160-80-50-9-7-5-3-1-1"),
        ("db", "10/7/4", "10-7-4", "800-50-160-80-50-10-7-4-3-1-1"),
        ("db", "8/5/5", "8-5-5", "800-50-160-80-50-8-5-5-3-1-1"),
        ("deuces", "16/10", "nsud", "800-200-25-16-10-4-4-3-2-1"),
        ("deuces", "fpdw", "full-pay", "800-200-25-15-9-5-3-2-2-1"),
        ("deuces", "25-15-11-4-4-3", "25-15-11", "800-200-25-15-11-4-4-3-2-1"),
        ("bonus-deuces", "9/4/4/3", "9-4", "800-400-200-80-40-20-25-9-4-4-3-1-1"),
    ],
)
def test_shorthand_and_nicknames(variant, typed, name, pays):
    selection = select(variant, paytable=typed)
    assert selection.record.options["paytable"] == name
    assert "-".join(str(pay.per_coin) for pay in selection.record.pays) == pays
    assert selection.record.pays[0].short_coin == 250


def test_a_column_ends_all_doubt(file):
    fives = [5 * pay for pay in PAYS]
    assert pays_of("-".join(map(str, fives))) == PAYS
    assert pays_of("-".join(map(str, fives)), column="1") == fives
    assert pays_of("-".join(map(str, PAYS[::-1])), column="1") == PAYS[::-1]
    assert pays_of("-".join(str(3 * pay) for pay in PAYS), column="3") == PAYS
    rows = zip(registry()["jacks"].rows, fives, strict=True)
    file.write_text(toml := "".join(f"{row.name} = {pay}\n" for row, pay in rows))
    assert pays_of(file) == PAYS
    file.write_text(f"column = 1\n{toml}")
    assert pays_of(file) == fives


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"column": "5"}, "goes with the pays of a pay table"),
        ({"column": "5", "paytable": "classic"}, "not with a table's name"),
        ({"column": "6", "paytable": "9/6"}, "1 to 5 coins, not '6'"),
        ({"column": "2", "paytable": "800-50-25-9-6-4-3-2-1"}, "25 cannot be a pay for 2 coins"),
    ],
)
def test_a_column_is_never_passed_over(options, message):
    with pytest.raises(InputError, match=message):
        select(**options)


@pytest.mark.parametrize(("variant", "typed"), [("jacks", "9/6"), ("deuces", "Full Pay")])
def test_a_name_in_another_spelling(variant, typed):
    assert select(variant, paytable=typed).record.options["paytable"] in ("9-6", "full-pay")


def test_a_list_for_deuces_has_the_rows_of_full_pay():
    assert pays_of("800-200-25-15-9-5-3-2-2-1", "deuces") == pays_of("full-pay", "deuces")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("clasic", "no jacks pay table 'clasic'. Did you mean classic"),
        ("800-50-25", "would put the hands out of order. Give every pay"),
        ("45/31", "out of order"),
        ("800,200-25-15-9-5-3-2-2-1", "'800,200' may be one pay or two"),
        ("1,200-50-25-9-6-4-3-2", "takes 9 pays, not 8"),
        ("800-50-25-9-6-4-3-2", "takes 9 pays, not 8: royal_flush"),
        ("800,50,25,-9,6,4,3,2,1", "'-9' for row 4 is negative"),
        ("800-50-25--9-6-4-3-2-1", "'-9' for row 4 is negative"),
        ("800-50-25-9-6-4-3-2.5-1", "'2.5' for row 8 is not a whole number"),
        ("800-50-25-9-x,4-3-2-1", "'x' for row 5 is not a whole number"),
        ("10000001-50-25-9-6-4-3-2-1", "row 1 is too large"),
        ("9" * 5000 + "-50-25-9-6-4-3-2-1", "row 1 is too large"),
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
        f"```toml\n{TOML}```".encode(),
        TOML.replace("_", " ").title().encode(),
        TOML.replace("royal_flush", '"Royal Flush"').encode(),
        TOML.replace("1000", '"1,000"').replace("= 9", '= " 9 "').encode(),
        TOML.replace("= 9", "= 9.0").encode(),
        (TOML + "nothing = 0").encode(),
        ("# 東京\n" + TOML).encode("shift-jis"),
        b"\xef\xbb\xbf# caf\xe9\n" + TOML.encode(),
        b"\xfe\xff" + TOML.encode("utf-16-be"),
        ("# " + "a." * 99 + "\n" + TOML).encode(),
        TOML.replace("1000", "1,000").encode(),
        TOML.replace("1000", "1e3").encode(),
        TOML.replace("four_of_a_kind", "4 of a kind").encode(),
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
        ("= 6", '= "1.000"', "'1.000' for flush can be read two ways"),
        ("= 1000", "= 4.000", "'4.000' for royal_flush can be read two ways"),
        ("= 6", "= 6\n" + "a." * 16000 + "a = 1", "1,000 dots at most"),
        ("= 6", "= 6\n[" + '"a b" . ' * 4000 + "a]", "1,000 dots at most"),
        ("= 6", "= {" + "a." * 16000 + "a = 1}", "1,000 dots at most"),
        ("= 6", "= true", "for flush is not a whole"),
        ("= 6", "= nan", "for flush is not a whole"),
        ("= 6", "= 1e30", "for flush is too large"),
        ("= 6", "= 0x" + "f" * 9000, "not valid TOML"),
        ("= 6", "= ", "not valid TOML.*line 9"),
        ("= 6", "= " + "[" * 5000, "nested too deeply"),
        ("= 6", "= " + "9" * 5000, "not valid TOML"),
        ('"jacks"', '"deuces"', "it is for Deuces Wild, not Jacks or Better"),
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

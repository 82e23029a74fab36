"""Text, CSV and JSON files. Each is Jacks or Better 9/6 unless it says otherwise."""

import json
import os
import re

import pytest

from tests.support import registry
from vp_engine.errors import InputError
from vp_engine.plugins.request import GameRequest, SeveralMachinesError, without_files

NAMES = "Royal Flush,Straight Flush,4 of a Kind,Full House,Flush,Straight,3 of a Kind,2 Pair"
ROWS = dict(
    zip([*NAMES.split(","), "Jacks or Better"], [800, 50, 25, 9, 6, 4, 3, 2, 1], strict=True)
)
FIVE = {name: [coins * pay for coins in range(1, 6)] for name, pay in ROWS.items()}
FIVE["Royal Flush"] = [250, 500, 750, 1000, 4000]
ACME = 2000, 250, 125, 40, 25, 20, 15, 10, 5
TWO_GAMES = {
    "Jacks or Better": ROWS,
    "Bonus Poker Deluxe": ROWS | {"4 of a Kind": 80, "Full House": 8, "2 Pair": 1},
}
ONE = ROWS | {"Royal Flush": 250}
SPANISH = [
    "Escalera real",
    "Escalera de color",
    "Póquer",
    "Full",
    "Color",
    "Escalera",
    "Trío",
    "Dos pares",
    "Jotas",
]
GERMAN = [
    *list(ROWS)[:2],
    "Vierling",
    "Full House",
    "Flush",
    "Straße",
    "Drilling",
    "Paare",
    "Buben",
]
KICKERS = """\
Royal 4000
4 Aces w/ 2, 3, 4 2000
4 2s-4s w/ A-4 800
4 Aces 800
4 2-4 400
Straight flush 250
4 5-K 250
Full house 45
Flush 30
Straight 20
Trips 15
Two pair 5
Jacks+ 5
"""


def lines(form, rows=ROWS):
    return "".join(f"{form.format(name, pay)}\n" for name, pay in rows.items())


def five(separator, number="{}", step=1):
    rows = ([name, *map(number.format, pays[::step])] for name, pays in FIVE.items())
    return "".join(f"{separator.join(row)}\n" for row in rows)


@pytest.fixture
def read(tmp_path):
    def read(text, variant=None, encoding="utf-8", **options):
        path = tmp_path / "glass.txt"
        path.write_bytes(text.encode(encoding))
        return GameRequest(registry(), variant, {"paytable": str(path), **options}).select()

    return read


def machine(selection):
    return selection.record.variant, selection.record.options["paytable"]


FORMS = {
    "spaces": lines("{} {}"),
    "leaders": lines("{:.<24}{}"),
    "colons and units": lines("{}: {} coins"),
    "for one": lines("{} - {} for 1"),
    "to one": lines("{} pays {} to 1"),
    "as odds": lines("{} {}:1"),
    "times": lines("{} x{}"),
    "a numbered list": "".join(f"{at}. {name} {ROWS[name]}\n" for at, name in enumerate(ROWS, 1)),
    "in two halves": re.sub(r"(.*)\n(.*\n)", r"\1    \2", lines("{} {}")),
    "all names, then all pays": lines("{0}") + lines("{1}"),
    "a heading over the pays": "Hand,One in,Pays\n" + lines("{0},{1}7,{1}"),
    "pays first": lines("{1} {0}"),
    "pays first, csv": lines("{1},{0}"),
    "one line": ", ".join(lines("{} {}").splitlines()),
    "quoted": lines('"{}","{}.00"'),
    "decimal commas": lines("{};{},00;"),
    "markdown": "| Hand | Pays |\n|---|--:|\n" + lines("| **{}** | {} |"),
    "numbered": "".join(f"{at},{name},{pay}\n" for at, (name, pay) in enumerate(ROWS.items())),
    "the game on each row": lines("Jacks or Better,{},{}"),
    "chances beside": lines("{}\t{}\t493,512,264\t0.000025") + "Nothing\t0\t10,872,274,993\t0.5",
    "title with shorthand": "Jacks or Better 9/6\n\n" + lines("{} {}") + "Seen in 2026",
    "title with a number": "Jacks or Better,2026\n,\nHand,Pays\n" + lines("{},{}"),
    "on its side": f"Hand,{','.join(ROWS)}\nPays,{','.join(map(str, ROWS.values()))}",
    "on its side, with a gap": f"Bank 2\nCoins,{','.join(ROWS)},Notes\n"
    f"1,{','.join(map(str, ROWS.values()))},",
    "five, tabs": "Coins\t1\t2\t3\t4\t5\n" + five("\t", "{:,}"),
    "five, spaces": "1 2 3 4 5\n" + five("  ", "{:,}"),
    "five, largest first": five(";", step=-1),
    "five, thousands unquoted": five(",", "{:,}"),
    "five, spaced thousands": five(";", "{:,}").replace(",", "\u00a0"),
    "five, a cell to a line": five("\n"),
    "five, no names": "".join(f"{' '.join(map(str, pays))}\n" for pays in FIVE.values()),
    "five, a heading and no names": "1 coin\t2 coins\t3 coins\t4 coins\t5 coins\n"
    + re.sub(r"(?m)^.*?\t", "", five("\t")),
    "five, bottom up, no names": re.sub(r"(?m)^.*?\t", "", "\n".join(five("\t").split("\n")[::-1])),
    "five coins": lines("{} ${:,}", {name: pays[4] for name, pays in FIVE.items()}),
    "bare, a line each": lines("{1}"),
    "bare, bottom up": "5,10,15,20,30,45,125,250,4000",
    "bare, five under a heading": "1 coin,2 coins,3 coins,4 coins,5 coins\n"
    + "".join(f"{','.join(map(str, pays))}\n" for pays in FIVE.values()),
    "bare, after a word": "Pays: 800-50-25-9-6-4-3-2-1",
    "bare, after a return": "JoB 99.54% 1-2-3-4-6-9-25-50-800",
    "exponents": lines("{},{:.2E}"),
    "one line, no commas": lines("{} {}").replace("\n", " "),
    "pays above names": "Jacks or Better\n" + lines("{1}\n{0}") + "0\nNothing",
    "pays below names, title last": lines("{}\n{}") + "Jacks or Better",
    "chances, a cell to a line": lines("{}\n{}\n493,512,264\n0.000025"),
    "odds beside": lines("{} {} 1 in 40,391"),
    "a heading in spaces": "Hand Cycle Pays\n" + lines("{0} {1}7 {1}"),
    "the bet on each row": lines("{},1,{}"),
    "per coin": lines("{}\t{} per coin"),
    "footnotes": five("\t").replace("4000", "4000[1]").replace("1000", "1000†"),
    "max coins": lines("{} {}").replace("Royal Flush", "Royal Flush (max coins)"),
    "hands that pay nothing": lines("{}\t{}") + "Five of a Kind\t0\nPair (2s-10s)\t0",
    "a page that names other games": f"Jacks or Better\n{five('  ')}See also Bonus Poker Deluxe",
    "html": "<style>td { width: 20px }</style><h1>Jacks&nbsp;or Better</h1><table>"
    + lines('<tr>\n <td class="c1"><b>{}</b></td>\n <td><p>{}</p></td>\n</tr>'),
    "html, no end tags": f"<table>{lines('<tr><td>{}<td>{}')}</table>".replace("\n", ""),
    "html in a cell": lines("<b>{}</b>&nbsp;,{}"),
    "html, a list": lines("<li>{}: <b>{}</b></li>"),
    "html, preformatted": f"<pre>{five('  ')}</pre>",
    "json, with counts": json.dumps(
        [{"hand": n, "hits": p * p, "pay": p} for n, p in ROWS.items()]
    ),
    "json": json.dumps(ROWS),
    "json, fenced": f"```json\n// From the app\n{json.dumps(ROWS)}\n```",
    "json, five": json.dumps({"game": "Jacks or Better", "id": 7, "table": FIVE}, indent=2),
    "json, by coins": json.dumps({name: dict(enumerate(pays, 1)) for name, pays in FIVE.items()}),
    "json, records": json.dumps({"rows": [{"pays": pays, "hand": n} for n, pays in FIVE.items()]}),
    "json, two lists": json.dumps({"hands": list(ROWS), "pays": list(ROWS.values())}),
    "json, pairs": json.dumps(list(ROWS.items())),
    "json, bare": json.dumps({"name": "Bar top", "pays": list(ROWS.values())}),
    "html, after a marked section": f"<![ endif ]><table>{lines('<tr><td>{}<td>{}')}</table>",
    "html, after a carriage return": f"<p>Pays&#13;</p><table>{lines('<tr><td>{}<td>{}')}</table>",
    "in German": lines("{}\t{}", dict(zip(GERMAN, ROWS.values(), strict=True))),
    "in Spanish, five": "Monedas;1;2;3;4;5\n"
    + "".join(
        f"{n};{';'.join(map(str, p))}\n" for n, p in zip(SPANISH, FIVE.values(), strict=True)
    ),
    "from a terminal": lines("\x1b[32m{}\x1b[0m {}"),
    "one coin": lines("{} {}", ONE),
    "two coins": lines("{} {}", {name: pays[1] for name, pays in FIVE.items()}),
    "in dollars": lines("{} ${}", {name: 25 * pay for name, pay in ROWS.items()}),
    "a note on the royal": "; ".join(lines("{} {}-for-1", ONE).splitlines()).replace(
        "250-for-1", "250-for-1 (4,000 when five coins are played)"
    ),
    "a note on the short royal": lines("{} {}").replace("800", "800 (250 with fewer coins)"),
    "json, under its title": json.dumps({"Jacks or Better": ROWS}),
    "json, lines": "\n".join(json.dumps({"hand": n, "pay": pay}) for n, pay in ROWS.items()),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_table(read, form):
    selection = read(FORMS[form])
    assert machine(selection) == ("jacks", "9-6")
    assert selection.notices[0].startswith("Read glass.txt as Jacks or Better (9-6): 9 ")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_as_windows_saves_it(read, encoding, line_end):
    text = "Café Olé\n" + KICKERS.replace("-", "–").replace(" 4000", " … 4\u00a0000")
    selection = read(text.replace("\n", line_end), encoding=encoding)
    assert machine(selection) == ("double-double-bonus", "9-6")


@pytest.mark.parametrize(
    "text",
    [KICKERS.replace(" w/", "\nwith"), re.sub(r" (\d+)\n", r"\n\1\n", f"Poker\n{KICKERS}")],
    ids=["names on two lines", "a cell to a line"],
)
def test_names_that_end_in_numbers(read, text):
    selection = read(text)
    assert machine(selection) == ("double-double-bonus", "9-6")


def test_a_file_may_name_its_game(read):
    classic = ROWS | {"Royal Flush": 400, "Full House": 8, "Flush": 5}
    assert machine(read("Deuces Wild\n" + lines("{} {}", classic))) == ("deuces", "classic")
    assert machine(read(json.dumps({"variant": "aa", "pays": ROWS})))[0] == "all-american"
    assert machine(read('variant = "bpd"\n' + lines("{} = {}")))[0] == "bonus-deluxe"


def test_any_other_line_with_a_number_is_mentioned(read):
    selection = read("Lucky Seven 777\n" + lines("{} {}") + "Nothing 0\nTotal 900")
    assert selection.notices[0].endswith("per coin, passing over 'Lucky Seven'.")


def test_two_halves_lose_no_row_whose_name_ends_in_a_number(read):
    game = registry()["sddb"]
    rows = {pay.label: pay.per_coin for pay in game.pays_of(game.tables[0])}
    halves = re.sub(r"(.*)\n(.*\n)", r"\1    \2", lines("{}\t{}", rows))
    assert machine(read(halves)) == (game.name, "8-5")


def test_five_columns_give_the_short_coin_royal(read):
    royal = read(five("\t").replace("250\t500\t750\t1000", "300\t600\t900\t1200")).record.pays[0]
    assert (royal.per_coin, royal.short_coin) == (800, 300)


@pytest.mark.parametrize(
    ("text", "row", "one_and_five"),
    [
        (KICKERS.replace("4000", "4,318"), 0, (250, 4318)),
        (five(",").replace("200,250", "200,239"), 1, (50, 239)),
        (KICKERS.replace("45", "42"), 7, (8, 42)),
        (lines("{} {}", ONE).replace("250", "250 (4700 at max bet)"), 0, (250, 4700)),
        (lines("{} {}", ONE).replace("250", "250 (940 for 1 with 5 coins)"), 0, (250, 4700)),
        (lines("{} {}", ONE) + "* A royal pays 5,000 with five coins", 0, (250, 5000)),
    ],
    ids=range(6),
)
def test_a_five_coin_pay_is_exact(read, text, row, one_and_five):
    pay = read(text).record.pays[row]
    assert (pay.payout(1), pay.payout(5)) == one_and_five


def test_what_was_assumed_is_said(read):
    assert "Royal Flush to pay the usual 4,000 for five" in read(lines("{} {}", ONE)).notices[0]


def test_a_column_vouches_for_an_odd_pay(read):
    assert read(lines("{} {}", ROWS | {"Full House": 90}), column="1").record.pays[3].per_coin == 90


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("800 50 80 40 25 8 5 4 3 2 1", ["Bonus Poker (8-5)", "Aces and Faces (8-5)"]),
        ("800 50 25 6 5 4 3 2 1", ["Jacks or Better (6-5)", "Tens or Better (6-5)"]),
        (lines("{} {}", ROWS | {"Royal Flush": 4000}), ["(9-6)", "(4000-50-25-9-6-4-3-2-1)"]),
        (lines("{} {}", dict(zip(ROWS, ACME, strict=True))), ["(acme)", "(classic)"]),
        ("Ultimate X\n" + lines("{} {}"), ["3 lines", "5 lines", "10 lines"]),
    ],
    ids=range(5),
)
def test_a_doubt_is_never_settled_by_a_guess(read, text, names):
    with pytest.raises(SeveralMachinesError) as refusal:
        read(text)
    assert len(refusal.value.matches) == len(names)
    assert all(name in it.name for name, it in zip(names, refusal.value.matches, strict=True))


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([{"title": title, "pays": rows} for title, rows in TWO_GAMES.items()]),
        json.dumps([{"pays": rows, "title": title} for title, rows in TWO_GAMES.items()]),
        json.dumps(TWO_GAMES),
        "".join(f"{title}\n{lines('{},{}', rows)}\n" for title, rows in TWO_GAMES.items()),
    ],
    ids=range(4),
)
def test_a_file_of_two_games(read, text):
    assert machine(read(text, "bpd")) == ("bonus-deluxe", "8-6")
    assert machine(read(text, "jacks")) == ("jacks", "9-6")
    with pytest.raises(InputError, match=r"(?s)Jacks or Better \(9-6.*Bonus Poker Deluxe \(8-6"):
        read(text)


def test_titles_below_their_tables_settle_nothing(read):
    with pytest.raises(SeveralMachinesError):
        read("".join(f"{lines('{} {}', rows)}{title}\n" for title, rows in TWO_GAMES.items()), "jb")


@pytest.mark.parametrize(
    ("title", "options", "name"),
    [
        ("Super Times Pay", {}, "Super Times Pay"),
        ("MULTISTRIKE POKER", {}, "Multi-Strike"),
        ("Ten Play Ultimate X", {}, "10 lines, Ultimate X"),
        ("Ultimate X Poker", {"lines": "5"}, "5 lines, Ultimate X"),
        ("Triple Play Draw Poker", {}, "3 lines"),
    ],
)
def test_a_title_selects_its_feature_and_lines(read, title, options, name):
    record = read(f"{title}\n{five('  ')}", **options).record
    assert record.machine_name == f"Jacks or Better (9-6), {name}"


def test_a_title_and_a_flag_must_agree(read):
    with pytest.raises(InputError, match="title says Ultimate X, not Super Times Pay"):
        read(f"Ultimate X\n{five('  ')}", feature="stp")
    with pytest.raises(InputError, match="it is for Deuces Wild, not Jacks or Better"):
        read(f"Deuces Wild\n{five('  ')}", "jacks")
    assert machine(read(f"Bonus Poker Deluxe\n{five('  ')}", "jacks")) == ("jacks", "9-6")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (KICKERS.replace("4000", "4.000"), "'4.000' for Royal can be read two ways"),
        (json.dumps(ROWS).replace("800", "4.000"), "can be read two ways"),
        (lines("{},{}").replace("800", "1,200"), "'Royal Flush' has 2 numbers"),
        (lines("{},{}").replace(",6", ",-6"), "'-6' for Flush is negative"),
        (lines("{} {}").replace(" 6", " 6.5"), "'6.5' for Flush is not a whole"),
        (lines("{} {}").replace("Flush 6", "Flsh 6"), "no pay for flush; 'Flsh' could not"),
        (lines("{} {}").replace("Flush 6\n", ""), "no pay for flush; write 0"),
        (lines("{},{},").replace("Flush,6,", "Flush,,5"), "'Flush' has an empty cell"),
        (five("\t").replace("750", "#REF!"), "'Royal Flush' has '#REF!' where other rows have a"),
        ("%PDF-1.4\nstream", "no pays that vp can find.*it starts '%PDF"),
        (lines("{} {}") + "Flush 5", "the row flush twice"),
        (json.dumps(ROWS).replace("}", ', "Flush": 5}'), "the row flush twice"),
        (lines("{} {}") + "Four Aces 80", "has 'Four Aces', but the rows"),
        (lines("{0},{1},{1}").replace("9,9", "9,8"), "keep only the column that you want"),
        (
            lines("{} {}", {name: pay - 1 for name, pay in ROWS.items()}),
            "Four of a Kind reads as 120",
        ),
        (lines("{} {}", ROWS | {"Full House": 90}), "Full House reads as 450 .* --column 1"),
        ("Jackpot 5000\n" + lines("{} {}"), "no row for 'Jackpot'"),
        (five("\t") + "Progressive\t5000", "no row for 'Progressive'"),
        (json.dumps(ROWS | {"aceHigh": 0, "jackpot": 5000}), "no row for 'jackpot',"),
        (lines("{} {}") + "Aces 80\n2s-4s 40", "no row for 'Aces' and '2s-4s'"),
        ("Sequential Royal 10000\n" + lines("{} {}"), "does not have Sequential Royal"),
        (five("\t") + "Royal in Spades\t10000", "no row for 'Royal in Spades'"),
        (lines("{},{}") + "Four Aces,varies", "no row for 'Four Aces'"),
        (lines("{} {}").replace("Full", "Jackpot 90\nFull"), "no row for 'Jackpot'"),
        (lines("{} {}", ONE) + "The royal is 4,700 at times", "cannot tell what 'The royal"),
        ("Pays\n800 50 25 15 9 5 3 2 1", "nearest to Jacks or Better, .* may be another game"),
        ("SHOCKWAVE POKER\n" + lines("{} {}"), "does not have Shockwave, whose pays alone"),
        (lines("{} {}") + "Pick'em Poker", "does not have Pick'em"),
        ("Multi-Strike with Super Times Pay\n" + lines("{} {}"), "does not have"),
        ("Double Double Bonus\n" + re.sub(".*w/.*\n", "", KICKERS), "no pay for four_aces_kicker"),
        (json.dumps(ROWS)[:-1], "not valid JSON"),
        ("[" * 60_000, "nested too deeply"),
        ("Flush 6\n" * 600, "500 lines at most"),
        (lines("{} {}").replace("Flush 800", "Flush" + "." * 187 + "800"), "no pay for royal"),
        ("Pays\n" + "1," * 600, "as many columns"),
        ("x" * 70_000, "65,536 bytes at most"),
        ("PK\3\4\0\0", "not text"),
        ("", "no pays"),
        (f"Pays&#{'9' * 5000};", "a number in it is too long"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_refusal_names_its_cause(read, text, message):
    with pytest.raises(InputError, match=f"glass.txt: .*{message}"):
        read(text)


def test_text_from_a_page_never_touches_the_disk(tmp_path, monkeypatch):
    path = tmp_path / "glass.txt"
    path.write_text(KICKERS)
    games = registry()
    with monkeypatch.context() as patched:
        patched.setattr(os.path, "isfile", pytest.fail)
        pasted = GameRequest(games, None, without_files({"paytable": KICKERS})).select()
        with pytest.raises(InputError):
            GameRequest(games, "ddb", without_files({"paytable": str(path)})).select()
    assert machine(pasted) == ("double-double-bonus", "9-6")

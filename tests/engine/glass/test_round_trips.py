"""Any shipped table, however it is written, comes back as itself or is refused."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import registry
from vp_engine.errors import InputError
from vp_engine.plugins.request import GameRequest, draw_variants, machine_string, without_files

GAMES = draw_variants(registry())
TABLES = {f"{game.name} {table.name}": (game, table) for game in GAMES for table in game.tables}
CASINO_TABLES = [name for name, (_, table) in TABLES.items() if table.casino]
LISTABLE_TABLES = [name for name, (_, table) in TABLES.items() if not table.rows]
COLUMNS = {"per coin": None, "one": [1], "three": [3], "five": [5], "all": [1, 2, 3, 4, 5]}


def amounts(pay, column):
    return [pay.at(bet) * bet for bet in COLUMNS[column]] if COLUMNS[column] else [pay.per_coin]


def orders(pays):
    by_size = sorted(pays, key=lambda pay: -pay.per_coin)
    return st.sampled_from([pays, pays[::-1], by_size, by_size[::-1]]) | st.permutations(pays)


@st.composite
def bare_lists(draw, game, pays):
    column = draw(st.sampled_from(["per coin", "one", "three", "five"]))
    separator, number = draw(
        st.sampled_from([("-", "{:,}"), ("/", "{:,}"), (" ", "{:,}"), (",", "{}"), ("\n", "{:,}")])
    )
    numbers = separator.join(number.format(*amounts(pay, column)) for pay in draw(orders(pays)))
    return draw(st.sampled_from(["", game.title + ("\n" if separator == "\n" else " ")])) + numbers


@st.composite
def named_rows(draw, game, pays):
    def spelt(pay):
        digits = pay.label.replace("Four", "4").replace("Three", "3").replace("Five", "5")
        return draw(st.sampled_from([pay.row, pay.label, pay.label.upper(), digits.lower()]))

    column = draw(st.sampled_from(list(COLUMNS)))
    rows = {spelt(pay): amounts(pay, column) for pay in draw(orders(pays))}
    separator = draw(st.sampled_from(["\t", ";", ",", " | ", " ", " .... ", "json", "toml"]))
    if separator == "json":
        return json.dumps(rows)
    if separator == "toml":
        return "".join(f'"{name}" = {cells[-1]}\n' for name, cells in rows.items())
    number = "{}" if separator == "," else draw(st.sampled_from(["{}", "{:,}"]))
    title = draw(st.sampled_from(["", f"{game.title}\n\n", "Machine 12, by the bar\n"]))
    lines = (separator.join([name, *map(number.format, cells)]) for name, cells in rows.items())
    return title + "\n".join(lines)


def written(game, table):
    pays = list(game.pays_of(table))
    return bare_lists(game, pays) | named_rows(game, pays)


def prices(pays):
    return {pay.row: pay.per_coin for pay in pays}


def request(text, variant=None):
    return GameRequest(registry(), variant, without_files({"paytable": text}))


def assert_is(game, table, selection):
    usual = game.game_of(table)
    assert (selection.game.deck, selection.game.wild) == (usual.deck, usual.wild)
    assert prices(selection.record.pays) == prices(usual.pays)


def assert_faithful(game, table, text, variant):
    with suppress(InputError):
        assert_is(game, table, request(text, variant).select())


@pytest.mark.parametrize("name", CASINO_TABLES)
def test_every_table_in_each_usual_form(name):
    game, table = TABLES[name]
    pays = game.pays_of(table)
    for column in "per coin", "five":
        rows = {pay.label: amounts(pay, column)[0] for pay in pays}
        numbers = list(map(str, rows.values()))
        csv = "".join(f'"{label}",{pay}\n' for label, pay in rows.items())
        for text in csv, f"{game.title}\n{csv}", json.dumps(rows):
            assert_is(game, table, request(text).select())
        for order in numbers, numbers[::-1], sorted(numbers, key=int, reverse=True):
            assert_is(game, table, request("-".join(order), game.name).select())
            assert_is(game, table, request(f"{game.title} {'/'.join(order)}").select())
            assert_faithful(game, table, "-".join(order), None)


@settings(max_examples=100)
@given(st.data())
def test_however_it_is_written(data):
    game, table = TABLES[data.draw(st.sampled_from(CASINO_TABLES))]
    text = data.draw(written(game, table))
    assert_faithful(game, table, text, game.name)
    assert_faithful(game, table, text, None)
    found = [(match.variant, match.options["paytable"]) for match in request(text).matches()]
    assert (game.name, table.name) in found


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_every_shorthand(game):
    for table in (table for table in game.tables if table.casino):
        pays = prices(game.pays_of(table))
        for form in game.shorthand:
            text = "/".join(str(pays[row]) for row in form.split("/"))
            if not game.table_named(text):  # A table's name keeps its meaning.
                assert_faithful(game, table, text, game.name)
            titled = f"{table.kind or game.title} {text}"
            assert_faithful(game, table, titled, None)
            assert table.name in [match.options["paytable"] for match in request(titled).matches()]


@settings(max_examples=60)
@given(st.data())
def test_any_pays_can_be_named_again(data):
    game, table = TABLES[data.draw(st.sampled_from(LISTABLE_TABLES))]
    changes = st.sampled_from([0, 0, 0, 0, 0, 0, -3, 5, 1000])
    column = [pay + data.draw(changes) for pay in game.column_of(table)]
    typed = "-".join(map(str, column)) + data.draw(st.sampled_from(["@5", "@1"]))
    record = request(typed, game.name).select().record
    again = GameRequest(registry(), None, {}).named(machine_string(registry(), record))
    assert again.select().record.pays == record.pays
    (match,) = request(typed, game.name).matches()
    named = GameRequest(registry(), match.variant, match.options).select().record
    assert prices(named.pays) == prices(record.pays)

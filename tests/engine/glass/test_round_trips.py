"""Any shipped table, however it is written, comes back as itself or with a warning."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import registry
from vp_engine.draw.paytable import TableText
from vp_engine.glass.identify import identify
from vp_engine.plugins.request import GameRequest, draw_variants, without_files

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
def bare_lists(draw, pays):
    column = draw(st.sampled_from(["per coin", "one", "three", "five"]))
    separator, number = draw(
        st.sampled_from([("-", "{:,}"), ("/", "{:,}"), (" ", "{:,}"), (",", "{}"), ("\n", "{:,}")])
    )
    return separator.join(number.format(*amounts(pay, column)) for pay in draw(orders(pays)))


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
    return bare_lists(pays) | named_rows(game, pays)


def prices(pays):
    return {pay.row: pay.per_coin for pay in pays}


def assert_faithful(game, table, text, variant):
    selection = GameRequest(registry(), variant, without_files({"paytable": text})).select()
    same_deck = (selection.game.deck, selection.game.wild) == (
        game.game_of(table).deck,
        game.game_of(table).wild,
    )
    is_itself = same_deck and prices(selection.record.pays) == prices(game.pays_of(table))
    assert is_itself or selection.warnings


@settings(max_examples=120)
@given(st.data())
def test_with_its_game_named(data):
    game, table = TABLES[data.draw(st.sampled_from(LISTABLE_TABLES))]
    assert_faithful(game, table, data.draw(written(game, table)), game.name)


@settings(max_examples=40)
@given(st.data())
def test_named_rows_need_no_game(data):
    game, table = TABLES[data.draw(st.sampled_from(CASINO_TABLES))]
    assert_faithful(game, table, data.draw(named_rows(game, list(game.pays_of(table)))), None)


@settings(max_examples=60)
@given(st.data())
def test_it_is_identified_among_all_games(data):
    game, table = TABLES[data.draw(st.sampled_from(CASINO_TABLES))]
    found = identify(GAMES, TableText(data.draw(written(game, table))))
    assert (game.name, table.name) in [(each.fit.variant.name, each.paytable) for each in found]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_every_shorthand(game):
    for table in (table for table in game.tables if table.casino):
        pays = prices(game.pays_of(table))
        for form in game.shorthand:
            text = "/".join(str(pays[row]) for row in form.split("/"))
            if not game.table_named(text):  # A table's name keeps its meaning.
                assert_faithful(game, table, text, game.name)

"""Questions as a screen asks them: text in, a document out, and no file or flag."""

import json
import sys
import time
from contextlib import nullcontext

import msgspec
import pytest
from msgspec.structs import replace

from tests.app.memory import MemoryHost, visiting
from tests.support import registry, run, run_json, select, write_log
from vp_app import document as doc
from vp_app import questions
from vp_app.paper import as_html
from vp_app.questions.asking import Context, ParameterError, ask, form_of
from vp_app.words.voice import day_of
from vp_engine.errors import InputError
from vp_engine.log.storage import MemoryStorage

HAND = "Ks Jh Th 7s 5c"
ULTIMATE_X = "jacks:8-6:3:ultimate-x"
VALUES = {
    "hint": {"cards": HAND},
    "score": {"cards": HAND},
    "chart": {"level": "simple"},
    "identify": {"pays": "4000 250 125 45 30 20 15 10 5"},
    "simulate": {"hands": "1,000"},
    "compare": {"machines": "jacks:9-6\n\njacks:8-5\n", "charts": "no"},
    "pack": {"machines": "jacks:9-6:name=<b>Al</b>", "hours": "1"},
    "progressive": {"meter": "$2,200", "coin": "25c"},
    "bankroll": {"hours": "2", "risk": ""},
}
NEW_QUESTION = '''
from typing import Annotated

from msgspec import Struct

from vp_app.document import words
from vp_app.questions.asking import MachineQuestion
from vp_app.questions.parameters import Coin, Parameter


class Cost(Struct):
    dollars: float


class Price(MachineQuestion[Cost]):
    """Say what some hands cost."""

    hands: Annotated[int, Parameter("count", "Hands", "How many.", "1", least=1)]
    coin: Coin

    def answer(self):
        return Cost(float(self.hands * self.machine.stake(5) * self.coin))

    def tell(self, answer):
        return self.document(self.record.machine_name, 5, words(f"It is ${answer.dollars}."))
'''


def showing(machine, context=None):
    context = context or Context(registry())
    return (
        replace(context, playing=context.request(machine).select().record) if machine else context
    )


def asked(name, machine="jacks:9-6", context=None, **values):
    return ask(name, values, showing(machine, context))


def blocks_of(parent, kind):
    for block in getattr(parent, "blocks", ()):
        if isinstance(block, kind):
            yield block
        yield from blocks_of(block, kind)


@pytest.fixture
def logged(log_path):
    write_log(log_path, 12, player="<b>Al</b>")
    return Context(registry(), lambda: nullcontext(MemoryStorage(data=log_path.read_bytes())))


def test_a_new_question_is_one_module_and_one_line(tmp_path, monkeypatch):
    (tmp_path / "price.py").write_text(NEW_QUESTION)
    monkeypatch.setattr(questions, "__path__", [*questions.__path__, str(tmp_path)])
    monkeypatch.setitem(questions.QUESTIONS, "price", questions.Entry("Money", "Price", "Cost."))

    assert "price" in run("--help").stdout
    assert "Say what some hands cost." in run("help", "price").stdout
    assert run_json("price", "--lines", 3, "--coin", "25c") == [{"dollars": 3.75}]
    assert "It is $50.0." in run("price", "--hands", 10).stdout
    assert [it.label for it in form_of("price", Context(registry())).parameters] == [
        "Hands",
        "Coin",
    ]
    assert asked("price", hands="2").blocks == [doc.words("It is $10.0.")]


@pytest.mark.parametrize("name", questions.QUESTIONS)
def test_every_answer_reaches_a_screen_and_paper(name, logged):
    machine = "jacks:9-6" if form_of(name, logged).machine else ""
    document = asked(name, machine, logged, **VALUES.get(name, {}))
    sent = msgspec.json.encode(document, enc_hook=str)
    assert all("type" in block for block in json.loads(sent)["blocks"])
    assert document.blocks
    assert "<b>Al" not in as_html(document)
    if machine:
        table = "9-6 + Royal Flush $2,200 at 25c" if name == "progressive" else "9-6"
        assert (document.machine, document.bet) == (f"jacks:{table}", 5)
        assert f"Jacks or Better ({table})" in document.title
        links = [(it.action, it.machine.removesuffix(":coin=25c")) for it in document.links]
        assert links == [(action, document.machine) for action in ("play", "drill", "keep")]


def test_no_machine_means_the_one_on_show_at_five_coins():
    context = Context(registry(), playing=select("ddb", paytable="9-6").record)
    assert asked("analyze", "", context).title.startswith("Double Double Bonus")
    assert "betting 5 coins" in asked("analyze", "", context).title


@pytest.mark.parametrize(
    ("name", "values", "message"),
    [
        ("hint", {"cards": HAND, "multipliers": "1.5"}, "Multipliers: write them as"),
        ("hint", {}, "give the cards"),
        ("hint", {"cards": HAND, "bet": "51"}, "“Bet” must be from 1 to 50"),
        ("simulate", {}, "Hands: this must be given"),
        ("bankroll", {"coin": "lots"}, "Coin: 'lots' is not an amount"),
        ("bankroll", {"hours": "1", "hands": "5"}, "as “Hours” or as “Hands”"),
        ("chart", {"level": "expert"}, "Detail: choose simple, basic or perfect"),
    ],
)
def test_a_refusal_is_in_a_players_words(name, values, message):
    with pytest.raises(InputError, match=message) as caught:
        asked(name, **values)
    assert "--" not in str(caught.value)
    assert isinstance(caught.value, ParameterError) == (":" in message)


def test_a_screen_names_no_file(tmp_path):
    table = tmp_path / "glass.txt"
    table.write_text("4000-250-125-45-30-20-15-10-5")
    assert run("analyze", "--paytable", table).exit_code == 0
    for name, machine, values in (
        ("analyze", f"jacks:{table}", {}),
        ("identify", "", {"pays": str(table)}),
        ("compare", "", {"machines": f"jacks:{table}"}),
        ("simulate", "", {"hands": "1", "log": str(tmp_path / "new.log")}),
    ):
        with visiting(MemoryHost(), "jacks") as page:
            assert page.outcome("ask", name=name, machine=machine, values=values)[0] == 400
    assert not (tmp_path / "new.log").exists()


@pytest.mark.parametrize(
    ("machine", "fields"),
    [
        ("jacks:9-6", "cards meter coin bet"),
        (ULTIMATE_X, "cards multipliers bet"),
        ("jacks:9-6:multi-strike", "cards stage roll"),
        ("stud", "cards seen bet"),
    ],
)
def test_a_form_has_the_fields_that_fit_its_machine(machine, fields):
    form = form_of("hint", showing(machine))
    assert [each.name for each in form.parameters] == fields.split()
    assert (len(form.parameters[0].choices), form.parameters[0].most) == (52, 5)


@pytest.mark.parametrize(
    ("machine", "values", "focus"),
    [
        ("jacks:9-6", {}, "1"),
        pytest.param("jacks:9-6:multi-strike", {"stage": "4"}, "4.1", marks=pytest.mark.slow),
    ],
)
def test_a_chart_lines_link_names_its_machine_and_stage(machine, values, focus):
    document = asked("chart", machine, level="simple", **values)
    (lines,) = blocks_of(document, doc.ChartLines)
    link = lines.rows[0].link
    assert (link.action, link.values) == ("drill", {"chart": "simple", "focus": focus})
    assert link.machine == document.machine != ""


def test_a_ranking_comes_before_the_slow_charts():
    previews = []
    context = Context(registry(), preview=previews.append)
    *before, charts = asked("compare", "", context, machines="jacks:9-6").blocks
    ranking, all_but_charts = previews
    assert ranking.blocks[-1].heading.startswith("The best hour first")
    assert all_but_charts.blocks == before
    assert "simple chart" in charts.heading


def test_a_reviews_plot_ends_at_the_result_and_its_games_have_titles(logged, log_path):
    document = asked("review", "", logged)
    (plot,) = blocks_of(document, doc.Plot)
    assert plot.caption == "Coins won or lost so far"
    assert plot.curves[0].ys[-1] == run_json("review", log_path)[0]["total"]["net"]
    costliest = next(grid for grid in blocks_of(document, doc.Grid) if grid.links)
    assert costliest.rows[0][1] == "Jacks or Better"
    assert costliest.links[0].values == {"hand": costliest.rows[0][0]}


def test_money_is_never_planned_on_the_house_table_on_show():
    document = asked("bankroll", "", Context(registry(), playing=select("deuces").record))
    assert registry()["deuces"].table_named(document.machine.split(":")[1]).casino
    assert "No casino has the table classic" in document.notes[0]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot change its zone")
def test_a_tests_date_is_the_players_own(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "PST8")
        time.tzset()
        found = day_of("2026-03-02T03:00:00Z")
    time.tzset()
    assert found == "2026-03-01"

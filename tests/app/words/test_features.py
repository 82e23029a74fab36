"""Each feature is described by what it does, and by nothing that it does not."""

import pytest

from tests.support import registry, run, select
from vp_app.questions.small_print import feature_figures
from vp_app.words.manual import game_help


def record(feature, lines=3):
    return select(paytable="9-6", lines=str(lines), feature=feature).record


@pytest.mark.parametrize(
    ("feature", "figures"),
    [
        ("hot-roll", "dice on 8.3333% of deals, dice on 9.0909% of the other hands' draws."),
        ("double-super-times-pay", "10x on 0.2667% of draws, a dealt royal pays 20x."),
        ("quick-quads", "used: Four of a Kind pays 236 coins."),
        ("bonus-streak", "from Flush to Straight earns 2-4-8, Three of a Kind earns 2-4."),
    ],
)
def test_the_figures_used(feature, figures):
    (paragraph,) = feature_figures(record(feature))
    assert paragraph.text[0].endswith(figures)


def test_a_grid_has_no_figures_and_one_deck():
    assert feature_figures(spin := record("spin-poker")) == []
    assert "own copy of the deck" not in game_help(registry(), spin)


@pytest.mark.parametrize(
    ("command", "said", "unsaid"),
    [
        ("chart --level simple --feature qq", "for Quick Quads alone", "ordinary"),
        ("chart --level simple --feature spin", "ordinary single-line game", "multipliers"),
        ("analyze --feature spin", "counts the whole stake.", "multipliers"),
        ("hint --feature dstp --roll 5x AhKhQhJhTh", "A dealt royal pays 20x.", "on the draw"),
    ],
)
def test_an_answers_sentences(command, said, unsaid):
    answer = " ".join(run(*command.split(), "--paytable", "9-6").stdout.split())
    assert said in answer
    assert unsaid not in answer


def test_help_knows_a_features_nickname():
    assert "leave out the fee" in " ".join(run("help", "ux").stdout.split())

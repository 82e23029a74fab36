"""Double Super Times Pay and Hot Roll, whose multipliers may come after the draw."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb
from unittest.mock import patch

import pytest

from tests.engine.coaching.test_review import reviewed
from tests.engine.stacked import deal, logged, start
from tests.support import play_hands, read_state, resumed, run, select
from vp_engine.analysis import analyze, hint
from vp_engine.charts.machine import charts_for
from vp_engine.errors import InputError
from vp_engine.game import events as ev
from vp_engine.planning.payouts import payouts_of
from vp_engine.solver.machines.solution import solution_for

DSTP, HOT_ROLL = "double-super-times-pay", "hot-roll"
ROYAL, EVERY_CARD = "Ts Js Qs Ks As", range(1, 6)
WEIGHTS = {2: 18, 3: 34, 4: 15, 5: 23, 8: 6, 10: 4}
ONE_ROLL = {0: Fraction(14, 15)} | {times: Fraction(n, 1500) for times, n in WEIGHTS.items()}
AFTER_NONE = 1 + Fraction(301, 1500)
"""The mean multiplier in Double Super Times Pay, if none came with the deal."""


def machine(feature, lines=1, variant="jacks", paytable="9-6"):
    return select(variant, paytable=paytable, feature=feature, lines=str(lines))


def rolling(*names):
    """Have the dealer roll these, in turn."""
    return patch("vp_engine.game.dealer.next_roll", side_effect=map(ev.Rolled, names))


def multipliers(feature, *, is_dealt_royal=False):
    """Return the chance of each multiplier, from the rules alone."""
    chances = Counter()
    if feature == HOT_ROLL:
        chances[1] = Fraction(5, 6)
        for dice in product(range(1, 7), repeat=2):
            chances[sum(dice)] += Fraction(1, 6 * 36)
        return chances
    for first, second in product(ONE_ROLL, repeat=2):
        times = 20 if first and is_dealt_royal else first + second or 1
        chances[times] += ONE_ROLL[first] * ONE_ROLL[second]
    return chances


def moment(chances, power):
    return sum(chance * times**power for times, chance in chances.items())


@pytest.mark.parametrize(
    ("feature", "rolls", "times", "shown"),
    [
        (DSTP, ("none", "none"), 1, []),
        (DSTP, ("3x", "none"), 3, [(3, (), False)]),
        (DSTP, ("none", "8x"), 8, [(8, (), True)]),
        (DSTP, ("10x", "2x"), 12, [(10, (), False), (12, (), True)]),
        (HOT_ROLL, ("none", "none"), 1, []),
        (HOT_ROLL, ("6+3",), 9, [(9, (6, 3), False)]),
        (HOT_ROLL, ("none", "2+2"), 4, [(4, (2, 2), True)]),
    ],
)
def test_every_line_is_paid_at_the_multiplier_that_the_rolls_end_in(feature, rolls, times, shown):
    session = start(machine(feature, 3))
    with rolling(*rolls):
        deal(session, "2c 5c 7c 9c Kc")
        assert len(session.view().rolls) == (rolls[0] != "none")
        session.hold(EVERY_CARD)
    view = session.view()
    assert view.balance == 1000 - 3 * {DSTP: 7, HOT_ROLL: 10}[feature] + 3 * 30 * times
    assert [(roll.multiplier, roll.dice, roll.after_draw) for roll in view.rolls] == shown
    assert {line.multiplier for line in view.lines} == {times}


@pytest.mark.parametrize(
    ("variant", "table", "cards", "rolls", "paid"),
    [
        ("jacks", "9-6", ROYAL, ("2x", "royal_flush"), 20 * 4000),
        ("jacks", "9-6", ROYAL, ("none", "2x"), 2 * 4000),
        ("deuces", "nsud", ROYAL, ("2x", "natural_royal"), 20 * 4000),
        ("deuces", "nsud", "2c Js Qs Ks As", ("2x", "none"), 2 * 125),
    ],
)
def test_a_dealt_royal_pays_20_times_only_with_a_multiplier_on_the_deal(
    log_path, variant, table, cards, rolls, paid
):
    with logged(log_path, machine(DSTP, 2, variant, table)) as session, rolling(*rolls):
        deal(session, cards)
        session.hold(EVERY_CARD)
    assert session.view().outcome.amount == 2 * paid
    assert read_state(log_path) == session.state


def test_a_dealt_royal_keeps_its_20_whenever_the_game_is_cut_off(log_path):
    with logged(log_path, machine(DSTP)) as session, rolling("5x", "royal_flush"):
        deal(session, ROYAL)
        session.hold(EVERY_CARD)
    lines = log_path.read_bytes().splitlines(keepends=True)
    for count in range(5, len(lines)):  # From the deal on.
        log_path.write_bytes(b"".join(lines[:count]))
        with resumed(log_path) as again:
            play_hands(again, again.state.is_open, hold=lambda _: EVERY_CARD)
        assert again.state == session.state


@pytest.mark.parametrize(
    ("feature", "cards", "roll", "value"),
    [
        (DSTP, ROYAL, None, 800 * AFTER_NONE),
        (DSTP, ROYAL, "2x", 800 * 20),
        (DSTP, "9s Ts Js Qs Ks", "2x", 50 * (2 + Fraction(401, 1500))),
        (HOT_ROLL, ROYAL, None, 800 * Fraction(10 + 7, 11)),
        *((HOT_ROLL, ROYAL, dice, 800 * 7) for dice in ("7", "7x", "4+3", "3+4", "3 4", "1,6")),
    ],
)
def test_a_hint_counts_the_roll_that_is_still_to_come(feature, cards, roll, value):
    assert hint(machine(feature, 3).game, cards, roll=roll)[0].value == value


def test_a_hint_says_why_a_dealt_royal_is_worth_so_much():
    told = run("hint", ROYAL, "--feature", "dstp", "--roll", "5x").stdout
    assert "5x on the deal. A dealt royal pays 20x." in told


@pytest.mark.parametrize("dice", ["1", "13", "7+1", "3+4+5"])
def test_dice_that_cannot_be(dice):
    with pytest.raises(InputError, match="there is no roll"):
        hint(machine(HOT_ROLL).game, ROYAL, roll=dice)


@pytest.mark.parametrize("lines", [1, 3])
@pytest.mark.parametrize("feature", [DSTP, HOT_ROLL])
@pytest.mark.parametrize(("variant", "table"), [("jacks", "9-6"), ("joker", "full-pay")])
def test_the_return_and_variance_follow_from_the_ordinary_games(feature, lines, variant, table):
    game = machine(feature, lines, variant, table).game
    ordinary = analyze(machine("none", lines, variant, table).game)
    mean = lines * float(ordinary.expected_return)
    moments = mean, lines * float(ordinary.variance) + mean**2
    usual, royal = multipliers(feature), multipliers(feature, is_dealt_royal=True)
    first, second = (
        moment(usual, power) * moments[power - 1]
        + (moment(royal, power) - moment(usual, power))
        * (800 * lines) ** power
        * Fraction(4, comb(len(game.deck), 5))
        for power in (1, 2)
    )
    found, stake = analyze(game), game.machine.stake(5)
    assert found.expected_return == pytest.approx(5 * first / stake, rel=1e-12)
    assert solution_for(game.machine).expected_return == pytest.approx(found.expected_return)
    assert found.hand_variance == pytest.approx((second - first**2) * (5 / stake) ** 2, rel=1e-9)
    # Trips are worked out from these.
    payouts = payouts_of(found, 5)
    assert payouts.chances @ payouts.amounts == pytest.approx(5 * first, rel=1e-6)
    assert payouts.chances @ payouts.amounts**2.0 == pytest.approx(25 * second, rel=1e-5)


def test_a_charts_return_counts_the_dealt_royal():
    charts = charts_for(machine(DSTP, 3).game.machine, 5, "simple")
    usual = moment(multipliers(DSTP), 1)
    extra = (moment(multipliers(DSTP, is_dealt_royal=True), 1) - usual) * 800 * 4 / comb(52, 5)
    ordinary = charts.chart_at().expected_return
    assert charts.expected_return == (usual * ordinary + extra) * 5 / 7


def test_a_review_puts_a_dealt_royal_down_to_the_deal_and_a_second_roll_to_the_draw(log_path):
    selection = machine(DSTP, 2)
    with logged(log_path, selection) as session, rolling("2x", "royal_flush", "none", "5x"):
        for _ in range(2):
            deal(session, ROYAL)
            session.hold(EVERY_CARD)
    draw, due = reviewed(log_path).draw, 28 * solution_for(selection.game.machine).expected_return
    assert (draw.edge, draw.cost) == (due - 28, 0)
    assert draw.deal_luck == pytest.approx(8000 * (20 + AFTER_NONE) - due)
    assert draw.draw_luck == pytest.approx(8000 * (5 - AFTER_NONE))
    assert draw.net == draw.edge + draw.deal_luck + draw.draw_luck


def test_breaking_a_dealt_royal_costs_20_times_as_much(log_path):
    with logged(log_path, machine(DSTP)) as session, rolling("2x", "royal_flush"):
        deal(session, ROYAL)
        session.hold([])
    plain = {hold.positions: hold.value for hold in hint(select(paytable="9-6").game, ROYAL)}
    assert reviewed(log_path).draw.cost == 20 * 5 * (800 - plain[()])

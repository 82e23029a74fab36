from collections import Counter
from functools import cache
from itertools import combinations_with_replacement

import pytest

from tests.support import select
from vp_engine import api as vp
from vp_engine.poker.cards import RANKS, SUITS, card_of, parse_cards


def scored(cards, variant="jacks", table="classic", bet=1):
    return select(variant, paytable=table).game.score(parse_cards(cards), (), bet)


@pytest.mark.parametrize(
    ("cards", "pay"),
    [
        ("Tc Td 9s 5h 3c", 0),
        ("Jc Jd 9s 5h 3c", 1),
        ("4d Ac 3s 5h 2c", 4),
        ("As 2s 3s 4s 5s", 50),
        ("Qh Kh Ah 2h 3h", 5),
        ("9d Td Jd Qd Kd", 50),
    ],
)
def test_jacks(cards, pay):
    assert scored(cards).payout == pay
    assert scored(cards, bet=5).payout == scored(cards, table="acme").payout == 5 * pay


@pytest.mark.parametrize(
    ("cards", "classic", "full_pay"),
    [
        ("2c 2d 2h 2s Ah", 400, 200),
        ("2c 2d 2h 2s 5h", 50, 200),
        ("2c 2d 2h 7s 7h", 25, 15),
        ("2c 2d 9h 9s 4c", 25, 5),
        ("2h Jh Qh Kh Ah", 400, 25),
        ("2c Ad 3h 4s 5c", 4, 2),
        ("2c Jd 9h 6s 4c", 1, 0),
        ("2c Td 9h 6s 4c", 0, 0),
    ],
)
def test_deuces(cards, classic, full_pay):
    assert scored(cards, "deuces").payout == classic
    assert scored(cards, "deuces", "full-pay").payout == full_pay


@pytest.mark.parametrize(("bet", "payout"), [(1, 250), (4, 1000), (5, 4000), (50, 40000)])
def test_the_short_coin_royal(bet, payout):
    assert scored("Ah Kh Qh Jh Th", table="9-6", bet=bet).payout == payout


def test_a_losing_hand_says_why():
    assert scored("Tc Td 9s 5h 3c").verdict.words == "a pair of tens; it takes jacks or better"


def test_the_highest_pay_wins_and_then_the_earlier_row():
    full_house = "Kc Kd Kh 4s 4c"
    assert scored(full_house, table="9-9-9-2-2-2-3-1-1").result == "three_of_a_kind"
    assert scored(full_house, table="9-9-9-3-2-2-3-3-3").result == "full_house"


def test_a_row_may_favour_a_suit():
    rows = [vp.Row("spades", vp.flush().suited("s")), vp.Row("flush", vp.flush())]
    variant = vp.DrawVariant(
        name="x", title="X", summary="", jokers=1, rows=rows, tables=[vp.PayTable("t", [9, 5])]
    )
    game = variant.select().game
    assert game.score(parse_cards("2s 5s 9s Ks Jk"), (), 1).result == "spades"
    assert game.score(parse_cards("2h 5h 9h Kh Jk"), (), 1).result == "flush"


@cache
def rows_of(ranks, suited):
    """Name every row that five plain cards contain, without the engine's patterns."""
    counts = Counter(ranks)
    (top, most), *others = counts.most_common()
    second = others[0][1] if others else 0
    straight = most == 1 and (ranks[4] - ranks[0] == 4 or ranks == (2, 3, 4, 5, 14))
    paired = [rank for rank, count in counts.items() if count >= 2]
    fits = {
        "royal_flush": suited and ranks == (10, 11, 12, 13, 14),
        "five_of_a_kind": most == 5,
        "five_aces": most == 5 and top == 14,
        "five_3_5": most == 5 and 3 <= top <= 5,
        "five_6_k": most == 5 and 6 <= top <= 13,
        "straight_flush": straight and suited,
        "four_of_a_kind": most >= 4,
        "full_house": (most, second) == (3, 2),
        "flush": suited,
        "straight": straight,
        "three_of_a_kind": most >= 3,
        "two_pair": len(paired) == 2,
        "jacks_or_better": any(rank >= 11 for rank in paired),
        "kings_or_better": any(rank >= 13 for rank in paired),
    }
    return {row for row, fit in fits.items() if fit}


def plain_pay(pays, ranks, suited, wilds):
    rows = set(rows_of(tuple(sorted(ranks)), suited))
    if "royal_flush" in rows:
        rows.add("wild_royal" if wilds else "natural_royal")
    if wilds == 4:
        rows |= {"four_deuces", "four_deuces_with_ace"} if "five_aces" in rows else {"four_deuces"}
    return max(pays.get(row, 0) for row in rows | {"nothing"})


def natural_classes(game, size):
    ranks = [rank for rank in RANKS if card_of(rank, "s") not in game.wild]
    for chosen in combinations_with_replacement(ranks, size):
        if len(set(chosen)) == size:
            yield [card_of(rank, "s") for rank in chosen]
        if size > 1 and max(Counter(chosen).values()) <= 4:
            yield [card_of(rank, SUITS[place % 4]) for place, rank in enumerate(chosen)]


@pytest.mark.parametrize(
    ("variant", "table"),
    [
        ("deuces", "classic"),
        ("deuces", "full-pay"),
        ("deuces", "1-2-3-4-5-6-7-8-9-10"),
        ("bonus-deuces", "9-4"),
        ("joker", "full-pay"),
        ("double-joker", "8-5"),
    ],
)
def test_wild_scoring_equals_trying_every_substitution(variant, table):
    game = select(variant, paytable=table).game
    pays = {pay.row: pay.per_coin for pay in game.pays}
    wild_cards = [card for card in game.deck if card in game.wild]
    for wilds in range(len(wild_cards) + 1):
        for naturals in natural_classes(game, 5 - wilds):
            ranks = tuple(card.rank for card in naturals)
            suitings = {False, len({card.suit for card in naturals}) == 1}
            best = max(
                plain_pay(pays, ranks + extra, suited, wilds)
                for extra in combinations_with_replacement(RANKS, wilds)
                for suited in suitings
            )
            score = game.score((*naturals, *wild_cards[:wilds]), (), 5)
            assert score.payout == 5 * best, naturals
            shown = (*naturals, *score.verdict.stands_for)
            suited = len({card.suit for card in shown}) == 1
            assert plain_pay(pays, [card.rank for card in shown], suited, wilds) == best, shown


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"jokers": 3}, "0 to 2 jokers"),
        ({"wild": "2x"}, "'2x' is not a card"),
        ({"tables": []}, "at least one row and one pay table"),
        ({"tables": [vp.PayTable("t", [1, 2])]}, "has 2 pays, but needs 1"),
        ({"tables": [vp.PayTable("t", [1.5])]}, "not a whole number"),
        ({"rows": [vp.Row("nothing", vp.flush())]}, "no row of x may be named nothing"),
        ({"rows": [vp.Row("f", vp.flush())] * 2}, "two rows of x are named f"),
        ({"tables": [vp.PayTable("t", {"g": 1})]}, "pays for 'g', but its rows are f"),
        ({"tables": [vp.PayTable("t", {})]}, "has no pay for f"),
        ({"tables": [vp.PayTable("t", [1], nicknames=("t",))]}, "two pay tables of x are called"),
        ({"shorthand": ("f/g",)}, "no x row for the shorthand 'g'"),
        ({"shorthand": ("f", "f")}, "a different number of rows"),
        ({"name": "Bad Name"}, "lower-case"),
    ],
)
def test_a_bad_declaration_says_what_is_wrong(change, message):
    good = {"name": "x", "rows": [vp.Row("f", vp.flush())], "tables": [vp.PayTable("t", [1])]}
    with pytest.raises(vp.InputError, match=message):
        vp.DrawVariant(title="X", summary="", **good | change)


def test_a_row_named_like_a_label_is_shown_the_right_form():
    with pytest.raises(vp.InputError, match=r"underscores.*such as 'full_house'"):
        vp.Row("Full House", vp.full_house())


def test_pays_may_be_declared_by_row_name():
    rows = [vp.Row("flush", vp.flush()), vp.Row("straight", vp.straight())]
    table = vp.PayTable("t", {"straight": 4, "flush": 6})
    variant = vp.DrawVariant(name="x", title="X", summary="", rows=rows, tables=[table])
    assert [pay.per_coin for pay in variant.select().record.pays] == [6, 4]


@pytest.mark.parametrize(
    ("cards", "variant", "table", "words"),
    [
        ("Ac Ad Ah As 3c", "double-double-bonus", "9-6", "four aces, paid as Four Aces + 2-4"),
        ("Ac Ad Ah As 9c", "double-double-bonus", "9-6", "four aces"),
        ("2c 2d 2h 7s 7h", "deuces", "classic", "five sevens, paid as Four of a Kind"),
        ("2c Jd Jh 5s 5h", "deuces", "classic", "a full house, jacks full of fives"),
        ("Ac Ad 3c 4d 9s", "jacks", "classic", "a pair of aces"),
        ("Ac Ad 3c 4d 9s", "jacks", "9-8-7-6-5-4-3-2-0", "a pair of aces; it takes two pair"),
    ],
)
def test_the_row_is_named_unless_it_is_plain(cards, variant, table, words):
    assert scored(cards, variant, table).verdict.words == words

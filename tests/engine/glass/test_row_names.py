import pytest

from tests.support import registry
from vp_engine.glass.row_names import match_rows
from vp_engine.plugins.request import draw_variants

WORDINGS = {
    "jacks": {
        "royal_flush": "Royal|ROYALFLUSH|RF|Natural Royal Flush|royalFlush|Royal Straight Flush",
        "straight_flush": "SF|St Flush|Str. Flush|straight-flush|STRAIGHT FLUSH*",
        "four_of_a_kind": "Quads|4 of a Kind|Four-of-a-Kind|fourOfAKind|4 kind|4oak|4K|Any Four"
        "|4oaK",
        "three_of_a_kind": "Trips|3 OF A KIND|3-of-a-kind|threeKind|3ofakind",
        "two_pair": "2 Pair|Two pairs|2-pair|2Pair|2 Pr|Two Pair or Better",
        "jacks_or_better": "Pair (Jacks+)|Pair of Jacks or Better|JoB|Jacks+|Pair J-A|High Pair"
        "|HP|One Pair (Jacks or higher)",
    },
    "double-double-bonus": {
        "four_aces_kicker_2_4": "4 Aces with any 2,3,4|Four Aces w/ 2, 3 or 4|4 aces + 2-4"
        "|fourAcesWith234|4 Aces w/2/3/4|Four aces and a 2, 3, or 4"
        "|4 aces with a 2, 3, or 4|four aces w/ a 2-4",
        "four_2_4_kicker_a_4": "4 2s,3s,4s WITH A,2,3,4|Four 2-4 + A-4|4 2's-4's w/ Ace, 2, 3, 4"
        "|4 2s-4s with an ace, 2, 3 or 4|four 2-4 with a,2,3,4|four 2-4 with a-4",
        "four_aces": "4 Aces|Quad Aces|Four of a Kind, Aces|4 of a kind (A)|Four aces + 5-K",
        "four_2_4": "4 2s, 3s, 4s|Four 2–4|Four twos through fours|four2to4|4 2's, 3's or 4's",
        "four_5_k": "4 5s THRU Ks|Four 5-K|Four fives to kings|4 5's - K's",
    },
    "aces-and-eights": {
        "four_aces_or_eights": "4 Aces or Eights|Four Aces/8s|4 aces & 8s",
        "four_sevens": "4 7s",
        "four_other": "Four 2s-6s, 9s-Ks|4 of a Kind",
    },
    "aces-and-faces": {
        "four_j_k": "4 Jacks, Queens, Kings|Four J-K|4 Faces",
        "four_2_10": "4 2s thru 10s",
    },
    "bonus-deuces": {
        "natural_royal": "Royal Flush|Royal Flush (no deuces)|Royal Flush w/o Deuces",
        "wild_royal": "Royal Flush with Deuces|Wild Royal Flush|Royal w/ wild|Deuces Royal|WR",
        "four_deuces": "4 Deuces|Four Wild Deuces|4 Wilds|4D",
        "four_deuces_with_ace": "4 Deuces with Ace|4 Deuces w/ an ace|Four 2s + A",
        "five_3_5": "5 3s, 4s, 5s",
        "five_6_k": "5 6s thru Ks",
    },
    "super-bonus-deuces": {"five_of_a_kind_one_deuce": "5 of a Kind with 1 Deuce"},
    "royal-aces": {"pair_of_aces": "Aces or Better|Pair Aces"},
    "joker": {"wild_royal": "Joker Royal|Royal Flush with Joker", "kings_or_better": "Pair K-A"},
    "deuces-and-joker": {"five_wilds": "5 Wild Cards|4 Deuces with Joker"},
}


def names(variant, *labels):
    return [row.name for _, row in sorted(match_rows(labels, registry()[variant].rows).items())]


@pytest.mark.parametrize("variant", WORDINGS)
def test_a_row_in_the_words_of_a_glass(variant):
    meant = {label: [row] for row, text in WORDINGS[variant].items() for label in text.split("|")}
    assert {label: names(variant, label) for label in meant} == meant


def test_a_vague_label_takes_only_the_row_that_is_left():
    assert names("bonus", "4 of a kind") == []
    assert names("bonus", "4 of a kind", "4 aces", "4 2-4") == ["four_5_k", "four_aces", "four_2_4"]
    assert names("ddb", "Four aces with kicker", "Four aces")[0] == "four_aces_kicker_2_4"


def test_a_kicker_may_be_any_kicker_or_an_ace():
    assert names("ddb", "four aces with a kicker") == ["four_aces_kicker_2_4"]
    assert names("ddb", "4 2s-4s WITH A KICKER") == ["four_2_4_kicker_a_4"]
    assert names("ttb", "4 2-4 w/ A kicker", "4 2-4 w/ 2-4 kicker")[0] == "four_2_4_kicker_a"


@pytest.mark.parametrize(
    "label", ["Sequential Royal", "Royal Flush in Spades", "Four Aces", "Tens or Better", "4", ""]
)
def test_another_hand_is_never_taken_for_a_row(label):
    assert names("jacks", label) == []


def test_every_row_answers_to_its_own_name_and_label():
    for game in draw_variants(registry()):
        for words in [row.name for row in game.rows], [row.label for row in game.rows]:
            assert names(game.name, *words) == [row.name for row in game.rows]

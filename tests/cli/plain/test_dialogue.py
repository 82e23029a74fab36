import re

import pytest
from attrs import evolve

from tests.support import forge, read_events, read_state, run, select
from vp_engine.game import events as ev
from vp_engine.poker.cards import parse_cards


@pytest.fixture
def play(log_path):
    def play(*answers, flags=""):
        stdin = "".join(f"{answer}\n" for answer in answers)
        result = run("play", "--log", log_path, "--name", "Alice", *flags.split(), stdin=stdin)
        assert result.exit_code == 0, result.output
        return " ".join(result.output.split())

    return play


@pytest.fixture
def dealt(log_path):
    def dealt(cards, selection=None, bankroll=1000):
        deal = ev.Dealt("player", parse_cards(cards))
        record = (selection or select()).record
        forge(log_path, [ev.Started("Alice", bankroll), record, ev.BetPlaced(5), deal])

    return dealt


def test_the_name_is_asked_once_and_may_be_any_text(log_path):
    first = run("play", "--log", log_path, stdin="q\nq\n")
    assert "What's your name?" in first.stdout
    assert "starts a new one" in first.stderr
    second = run("resume", log_path)
    assert "name?" not in second.stdout
    assert "Goodbye, q!" in second.stdout


def test_a_new_game_points_to_the_other_tables(play):
    assert "acme" in play()
    assert "far more than any casino" in play(flags="--variant deuces")


def test_quitting_mid_hand_comes_back_to_the_same_cards(play, log_path):
    before = play(5, "q")
    cards = before[before.index("1 [") : before.index(" You have", before.index("1 ["))]
    assert "open hand will be waiting" in before
    assert f"vp resume {log_path}" in before
    after = play()
    assert "Welcome back, Alice! You have 995 coins" in after
    assert cards in after


@pytest.mark.parametrize(
    ("answers", "flags", "message"),
    [
        (["0"], "", "The smallest bet is 1 coin."),
        (["-5"], "", "The smallest bet is 1 coin."),
        (["51"], "", "The largest bet is 50 coins."),
        (["2.5"], "", "'2.5' is not a whole number"),
        (["abc"], "", "'abc' is not a whole number"),
        (["31"], "--bankroll 30", "The balance is only 30 coins."),
        (["9" * 5000], "", "4,095 characters at most"),
        (["game duces"], "", "Did you mean deuces"),
        (["game stud basic x"], "", "takes 1 option"),
        (["5", "6"], "", "There is no position 6"),
        (["5", "Jk"], "", "'Jk' is not in your hand"),
        (["maybe"], "--variant stud", "'maybe' is neither yes nor no"),
        (["", "1001"], "--variant stud", "The balance is only 1,000 coins."),
        (["", "max", ""], "--variant stud", "all in: 1,000 coins"),
        (["?"], "", "Type how many coins"),
        (["5", "help"], "", "Name the cards to throw away"),
        (["rules"], "", "No card is wild"),
        (["10", "pays"], "", "Royal Flush 4,000"),
    ],
)
def test_an_answer_that_changes_nothing(play, log_path, answers, flags, message):
    setup, rest = (answers[:1], answers[1:]) if len(answers) > 1 else ([], answers)
    play(*setup, flags=flags)
    before = log_path.read_bytes()
    assert message in play(*rest)
    assert log_path.read_bytes() == before


def test_max_asks_only_when_it_is_all_in(play, log_path):
    assert "all in" not in play("max")
    assert read_state(log_path).hand.stake == 50
    play("", "game stud", "", "max", "yes")
    assert read_state(log_path).last.stake >= 950


def test_a_script_that_types_its_amount_is_not_asked_but_one_that_presses_enter_is(play, log_path):
    assert "That is all in: 5 coins" in play("", flags="--bankroll 5")
    assert not read_state(log_path).is_open
    assert "all in" not in play(5)
    assert read_state(log_path).hand.stake == 5


def test_a_typed_machine_is_played_or_its_readings_are_listed(play, log_path):
    assert "'game deuces:" in play("game Deuces Wild 15/9")
    play("game 9/6 DDB")
    assert read_state(log_path).game.machine_name == "Double Double Bonus (9-6)"
    play("game Deuces Wild 9/5")
    assert read_state(log_path).game.options == {"paytable": "full-pay"}


def test_a_royal_is_cheered(play, dealt):
    dealt("Ah Kh Qh Jh Th")
    said = play("")
    assert "A royal flush. That pays 2,000 coins" in said
    assert "JACKPOT, Alice!" in said
    assert "You played 1 hand and finished up 1,995 coins." in said


def test_wild_cards_are_marked_with_what_they_stood_for(play, dealt):
    dealt("2c Jh Qh Kh Ah", select("deuces", paytable="full-pay"))
    said = play("")
    assert "1 [2♣ wild]" in said
    assert "[2♣ wild as 10♥]" in said
    assert "paid as Wild Royal" in said


def test_a_broke_player_is_offered_a_buy_in(play, dealt, log_path):
    dealt("Tc Td 9s 5h 3c", bankroll=5)
    said = play("", "no", "this is never read")
    assert "A pair of tens; it takes jacks or better." in said
    assert "You are out of coins" in said
    assert read_state(log_path).balance == 0
    play("")
    assert read_state(log_path).balance == 1000


def test_a_log_that_ends_on_a_hold_gets_its_draw(play, dealt, log_path):
    dealt("Jc Jd 9s 5h 3c")
    forge(log_path, [*read_events(log_path), ev.Held((1, 2))])
    assert "You draw" in play()
    assert read_state(log_path).hands == 1


def test_a_deck_of_seven_card_stud(play, log_path):
    said = play(*["", "10"] * 3, "n", flags="--variant stud7 --scoring smart")
    assert said.count("7 face down") == 3
    assert said.count("counting") == 6
    assert "That was the deck" in said
    assert "Shuffle a new deck?" in said
    assert read_state(log_path).hands == 3


def test_another_game_waits_for_the_open_hand(play, log_path):
    play(5)
    said = play(flags="--variant stud")
    assert "starts after this hand" in said
    assert "Stud (basic) starts after this hand. To carry on" in said
    assert read_state(log_path).game.variant == "jacks"
    play("")
    assert read_state(log_path).game.variant == "stud"
    play(flags="--scoring smart")
    assert read_state(log_path).game.options == {"scoring": "smart"}


def test_the_coach_warns_once_and_is_recorded(play, dealt, log_path):
    dealt("Ah Kh Qh Jh Th")
    assert "Give the same answer again" in play("1", flags="--coach warn")
    assert read_state(log_path).hand.events[-1] == ev.Coached("warning")
    assert "Coach: Hold A♥ K♥ Q♥ J♥ 10♥" in play("hint", "coach warn", "1", "1")
    assert read_state(log_path).hands == 1


def test_a_script_whose_name_is_not_text_saves_nothing(log_path):
    result = run("play", "--log", log_path, stdin=b"Zo\xeb\n5\n")
    assert (result.exit_code, log_path.exists()) == (2, False)
    assert "not UTF-8" in result.stderr


def test_a_hundred_lines_are_summed_up(play, log_path):
    said = play("lines 100", "", "hold none", flags="--seed 1")
    assert "Your bet on each of 100 lines (1 to 10, Enter for 5)?" in said
    counts = map(int, re.findall(r" (\d+) x [A-Z]", said))
    assert f" {sum(counts)} of the 100 lines won" in said
    assert said.count("[") < 10


def test_an_empty_line_answers_every_prompt_of_a_feature(play, log_path):
    said = play(*[""] * 6, flags="--paytable 8-6 --lines 3 --feature ultimate-x --seed 3")
    assert "Full House 40 earns 12x" in said
    assert "Hand 2, for 30 coins, at 2x:" in said
    assert read_state(log_path).hands == 3


def test_a_feature_asks_for_what_vp_does_not_know(play, log_path):
    assert "Add earns=N-N-N" in play("lines 2", "feature ultimate-x")
    play("feature ultimate-x earns=2-2-2-12-11-7-4-3-2")
    assert read_state(log_path).game.feature.name == "ultimate-x"


def test_a_hand_without_its_plugin_is_abandoned_for_another_game(play, log_path):
    gone = evolve(select().record, variant="gone")
    forge(log_path, [ev.Started("Alice", 100), gone, ev.BetPlaced(5)])
    assert "the plugin for gone is not installed" in play("")
    assert read_state(log_path).is_open
    play("yes", "deuces")
    state = read_state(log_path)
    assert (state.game.variant, state.balance, state.is_open) == ("deuces", 95, False)


@pytest.mark.parametrize(
    ("flags", "told", "retold"),
    [
        (
            "hot-roll --lines 3 --seed 1",
            "The dice roll 4 and 1 after the draw, for 5x! [8♠] [K♦] [Q♥]",
            "Held 8♠ K♦. The dice roll 4 and 1 after the draw, for 5x. Line 1:",
        ),
        (
            "dstp --seed 440",
            "You draw 7♣ 6♣ 8♦. 4x on the draw, for 12x in all!",
            "Bet 7. 8x on the deal. Dealt",
        ),
        (
            "quick-quads --lines 3 --seed 786",
            "[6♠] [5♣] [6♥] [A♣] [6♦] Quick Quads 236",
            "Line 1: 6♠ 5♣ 6♥ A♣ 6♦, Quick Quads: 236.",
        ),
        (
            "spin-poker --lines 9 --seed 405",
            "Line 4, rows 1-2-3-2-1: [J♦] [A♥] [5♥] [A♦] [A♣] Three of a Kind 15",
            "Row 3: J♦ A♥ 5♥ 4♦ 9♥. Line 1, row 2:",
        ),
        (
            "bonus-streak --lines 3 --seed 786",
            "Hand 2, for 30 coins: Line 1: 2x now, then 4x",
            "Three of a Kind: 15; next 2-4.",
        ),
    ],
)
def test_each_feature_is_told_and_retold(play, log_path, flags, told, retold):
    assert told in play("", "hold 1 2", "", flags=f"--paytable 9-6 --feature {flags}")
    assert retold in " ".join(run("replay", log_path).output.split())


def test_the_fee_is_left_out_only_by_choice_and_stays_so(play, log_path):
    flags = "--paytable 9-6 --feature ultimate-x --lines 3 --seed 786"
    said = play("", "hold 1 2", "7", "5", "hint", "", "rules", flags=flags)
    assert "Bet 10 coins a line with the fee, or 5 without it." in said
    assert "returns 23.83 coins for a stake of 15" in said  # Nothing is counted for later hands.
    assert "Bet 1 to 50" not in said
    assert "Deal, for 15 coins, without the fee?" in play("", "", "10", "")
    play("", flags="--bet 5")
    bets = [event for event in read_events(log_path) if isinstance(event, ev.BetPlaced)]
    assert [bet.amount for bet in bets] == [30, 15, 15, 30, 15]
    assert "or 5 without the fee" in run("play", "--log", log_path, "--bet", "7").stderr


def test_choices_that_cannot_be_kept_are_not_lost_in_silence(play, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("VP_HOME", str(tmp_path / "file" / "home"))
    assert play("coach after", "coach warn").count("could not save your settings") == 1
    assert "could not save your settings" in play("", "game deuces")

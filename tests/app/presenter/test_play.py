"""The flow of play, tested once for every front end."""

import json
import sys
from contextlib import ExitStack
from unittest.mock import patch

import msgspec
import pytest
from attrs import evolve

from tests.app.memory import MemoryHost
from tests.engine.stacked import FLUSH_DRAW, STRONG_STUD, WEAK_STUD, WITH_HIGH_CARD
from tests.support import forge, read_events, read_state, registry, select
from vp_app.presenter import intents
from vp_app.presenter.intents import (
    Bet,
    BetMax,
    ChangeGame,
    Confirm,
    GiveName,
    Hint,
    Hold,
    Proceed,
    Refresh,
    SetCoach,
)
from vp_app.presenter.play import Presenter
from vp_app.presenter.updates import Accuracy
from vp_app.presenter.visit import NewPlayer, open_visit
from vp_app.text import spell
from vp_cli.shell.computer import Computer, saved_settings
from vp_engine.game import events as ev
from vp_engine.plugins.request import GameRequest
from vp_engine.poker.cards import parse_cards

BEST, PAIR = Hold((1, 3, 4, 5)), Hold((1, 2))
"""The holds of FLUSH_DRAW."""
EVERY_INTENT = [
    GiveName("Zoë"),
    Bet(7, check=True),
    BetMax(),
    PAIR,
    intents.Act("raise"),
    Proceed(),
    Confirm(True),
    Hint(),
    SetCoach("warn"),
    ChangeGame("deuces", {"lines": "3"}),
    Refresh(),
    intents.Select((1,)),
    intents.SetBet(2),
    intents.PlayMachine("jacks:9-6"),
    intents.PlaySetup(),
]


@pytest.fixture
def sit(log_path):
    """Give a function that leaves any earlier visit, and starts another at the same log."""

    def sit(variant=None, *, mode="off", name="Alice", bankroll=None, variants=None, **options):
        stack.close()
        in_background = options.pop("in_background", False)
        host = options.pop("host", None) or Computer(log_path, variants or registry())
        request = GameRequest(host.registry, variant, options)
        visit = stack.enter_context(open_visit(host, request, NewPlayer(name, bankroll)))
        visit.settings.coach = mode
        presenter = Presenter(visit, in_background=in_background)
        return presenter, presenter.open()

    with ExitStack() as stack:
        yield sit


def dealing(presenter, intent, cards):
    with patch("vp_engine.game.dealer.choose", return_value=parse_cards(cards)):
        return presenter.handle(intent)


def said(update, *topics):
    messages = (each for each in update.messages if not topics or each.topic in topics)
    return " ".join(spell(text) for each in messages for text in (each.text, *each.details))


def to_json(update):
    return json.loads(msgspec.json.encode(update, enc_hook=str))


def aid(log_path):
    return [event.aid for event in read_events(log_path) if isinstance(event, ev.Coached)]


def test_a_new_log_asks_for_a_name_and_a_game(sit, log_path):
    presenter, update = sit(name=None)
    assert (update.view, update.prompt.step) == (None, "name")
    assert "200 characters" in presenter.handle(GiveName("x" * 201)).refusal
    assert presenter.handle(GiveName(" Bo ")).prompt.step == "game"
    assert not log_path.read_bytes()
    update = presenter.handle(ChangeGame("deuces"))
    assert "Welcome, Bo! You have 1,000 coins for Deuces Wild" in said(update, "news")
    assert presenter.handle(GiveName("Al")).refusal == "This log belongs to Bo."


def test_a_hand_from_bet_to_payout(sit):
    presenter, _ = sit("jacks")
    dealt = dealing(presenter, Bet(), "Jc Jd 9s 5h 3c")
    assert (dealt.happened, dealt.prompt.step) == (("bet", "deal"), "hold")
    assert said(dealt, "hand") == "You have a pair of jacks."
    ended = dealing(presenter, PAIR, "Jh Js 2c")
    assert ended.happened == ("hold", "draw", "payout")
    assert ended.messages[0].text == ("You draw ", parse_cards("Jh Js 2c"), ".")
    assert said(ended, "result") == "Four jacks. That pays 125 coins, for a gain of 120."
    assert said(ended, "cheer") == "Big win, Alice!"


@pytest.mark.parametrize(
    ("intent", "refusal"),
    [
        (Bet(0), "The smallest bet is 1 coin."),
        (Bet(51, check=True), "The largest bet is 50 coins."),
        (PAIR, "a bet is due"),
        (intents.Act("raise"), "a bet is due"),
        (Proceed(), "waiting for your decision"),
        (Confirm(True), "nothing to confirm"),
        (ChangeGame("duces"), "Did you mean deuces"),
    ],
)
def test_a_refused_intent_changes_nothing(sit, log_path, intent, refusal):
    presenter, opening = sit("jacks")
    before = log_path.read_bytes()
    update = presenter.handle(intent)
    assert refusal in update.refusal
    assert (update.view, update.happened, log_path.read_bytes()) == (opening.view, (), before)


@pytest.mark.parametrize("intent", EVERY_INTENT, ids=lambda intent: type(intent).__name__)
def test_every_intent_goes_through_json_and_is_safe_before_a_game_starts(sit, intent):
    assert msgspec.json.decode(msgspec.json.encode(intent), type=intents.Intent) == intent
    update = sit(name=None)[0].handle(intent)
    assert to_json(update)["prompt"]["step"] in ("name", "game", "bet")


@pytest.mark.parametrize("data", [[], {}, {"type": "cheat"}, {"type": "bet", "amount": "5"}])
def test_what_is_no_intent_is_refused(data):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(data, intents.Intent)


def test_an_update_carries_cards_as_arrays_in_json(sit):
    presenter, _ = sit("jacks")
    dealing(presenter, Bet(), FLUSH_DRAW)
    data = to_json(presenter.handle(Hint()))
    assert data["messages"][0]["text"][:2] == ["Hold ", ["5s", "7s", "9s", "Ks"]]
    assert data["view"]["seats"][0]["cards"][0]["card"] == "5s"


def test_a_bet_that_may_be_a_slip_is_confirmed_with_a_word_on_the_royal(sit):
    presenter, _ = sit("jacks", paytable="9-6")
    asked = presenter.handle(Bet(1, check=True))
    assert asked.prompt.question == "Change your bet from 5 to 1, and deal?"
    assert "Royal Flush pays 250 a coin, not 800" in said(asked)
    assert presenter.handle(Refresh()).prompt == asked.prompt
    assert presenter.handle(Confirm(False)).prompt.wager.offer == 5
    presenter.handle(Bet(1, check=True))
    assert presenter.handle(Confirm(True)).view.stake == 1
    presenter.handle(PAIR)
    assert "250 a coin" not in said(again := presenter.handle(Bet(1, check=True)))
    assert again.view.is_open


def test_any_other_intent_withdraws_a_question(sit):
    presenter, _ = sit("jacks", bankroll=20)
    presenter.handle(BetMax())
    assert presenter.handle(Hint()).prompt.step == "bet"
    assert presenter.handle(Confirm(True)).refusal


@pytest.mark.parametrize(
    ("bankroll", "lines", "is_asked"),
    [(51, "1", False), (50, "1", True), (152, "3", True), (153, "3", False)],
)
def test_the_largest_bet_is_confirmed_only_when_it_is_all_in(sit, bankroll, lines, is_asked):
    presenter, _ = sit("jacks", bankroll=bankroll, lines=lines)
    assert (presenter.handle(BetMax()).prompt.step == "confirm") == is_asked


def test_all_in_against_the_odds_is_one_question(sit, log_path):
    presenter, _ = sit("stud", mode="warn")
    dealing(presenter, Proceed(), WEAK_STUD)
    asked = presenter.handle(BetMax())
    assert "all in: 1,000 coins" in asked.prompt.question
    assert "A large bet against the odds" in said(asked)
    assert presenter.handle(Confirm(True)).view.stake == 1000
    assert aid(log_path) == ["hint", "warning"]


def test_after_a_buy_in_the_offer_starts_again(sit):
    presenter, _ = sit("jacks", bankroll=40)
    dealing(presenter, Bet(40, is_sure=True), "Tc Td 9s 5h 3c")
    broke = presenter.handle(Hold((1, 2, 3, 4, 5)))
    assert (broke.prompt.step, broke.prompt.question) == ("buy_in", "Buy in for 1,000 more?")
    update = presenter.handle(Proceed())
    assert (update.view.balance, update.prompt.wager.offer) == (1000, 5)
    assert "The bet is back to 5 coins." in said(update)


def test_a_new_deck_is_a_step_of_its_own(sit):
    presenter, _ = sit("stud7")
    for _ in range(3):
        presenter.handle(Proceed())
        update = presenter.handle(Bet())
    assert update.prompt.reason.startswith("That was the deck")
    update = presenter.handle(Proceed())
    assert (update.happened, update.prompt.step) == (("shuffle",), "deal")


def test_another_game_starts_once_the_player_has_seen_the_result(sit):
    presenter, _ = sit("jacks")
    presenter.handle(Bet())
    assert "starts after this hand" in said(presenter.handle(ChangeGame("stud")))
    ended = presenter.handle(PAIR)
    assert (ended.view.game.variant, ended.prompt.step) == ("jacks", "switch")
    assert "The game is now Five-Card Stud" in said(presenter.handle(Proceed()))
    assert "is the game already" in said(presenter.handle(ChangeGame("stud")))


def test_the_greeting_names_the_game_about_to_be_played_at_its_last_table(sit):
    presenter, _ = sit("deuces", paytable="nsud")
    for intent in Bet(), PAIR, ChangeGame("jacks"):
        presenter.handle(intent)
    presenter, opening = sit("deuces")
    assert "the game is Deuces Wild (nsud)" in said(opening)
    presenter.handle(ChangeGame("stud"))
    assert presenter.handle(ChangeGame("deuces")).view.game.options == {"paytable": "nsud"}


def test_an_intent_cannot_name_a_file(sit, tmp_path):
    table = tmp_path / "mine.txt"
    table.write_text("900-50-25-9-6-4-3-2-1")
    assert sit("jacks")[0].handle(ChangeGame("jacks", {"paytable": str(table)})).refusal


def test_unknown_multipliers_are_asked_for(sit):
    presenter, _ = sit("jacks")
    options = {"feature": "ultimate-x", "lines": "2"}
    assert (
        "Add earns=N-N-N-N-N-N-N-N-N, for" in presenter.handle(ChangeGame("jacks", options)).refusal
    )
    update = presenter.handle(ChangeGame("jacks", options | {"earns": "2-2-2-12-11-7-4-3-2"}))
    assert update.prompt.question == "Deal, for 20 coins?"
    presenter.handle(ChangeGame("jacks", {"feature": "none", "lines": "5"}))
    assert presenter.handle(ChangeGame("jacks", options)).view.game == update.view.game


def test_what_waits_is_told_after_the_hand_on_return_and_from_another_game(sit):
    presenter, _ = sit("jacks", paytable="9-6", feature="multi-strike")
    dealing(presenter, Bet(), "Jc Jd 9s 5h 3c")
    with patch("vp_engine.game.dealer.choose", return_value=()):
        ended = presenter.handle(Hold((1, 2, 3, 4, 5)))
    assert "Stage 2 is paid for and waiting." in said(ended)
    assert "Stage 2 is paid for and waiting." in presenter.visit.farewell()
    presenter, opening = sit()
    assert "Stage 2 is paid for and waiting." in said(opening)
    assert "Multi-Strike" in said(presenter.handle(ChangeGame("stud")))


def test_a_stalled_hand_waits_until_it_is_abandoned(sit, log_path):
    gone = evolve(select().record, variant="gone")
    forge(log_path, [ev.Started("Alice", 100), gone, ev.BetPlaced(5)])
    presenter, opening = sit()
    assert "the plugin for gone is not installed" in opening.prompt.reason
    assert presenter.handle(Proceed()).prompt.question == "Abandon the open hand and its 5 coins?"
    assert "The hand will wait" in said(presenter.handle(Confirm(False)))
    assert read_state(log_path).is_open
    presenter.handle(Proceed())
    assert presenter.handle(Confirm(True)).prompt.step == "game"
    view = presenter.handle(Proceed()).view
    assert (view.game.variant, view.balance) == ("jacks", 95)


def test_a_hint_is_recorded_once(sit, log_path):
    presenter, opening = sit("jacks")
    assert not opening.prompt.has_hint
    assert dealing(presenter, Bet(), FLUSH_DRAW).prompt.has_hint
    presenter.handle(Hint())
    assert presenter.handle(Hint()).best_hold == BEST.positions
    assert aid(log_path) == ["hint"]


def test_where_there_is_no_advice_none_is_offered_or_recorded(sit, log_path):
    presenter, _ = sit("high", mode="warn", variants=WITH_HIGH_CARD)
    assert "until the cards are dealt" in said(presenter.handle(Hint()))
    assert not presenter.handle(Proceed()).prompt.has_hint
    assert "no advice" in said(presenter.handle(Hint()))
    assert not said(presenter.handle(Bet(500)), "coach", "warning")
    assert ev.Coached not in map(type, read_events(log_path, WITH_HIGH_CARD))


def test_a_warning_stops_each_wrong_hold_once(sit, log_path):
    presenter, _ = sit("jacks", paytable="9-6", mode="warn")
    dealing(presenter, Bet(), FLUSH_DRAW)
    assert "no position 9" in presenter.handle(Hold((9,))).refusal
    assert "Four to a flush beats a low pair, by 1.9" in said(presenter.handle(PAIR), "warning")
    assert not presenter.handle(Hold(())).happened
    assert "payout" in presenter.handle(Hold(())).happened
    dealing(presenter, Bet(), FLUSH_DRAW)
    assert "payout" in presenter.handle(BEST).happened
    assert aid(log_path) == ["warning"]


def test_a_large_bet_against_the_odds_is_stopped_once(sit):
    presenter, _ = sit("stud", mode="warn")
    dealing(presenter, Proceed(), WEAK_STUD)
    assert "A large bet against the odds" in said(presenter.handle(Bet(100)), "warning")
    assert presenter.handle(Bet(100)).view.stake == 100


def test_the_coach_comments_only_once_it_is_set_to_and_that_is_remembered(sit):
    presenter, _ = sit("jacks")
    dealing(presenter, Bet(), FLUSH_DRAW)
    assert not said(presenter.handle(BEST), "coach")
    assert presenter.handle(SetCoach("after")).coach == saved_settings().coach == "after"
    dealing(presenter, Bet(), FLUSH_DRAW)
    assert said(presenter.handle(BEST), "coach").startswith("Right: four to a flush")


def test_odds_shown_for_a_resumed_hand_are_recorded(sit, log_path):
    assert not said(dealing(sit("stud")[0], Proceed(), STRONG_STUD), "coach")
    assert aid(log_path) == []
    assert "favour a large bet" in said(sit(mode="after")[1], "coach")
    assert aid(log_path) == ["hint"]


def test_the_coach_comments_on_a_hand_finished_by_recovery(sit, log_path):
    hand = ev.BetPlaced(5), ev.Dealt("player", parse_cards(FLUSH_DRAW)), ev.Held((1, 2))
    forge(log_path, [ev.Started("Alice", 100), select().record, *hand])
    _, opening = sit("stud", mode="after")
    assert "beats a low pair" in said(opening, "coach")
    assert opening.prompt.step == "switch"


def test_play_goes_on_while_a_machine_is_solved(sit):
    host = MemoryHost()
    host.is_busy = lambda _: True
    presenter, _ = sit("jacks", in_background=True, host=host)
    for hold in PAIR, BEST:
        dealing(presenter, Bet(), FLUSH_DRAW)
        assert presenter.handle(hold).accuracy == Accuracy()
    dealing(presenter, Bet(), FLUSH_DRAW)
    update = presenter.handle(Hint())
    assert (update.is_thinking, update.best_hold) == (True, None)
    assert ev.Coached("hint") not in host.events()
    host.is_busy = lambda _: False
    assert presenter.handle(Refresh()).best_hold == BEST.positions
    assert host.events().count(ev.Coached("hint")) == 1
    assert presenter.handle(BEST).accuracy == Accuracy(decisions=2, right=1)


def test_a_long_solve_shows_its_progress_keeps_no_draw_waiting_and_stops_with_its_machine(sit):
    host = MemoryHost()
    host.is_busy = lambda _: True
    presenter, _ = sit("jacks", in_background=True, host=host)
    presenter.handle(intents.SetCoach("warn"))
    dealing(presenter, Bet(), FLUSH_DRAW)
    (solving,) = host.tasks
    for _ in range(2):  # Until the player is told that it will, a second draw skips no warning.
        assert presenter.handle(PAIR).is_thinking
    solving.progress = 0.47
    assert presenter.handle(PAIR).is_thinking
    assert "(40%). Draw again" in str(presenter.handle(Refresh()).messages[-1])
    assert "payout" in presenter.handle(PAIR).happened
    assert not solving.is_cancelled
    presenter.handle(ChangeGame("deuces", {}))
    host.is_busy = lambda _: False
    dealing(presenter, Bet(), FLUSH_DRAW)
    assert solving.is_cancelled
    assert [task.job.record.variant for task in host.tasks] == ["jacks", "deuces"]


def test_plain_play_goes_on_once_the_player_stops_waiting(sit):
    host = MemoryHost()
    host.is_busy = lambda _: True
    presenter, _ = sit("jacks", host=host)
    dealing(presenter, Bet(), FLUSH_DRAW)
    assert presenter.handle(Hint()).is_thinking
    host.is_busy = lambda _: False
    assert presenter.handle(Hint()).best_hold == BEST.positions
    assert len(host.tasks) == 1


@pytest.mark.parametrize(
    ("variant", "bankroll", "options", "moves"),
    [
        ("jacks", 5, {}, [Bet()]),
        ("jacks", 30, {}, [Bet(30)]),
        ("jacks", 30, {}, [intents.SetBet(30), Bet()]),
        ("jacks", 30, {}, [Bet(30, check=True), Confirm(True)]),
        ("jacks", 500, {}, [ChangeGame("jacks", {"lines": "100"}), Bet()]),
        ("jacks", 30, {"paytable": "8-6", "lines": "3", "feature": "ultimate-x"}, [Bet()]),
        ("stud", 1000, {}, [Proceed(), Bet(1000)]),
        ("stud", 5, {}, [Proceed(), Bet()]),
    ],
)
def test_nothing_stakes_the_whole_balance_unasked(sit, variant, bankroll, options, moves):
    presenter, _ = sit(variant, bankroll=bankroll, **options)
    *_, asked = map(presenter.handle, moves)
    assert asked.prompt.question == f"That is all in: {bankroll:,} coins. Are you sure?"
    assert asked.view.balance == bankroll
    assert presenter.handle(Confirm(True)).view.stake == bankroll


def test_the_bet_never_falls_in_silence(sit):
    presenter, opening = sit("jacks", paytable="9-6", lines="100", bankroll=430)
    for deal in Bet(), Bet(opening.prompt.wager.offer):
        asked = presenter.handle(deal)
        assert asked.prompt.question == "Bet 4 coins a line instead? That is all in."
        assert "too few for 5 on each of 100 lines. Fewer lines" in said(asked)
        assert "Royal Flush pays 250 a coin, not 800" in said(asked)
        assert presenter.handle(Confirm(False)).view.balance == 430
    presenter.handle(intents.SetBet(2))
    assert presenter.handle(Bet()).view.stake == 200


@pytest.mark.parametrize(("change", "stake"), [({"lines": "10"}, 50), ({"paytable": "9-6"}, 5)])
def test_a_large_bet_does_not_follow_the_player_to_another_machine(sit, change, stake):
    presenter, _ = sit("jacks", bankroll=5000)
    for intent in Bet(50), PAIR:
        presenter.handle(intent)
    assert "back to 5 coins" in said(presenter.handle(ChangeGame("jacks", change)))
    assert presenter.handle(Bet()).view.stake == stake


@pytest.mark.parametrize(
    ("variant", "table", "most"),
    [
        ("jacks", "9-6", 5),
        ("jacks", "4000-239-125-40-25-20-15-10-5", 5),
        ("jacks", "classic", 50),
        ("jacks", "acme", 50),
        ("deuces", "nsud", 5),
    ],
)
def test_max_is_five_coins_on_a_casinos_table(sit, variant, table, most):
    presenter, opening = sit(variant, paytable=table)
    assert opening.prompt.bets[-1].amount == 50
    assert presenter.handle(BetMax()).view.stake == most


@pytest.mark.skipif(sys.platform == "win32", reason="an open log cannot be deleted there")
def test_goodbye_says_which_hands_are_gone(sit, log_path):
    presenter, _ = sit("jacks")
    for intent in Bet(), PAIR, Bet():
        presenter.handle(intent)
    log_path.unlink()
    assert presenter.visit.farewell()[-1].endswith("It no longer holds hands 1 to 2.")

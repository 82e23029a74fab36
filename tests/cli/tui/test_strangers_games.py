from tests.cli.tui.driver import playing
from tests.support import read_events, read_state, registry
from vp_engine import api as vp
from vp_engine.game import events as ev
from vp_engine.plugins.registry import Registry
from vp_example import CARIBBEAN


class Crowd(vp.Game):
    """Three full seats, no pay table and no decision but the bet."""

    seats = {"dealer": 13, "board": 13, "player": 13}

    def step(self, hand):
        if not hand.stake:
            return vp.AskBet()
        seat = next((seat for seat in self.seats if not getattr(hand, seat)), None)
        return vp.Deal(seat, 13) if seat else vp.Settle("push", hand.stake)

    def explain(self, hand):
        return vp.Verdict("[bold]a push[/oops]")


class Broken(Crowd):
    def explain(self, hand):
        raise ValueError("no words")


def with_game(game):
    variant = vp.CustomVariant(name="odd", title="[/Odd]", summary="[red]Odd.", game=game)
    return Registry([*registry(), variant])


def test_actions_are_buttons_and_keys(log_path):
    variants = Registry([CARIBBEAN])
    with playing(log_path, "caribbean", variants=variants) as player:
        player.click("DEAL")
        assert all(pay.label in player.text() for pay in CARIBBEAN.select().record.pays)
        player.click("RAISE 10")
        player.press(" ", "right", "enter", " ", "2")
    events = read_events(log_path, variants)
    actions = [event.action for event in events if isinstance(event, ev.ActionTaken)]
    assert actions == ["raise", "fold", "fold"]


def test_a_double_click_never_takes_the_action_that_appears_under_it(log_path):
    variants = Registry([CARIBBEAN])
    with playing(log_path, "caribbean", variants=variants) as player:
        player.send(player.click_event("MAX"), player.click_event("MAX"), gap=0.12)
    hand = read_state(log_path, variants).hand
    assert (hand.stake, hand.actions) == (100, ())


def test_the_largest_layout_fits_the_smallest_window(log_path):
    with playing(log_path, "odd", variants=with_game(Crowd)) as player:
        player.press(" ")
        screen = player.text()
    assert sum(map(screen.count, "♣♦♥♠")) == 39 + 1  # The title bar has a spade.
    assert "[bold]a push[/oops]" in screen
    assert "[/Odd]" in screen


def test_a_held_key_does_not_run_on_through_bets(log_path):
    variants = with_game(Crowd)
    with playing(log_path, "odd", variants=variants) as player:
        player.type(" " * 60, gap=0.04)
    assert read_state(log_path, variants).hands <= 2


def test_a_plugin_that_fails_leaves_the_other_games(log_path):
    variants = with_game(Broken)
    with playing(log_path, "odd", variants=variants) as player:
        player.press(" ")
        assert "cannot go on" in player.text()
        assert "no words" in player.words()
        player.click("GAMES")
        player.press(*"tens", "enter", " ")
    assert read_state(log_path, variants).balance == 995


def test_a_hand_whose_plugin_is_gone_can_be_abandoned(log_path):
    with playing(log_path, "caribbean", variants=Registry([CARIBBEAN])) as player:
        player.press(" ")
    with playing(log_path, None) as player:
        player.click("? help")
        assert "is not installed" in player.words()
        player.click("esc close", "ABANDON", "No")
        assert read_state(log_path).is_open
        player.click("ABANDON", "Yes", "Tens or Better", "enter choose")
    state = read_state(log_path)
    assert (state.is_open, state.game.variant, state.balance) == (False, "tens", 995)

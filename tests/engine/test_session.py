import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.support import (
    MACHINES,
    answer,
    forge,
    named,
    play_hands,
    read_events,
    read_state,
    registry,
    resumed,
    select,
)
from vp_engine.conformance.trial import answer_at_random
from vp_engine.errors import IllegalMoveError, InputError
from vp_engine.game import events as ev
from vp_engine.game.protocol import AskHold
from vp_engine.game.view import Pause, Wager
from vp_engine.log import files, writer
from vp_engine.log.writer import LogWriter
from vp_engine.poker.cards import parse_cards
from vp_engine.session import Session, tidy_name

LOSING_SEED = 2  # Its first hand loses if all five cards are thrown away.
NAMES = [*MACHINES, *(variant.name for variant in registry())]


def new_session(variant="jacks", **start):
    return Session.start(None, registry(), select(variant), **{"seed": 1, **start})


def test_a_hand_is_bet_deal_hold_draw_payout():
    session = new_session()
    assert [type(event) for event in session.bet(7)] == [ev.BetPlaced, ev.Dealt]
    dealt = session.state.hand.player
    assert (session.state.balance, session.decision) == (993, AskHold())
    held, drew, paid = session.hold([4, 2])
    assert held == ev.Held((2, 4))
    first, second, third = drew.cards
    assert session.state.last.player == (first, dealt[1], second, dealt[3], third)
    assert session.state.balance == 993 + paid.amount


def test_the_bet_on_offer_is_the_last_in_that_variant_if_affordable():
    session = new_session(bankroll=60, seed=LOSING_SEED)
    assert session.decision == Wager(1, 50, 5)
    session.bet(40)
    session.hold([])
    assert session.state.balance == 20
    assert session.decision == Wager(1, 20, 5)
    assert Session.start(None, registry(), select(), bankroll=3).decision == Wager(1, 3, 3)
    session.switch(select("deuces"))
    assert session.decision == Wager(1, 20, 5)


@pytest.mark.parametrize("variant", ["jacks", "stud"])
def test_the_offer_starts_again_at_5_after_a_buy_in(variant, log_path, monkeypatch):
    monkeypatch.setattr(writer, "CHECKPOINT_EVERY", 1)
    with LogWriter(files.new_log(log_path), durable=False) as log:
        session = Session.start(log, registry(), select(variant), bankroll=40, seed=LOSING_SEED)
        while not session.state.bought:
            if isinstance(session.decision, Wager):
                session.bet(session.decision.most)
            else:
                answer(session)
        session.note_training(ev.Examined("jacks", "classic", 1, 1))
    with resumed(log_path) as session:
        while not isinstance(session.decision, Wager):
            answer(session)
    with resumed(log_path) as session:
        assert (session.decision.offer, session.state.bets[variant] > 5) == (5, True)
        session.bet(7)
        assert session.state.usual_bet == 7


def test_a_buy_in_resets_the_offer_in_other_variants_through_checkpoints(log_path, monkeypatch):
    monkeypatch.setattr(writer, "CHECKPOINT_EVERY", 1)
    with LogWriter(files.new_log(log_path), durable=False) as log:
        session = Session.start(log, registry(), select(), bankroll=40, seed=LOSING_SEED)
        session.bet(40)
        session.hold([])
        session.proceed()
        session.switch(select("deuces"))
        play_hands(session, 2)
    with resumed(log_path) as session:
        session.switch(select())
        assert session.decision.offer == 5
    assert read_state(log_path) == session.state
    assert b'{"vp":2' not in log_path.read_bytes()


def test_a_broke_player_buys_in():
    session = new_session(bankroll=1, seed=LOSING_SEED)
    play_hands(session, 1, hold=lambda _: ())
    assert session.decision is Pause.BUY_IN
    session.proceed()
    assert (session.state.balance, session.state.bought) == (1000, 1000)


@pytest.mark.parametrize("variant", ["jacks", "stud"])
def test_an_open_hand_cannot_be_dodged(variant):
    session = new_session(variant)
    answer(session)
    assert session.switch(select("deuces")) == ()
    with pytest.raises(IllegalMoveError):
        session.abandon()
    answer(session)
    assert (session.state.game.variant, session.decision) == (variant, Pause.SWITCH)
    session.proceed()
    assert session.state.game.variant == "deuces"


def test_choosing_the_same_game_keeps_the_deck():
    session = new_session("stud")
    play_hands(session, 2)
    assert session.switch(select("stud")) == ()
    assert session.state.rounds_left == 3


def test_help_and_drills_change_no_card():
    plain, helped = new_session(), new_session()
    for session in plain, helped:
        session.bet(5)
    assert helped.note_aid("hint") == (ev.Coached("hint"),)
    assert helped.note_aid("hint") == ()
    helped.note_training(ev.Examined("jacks", "9-6", 10, 9))
    assert helped.hold([1]) == plain.hold([1])


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Zoë  李 ", "Zoë 李"),
        ('Bob[/x] "<b>"', 'Bob[/x] "<b>"'),
        ("a\r\nb", "a b"),
        ("\x1b[2Jx\x9b\u202e", "\\x1b[2Jx\\x9b\\u202e"),
        ("", "Player"),
    ],
)
def test_a_name_stays_harmless_text(typed, name):
    assert tidy_name(typed) == name


def test_a_name_that_was_not_utf_8_is_refused():
    with pytest.raises(InputError, match="the name"):
        tidy_name("Zo\udceb")


def test_a_name_has_a_limit():
    with pytest.raises(InputError, match="200 characters"):
        tidy_name("x" * 201)


@pytest.mark.parametrize("name", ["jacks", "double-joker", "stud", "stud7", *MACHINES])
def test_a_seeded_game_deals_the_same_after_any_interruption(name, log_path, monkeypatch):
    monkeypatch.setattr(writer, "CHECKPOINT_EVERY", 7)
    with LogWriter(files.new_log(log_path), durable=False) as log:
        whole = Session.start(log, registry(), named(name), seed=3)
        play_hands(whole, 7)
    lines = log_path.read_bytes().splitlines(keepends=True)
    for count in range(2, len(lines)):
        log_path.write_bytes(b"".join(lines[:count]))
        with resumed(log_path) as session:
            play_hands(session, 7 - session.state.hands)
        assert session.state == whole.state == read_state(log_path)


class AnyPlay(RuleBasedStateMachine):
    """Plays, switches, quits and crashes at random, in every variant."""

    @initialize(name=st.sampled_from(NAMES), bankroll=st.integers(1, 60), seed=st.integers())
    def start(self, name, bankroll, seed):
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name, "game.log")
        self.log = LogWriter(files.new_log(self.path), durable=False)
        self.session = Session.start(
            self.log, registry(), named(name), bankroll=bankroll, seed=seed
        )

    def teardown(self):
        if hasattr(self, "folder"):
            self.log.__exit__()
            self.folder.cleanup()

    @rule(random=st.randoms(use_true_random=True), times=st.integers(1, 6))
    def play(self, random, times):
        for _ in range(times):
            answer_at_random(self.session, random)

    @rule(name=st.sampled_from(NAMES))
    def switch(self, name):
        self.session.switch(named(name))

    @precondition(lambda self: self.session.state.is_open)
    @rule()
    def take_a_hint(self):
        self.session.note_aid("hint")

    @rule(chart=st.sampled_from([None, "simple"]))
    def answer_a_drill(self, chart):
        before = self.session.state.hand, self.session.state.waiting
        cards = parse_cards("Jc Jd 9s 5h 3c")
        self.session.note_training(ev.Drilled("jacks", "9-6", cards, (1, 2), True, chart=chart))
        assert (self.session.state.hand, self.session.state.waiting) == before

    @rule(amount=st.sampled_from([-1, 0, 10**15]))
    def make_a_bad_move(self, amount):
        before = self.session.state, self.path.read_bytes()
        for move in (lambda: self.session.bet(amount), lambda: self.session.hold([amount])):
            with pytest.raises(IllegalMoveError):
                move()
        assert (self.session.state, self.path.read_bytes()) == before

    @rule(lost=st.integers(0, 4))
    def crash_and_resume(self, lost):
        self.log.__exit__()
        lines = self.path.read_bytes().splitlines(keepends=True)
        self.path.write_bytes(b"".join(lines[: max(len(lines) - lost, 2)]))
        self.log = LogWriter(files.open_log(self.path))
        self.session = Session.resume(self.log, registry())
        self.session.recover()

    @invariant()
    def replay_equals_the_live_state(self):
        assert read_state(self.path) == self.session.state

    @invariant()
    def the_format_never_falls(self):
        formats = [line[:7] for line in self.path.read_bytes().splitlines()]
        assert formats == sorted(formats)

    @invariant()
    def money_is_conserved(self):
        events = read_events(self.path)
        gained = sum(e.amount for e in events if isinstance(e, ev.PaidOut | ev.BoughtIn))
        staked = sum(e.amount for e in events if isinstance(e, ev.BetPlaced))
        assert self.session.state.balance == events[0].bankroll + gained - staked >= 0


def test_any_play(monkeypatch):
    monkeypatch.setattr(writer, "CHECKPOINT_EVERY", 9)
    run_state_machine_as_test(AnyPlay, settings=settings(max_examples=25, stateful_step_count=20))


def test_a_fortune_beyond_64_bits_stays_exact(log_path):
    won = [
        ev.Dealt("player", parse_cards("Ac Ad 9h 6s 3c")),
        ev.Dealt("dealer", parse_cards("Kc Jd 8h 5s 2c")),
    ]
    events = [ev.Started("Alice", 1)]
    for power in range(80):
        events += [select("stud").record, won[0], ev.BetPlaced(2**power), won[1]]
        events.append(ev.PaidOut("player", 2 ** (power + 1), ""))
    forge(log_path, events)
    log_path.write_text(log_path.read_text().replace(",", ", "))
    assert read_state(log_path).balance == 2**80

"""The flow of play: each intent becomes calls on the session, and comes back as an update."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property, partial

from attrs import evolve

from vp_app.presenter import intents, telling
from vp_app.presenter.chooser import Chooser
from vp_app.presenter.coach import Coach, Comment
from vp_app.presenter.intents import Intent
from vp_app.presenter.telling import FeeWager
from vp_app.presenter.updates import Message, Prompt, Topic, Update
from vp_app.presenter.visit import Visit
from vp_app.words import features, manual, voice
from vp_engine.errors import IllegalMoveError, InputError, MissingOptionError, PluginError
from vp_engine.game import events as ev
from vp_engine.game.protocol import AskHold
from vp_engine.game.variant import Selection
from vp_engine.game.view import Pause, Stalled, View, Wager
from vp_engine.plugins.registry import DEFAULT_VARIANT
from vp_engine.plugins.request import SeveralMachinesError, without_files
from vp_engine.poker.cards import Cards
from vp_engine.session import Events, Session
from vp_engine.text import listed, sentence

_BACK_TO_FIVE = Message.plain("news", f"The bet is back to {ev.FULL_BET} coins.")
_SHOWING = frozenset({ev.Dealt, ev.Drew, ev.PaidOut})


class Presenter:
    """Call `open` once, and then `handle` with each intent. `update` is the latest answer.

    An intent that cannot be obeyed comes back as a refusal, and changes nothing. Only a log that
    cannot be written raises. `in_background` suits a front end that must never wait: see `Coach`.
    Unless it `reads_files`, no intent can name a file on this computer.
    """

    def __init__(
        self, visit: Visit, *, in_background: bool = False, reads_files: bool = False
    ) -> None:
        self.visit, self.chooser = visit, Chooser(visit)
        self.update = Update(None, telling.ASK_NAME)
        self._in_background = in_background
        self._reads_files = reads_files
        self._confirming: tuple[Prompt, Callable[[], Update]] | None = None
        self._once_ready: Callable[[], Update] | None = None

    def open(self) -> Update:
        """Greet the player, or ask for what a new log needs."""
        self.update = self._greet()
        return self.update

    def handle(self, intent: Intent) -> Update:
        """Do what the player means, if the rules allow it."""
        try:
            self.update = self._take(intent)
        except (InputError, PluginError) as error:
            self.update = self._refuse(error)
        if self.visit.untold_failure:
            said = Message.plain("news", self.visit.tell_failure())
            self.update = evolve(self.update, messages=(*self.update.messages, said))
        return self.update

    def note_study(self, cards: Cards) -> None:
        """Record help with the open hand, if advice on these cards would be advice on it."""
        if (session := self.visit.session) and self._coach.has_hint:
            asked, own = (sorted(c.rank for c in it) for it in (cards, session.state.hand.player))
            if asked == own:
                session.note_aid("hint")

    @property
    def _session(self) -> Session:
        if self.visit.session is None:
            raise IllegalMoveError("the game has not started yet")
        return self.visit.session

    @property
    def _game(self) -> ev.GameChosen:
        assert self.visit.playing is not None
        return self.visit.playing

    @cached_property
    def _coach(self) -> Coach:
        visit = self.visit
        return Coach(visit.host, self._session, visit.settings, in_background=self._in_background)

    def _greet(self) -> Update:
        visit = self.visit
        if visit.session is None:
            is_settled = visit.player.name is not None and visit.request.is_explicit
            return self._begin(visit.selection) if is_settled else self._update()
        session, recovered = visit.session, visit.recovered
        # A result that the player has not seen yet comes before any change of game.
        switched = session.proceed() if session.decision is Pause.SWITCH and not recovered else ()
        state, view = session.state, session.view()
        self.chooser.remember(view.game)
        said = [Message.plain("news", voice.greeting(state))]
        if switched or not (state.hands or state.is_open):
            said += telling.tell_game(session.game)
        said += self._rein_in_bet() if switched else []
        if session.next_game:
            said += [Message.plain("news", voice.game_waits(session.next_game.record))]
        if not recovered:
            said += telling.tell_waiting(view)
        return self._report(recovered, said, shows_cards=state.is_open)

    def _take(self, intent: Intent) -> Update:
        if isinstance(intent, intents.Refresh):
            return self._once_ready() if self._once_ready else _settled(self.update)
        # Any other intent overtakes a question that was still open.
        confirming, self._confirming = self._confirming, None
        if isinstance(intent, intents.Select | intents.SetBet):
            return self._mark(intent, self._update() if confirming else _settled(self.update))
        self._once_ready = None
        if not isinstance(intent, intents.Confirm):
            return self._obey(intent)
        if confirming is None:
            raise IllegalMoveError("there is nothing to confirm")
        if intent.yes:
            return confirming[1]()
        is_stalled = isinstance(self._session.decision, Stalled)
        return self._update([Message.plain("note", voice.HAND_WAITS)] if is_stalled else [])

    def _refuse(self, error: InputError | PluginError) -> Update:
        self._once_ready, update = None, self._update()
        if isinstance(error, SeveralMachinesError):
            offers = self.chooser.offers_of(error.matches)
            return evolve(update, refusal=sentence(error.reason), candidates=offers)
        if isinstance(error, MissingOptionError):
            each, mark = ("N-N", "/") if error.are_streaks else ("N", "-")
            example = f"{error.option}={mark.join([each] * len(error.labels))}"
            refusal = f"{sentence(error.reason)} Add {example}, for {listed(error.labels)}."
            return evolve(update, refusal=refusal)
        if update.view and update.view.decision == Stalled(str(error)):
            return update  # Its prompt says why.
        is_fault = isinstance(error, PluginError)
        return evolve(update, refusal=sentence(str(error)), is_plugin_fault=is_fault)

    def _obey(self, intent: Intent) -> Update:
        match intent:
            case intents.GiveName(name):
                self.visit.name_player(name)
                return self._greet()
            case intents.Bet():
                return self._bet(intent)
            case intents.BetMax():
                self._wager()
                return self._stake(self._update().prompt.max_bet)
            case intents.Hold(positions):
                return self._hold(tuple(sorted(set(positions))))
            case intents.Act():
                return self._act(intent)
            case intents.Hint():
                return self._advise(self._coach.hint, self._update())
            case intents.SetCoach(mode):
                self.visit.settings.change(coach=mode)
                return self._update([Message.plain("note", manual.COACH_HELP[mode])])
            case intents.ChangeGame(variant, options):
                options = options if self._reads_files else without_files(options)
                return self._change_game(self.chooser.as_last_played(variant, options))
            case intents.PlayMachine(machine):
                return self._change_game(self.chooser.read(machine))
            case intents.PlaySetup():
                return self._change_game(self.chooser.set_up())
        return self._proceed()

    def _mark(self, intent: intents.Select | intents.SetBet, shown: Update) -> Update:
        """Change what is on show and nothing else, so that the last words stay."""
        if isinstance(intent, intents.SetBet):
            wager = self._wager()
            if isinstance(wager, FeeWager):
                shown = evolve(shown, messages=tuple(self._tell_bet(intent.amount)))
            if not wager.least <= intent.amount <= wager.most:
                raise IllegalMoveError(f"a bet is from {wager.least:,} to {wager.most:,} coins")
            self._choose_bet(intent.amount)
            assert shown.view is not None
            view = self._with_bet(shown.view)
            return evolve(shown, view=view, prompt=self._prompt(view))
        hand, held = self._session.state.hand, tuple(sorted(set(intent.positions)))
        if not isinstance(self._session.decision, AskHold):
            raise IllegalMoveError("no hold is due")
        if not set(held) <= set(range(1, len(hand.player) + 1)):
            raise IllegalMoveError(f"positions run from 1 to {len(hand.player)}")
        self.visit.choices.held = hand.number, hand.seen, held
        return evolve(shown, held=held)

    def _begin(self, selection: Selection | None) -> Update:
        assert selection is not None
        self.visit.begin(selection)
        return self._greet()

    def _proceed(self) -> Update:
        if self.visit.session is None:
            return self._begin(self.visit.selection)
        session, hand = self._session, self._session.state.hand
        if not isinstance(session.decision, Stalled):
            return self._report(session.proceed())
        if not hand.events:
            return self._change_game(self.chooser.as_last_played(DEFAULT_VARIANT, {}))
        stake = f" and its {voice.coins(hand.stake)}" if hand.stake else ""
        question = Prompt("confirm", "abandon", f"Abandon the open hand{stake}?")
        return self._confirm(question, lambda: self._report(session.abandon(), shows_cards=True))

    def _choose_bet(self, amount: int) -> None:
        self.visit.choices.without_fee = self._leaves_out_fee(amount)
        self.visit.choices.bet = self._session.state.hand.number, self._game.variant, amount

    def _leaves_out_fee(self, amount: int) -> bool:
        """Tell whether a bet does. Where there is that choice, any third bet is refused."""
        if not isinstance(self._session.decision, Wager):
            return False
        if isinstance(wager := self._wager(), FeeWager) and amount not in (wager.least, wager.most):
            raise IllegalMoveError(
                f"bet {wager.most:,} coins a line with the fee, or {wager.least} without it"
            )
        return isinstance(wager, FeeWager) and amount == wager.least

    def _tell_bet(self, amount: int) -> list[Message]:
        """Say what a bet gives up, or gains, against the usual one."""
        if isinstance(self._wager(), FeeWager):
            words = features.WITHOUT_FEE if self._leaves_out_fee(amount) else features.WITH_FEE
            return [Message.plain("note", words)]
        return telling.tell_short_bet(self._session.view(), amount)

    def _wanted_bet(self) -> int:
        """Return the bet that the player last chose, whether or not the coins allow it."""
        state, (number, variant, amount) = self._session.state, self.visit.choices.bet
        is_chosen = (number, variant) == (state.hand.number, self._game.variant)
        is_opening = not state.hand.stake and not self._game.feature
        return amount if is_chosen and is_opening else state.usual_bet

    def _rein_in_bet(self) -> list[Message]:
        """Take no large bet from another machine to a casino's, or on to several lines."""
        self.visit.choices.without_fee = False
        is_limited = self._game.lines > 1 or self.chooser.is_casino(self._game)
        if self._wanted_bet() <= ev.FULL_BET or not is_limited:
            return []
        self._choose_bet(ev.FULL_BET)
        return [_BACK_TO_FIVE]

    def _wager(self) -> Wager:
        """Offer the bet that the player chose, if it can be made; else five coins at most."""
        if not isinstance(wager := self._session.decision, Wager):
            raise IllegalMoveError("no bet is due")
        if (stake := wager.fixed_stake) and wager.stake_without_fee:
            least, most = wager.least, stake // wager.lines
            offer = least if self.visit.choices.without_fee else most
            return FeeWager(least, most, offer, wager.lines, stake, wager.stake_without_fee)
        wanted = self._wanted_bet()
        if wanted * wager.lines > self._session.state.balance:
            wanted = min(wanted, ev.FULL_BET)
        return evolve(wager, offer=max(wager.least, min(wanted, wager.most)))

    def _with_bet(self, view: View) -> View:
        if not isinstance(view.decision, Wager):
            return view
        wager = self._wager()
        view = evolve(view, decision=wager, next_stake=wager.stake(wager.offer))
        if isinstance(wager, FeeWager):
            return evolve(view, without_fee=wager.offer == wager.least)
        return evolve(view, bet=wager.offer)

    def _bet(self, bet: intents.Bet) -> Update:
        wager, wanted = self._wager(), self._wanted_bet()
        amount = wager.offer if bet.amount is None else bet.amount
        if wager.fixed_stake in (amount, amount * wager.lines) and not wager.stake_without_fee:
            amount = wager.offer  # The player typed the stake that they were told.
        if not wager.least <= amount <= wager.most:
            return self._place(amount)  # It is refused there, with the reason.
        self._leaves_out_fee(amount)
        if bet.check and amount != wager.offer:
            question = f"Change your bet from {wager.offer:,} to {amount:,}, and deal?"
            prompt = Prompt("confirm", "change bet", question)
            return self._confirm(prompt, partial(self._stake, amount), self._tell_bet(amount))
        is_short = wager.stake(wanted) > self._session.state.balance
        if amount == wager.offer and is_short and not bet.is_sure:
            view, each = self._session.view(), " a line" * (wager.lines > 1)
            said = [telling.tell_low_coins(view, wanted), *telling.tell_short_bet(view, amount)]
            all_in = " That is all in." * self._is_all_in(wager.stake(amount))
            question = f"Bet {voice.coins(amount)}{each} instead?{all_in}"
            lower = partial(self._stake, amount, is_sure=True)
            return self._confirm(Prompt("confirm", "lower bet", question), lower, said)
        return self._stake(amount, is_sure=bet.is_sure)

    def _stake(self, amount: int, *, is_sure: bool = False) -> Update:
        stake, warning = self._wager().stake(amount), self._coach.bet_warning(amount)
        if not is_sure and self._is_all_in(stake):
            return self._confirm_all_in(stake, partial(self._place, amount), warning)
        if warning:
            self._choose_bet(amount)
            return _with_comment(self._update(), warning, "warning")
        return self._place(amount)

    def _act(self, act: intents.Act) -> Update:
        def take() -> Update:
            return self._report(self._session.act(act.name))

        stakes = (each.stake for each in self._update().prompt.actions if each.name == act.name)
        is_all_in = not act.is_sure and self._is_all_in(stake := next(stakes, 0))
        return self._confirm_all_in(stake, take, None) if is_all_in else take()

    def _is_all_in(self, stake: int) -> bool:
        """On several lines, a few coins may be left that could not buy another bet."""
        return stake > 0 and 0 <= self._session.state.balance - stake < self._game.lines

    def _confirm_all_in(
        self, stake: int, on_yes: Callable[[], Update], warning: Comment | None
    ) -> Update:
        question = f"That is all in: {voice.coins(stake)}. Are you sure?"
        said = [Message.of_advice(warning.advice)] if warning and warning.advice else []
        return self._confirm(Prompt("confirm", "all in", question), on_yes, said)

    def _place(self, amount: int) -> Update:
        without_fee = self._leaves_out_fee(amount)
        bet = ev.FULL_BET if isinstance(self._wager(), FeeWager) else amount
        note = self._tell_bet(amount) if without_fee or bet != self._session.state.usual_bet else []
        events = self._session.bet(bet, without_fee=without_fee)
        self.visit.choices.without_fee = without_fee
        update = self._report(events)
        return evolve(update, messages=(*update.messages, *note))

    def _hold(self, positions: tuple[int, ...], *, is_retry: bool = False) -> Update:
        self._once_ready = None
        if (warning := self._coach.hold_warning(positions, is_retry=is_retry)) is None:
            self._coach.expect(positions)
            return self._report(self._session.hold(positions))
        update = self._mark(intents.Select(positions), self._update())
        if not warning.is_thinking:
            return _with_comment(update, warning, "warning")
        choices = self.visit.choices
        held = choices.held
        # A player who changes the cards meanwhile has taken the draw back.
        self._once_ready = lambda: (
            self._hold(positions, is_retry=True)
            if choices.held == held
            else self._advise(lambda: None)
        )
        return _with_comment(update, warning)

    def _change_game(self, selection: Selection) -> Update:
        self.chooser.remember(selection.record, is_chosen=True)
        if self.visit.session is None:
            update = self._begin(selection)
        elif events := self._session.switch(selection):
            update = self._report(events)
        else:
            already = f"{selection.record.machine_name} is the game already."
            words = voice.game_waits(selection.record) if self._session.next_game else already
            update = self._update([Message.plain("news", words)])
        remarks = (Message.plain("note", each) for each in selection.notices)
        return evolve(update, messages=(*update.messages, *remarks))

    def _confirm(
        self, prompt: Prompt, on_yes: Callable[[], Update], said: Iterable[Message] = ()
    ) -> Update:
        self._confirming = prompt, on_yes
        return self._update(said)

    def _advise(self, ask: Callable[[], Comment | None], update: Update | None = None) -> Update:
        """Add the coach's words to an update. If they are not ready, `Refresh` asks again."""
        update = update or self._update()
        comment, said = ask(), update.messages
        self._once_ready = None
        if comment and comment.is_thinking:
            self._once_ready = lambda: self._advise(ask, self._update(said))
        return _with_comment(update, comment) if comment else update

    def _report(
        self, events: Events, said: Iterable[Message] = (), *, shows_cards: bool = False
    ) -> Update:
        """Tell what came of a move."""
        kinds = list(map(type, events))
        if ev.PaidOut in kinds:
            self._coach.note_ending()
        reined = self._rein_in_bet() if ev.GameChosen in kinds else []
        update = self._update()
        assert update.view is not None
        if ev.BoughtIn in kinds and update.view.game.variant in self._session.state.lapsed_bets:
            reined = [_BACK_TO_FIVE]
        said = (*said, *telling.tell_events(events, update.view, self._session.game), *reined)
        happened, is_new = tuple(map(ev.TAGS.__getitem__, kinds)), not _SHOWING.isdisjoint(kinds)
        if not (shows_cards or is_new):
            return evolve(update, happened=happened, messages=said)
        said = (*said, *telling.tell_hand(update.view))
        update = evolve(update, happened=happened, has_new_cards=is_new, messages=said)
        return self._advise(self._coach.comment, update)

    def _prompt(self, view: View) -> Prompt:
        if self._confirming:
            return self._confirming[0]
        is_casino = self.chooser.is_casino(view.game)
        return telling.prompt_for(view, has_hint=self._coach.has_hint, is_casino=is_casino)

    def _update(self, said: Iterable[Message] = ()) -> Update:
        mode, session = self.visit.settings.coach, self.visit.session
        if session is None:
            prompt = telling.ASK_NAME if self.visit.player.name is None else telling.ASK_GAME
            return Update(None, prompt, messages=tuple(said), coach=mode)
        if self.visit.first_bet and isinstance(session.decision, Wager):
            with suppress(IllegalMoveError):  # The player has since chosen another machine.
                self._choose_bet(self.visit.first_bet)
            self.visit.first_bet = None
        view, hand = self._with_bet(session.view()), session.state.hand
        *of_hand, held = self.visit.choices.held
        return Update(
            view,
            self._prompt(view),
            held if of_hand == [hand.number, hand.seen] else (),
            messages=tuple(said),
            next_machine=session.next_game.record.machine_name if session.next_game else "",
            coach=mode,
            accuracy=self._coach.catch_up(),
        )


def _settled(update: Update) -> Update:
    """Return an update as it stands once it has been seen."""
    seen = evolve(update, happened=(), has_new_cards=False)
    return evolve(seen, refusal="", is_plugin_fault=False, candidates=())


def _with_comment(update: Update, comment: Comment, topic: Topic = "coach") -> Update:
    assert comment.advice is not None
    is_open = update.view is not None and update.view.is_open
    said = evolve(Message.of_advice(comment.advice, topic), is_mistake=comment.is_mistake)
    return evolve(
        update,
        messages=(*update.messages, said),
        best_hold=comment.advice.positions if is_open else None,
        holds=comment.holds,
        is_thinking=comment.is_thinking,
    )

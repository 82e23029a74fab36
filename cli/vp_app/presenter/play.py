"""The flow of play: each intent becomes calls on the session, and comes back as an update."""

from collections.abc import Callable, Iterable
from functools import partial

from attrs import evolve

from vp_app.presenter import intents, messages, prompts
from vp_app.presenter.coach import Coach, is_promise
from vp_app.presenter.intents import Intent
from vp_app.presenter.updates import Message, MissingOption, Prompt, Topic, Update
from vp_app.presenter.visit import Visit
from vp_app.words import manual, voice
from vp_app.words.advice import Advice
from vp_engine.errors import IllegalMoveError, InputError, MissingOptionError, PluginError
from vp_engine.game import events as ev
from vp_engine.game.machine import HoldProblem
from vp_engine.game.variant import Selection
from vp_engine.game.view import Pause, Stalled, Wager
from vp_engine.plugins.registry import DEFAULT_VARIANT
from vp_engine.plugins.request import without_files
from vp_engine.session import Events, Session
from vp_engine.text import sentence


class Presenter:
    """Call `open` once, and then `handle` with each intent.

    An intent that cannot be obeyed comes back as a refusal, and changes nothing. Only a log that
    cannot be written raises. `in_background` suits a front end that must never wait: see `Coach`.
    Unless it `reads_files`, no intent can name a file on this computer.
    """

    def __init__(
        self, visit: Visit, *, in_background: bool = False, reads_files: bool = False
    ) -> None:
        self.visit = visit
        self._in_background = in_background
        self._reads_files = reads_files
        self._coach: Coach | None = None
        self._confirming: tuple[Prompt, Callable[[], Update]] | None = None
        self._ask_again: Callable[[], Advice | None] | None = None

    def open(self) -> Update:
        """Greet the player, or ask for what a new log needs."""
        visit = self.visit
        if visit.session is None:
            is_settled = visit.player.name is not None and visit.request.is_explicit
            return self._begin(visit.selection) if is_settled else self._update()
        session, recovered = visit.session, visit.recovered
        # A result that the player has not seen yet comes before any change of game.
        switched = session.proceed() if session.decision is Pause.SWITCH and not recovered else ()
        state, view = session.state, session.view()
        said = [Message.plain("news", voice.greeting(state))]
        if switched or not (state.hands or state.is_open):
            said += messages.tell_game(session.game)
        if session.next_game:
            said += [Message.plain("news", voice.game_waits(session.next_game.record))]
        if not recovered:
            said += messages.tell_waiting(view)
        return self._report(recovered, said, shows_cards=state.is_open)

    def handle(self, intent: Intent) -> Update:
        """Do what the player means, if the rules allow it."""
        if isinstance(intent, intents.Refresh):
            return self._advise(self._ask_again) if self._ask_again else self._update()
        # Any other intent overtakes a question or a hint that was still open.
        confirming, self._confirming, self._ask_again = self._confirming, None, None
        try:
            if not isinstance(intent, intents.Confirm):
                return self._obey(intent)
            if confirming is None:
                raise IllegalMoveError("there is nothing to confirm")
            return confirming[1]() if intent.yes else self._declined()
        except MissingOptionError as error:
            question = f"What {error.what} does the machine show, in this order?"
            missing = MissingOption(error.option, question, error.labels)
            return evolve(self._update(), refusal=sentence(error.reason), missing=missing)
        except (InputError, PluginError) as error:
            update = self._update()
            if update.view and update.view.decision == Stalled(str(error)):
                return update  # Its prompt says why.
            is_fault = isinstance(error, PluginError)
            return evolve(update, refusal=sentence(str(error)), is_plugin_fault=is_fault)

    @property
    def advised_problem(self) -> HoldProblem | None:
        """The open hand's decision, once the log has recorded that the player had help with it."""
        game, hand = self._session.game, self._session.state.hand
        return game.problem(hand) if game and ev.Coached in map(type, hand.events) else None

    @property
    def _session(self) -> Session:
        if self.visit.session is None:
            raise IllegalMoveError("the game has not started yet")
        return self.visit.session

    @property
    def _advisor(self) -> Coach:
        settings = self.visit.settings
        self._coach = self._coach or Coach(
            self._session, settings, in_background=self._in_background
        )
        return self._coach

    def _obey(self, intent: Intent) -> Update:
        match intent:
            case intents.GiveName(name):
                return self._take_name(name)
            case intents.Bet(amount, check):
                return self._bet(amount, check=check)
            case intents.BetMax():
                return self._bet_max()
            case intents.Hold(positions):
                return self._hold(positions)
            case intents.Act(name):
                return self._report(self._session.act(name))
            case intents.Hint():
                return self._advise(self._advisor.hint)
            case intents.SetCoach(mode):
                self.visit.settings.change(coach=mode)
                return self._update([Message.plain("note", manual.COACH_HELP[mode])])
            case intents.ChangeGame(variant, options):
                options = options if self._reads_files else without_files(options)
                return self._change_game(self.visit.select(variant, options))
        return self._proceed()

    def _take_name(self, name: str) -> Update:
        visit = self.visit
        if visit.session:
            raise IllegalMoveError(f"this log belongs to {visit.session.state.start.player}")
        visit.name_player(name)
        return self.open()

    def _begin(self, selection: Selection | None) -> Update:
        assert selection is not None
        self.visit.begin(selection)
        return self.open()

    def _proceed(self) -> Update:
        if self.visit.session is None:
            return self._begin(self.visit.selection)
        session, hand = self._session, self._session.state.hand
        if not isinstance(session.decision, Stalled):
            return self._report(session.proceed())
        if not hand.events:
            return self._change_game(self.visit.select(DEFAULT_VARIANT, {}))
        stake = f" and its {voice.coins(hand.stake)}" if hand.stake else ""
        question = Prompt("confirm", "abandon", f"Abandon the open hand{stake}?")
        return self._confirm(question, lambda: self._report(session.abandon(), shows_cards=True))

    def _wager(self) -> Wager:
        if not isinstance(decision := self._session.decision, Wager):
            raise IllegalMoveError("no bet is due")
        return decision

    def _bet(self, amount: int | None, *, check: bool = False) -> Update:
        wager = self._wager()
        amount = wager.offer if amount is None else amount
        if wager.least <= amount <= wager.most:
            if check and amount != wager.offer:
                question = f"Change your bet from {wager.offer:,} to {amount:,}, and deal?"
                said = messages.tell_short_bet(self._session.view(), amount)
                prompt = Prompt("confirm", "change bet", question)
                return self._confirm(prompt, partial(self._bet, amount), said)
            if warning := self._advisor.bet_warning(amount):
                return self._warn(warning)
        return self._place(amount)

    def _bet_max(self) -> Update:
        wager, balance = self._wager(), self._session.state.balance
        stake = wager.stake(wager.most)
        # On several lines, a few coins may be left that could not buy another bet.
        if wager.fixed_stake is not None or balance - stake >= wager.lines:
            return self._bet(wager.most)
        warning = self._advisor.bet_warning(wager.most)
        question = f"That is all in: {voice.coins(stake)}. Are you sure?"
        said = [Message.of_advice(warning)] if warning else []
        place = partial(self._place, wager.most)
        return self._confirm(Prompt("confirm", "all in", question), place, said)

    def _place(self, amount: int) -> Update:
        is_new = amount != self._wager().offer
        update = self._report(self._session.bet(amount))
        assert update.view is not None
        note = messages.tell_short_bet(update.view, amount) if is_new else []
        return evolve(update, messages=(*update.messages, *note))

    def _hold(self, positions: tuple[int, ...]) -> Update:
        if warning := self._advisor.hold_warning(positions):
            return self._warn(warning)
        return self._report(self._session.hold(positions))

    def _change_game(self, selection: Selection) -> Update:
        if self.visit.session is None:
            update = self._begin(selection)
        elif events := self._session.switch(selection):
            update = self._report(events)
        else:
            tell = voice.game_waits if self._session.next_game else voice.game_unchanged
            update = self._update([Message.plain("news", tell(selection.record))])
        remarks = (Message.plain("note", each) for each in selection.notices + selection.warnings)
        return evolve(update, messages=(*update.messages, *remarks))

    def _confirm(
        self, prompt: Prompt, on_yes: Callable[[], Update], said: Iterable[Message] = ()
    ) -> Update:
        self._confirming = prompt, on_yes
        return self._update(said)

    def _declined(self) -> Update:
        is_stalled = isinstance(self._session.decision, Stalled)
        return self._update([Message.plain("note", voice.HAND_WAITS)] if is_stalled else [])

    def _warn(self, warning: Advice) -> Update:
        return _with_advice(self._update(), warning, "warning")

    def _advise(self, ask: Callable[[], Advice | None], update: Update | None = None) -> Update:
        """Add the coach's words to an update. If they are not ready, `Refresh` asks again."""
        self._advisor.catch_up()
        advice = ask()
        self._ask_again = ask if is_promise(advice) else None
        update = evolve(update or self._update(), is_thinking=self._ask_again is not None)
        return _with_advice(update, advice) if advice else update

    def _report(
        self, events: Events, said: Iterable[Message] = (), *, shows_cards: bool = False
    ) -> Update:
        """Tell what came of a move."""
        if ev.PaidOut in map(type, events):
            self._advisor.note_ending()
        update = evolve(self._update(), happened=tuple(ev.TAGS[type(each)] for each in events))
        assert update.view is not None
        said = (*said, *messages.tell_events(events, update.view, self._session.game))
        if not (shows_cards or update.has_new_cards):
            return evolve(update, messages=said)
        update = evolve(update, messages=(*said, *messages.tell_hand(update.view)))
        return self._advise(self._advisor.comment, update)

    def _update(self, said: Iterable[Message] = ()) -> Update:
        mode = self.visit.settings.coach
        if self.visit.session is None:
            is_named = self.visit.player.name is not None
            prompt = prompts.ASK_GAME if is_named else prompts.ASK_NAME
            return Update(None, prompt, messages=tuple(said), coach=mode)
        coach, view = self._advisor, self._session.view()
        coach.catch_up()
        if self._confirming:
            prompt = self._confirming[0]
        else:
            prompt = prompts.prompt_for(view, has_hint=coach.has_hint)
        return Update(view, prompt, messages=tuple(said), coach=mode, accuracy=coach.accuracy)


def _with_advice(update: Update, advice: Advice, topic: Topic = "coach") -> Update:
    said = (*update.messages, Message.of_advice(advice, topic))
    is_open = update.view is not None and update.view.is_open
    return evolve(update, messages=said, best_hold=advice.positions if is_open else None)

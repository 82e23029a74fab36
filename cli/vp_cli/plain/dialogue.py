"""Playing through prompts: ask for whatever decision is due, and tell what came of it."""

from collections.abc import Callable

from vp_cli.plain import drawing
from vp_cli.plain.prompt import Leave, ask, read_answer, refuse
from vp_cli.player.coaching import Coach
from vp_cli.player.sitting import Sitting
from vp_cli.settings import COACH_MODES, Settings
from vp_cli.shell.answers import parse_amount, parse_choice, parse_hold, parse_yes
from vp_cli.shell.console import cards_text, say, styled, warn, wrapped
from vp_cli.words import manual, voice
from vp_cli.words.advice import Advice
from vp_engine.errors import InputError, PluginError
from vp_engine.game import events as ev
from vp_engine.game.protocol import Action, AskAction, AskHold
from vp_engine.game.view import Pause, Stalled, View, Wager
from vp_engine.plugins.registry import DEFAULT_VARIANT, Registry
from vp_engine.session import Events, Session, tidy_name
from vp_engine.text import counted, listed

_ANY_TIME = (
    "At any prompt: 'pays' shows the pay table, 'rules' explains the game, 'hint' gives advice, "
    "'coach off', 'coach after' or 'coach warn' sets the coach, 'game NAME' changes game, "
    "and 'q' saves and quits."
)
_HOLD_HELP = (
    "Name the cards to throw away, by position (1 3 5) or by name (Kh 2c), and new ones take "
    "their places. 'all' draws five new cards; 'none' or Enter keeps them all. To name the "
    "cards to keep instead, start with 'hold': hold 2 4."
)


def run_dialogue(sitting: Sitting) -> None:
    """Play until the player leaves or the input ends, which raises `Leave`."""
    for notice in sitting.notices:
        warn(notice)
    session = sitting.session or sitting.begin(_ask_name(sitting.newcomer.name))
    Dialogue(session, sitting.request.registry, sitting.settings).run(sitting.recovered)


def _ask_name(given: str | None) -> str:
    while given is None:
        try:
            given = tidy_name(read_answer("What's your name?"))
        except InputError as error:
            refuse(error)
    return given


class Dialogue:
    """The conversation around one session."""

    def __init__(self, session: Session, registry: Registry, settings: Settings) -> None:
        self.session = session
        self.registry = registry
        self.settings = settings
        self.coach = Coach(session, settings)
        self._priced_at: int | None = None

    def run(self, recovered: Events) -> None:
        """Play on, after telling of any events that finished an interrupted step."""
        state = self.session.state
        say(wrapped(voice.greeting(state)), "Type ? for help or q to quit; every move is saved.")
        if not state.hands and not state.is_open:
            self._introduce()
        if recovered:
            self._tell(recovered)
        elif state.is_open:
            self._show_table(self.session.view())
        while True:
            try:
                self._tell(self._decide())
            except PluginError as error:
                warn(f"Error: {error}.")

    def _decide(self) -> Events:
        match self.session.decision:
            case Wager() as wager:
                return self._bet(wager)
            case AskHold():
                return self._ask("Discard which cards?", self._hold, _HOLD_HELP)
            case AskAction(actions):
                return self._act(actions)
            case Pause() as pause:
                return self._proceed(pause)
            case Stalled(reason):
                return self._get_unstuck(reason)

    def _bet(self, wager: Wager) -> Events:
        balance = self.session.state.balance
        limits = f"{wager.least:,} to {wager.most:,}"
        if self._priced_at is None:
            self._show_pays(wager.offer)
        self._advise(self.coach.odds_note())

        def place(line: str) -> Events:
            if line.lower() == "max":
                amount = wager.most
                if amount == balance and not _confirm_all_in(amount):
                    return ()
            else:
                amount = parse_amount(line) if line else wager.offer
            if wager.least <= amount <= wager.most and (warning := self.coach.bet_warning(amount)):
                self._advise(warning, "Give the same bet again to place it anyway.")
                return ()
            return self.session.bet(amount)

        say("")
        return self._ask(
            f"Balance {balance:,}. Your bet ({limits}, Enter for {wager.offer:,})?",
            place,
            f"Type how many coins to bet, from {limits}; 'max' for the most; or just Enter for "
            f"{wager.offer:,}. A coin is worth $1.",
        )

    def _hold(self, line: str) -> Events:
        positions = parse_hold(line, self.session.state.hand.player)
        if warning := self.coach.warning(positions):
            self._advise(warning, "Give the same answer again to draw anyway.")
            return ()
        return self.session.hold(positions)

    def _act(self, actions: tuple[Action, ...]) -> Events:
        names = [action.name for action in actions]
        offers = listed(map(_priced, actions), "or")
        return self._ask(
            f"Balance {self.session.state.balance:,}. Will you {offers}?",
            lambda line: self.session.act(parse_choice(line, names)),
            f"Type {listed(names, 'or')}; the first letters are enough.",
        )

    def _proceed(self, pause: Pause) -> Events:
        state = self.session.state
        if pause is Pause.SWITCH:
            return self.session.proceed()
        say("")
        if pause is Pause.NEW_DECK:
            say(voice.deck_summary(state.rounds))
        left = (
            f"{counted(state.rounds_left, 'round')} left in this deck. "
            if state.rounds_left
            else ""
        )
        question = {
            Pause.DEAL: f"{left}Deal?",
            Pause.NEW_DECK: "Shuffle a new deck?",
            Pause.BUY_IN: voice.buy_in_offer(state.balance),
        }[pause]
        return self._offer(question, "Yes or Enter plays on; no leaves.", self.session.proceed)

    def _get_unstuck(self, reason: str) -> Events:
        say("", wrapped(f"This game cannot go on: {reason}."))
        hand = self.session.state.hand
        if not hand.events:
            return self._ask(
                f"Which game instead (Enter for {DEFAULT_VARIANT})?",
                lambda line: self._change_game(line or DEFAULT_VARIANT),
                f"Your balance carries over. The games are {self._game_names()}.",
            )
        stake = f" and its {voice.coins(hand.stake)}" if hand.stake else ""
        explanation = "Yes frees you to play another game. No leaves the hand for its plugin."
        question = f"Abandon the open hand{stake}?"
        return self._offer(question, explanation, self.session.abandon, default=False)

    def _offer(
        self, question: str, explanation: str, accept: Callable[[], Events], *, default: bool = True
    ) -> Events:
        """Ask for a yes; a no leaves the game."""

        def act(line: str) -> Events:
            if not parse_yes(line, default=default):
                raise Leave
            return accept()

        return self._ask(f"{question} {'[Y/n]' if default else '[y/N]'}", act, explanation)

    def _ask(self, question: str, act: Callable[[str], Events], explanation: str) -> Events:
        def act_or_switch(line: str) -> Events:
            word, _, choice = line.partition(" ")
            return self._change_game(choice) if word.lower() == "game" else act(line)

        return ask(question, act_or_switch, f"{explanation}\n\n{_ANY_TIME}", self._aside)

    def _aside(self, line: str) -> bool:
        word, _, rest = line.partition(" ")
        match word.lower(), rest.strip():
            case "pays", "":
                self._show_pays(self.session.view().bet)
            case "rules", "":
                say(wrapped(manual.game_help(self.registry, self.session.view().game)))
            case "hint", "":
                self._advise(self.coach.hint())
            case "coach", mode:
                self._set_coach(mode)
            case _:
                return False
        return True

    def _set_coach(self, typed: str) -> None:
        if typed:
            self.settings.change(coach=parse_choice(typed, COACH_MODES))
        say(manual.COACH_HELP[self.settings.coach])

    def _change_game(self, choice: str) -> Events:
        if not choice.strip():
            raise InputError(
                f"name a game, and its table or scoring if you like: {self._game_names()}"
            )
        name, *values = choice.split()
        options = (option.name for option in self.registry[name].options)
        given = dict(zip(options, values, strict=False))
        if len(given) < len(values):
            raise InputError(f"{name} takes {counted(len(given), 'option')}")
        selection = self.registry.select(name, given, self.session.state.game)
        events = self.session.switch(selection)
        if not events:
            is_waiting = self.session.next_game is not None
            say(voice.game_unchanged(selection.record, is_waiting=is_waiting))
        return events

    def _game_names(self) -> str:
        return listed(variant.name for variant in self.registry)

    def _tell(self, events: Events) -> None:
        view = self.session.view()
        for event in events:
            match event:
                case ev.GameChosen():
                    say("", voice.game_changed(event))
                    self._introduce()
                case ev.BoughtIn(amount):
                    say(voice.bought_in(amount))
                case ev.Shuffled():
                    say("A fresh deck.")
                case ev.BetPlaced() if view.is_open and view.bet != self._priced_at:
                    self._show_pays(view.bet)
                case ev.Drew(cards):
                    say(f"You draw {cards_text(cards)}." if cards else "You keep them all.")
        if any(isinstance(event, ev.Dealt | ev.Drew | ev.PaidOut) for event in events):
            self._show_table(view)

    def _introduce(self) -> None:
        self._priced_at = None
        if self.session.game and self.session.game.note:
            say(wrapped(self.session.game.note))

    def _show_pays(self, bet: int) -> None:
        self._priced_at = bet
        if lines := drawing.pay_lines(self.session.view().game, bet):
            say("", *lines)

    def _show_table(self, view: View) -> None:
        if view.outcome is None:
            stake = f", for {voice.coins(view.stake)}" if view.stake else ""
            say("", f"Hand {view.hand_number:,}{stake}:", *drawing.table_lines(view))
            if view.words:
                say(f"You have {view.words}.")
            return
        say(*drawing.table_lines(view), wrapped(voice.result(view.outcome, view.stake)))
        if cheer := voice.cheer(view.player, view.outcome, view.stake, view.balance):
            say(styled(cheer, fg="yellow", bold=True))
        self._advise(self.coach.comment())

    def _advise(self, advice: Advice | None, *more: str) -> None:
        if advice:
            say(wrapped(f"Coach: {drawing.spelt(advice.headline)}"))
            say(*(wrapped(line, "  ") for line in (*map(drawing.spelt, advice.details), *more)))


def _confirm_all_in(amount: int) -> bool:
    return ask(
        f"That is all in: {voice.coins(amount)}. Are you sure? [y/N]",
        lambda line: parse_yes(line, default=False),
        "Yes bets all that you have; no goes back to the bet.",
    )


def _priced(action: Action) -> str:
    return f"{action.name} ({voice.coins(action.stake)})" if action.stake else action.name

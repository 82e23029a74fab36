"""Playing through prompts: each line becomes an intent, and each update a few lines."""

import re
import sys
from functools import partial

from attrs import evolve

from vp_app.presenter import intents
from vp_app.presenter.intents import Intent
from vp_app.presenter.play import Presenter
from vp_app.presenter.telling import FeeWager
from vp_app.presenter.updates import Message, Prompt, Update
from vp_app.settings import COACH_MODES
from vp_app.words import features, manual
from vp_cli.plain import drawing
from vp_cli.plain.prompt import Leave, ask, read_answer
from vp_cli.shell.answers import HOLD_HELP, parse_amount, parse_choice, parse_hold, parse_yes
from vp_cli.shell.console import say, styled, warn, wrapped
from vp_engine.errors import InputError
from vp_engine.game.view import View
from vp_engine.plugins.registry import DEFAULT_VARIANT
from vp_engine.text import counted, listed, sentence

_ANY_TIME = (
    "At any prompt: 'pays' shows the pay table, 'rules' explains the game, 'hint' gives advice, "
    "'coach off', 'coach after' or 'coach warn' sets the coach, 'game NAME' changes game, "
    "'lines N' and 'feature NAME' change the machine, and 'q' saves and quits."
)
_HELP = {
    "bet": "Type how many coins to bet, 'max' for the machine's MAX, or just Enter for the bet on "
    "offer. A coin is worth $1.",
    "hold": f"{HOLD_HELP} New cards take the places of those thrown away.",
    "action": "Type your choice; its first letters are enough.",
    "game": "Type a game's name. Your balance carries over.",
    "deal": "Yes or Enter plays on; no leaves.",
    "confirm": "Yes goes ahead; no or Enter changes nothing.",
}
_BEFORE_THE_CARDS = ("news", "draw", "roll")


class Dialogue:
    """The conversation around one presenter."""

    def __init__(self, presenter: Presenter) -> None:
        self._presenter = presenter
        self._registry = presenter.visit.request.registry
        self._priced_at: int | None = None

    def run(self) -> None:
        """Play until the player leaves or the input ends, which raises `Leave`."""
        for notice in self._presenter.visit.notices:
            warn(notice)
        update = self._presenter.open()
        while update.view is None:
            update = self._start(update.prompt)
        _tell(update.messages[0])
        say("Type ? for help or q to quit; every move is saved.")
        self._draw(evolve(update, messages=update.messages[1:]), with_cards=update.view.is_open)
        while True:
            update = self._ask(update)
            self._draw(update)

    def _start(self, prompt: Prompt) -> Update:
        if prompt.step != "name":
            return self._send(intents.Proceed())
        while True:
            try:
                return self._send(intents.GiveName(read_answer(prompt.question)))
            except InputError as error:
                if not sys.stdin.isatty():  # A script's next line is not a name.
                    raise
                warn(sentence(str(error)))

    def _send(self, intent: Intent) -> Update:
        update = self._presenter.handle(intent)
        if update.candidates:
            games = (f"'game {each.machine}'" for each in update.candidates)
            raise InputError(f"{update.refusal} Type {listed(games, 'or')}.")
        if update.refusal:
            raise InputError(update.refusal)
        return update

    def _ask(self, update: Update) -> Update:
        view, prompt = update.view, update.prompt
        assert view is not None
        if prompt.wager and self._priced_at is None:
            self._show_pays(view)
        if prompt.step not in ("hold", "action", "confirm", "switch"):
            say("")
        if prompt.reason:
            say(wrapped(prompt.reason))
        if prompt.step in ("switch", "abandon"):
            return self._presenter.handle(intents.Proceed())
        is_fixed = prompt.wager and prompt.wager.fixed_stake is not None
        explanation = _HELP["deal"] if is_fixed else _HELP.get(prompt.step, _HELP["deal"])
        if isinstance(wager := prompt.wager, FeeWager):
            explanation += f" {_fee_help(wager)}"
        return ask(
            _question(view, prompt),
            lambda line: self._send(self._command(view, line) or self._answer(view, prompt, line)),
            f"{explanation}\n\n{_ANY_TIME}",
            partial(self._look_up, update),
        )

    def _answer(self, view: View, prompt: Prompt, line: str) -> Intent:
        match prompt.step:
            case "bet" if line.lower() == "max":
                return intents.BetMax()
            case "bet" if not prompt.wager or prompt.wager.fixed_stake is None or line.isdigit():
                # A script's next line is no answer to a question that it did not expect.
                is_sure = bool(line) and not sys.stdin.isatty()
                return intents.Bet(parse_amount(line) if line else None, is_sure=is_sure)
            case "hold":
                cards = tuple(place.card for place in view.seats[-1].cards if place.card)
                return intents.Hold(parse_hold(line, cards))
            case "action":
                name = parse_choice(line, [each.name for each in prompt.actions])
                return intents.Act(name, is_sure=not sys.stdin.isatty())
            case "confirm":
                return intents.Confirm(parse_yes(line, default=False))
            case "game":
                return self._game(line or DEFAULT_VARIANT)
        if not parse_yes(line, default=True):
            raise Leave
        return intents.Bet() if prompt.wager else intents.Proceed()

    def _command(self, view: View, line: str) -> Intent | None:
        """Read one of the words that mean the same at every prompt."""
        word, _, rest = line.partition(" ")
        match word.lower(), rest.strip():
            case "hint", "":
                return intents.Hint()
            case "coach", mode if mode:
                return intents.SetCoach(parse_choice(mode, COACH_MODES))
            case "game", choice:
                return self._game(choice)
            case ("lines" | "feature") as option, choice if choice:
                return self._game(f"{view.game.variant} {option}={choice}")
        return None

    def _game(self, choice: str) -> Intent:
        """Read a game's name, then its options: in their order, or as `name=value`."""
        if not choice:
            names = listed(variant.name for variant in self._registry)
            raise InputError(f"name a game, and its table or scoring if you like: {names}")
        name, *words = choice.split()
        values, game = [word for word in words if "=" not in word], self._registry.find(name)
        is_other = game is None or len(values) > len(game.options)
        if is_other and re.search(r"[\d:]", choice):  # As in "Deuces Wild 9/5", or "stud:a=b".
            return intents.PlayMachine(choice)
        options = [option.name for option in self._registry[name].options]
        if len(options) < len(values):
            raise InputError(f"{name} takes {counted(len(options), 'option')}")
        named = dict(word.split("=", 1) for word in words if "=" in word)
        return intents.ChangeGame(name, dict(zip(options, values, strict=False)) | named)

    def _look_up(self, update: Update, line: str) -> bool:
        assert update.view is not None
        match line.lower():
            case "pays":
                self._show_pays(update.view)
            case "rules":
                say(wrapped(manual.game_help(self._registry, update.view.game)))
            case "coach":
                say(manual.COACH_HELP[update.coach])
            case _:
                return False
        return True

    def _draw(self, update: Update, *, with_cards: bool = False) -> None:
        view, said = update.view, list(update.messages)
        assert view is not None
        if update.refusal:
            warn(update.refusal)
        if "game" in update.happened:
            self._priced_at = None
            say("")
        while said and said[0].topic in _BEFORE_THE_CARDS:
            _tell(said.pop(0))
        if "bet" in update.happened and view.is_open and view.bet != self._priced_at:
            self._show_pays(view)
        if with_cards or update.has_new_cards:
            say(*drawing.hand_lines(view))
        for message in said:
            _tell(message)

    def _show_pays(self, view: View) -> None:
        self._priced_at = view.bet
        if lines := drawing.pay_lines(view):
            say("", *lines)
        if isinstance(wager := view.decision, FeeWager):
            say(wrapped(f"{_fee_help(wager)} {features.WITHOUT_FEE}"))


def _question(view: View, prompt: Prompt) -> str:
    match prompt.step:
        case "hold":
            return "Discard which cards?"
        case "bet" | "action":
            return f"Balance {view.balance:,}. {prompt.question}"
        case "game":
            return f"{prompt.question} [{DEFAULT_VARIANT}]"
    return f"{prompt.question} {'[y/N]' if prompt.step == 'confirm' else '[Y/n]'}"


def _fee_help(wager: FeeWager) -> str:
    return f"Type {wager.least} to deal without the fee, or {wager.most} with it."


def _tell(message: Message) -> None:
    text = wrapped(message.speaker + drawing.spelt(message.text))
    say(styled(text, fg="yellow", bold=True) if message.topic == "cheer" else text)
    say(*(wrapped(drawing.spelt(line), "  ") for line in message.details))
    if message.topic == "warning":
        say("  Give the same answer again to go ahead anyway.")

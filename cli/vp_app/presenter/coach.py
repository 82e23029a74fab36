"""The coach at a live game."""

from contextlib import suppress
from threading import Thread

from vp_app.presenter.updates import Accuracy
from vp_app.settings import Settings
from vp_app.words.advice import Advice, tell_best_hold, tell_choice, tell_mistake, tell_odds
from vp_engine.coaching import coach
from vp_engine.coaching.coach import BetChoice, Choice, HoldChoice, Prospect
from vp_engine.errors import InputError
from vp_engine.game.machine import HoldProblem, Machine
from vp_engine.game.protocol import AskHold, Game
from vp_engine.game.view import Wager
from vp_engine.history import PlayedHand
from vp_engine.session import Session

_ONE_MOMENT = Advice.plain("One moment: I am working out this machine's strategy.")


class Coach:
    """Advises on a session, as `settings.coach` asks at the moment of each call.

    Whatever could help with a decision still to be made is recorded in the log first.
    `in_background`, the coach solves each machine while the player plays, and scores every hold.
    """

    def __init__(self, session: Session, settings: Settings, *, in_background: bool) -> None:
        self.accuracy = Accuracy()
        self._session = session
        self._settings = settings
        self._in_background = in_background
        self._solving: tuple[tuple[Machine, int], Thread] | None = None
        self._unscored: list[PlayedHand] = []
        self._warned: tuple[int, Choice] | None = None

    @property
    def is_thinking(self) -> bool:
        return self._solving is not None and self._solving[1].is_alive()

    @property
    def has_hint(self) -> bool:
        """Whether `hint` has advice on the decision that is due. Asking costs nothing."""
        game = self._session.game
        has_odds = game is not None and type(game).odds is not Game.odds
        return self._problem() is not None or (has_odds and self._awaits_bet())

    def catch_up(self) -> None:
        """Score the hands that have ended, and start to solve the open hand's machine."""
        if not self._in_background or self.is_thinking:
            return
        while self._unscored:
            if isinstance(choice := _choice_in(self._unscored.pop()), HoldChoice):
                decisions, right = self.accuracy.decisions, self.accuracy.right
                self.accuracy = Accuracy(decisions + 1, right + (not choice.is_mistake))
        if (problem := self._problem()) is None:
            return
        job = problem.machine, problem.bet
        if not coach.is_ready(*job) and not (self._solving and self._solving[0] == job):
            self._solving = job, Thread(target=_solve, args=job, daemon=True)
            self._solving[1].start()

    def note_ending(self) -> None:
        """Have the hand that has just ended scored, unless the player had help with it."""
        played = self._last_hand() if self._in_background else None
        if played and played.problem and not played.aided:
            self._unscored.append(played)

    def hint(self) -> Advice:
        """Advise on the decision that is due, in any mode, or say why there is no advice."""
        if problem := self._problem():
            if self.is_thinking:
                return _ONE_MOMENT
            advice = tell_best_hold(coach.judge_hold(problem))
        elif prospect := self._prospect():
            advice = tell_odds(prospect)
        elif self._session.state.is_open:
            return Advice.plain("There is no advice for this game.")
        else:
            return Advice.plain("There is nothing to advise on until the cards are dealt.")
        self._session.note_aid("hint")
        return advice

    def hold_warning(self, positions: tuple[int, ...]) -> Advice | None:
        """In mode warn, object to a wrong hold, unless it was the last one objected to."""
        problem = self._problem() if self._settings.coach == "warn" else None
        # The session refuses a position that is not in the hand, and says why.
        if problem and set(positions) <= set(range(1, len(problem.cards) + 1)):
            with suppress(InputError):  # A machine that cannot be solved can still be played.
                return self._object_to(coach.judge_hold(problem, tuple(sorted(set(positions)))))
        return None

    def bet_warning(self, amount: int) -> Advice | None:
        """Do as `hold_warning` does, for a large bet against the odds."""
        prospect = self._prospect() if self._settings.coach == "warn" else None
        return self._object_to(BetChoice(prospect, amount)) if prospect else None

    def comment(self) -> Advice | None:
        """Unless the coach is off, give the odds for a bet that is due, or judge the last hand."""
        if self._settings.coach == "off":
            return None
        if self._session.state.is_open:
            return self.hint() if self._prospect() else None
        if (played := self._last_hand()) is None:
            return None
        if played.problem and self.is_thinking:
            return _ONE_MOMENT
        choice = _choice_in(played)
        return tell_choice(choice) if choice else None

    def _awaits_bet(self) -> bool:
        return self._session.state.is_open and isinstance(self._session.decision, Wager)

    def _problem(self) -> HoldProblem | None:
        game = self._session.game
        is_due = isinstance(self._session.decision, AskHold)
        return game.problem(self._session.state.hand) if game and is_due else None

    def _prospect(self) -> Prospect | None:
        game, hand = self._session.game, self._session.state.hand
        return coach.prospect_of(game, hand) if game and self._awaits_bet() else None

    def _last_hand(self) -> PlayedHand | None:
        state, game = self._session.state, self._session.game
        return PlayedHand(state.last, state.game, game, "") if state.last and state.game else None

    def _object_to(self, choice: Choice) -> Advice | None:
        number = self._session.state.hand.number
        if not choice.is_mistake or self._warned == (number, choice):
            return None
        self._session.note_aid("warning")
        self._warned = number, choice
        return tell_mistake(choice)


def is_promise(advice: Advice | None) -> bool:
    """Tell whether the coach has only asked for time, and should be asked again."""
    return advice is _ONE_MOMENT


def _solve(machine: Machine, bet: int) -> None:
    with suppress(InputError):  # A hint will say why the machine cannot be solved.
        coach.prepare(machine, bet)


def _choice_in(played: PlayedHand) -> Choice | None:
    with suppress(InputError):
        return coach.choice_in(played)
    return None

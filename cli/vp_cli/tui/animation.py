"""Animation. The game has always moved on already; this only holds back what is shown of it."""

from attrs import evolve, frozen

from vp_app.words import voice
from vp_engine.game.view import CardView, LineView, SeatView, View

TURN_SECONDS = 0.05
COUNT_SECONDS = 0.5
SPARKLE_SECONDS = 3.0
_SPARKLES_A_SECOND = 8


@frozen
class Animation:
    """New cards turn over one by one; then a win counts up, and a big one sparkles."""

    view: View
    fresh: tuple[tuple[str, int], ...]
    """The seats and indices of the cards to turn."""
    start: float

    @classmethod
    def between(cls, before: View, view: View, now: float) -> "Animation":
        same_hand = before.seats if before.hand_number == view.hand_number else ()
        known = {(s.seat, i, each.card) for s in same_hand for i, each in enumerate(s.cards)}
        fresh = tuple(
            (seat.seat, index)
            for seat in view.seats
            for index, each in enumerate(seat.cards)
            if each.card and (seat.seat, index, each.card) not in known
        )
        return cls(view, fresh, now)

    def is_over(self, now: float) -> bool:
        lasts = SPARKLE_SECONDS if self._is_big else COUNT_SECONDS * bool(self._payout)
        return self._since_turned(now) >= lasts

    def is_turning(self, now: float) -> bool:
        return self._since_turned(now) < 0

    def view_at(self, now: float) -> View:
        """Return the machine part of the way there."""
        view = self.view
        counted = min(max(self._since_turned(now) / COUNT_SECONDS, 0), 1)
        owed = self._payout - int(self._payout * counted)
        outcome = view.outcome and evolve(view.outcome, amount=self._payout - owed)
        view = evolve(view, balance=view.balance - owed, outcome=outcome)
        if not self.is_turning(now):
            return view
        hidden = self.fresh[int((now - self.start) / TURN_SECONDS) :]
        seats = tuple(_unsettled(seat, hidden) for seat in view.seats)
        return evolve(
            view,
            seats=seats,
            lit=None,
            rounds=view.rounds[: -1 if outcome else None],
            lines=tuple(_undrawn(line, view) for line in view.lines),
            rolls=tuple(roll for roll in view.rolls if not roll.after_draw),
            grid=tuple(map(_held_alone, view.grid)),
            tally=(),
            ladder=tuple(evolve(stage, is_next=False) for stage in view.ladder),
        )

    def sparkle_at(self, now: float) -> int:
        if self.is_turning(now) or not self._is_big:
            return 0
        return 1 + int(self._since_turned(now) * _SPARKLES_A_SECOND)

    @property
    def _is_big(self) -> bool:
        return voice.is_big_win(self.view)

    @property
    def _payout(self) -> int:
        return self.view.outcome.amount if self.view.outcome else 0

    def _since_turned(self, now: float) -> float:
        return now - self.start - TURN_SECONDS * len(self.fresh)


def _held_alone(cards: tuple[CardView, ...]) -> tuple[CardView, ...]:
    return tuple(CardView(each.card if each.held else None, wild=each.wild) for each in cards)


def _undrawn(line: LineView, view: View) -> LineView:
    """Take back a line's draw, its earnings, and any multiplier that came after the draw."""
    times, (later, *rest) = line.multiplier, line.queue or (1,)
    if view.rolls and view.rolls[-1].after_draw:
        times = times * (view.rolls[0].multiplier if view.rolls[1:] else 1)
        times //= view.rolls[-1].multiplier
    return LineView(_held_alone(line.cards), times, None, 0, later, line.queue, (*rest,), line.path)


def _unsettled(seat: SeatView, hidden: tuple[tuple[str, int], ...]) -> SeatView:
    cards = (
        CardView(None)
        if (seat.seat, index) in hidden
        else CardView(each.card, each.held, each.wild)
        for index, each in enumerate(seat.cards)
    )
    return SeatView(seat.seat, tuple(cards))

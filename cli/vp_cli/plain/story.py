"""A log retold as a story."""

from collections.abc import Iterator

from attrs import define
from msgspec.structs import replace

from vp_app.words import features, voice
from vp_app.words.advice import Advice, situation
from vp_cli.plain.drawing import cards_that_count, marked_cards, spelt
from vp_cli.shell.console import cards_text, styled, wrapped
from vp_engine.coaching.entries import Answer, Entry
from vp_engine.game import events as ev
from vp_engine.game.layout import card_views, rolls_of, seats_of, tally_of
from vp_engine.game.state import State
from vp_engine.game.transitions import after_draw, waiting_words
from vp_engine.history import PlayedHand
from vp_engine.poker.cards import Cards
from vp_engine.text import counted, sentence

_MOST_LINES_TOLD = 10
_DEALT_TO = {"player": "Dealt", "dealer": "The dealer showed", "board": "The board showed"}


@define
class Story:
    """Tells hands in order, and keeps the totals for its ending."""

    only_mistakes: bool = False
    _game: ev.GameChosen | None = None
    _day: str = ""
    _hands: int = 0
    _missed_drills: int = 0
    _won: int = 0
    _even: int = 0
    _staked: int = 0
    _paid: int = 0
    _best: PlayedHand | None = None

    def tell(self, moment: Entry | ev.Event) -> list[str]:
        """Return the lines for a hand, a missed drill, or something that happened between hands."""
        match moment:
            case PlayedHand():
                self._count(moment)
                return [*self._scene(moment), "", *_hand_lines(moment)]
            case Answer():
                self._missed_drills += 1
                self._game = None  # It may be of another game, so the next hand names its own.
                return _missed_drill(moment)
            case ev.Started(player, bankroll, seed):
                seeded = f", in a game with the seed {seed}" if seed else ""
                return [f"{player} sat down with {voice.coins(bankroll)}{seeded}."]
            case ev.BoughtIn(amount):
                return ["", f"Out of coins, and bought in for {amount:,} more."]
            case ev.Gap():
                return ["", "Some of the log was lost to damage here."]
            case ev.Shuffled():
                return ["", "The deck ran out, and a new one was shuffled."]
        return []

    def ending(self, state: State | None) -> list[str]:
        """Sum up the hands that were told, and say where the log stands."""
        if state is None:
            return ["The log is empty: no game has been started in it."]
        lines = [""]
        if self._hands:
            lost = self._hands - self._won - self._even
            lines.append(
                f"In {counted(self._hands, 'hand')}: {self._won:,} won, {self._even:,} broke even "
                f"and {lost:,} lost. Bet {self._staked:,}, got back {self._paid:,}: "
                f"{voice.standing(self._paid - self._staked)}."
            )
        elif not self._missed_drills:
            lines.append("No mistakes to show." if self.only_mistakes else "No hand has ended yet.")
        if self._missed_drills:
            missed = counted(self._missed_drills, "drill")
            lines.append(f"{missed} missed, in practice or in tests.")
        if best := self._best:
            paid = voice.coins(best.outcome.amount)
            lines.append(f"The best was hand {best.hand.number:,}, which paid {paid}.")
        bought = f", after buying in for {state.bought:,}" if state.bought else ""
        lines.append(f"{state.start.player} has {voice.coins(state.balance)}{bought}.")
        if state.is_open:
            lines.append(open_hand_note(state))
        elif state.game and (waiting := waiting_words(state.game, state.hand.carried)):
            lines.append(sentence(waiting))
        return [*lines, *(sentence(each.words) for each in state.waiting)]

    def _count(self, played: PlayedHand) -> None:
        gain = played.gain
        self._hands += 1
        self._won += gain > 0
        self._even += gain == 0 and played.hand.stake > 0
        self._staked += played.hand.stake
        self._paid += played.outcome.amount
        if gain > (self._best.gain if self._best else 0):
            self._best = played

    def _scene(self, played: PlayedHand) -> list[str]:
        day = voice.day_of(played.time)
        if (played.record, day) == (self._game, self._day):
            return []
        self._game, self._day = played.record, day
        return ["", styled(f"{played.record.machine_name}, on {day}", bold=True)]


def open_hand_note(state: State) -> str:
    """Report the open hand."""
    hand = state.hand
    cards = f": {cards_text(hand.player)}" if hand.player else ""
    stake = f", with {voice.coins(hand.stake)} on it" if hand.stake else ""
    return f"Hand {hand.number:,} is still open{stake}{cards}."


def coach_lines(advice: Advice) -> list[str]:
    """Give the coach's words on a mistake."""
    told = f"Coach: {spelt(advice.headline)}", *map(spelt, advice.details)
    return [wrapped(line, "  ") for line in told]


def _missed_drill(answer: Answer) -> list[str]:
    from vp_app.words.drills import retold  # It loads NumPy.

    (title, advice), problem = retold(answer), answer.problem
    assert problem is not None
    notes = (wrapped(line, "  ") for line in situation(problem))
    dealt = f"  Dealt {cards_text(problem.cards)}."
    return ["", wrapped(title), dealt, *notes, *coach_lines(advice)]


def _hand_lines(played: PlayedHand) -> list[str]:
    hand, record, outcome = played.hand, played.record, played.outcome
    lines = _moves(played)
    lines += [f"Row {at}: {cards_text(row)}." for at, row in enumerate(hand.grid, 1)]
    lines += _every_line(played) if record.lines > 1 else _finish(played)
    lines.append(f"{voice.result(outcome, hand.stake)} Balance {hand.balance:,}.")
    return [f"Hand {hand.number:,}", *(f"  {line}" for line in lines)]


def _finish(played: PlayedHand) -> Iterator[str]:
    for seat in seats_of(played.record, played.hand):
        if seat.seat == "player" and played.hand.draws:
            yield f"Finished with {marked_cards(seat.cards)}."
        if counting := cards_that_count(seat):
            who = "Played" if seat.seat == "player" else f"The {seat.seat} played"
            yield f"{who} {counting}."


def _every_line(played: PlayedHand) -> Iterator[str]:
    """Tell each of a few lines, or else what they won row by row."""
    results = played.lines
    if len(results) > _MOST_LINES_TOLD:
        for row in tally_of(played.record, results):
            yield f"{row.pay.label} on {counted(row.lines, 'line')}: {row.payout:,}."
        return
    record, feature = played.record, played.record.feature
    for index, line in enumerate(results):
        won = f" at {line.multiplier}x" if line.multiplier > 1 else ""
        if line.pay and line.payout:
            won = f", {features.prize_name(record, line.pay, line.final)}{won}: {line.payout:,}"
        verb = "next" if feature and feature.has_queues else "earns"
        later = features.to_come(line.next_multiplier, line.next_queue)
        earns = f"; {verb} {features.streak(later)}" if later else ""
        path = f", {features.path_words(feature.paths[index])}" if feature and feature.paths else ""
        cards = marked_cards(card_views(line.final, record.wild))
        yield f"Line {index + 1}{path}: {cards}{won}{earns}."


def _moves(played: PlayedHand) -> list[str]:
    """Tell the events in order, with a line for each that shows cards."""
    lines, pending = [], ""
    cards: Cards = ()
    held: tuple[int, ...] = ()
    first = rolls_of(played.record, replace(played.hand, second_roll=None))
    second = rolls_of(played.record, played.hand)[len(first) :]
    for event in played.hand.events:
        match event:
            case ev.Rolled() if cards:
                lines += [sentence(it.words) for it in second]
            case ev.BetPlaced():
                pending += _bet_words(played, event)
            case ev.Rolled():
                pending += "".join(f"{sentence(it.words)} " for it in first)
            case ev.ActionTaken(action, stake):
                pending += f"Chose to {action}{f', for {stake:,}' if stake else ''}. "
            case ev.Coached(aid):
                pending += f"Had a {aid}. "
            case ev.Held(held):
                pending += _hold_words(cards, held)
            case ev.Dealt(seat, dealt):
                cards += dealt if seat == "player" else ()
                shown = marked_cards(card_views(dealt, played.record.wild))
                lines.append(f"{pending}{_DEALT_TO[seat]} {shown}.")
                pending = ""
            case ev.Drew(drawn):
                cards = after_draw(cards, held, drawn)
                if drawn and played.record.lines == 1:
                    pending += f", and drew {cards_text(drawn)}"
                lines.append(f"{pending}.")
                pending = ""
    return [*lines, pending.rstrip()] if pending else lines


def _bet_words(played: PlayedHand, placed: ev.BetPlaced) -> str:
    record, carried = played.record, played.hand.carried
    words = f"Bet {placed.amount:,}. " if placed.amount else "Already paid for. "
    if record.lines > 1:
        words = f"Bet {placed.bet:,} on each line, for a stake of {placed.amount:,}. "
    if placed.without_fee:
        words = f"{words.removesuffix('. ')}, without the fee. "
    if record.feature and record.feature.has_queues:
        streaks = features.streaks_of(record.feature, carried)
        return f"{words}{sentence(f'with {streaks}')} " if streaks else words
    if record.feature and record.feature.ladder and record.lines == 1:
        return f"{record.feature.state(carried[0]).label}. {words}"
    total = sum(record.multipliers(carried))
    if total == record.lines:
        return words
    return words + (f"Multipliers of {total}x in all. " if record.lines > 1 else f"At {total}x. ")


def _hold_words(cards: Cards, positions: tuple[int, ...]) -> str:
    if len(positions) == len(cards):
        return "Held them all"
    return f"Held {cards_text(cards[position - 1] for position in positions) or 'nothing'}"

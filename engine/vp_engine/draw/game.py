"""Five-card draw against a pay table: on one line, on several, or with a feature."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from attrs import evolve, field, frozen

from vp_engine.draw.patterns import Core, Pattern
from vp_engine.draw.paytable import NOTHING, Row
from vp_engine.errors import InputError
from vp_engine.game.events import FULL_BET, BetPlaced, Dealt, Pay, Rolled, repriced
from vp_engine.game.feature_rules import FeatureRules, HasLines, Roll, WiderRow
from vp_engine.game.paylines import (
    first_roll,
    multipliers_in,
    payouts_of,
    spell_rows,
    stake_without_fee,
)
from vp_engine.game.protocol import (
    AskBet,
    AskHold,
    Deal,
    Game,
    Rolling,
    Score,
    Settle,
    Step,
    Verdict,
)
from vp_engine.game.state import Hand
from vp_engine.poker.cards import ACE, HAND_SIZE, JOKER, RANKS, SUITS, Card, Cards, card_of
from vp_engine.poker.ranking import Category, Ranking, rank_hand

MAX_BET = 50

_BET = AskBet(1, MAX_BET)
_DEAL = Deal("player", HAND_SIZE)
_HOLD = AskHold()

# A hand's class is the sum of its cards' weights: a three-bit count for each rank and suit.
_COUNT_BITS = 3
_SUITS_SHIFT = _COUNT_BITS * RANKS.stop
_RANKS_MASK = (1 << _SUITS_SHIFT) - 1
_ONE_SUIT = frozenset(
    count << _COUNT_BITS * place for place in range(len(SUITS)) for count in range(HAND_SIZE + 1)
)


class DrawGame(Game):
    """A deck, wild cards and priced rows. `rows[i]` pays `pays[i]`."""

    def __init__(
        self, deck: Cards, wild: Cards, rows: Sequence[Row], pays: Sequence[Pay], note: str = ""
    ) -> None:
        self.deck = deck
        self.wild = wild
        self.rows = tuple(rows)
        self.pays = tuple(pays)
        self.note = note
        self.machine = Machine(self)
        # Wild cards weigh nothing, but that a joker is counted below the lowest rank.
        weights = {card: int(card == JOKER) if card in wild else _weight(card) for card in deck}
        self._weight = weights.__getitem__
        # By the bet, then by the hand's class. From five coins up, the rows keep one order.
        self._known: tuple[dict[int, int], ...] = tuple({} for _ in range(FULL_BET + 1))

    def step(self, hand: Hand) -> Step:
        if not hand.stake:
            return _BET
        if not hand.player:
            return _DEAL
        if not hand.draws:
            return _HOLD
        return self.settle(hand.player, hand.stake)

    def explain(self, hand: Hand) -> Verdict:
        return self._verdict(hand.player, hand.stake)

    def score(self, cards: Cards, against: Cards, bet: int) -> Score:
        if against:
            raise InputError("draw poker has no dealer's hand to score against")
        settle = self.settle(cards, bet)
        return Score(self._verdict(cards, bet), settle.result, settle.payout)

    def widened(self, wider: Sequence[WiderRow]) -> "DrawGame":
        """Return the game in which some rows take more hands, and have other pays."""
        if not wider:
            return self
        by_row = {each.row: each for each in wider}
        rows = [row.widened(by_row[row.name]) if row.name in by_row else row for row in self.rows]
        pays = repriced(self.pays, {each.row: each.five_coins for each in wider})
        return DrawGame(self.deck, self.wild, rows, pays, self.note)

    def precedence(self, bet: int) -> list[int]:
        """List the rows' indices in the order that they claim a hand: by pay, then by place."""
        return sorted(range(len(self.pays)), key=lambda index: -self.pays[index].payout(bet))

    def row_of(self, cards: Cards, bet: int) -> int:
        """Return the index of the row that pays for five cards; `len(rows)` if none does."""
        key = sum(map(self._weight, cards))
        if key >> _SUITS_SHIFT not in _ONE_SUIT:
            key &= _RANKS_MASK
        known = self._known[min(FULL_BET, bet)]
        index = known.get(key)
        if index is None:
            index = known[key] = self._find_row(cards, bet)
        return index

    def _find_row(self, cards: Cards, bet: int) -> int:
        naturals = self._naturals(cards)
        wilds, joker = len(cards) - len(naturals), JOKER in cards
        for index in self.precedence(bet):
            if self.rows[index].pattern.match(naturals, wilds, joker=joker) is not None:
                return index
        return len(self.rows)

    def _naturals(self, cards: Cards) -> list[Card]:
        return [card for card in cards if card not in self.wild]

    def settle(self, cards: Cards, bet: int) -> Settle:
        """Return the row that five cards make, by name, and what it pays."""
        index = self.row_of(cards, bet)
        if index == len(self.pays):
            return Settle(NOTHING, 0)
        pay = self.pays[index]
        return Settle(pay.row, pay.payout(bet))

    def _verdict(self, cards: Cards, bet: int) -> Verdict:
        naturals = self._naturals(cards)
        wilds = len(cards) - len(naturals)
        index = self.row_of(cards, bet)
        pattern = self.rows[index].pattern if index < len(self.rows) else Pattern(((),))
        core = pattern.match(naturals, wilds) or ()
        stands_for = _stand_ins(naturals, wilds, core, pattern.suits)
        shown = rank_hand((*naturals, *stands_for))
        words = shown.words
        if index == len(self.rows) or not self.pays[index].payout(bet):
            lowest = next((pay for pay in reversed(self.pays) if pay.payout(bet)), None)
            words += f"; it takes {lowest.label.lower()}" if lowest else ""
            return Verdict(words, stands_for=stands_for)
        if called := self.rows[index].name_for(core):
            words += f", {called}"
        if not _goes_without_saying(self.pays[index], shown, core):
            words += f", paid as {self.pays[index].label}"
        winning = tuple(
            card for card in cards if pattern.suits or card.rank in core or card in self.wild
        )
        return Verdict(words, winning, stands_for=stands_for)


def _weight(card: Card) -> int:
    suit_count = 1 << _SUITS_SHIFT + _COUNT_BITS * SUITS.index(card.suit)
    return suit_count | 1 << _COUNT_BITS * card.rank


def _goes_without_saying(pay: Pay, shown: Ranking, core: Core) -> bool:
    """Tell whether a hand's ordinary name already says which row pays for it."""
    is_pair = shown.category is Category.ONE_PAIR and core == (shown.best[0].rank,) * 2
    return is_pair or pay.row == shown.category.name.lower() or pay.label.lower() in shown.words


def _stand_ins(naturals: list[Card], wilds: int, core: Core, suits: str) -> Cards:
    """Choose the cards that the wild ones stand for: the core's gaps, then the best extras."""
    held = Counter(card.rank for card in naturals)
    ranks = list((Counter(core) - held).elements())
    held.update(ranks)
    if suits:
        ranks += [rank for rank in reversed(RANKS) if rank not in held][: wilds - len(ranks)]
        return tuple(card_of(rank, naturals[0].suit if naturals else suits[-1]) for rank in ranks)
    ranks += [max(held, key=lambda rank: (held[rank], rank), default=ACE)] * (wilds - len(ranks))
    shown = list(naturals)
    for rank in ranks:
        # A card that is not on show reads best, and a rare suit avoids a chance flush.
        suit_counts = Counter(card.suit for card in shown)
        options = (card_of(rank, suit) for suit in reversed(SUITS))
        shown.append(min(options, key=lambda card: (card in shown, suit_counts[card.suit])))
    return tuple(shown[len(naturals) :])


@frozen(cache_hash=True)
class Machine(HasLines):
    """A single-line draw game, played on some lines, with or without a feature.

    Machines with the same rules are equal, so one can be the key to what was worked out for it.
    """

    game: DrawGame = field(eq=lambda game: (game.deck, game.wild, game.rows, game.pays))
    lines: int = 1
    feature: FeatureRules | None = None

    @cached_property
    def without_fee(self) -> "Machine | None":
        """The machine for a hand that uses the waiting multipliers and earns none, if it may."""
        if self.feature is None or stake_without_fee(self) is None:
            return None
        nothing = [Roll(carries=[self.feature.start] * (len(self.game.pays) + 1))]
        states = (evolve(state, stake=FULL_BET, rolls=nothing) for state in self.feature.states)
        return evolve(self, feature=evolve(self.feature, states=tuple(states)))


@frozen
class HoldProblem:
    """All that the best hold depends on.

    `bet` is on each line. With a feature, `carried` has a value for each line, and `roll` names
    the roll that came with the cards, or is None if there was nothing to roll for.
    """

    machine: Machine
    bet: int
    cards: Cards
    carried: tuple[int, ...] = field()
    roll: str | None = None

    @carried.default
    def _nothing_waits(self) -> tuple[int, ...]:
        return self.machine.start

    @property
    def stake(self) -> int:
        return self.machine.stake(self.bet, self.carried)

    @property
    def multipliers(self) -> tuple[int, ...]:
        """Each line's multiplier in this hand, the roll's included."""
        return self.machine.multipliers(self.carried, self.roll)

    @property
    def mean_multiplier(self) -> Fraction:
        """What a line's pay will be multiplied by, on average over the lines and a second roll."""
        feature = self.machine.feature
        if feature is None or not feature.has_second_roll:
            return Fraction(sum(self.multipliers), self.machine.lines)
        (state,) = feature.states
        return state.multiplier * state.roll(self.roll).mean_multiplier(self._dealt_row)

    @property
    def rolled(self) -> tuple[Roll, ...]:
        """The roll that came with the cards, and any second one that their row brings."""
        if (feature := self.machine.feature) is None:
            return ()
        first = feature.state(self.carried[0]).roll(self.roll)
        second = first.for_dealt(self._dealt_row)
        return (first, second) if second else (first,)

    @property
    def _dealt_row(self) -> str:
        return self.machine.game.settle(self.cards, self.bet).result

    def as_hand(self, balance: int = 0) -> Hand:
        """Return a hand that asks this, so that a problem from no log can be shown."""
        bet = BetPlaced(self.stake, None if self.machine.is_plain else self.bet)
        rolled = (Rolled(self.roll),) if self.roll else ()
        return Hand(
            1,
            balance,
            seen=self.cards,
            stake=self.stake,
            player=self.cards,
            events=(bet, *rolled, Dealt("player", self.cards)),
            bet=self.bet,
            carried=self.carried,
            roll=self.roll,
            second_roll=next((second.name for second in self.rolled[1:]), None),
        )


def machine_of(game: Game | None) -> Machine | None:
    """Return what the solver needs to know of a game, if it is draw poker."""
    return game.machine if isinstance(game, DrawGame | MachineGame) else None


def problem_of(game: Game | None, hand: Hand) -> HoldProblem | None:
    """Return the hold that a hand asks or asked for, if the solver can judge it."""
    if (machine := machine_of(game)) is None or not hand.player:
        return None
    machine = (machine.without_fee if hand.without_fee else None) or machine
    return HoldProblem(machine, hand.bet, hand.dealt, hand.carried, hand.roll)


class MachineGame(Game):
    """Plays a `Machine`. The engine takes the stake, rolls, and draws for every line."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self._game = game = machine.game
        self.deck, self.wild, self.pays, self.note = game.deck, game.wild, game.pays, game.note

    def step(self, hand: Hand) -> Step:
        if not hand.bet:
            return AskBet(FULL_BET, FULL_BET) if self.machine.feature else self._game.step(hand)
        if not hand.player:
            return _DEAL
        if not hand.draws:
            return self._roll_for_deal(hand) or _HOLD
        rows, payouts = self._outcome(hand)
        _, best = min(zip([-payout for payout in payouts], rows, strict=True))
        result = self.pays[best].row if best < len(self.pays) else NOTHING
        return Settle(result, sum(payouts), rows=spell_rows(self.pays, rows))

    def explain(self, hand: Hand) -> Verdict:
        """Pick out the first line's cards, and tell that line or else sum them all up."""
        verdict = self.score(hand.player, (), hand.bet).verdict
        _, payouts = self._outcome(hand)
        won = sum(map(bool, payouts))
        if len(payouts) > 1:
            return evolve(verdict, words=f"{_share(won, len(payouts))} lines won")
        (multiplier,) = multipliers_in(self.machine, hand)
        if won and multiplier != 1:
            return evolve(verdict, words=f"{verdict.words}, at {multiplier}x")
        return verdict

    def score(self, cards: Cards, against: Cards, bet: int) -> Score:
        """Score one line, before any multiplier."""
        return self._game.score(cards, against, bet)

    def _roll_for_deal(self, hand: Hand) -> Rolling | None:
        first = first_roll(self.machine, hand)
        if first is None or not first.if_dealt or hand.second_roll:
            return None
        second = first.for_dealt(self._game.settle(hand.player, hand.bet).result)
        return Rolling((second,)) if second else None

    def _outcome(self, hand: Hand) -> tuple[list[int], list[int]]:
        """Return each line's row and payout."""
        row_of, bet = self._game.row_of, hand.bet
        rows = [row_of(cards, bet) for cards in (hand.player, *hand.others)]
        return rows, payouts_of(self.pays, bet, rows, multipliers_in(self.machine, hand))


def _share(some: int, every: int) -> str:
    if some < every:
        return f"{some or 'none'} of the {every}"
    return "both" if every == 2 else f"all {every}"

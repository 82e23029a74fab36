"""Stud against the dealer, with five or seven cards, from one deck that is played down."""

from functools import partial

from vp_engine.api import (
    AskBet,
    Cards,
    CustomVariant,
    Deal,
    Game,
    Hand,
    Odds,
    Option,
    Pay,
    Ranking,
    Score,
    Settle,
    Step,
    Verdict,
    rank_hand,
)

WIN = Pay("player", "Win", 2)
DRAW = Pay("draw", "Draw", 1)
LOSS = Pay("dealer", "Loss", 0)


class Stud(Game):
    """The player sees their cards, bets, and then sees the dealer's."""

    pays = (WIN, DRAW, LOSS)

    def __init__(self, size: int, scoring: str) -> None:
        self.size = size
        self.kickers_count = scoring == "smart"
        self.seats = {"dealer": size, "player": size}
        self.round_size = 2 * size
        self.note = (
            "Ranks and kickers break ties, as in ordinary poker."
            if self.kickers_count
            else "Only the kind of hand counts: any pair draws with any other pair. "
            "Smart scoring ranks hands as ordinary poker does."
        )

    def step(self, hand: Hand) -> Step:
        if not hand.player:
            return Deal("player", self.size)
        if not hand.stake:
            return AskBet()
        if not hand.dealer:
            return Deal("dealer", self.size)
        pay = self._showdown(rank_hand(hand.player), rank_hand(hand.dealer))
        return Settle(pay.row, pay.payout(hand.stake))

    def explain(self, hand: Hand) -> Verdict:
        return self.score(hand.player, hand.dealer, hand.stake).verdict

    def score(self, cards: Cards, against: Cards, bet: int) -> Score:
        alone = super().score(cards, (), bet)
        if not against:
            return alone
        player, dealer = rank_hand(cards), rank_hand(against)
        pay = self._showdown(player, dealer)
        verdict = Verdict(
            self._reason(player, dealer, pay),
            winning={WIN: player.made, DRAW: (), LOSS: dealer.made}[pay],
            idle=tuple(card for card in cards + against if card not in player.best + dealer.best),
        )
        return Score(verdict, pay.row, pay.payout(bet), alone.category, alone.best)

    def odds(self, cards: Cards, seen: Cards) -> Odds:
        from vp_variants.stud_odds import count_showdowns

        return count_showdowns(cards, seen, kickers_count=self.kickers_count)

    def _showdown(self, player: Ranking, dealer: Ranking) -> Pay:
        if self.kickers_count:
            lead = player.strength - dealer.strength
        else:
            lead = player.category - dealer.category
        return WIN if lead > 0 else LOSS if lead < 0 else DRAW

    def _reason(self, player: Ranking, dealer: Ranking, pay: Pay) -> str:
        outcome = {WIN: "you win", DRAW: "a draw", LOSS: "the dealer wins"}[pay]
        if pay is DRAW and player.strength != dealer.strength:
            outcome += ", as only the kind of hand counts"
        elif pay is not DRAW and player.words == dealer.words:
            ours, theirs = next(
                pair
                for pair in zip(player.best, dealer.best, strict=True)
                if pair[0].rank != pair[1].rank
            )
            higher = max(ours, theirs, key=lambda card: card.rank)
            outcome += f" with the {rank_hand([higher]).words.removesuffix(' high')} as kicker"
        return f"{player.words} against {dealer.words}: {outcome}"


def _stud(
    name: str, title: str, nickname: str, size: int, summary: str, cards: str
) -> CustomVariant:
    return CustomVariant(
        name=name,
        title=title,
        nicknames=(nickname,),
        family="Stud",
        summary=summary,
        rules=(
            f"Each round you get {cards}. After seeing yours, you bet anything from one coin to "
            "your whole balance. Then the dealer's cards are turned. A win pays even money, a "
            "loss takes the bet, and a draw gives it back.\n\n"
            "One deck is played down, so a card that you have seen cannot come again. When too "
            "few are left for a round, you are offered a new deck.\n\n"
            "With basic scoring only the kind of hand counts, so a pair of fives draws with a "
            "pair of twos. With smart scoring, ranks and kickers break ties. Suits never do."
        ),
        options=(Option("scoring", "How hands of the same kind compare.", ("basic", "smart")),),
        game=partial(Stud, size),
    )


GAMES = (
    _stud(
        "stud",
        "Five-Card Stud",
        "5-card-stud",
        5,
        "See your five cards, then bet against the dealer.",
        "five cards face up, and the dealer five face down",
    ),
    _stud(
        "stud7",
        "Seven-Card Stud",
        "7-card-stud",
        7,
        "Seven cards each, and the best five count.",
        "seven cards face up, and the dealer seven face down; the best five count",
    ),
)

"""Caribbean Stud: an ante, one decision, a dealer's up card and a qualifying rule."""

from vp_engine import api as vp

# What a winning raise earns, to one.
RAISE_ODDS = {
    "royal_flush": 100,
    "straight_flush": 50,
    "four_of_a_kind": 20,
    "full_house": 7,
    "flush": 5,
    "straight": 4,
    "three_of_a_kind": 3,
    "two_pair": 2,
    "pair_or_less": 1,
}
# What comes back per coin of ante: all three coins staked, and the winnings.
RETURNS = {row: 3 + 1 + 2 * odds for row, odds in RAISE_ODDS.items()} | {
    "no_qualifier": 4,
    "tie": 3,
}
LOWEST_QUALIFIER = vp.rank_hand(vp.parse_cards("Ac Kd 4h 3s 2c")).strength


class CaribbeanStud(vp.Game):
    """The dealer's last four cards are dealt only once the player has raised."""

    seats = {"dealer": 5, "player": 5}
    pays = tuple(
        vp.Pay(row, row.replace("_", " ").capitalize(), pay) for row, pay in RETURNS.items()
    )

    def step(self, hand: vp.Hand) -> vp.Step:
        if not hand.stake:
            return vp.AskBet(most=min(100, hand.balance // 3))  # Leave enough to raise.
        if not hand.player:
            return vp.Deal("player", 5)
        if not hand.dealer:
            return vp.Deal("dealer", 1)
        if not hand.actions:
            return vp.AskAction((vp.Action("raise", stake=2 * hand.stake), vp.Action("fold")))
        if "fold" in hand.actions:
            return vp.Settle("fold", 0)
        if len(hand.dealer) < 5:
            return vp.Deal("dealer", 4)
        result = showdown(vp.rank_hand(hand.player), vp.rank_hand(hand.dealer))
        return vp.Settle(result, RETURNS.get(result, 0) * hand.stake // 3)

    def explain(self, hand: vp.Hand) -> vp.Verdict:
        player = vp.rank_hand(hand.player)
        if "fold" in hand.actions:
            return vp.Verdict(f"you folded {player.words}")
        dealer = vp.rank_hand(hand.dealer)
        match showdown(player, dealer):
            case "no_qualifier":
                return vp.Verdict(f"the dealer has only {dealer.words}, so the ante alone wins")
            case "tie":
                return vp.Verdict(f"you both have {player.words}")
            case "dealer":
                return vp.Verdict(f"the dealer wins with {dealer.words}", winning=dealer.made)
        return vp.Verdict(f"{player.words} beats {dealer.words}", winning=player.made)


def showdown(player: vp.Ranking, dealer: vp.Ranking) -> str:
    """Name the result of a hand that was raised."""
    if dealer.strength < LOWEST_QUALIFIER:
        return "no_qualifier"
    if player.strength <= dealer.strength:
        return "tie" if player.strength == dealer.strength else "dealer"
    if player.category is vp.Category.STRAIGHT_FLUSH and player.best[0].rank == 14:
        return "royal_flush"
    return (
        player.category.name.lower() if player.category > vp.Category.ONE_PAIR else "pair_or_less"
    )


CARIBBEAN = vp.CustomVariant(
    name="caribbean",
    title="Caribbean Stud",
    summary="See one of the dealer's cards, then raise or fold.",
    rules=(
        "Bet an ante, and you get five cards; the dealer shows one of five. Fold and lose the "
        "ante, or raise by twice the ante.\n\n"
        "The dealer needs ace-king or better to qualify. Without it, the ante wins even money and "
        "the raise comes back. Otherwise the better hand wins, and a winning raise is paid by "
        "your hand. The pay table shows all that comes back for each coin of ante."
    ),
    game=CaribbeanStud,
)

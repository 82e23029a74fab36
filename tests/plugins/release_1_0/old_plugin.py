"""A plugin written for vp 1.0.0, which played the logs beside it. Never edit them or it.

It uses names that later releases took up: the option `lines`, a game's `machine` and `problem`,
and the variant `super-aces`.
"""

from vp_engine import api as vp

vp.require_api(1)

SUPER_ACES = vp.DrawVariant(
    name="super-aces",
    title="My Super Aces",
    summary="Any pair pays.",
    rows=[vp.Row("flush", vp.flush(), "A Flush"), vp.Row("pair", vp.of_a_kind(2))],
    tables=[vp.PayTable("mine", [9, 1])],
)


class Reds(vp.Game):
    machine = "The Red Baron"
    problem = "Will they all be red?"
    pays = (vp.Pay("red", "All red", 2),)

    def __init__(self, lines):
        self.seats = {"player": int(lines)}

    def step(self, hand):
        if not hand.stake:
            return vp.AskBet(1, 10)
        if not hand.player:
            return vp.Deal("player", self.seats["player"])
        if not hand.draws:
            return vp.AskHold()
        if not hand.actions:
            return vp.AskAction((vp.Action("show"),))
        if all(card.suit in "dh" for card in hand.player):
            return vp.Settle("red", 2 * hand.stake)
        return vp.Settle("black", 0)

    def explain(self, hand):
        return vp.Verdict("so they fell", hand.player)


REDS = vp.CustomVariant(
    name="reds",
    title="Reds",
    summary="All red wins.",
    game=Reds,
    options=(vp.Option("lines", "How many cards.", ("1", "2")),),
)


@vp.hookimpl
def vp_variants():
    return [SUPER_ACES, REDS]

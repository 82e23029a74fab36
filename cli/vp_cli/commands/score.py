"""`vp score`."""

import re

import click

from vp_app.words import voice
from vp_cli.plain.drawing import marked_cards
from vp_cli.shell.console import cards_text, say, say_json
from vp_cli.shell.hand_input import each_hand, read_hand
from vp_cli.shell.options import (
    bet_option,
    game_command,
    json_option,
    require_bet,
    require_single_line,
)
from vp_engine.errors import InputError, PluginError
from vp_engine.game.events import PaidOut
from vp_engine.game.layout import card_views
from vp_engine.game.protocol import Game, Score
from vp_engine.game.variant import Selection, guarded
from vp_engine.plugins.request import GameRequest
from vp_engine.poker.cards import Cards, require_in_deck
from vp_engine.text import sentence


@game_command
@click.argument("cards", nargs=-1)
@click.option("--vs", "against", metavar="CARDS", help="The dealer's cards, in stud.")
@bet_option
@json_option
def score(
    request: GameRequest, cards: tuple[str, ...], against: str | None, bet: int, as_json: bool
) -> None:
    """Say what a hand is, and what it pays.

    With no CARDS, read one hand a line from standard input. In stud, a line may be
    CARDS vs CARDS.

    \b
    Examples:
      vp score Jc Jd 9s 5h 3c
      vp score --variant stud "Ac Qd 9h 6s 3c" --vs "Kc Jd 8h 5s 2c"
    """
    selection = request.select()
    require_single_line(selection)
    require_bet(selection, bet)

    def answer(text: str) -> None:
        player, dealer = _read_sides(selection.game, f"{text} vs {against}" if against else text)
        with guarded(selection.record.variant):
            scored = selection.game.score(player, dealer, bet)
        if not isinstance(scored, Score):
            raise PluginError(f"the variant {selection.record.variant} gave no Score")
        if as_json:
            say_json(_fields(scored))
        else:
            say(_in_words(selection, player, scored, bet))

    each_hand(cards, answer)


def _read_sides(game: Game, text: str) -> tuple[Cards, Cards]:
    ours, *theirs = re.split(r"(?i)\bvs\b\.?", text)
    if len(theirs) > 1:
        raise InputError("a hand can be scored against one other hand only")
    player = read_hand(game, ours)
    dealer = read_hand(game, theirs[0], "dealer") if theirs else ()
    require_in_deck(player + dealer, game.deck)
    return player, dealer


def _fields(scored: Score) -> dict[str, object]:
    fields = {
        "result": scored.result,
        "payout": scored.payout,
        "category": scored.category,
        "best": scored.best or None,
        "stands_for": scored.verdict.stands_for or None,
        "words": scored.verdict.words,
    }
    return {key: value for key, value in fields.items() if value is not None}


def _in_words(selection: Selection, cards: Cards, scored: Score, bet: int) -> str:
    told = scored.verdict
    outcome = PaidOut(
        scored.result or "", scored.payout or 0, told.words, stands_for=told.stands_for
    )
    text = sentence(told.words) if scored.payout is None else voice.result(outcome, bet)
    if 0 < len(scored.best) < len(cards):
        text += f" The five that count: {cards_text(scored.best)}."
    return f"{marked_cards(card_views(cards, selection.record.wild, outcome))}: {text}"

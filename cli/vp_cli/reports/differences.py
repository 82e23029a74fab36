"""Changes of hold, as `vp compare` and `vp progressive` list them."""

from collections.abc import Callable, Iterable, Sequence
from heapq import nlargest

from vp_cli.results.compare import DifferenceResult
from vp_cli.shell.console import cards_text, wrapped
from vp_cli.words.figures import one_in
from vp_engine.poker.cards import Card
from vp_engine.text import printable, sentence

FEW = 8


def difference_lines(
    differences: Sequence[DifferenceResult],
    remark: Callable[[DifferenceResult], str],
    *,
    everything: bool,
) -> list[str]:
    """List the changes that gain most, in the order given, each with a remark and an example."""
    largest = nlargest(FEW, differences, key=lambda each: each["gain"])
    shown = [each for each in differences if everything or each in largest]
    lines = []
    for each in shown:
        rival = "another" if each["name"] == each["old_name"] else each["old_name"]
        rule = printable(sentence(f"{each['name']} over {rival}"))
        example = (
            f"{_cards(each['cards'])}: hold {_cards(each['hold'])}, not {_cards(each['old_hold'])}"
        )
        lines += [
            wrapped(rule, "  "),
            f"    {example}.",
            wrapped(f"{one_in(each['share'])} deals; {remark(each)}.", "    "),
        ]
    if hidden := len(differences) - len(shown):
        lines.append(f"  Add --all for {hidden:,} more, which matter less.")
    return lines


def _cards(cards: Iterable[Card]) -> str:
    return cards_text(cards) or "nothing"

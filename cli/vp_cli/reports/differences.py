"""Changes of hold, as `vp compare` and `vp progressive` list them."""

from collections.abc import Callable, Sequence
from heapq import nlargest

from vp_app.results.compare import DifferenceResult
from vp_app.words.figures import one_in
from vp_cli.shell.console import cards_text, wrapped
from vp_engine.text import printable, sentence

FEW = 6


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
        cards, hold, old_hold = (cards_text(each[key]) for key in ("cards", "hold", "old_hold"))
        lines += [
            wrapped(printable(_rule(each)), "  "),
            f"    {cards}: hold {hold or 'no cards'}{old_hold and f', not {old_hold}'}.",
            wrapped(f"{one_in(each['share'])} deals; {remark(each)}.", "    "),
        ]
    if hidden := len(differences) - len(shown):
        lines.append(f"  Add --all for {hidden:,} more, which matter less.")
    return lines


def _rule(difference: DifferenceResult) -> str:
    name, old_name = difference["name"], difference["old_name"]
    ranks = " ".join(difference["ranks"]).replace("T", "10")
    which = f" (with {ranks})" if ranks else ""
    return sentence(f"{name}{which} over {'another' if name == old_name else old_name}")

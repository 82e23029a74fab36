"""Setting out a section's lines as a printed chart does, without changing how they play."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from attrs import frozen

from vp_engine.charts.lines import ChartLine, HoldKind, HoldRule
from vp_engine.charts.search import LAST, ChartSearch, Pick, Picks, ranked
from vp_engine.text import listed

_LONGEST_LIST = 72  # Of made hands on one line, in letters.


@frozen
class Phrase:
    """Some holds and the words for them."""

    words: str
    keep: HoldKind


Draft = tuple[Phrase, ...]
"""The phrases of one line."""


def line_from(wilds: int, draft: Draft) -> ChartLine:
    """Return the line for some phrases, as yet without an example."""
    return ChartLine(wilds, _text_of(draft), HoldRule(tuple(phrase.keep for phrase in draft)))


def phrase_of(search: ChartSearch, pick: Pick) -> Phrase:
    """Return what a pick says."""
    candidates = search.families[pick.family]
    return Phrase(candidates.texts[pick.candidate], candidates.keep(pick.candidate))


def lay_out(search: ChartSearch, picks: Picks) -> list[Draft]:
    """Put the picks into words, with neighbouring made hands on one line."""
    outranked_by, pays = search.outranked_by(picks), search.pays(picks)
    made = {pick for pick in picks if search.families[pick.family].joins(pick.candidate)}
    drafts: list[Draft] = []
    for joins, run in groupby(_gathered(picks, made, outranked_by), made.__contains__):
        if joins:
            by_pay = ranked(run, outranked_by, lambda pick: (-pays[pick], pick))
            drafts += _joined([phrase_of(search, pick) for pick in by_pay])
        else:
            drafts += [(phrase_of(search, pick),) for pick in run]
    return [*drafts, (phrase_of(search, LAST),)]


def _gathered(picks: Picks, made: set[Pick], outranked_by: dict[Pick, set[Pick]]) -> list[Pick]:
    """Lift a made hand that would stand alone to the made hands above it, if it is free to go."""
    runs = [list(run) for _, run in groupby(picks, made.__contains__)]
    for turn in reversed(range(2, len(runs))):
        run = runs[turn]
        if len(run) == 1 and run[0] in made and outranked_by[run[0]].isdisjoint(runs[turn - 1]):
            runs[turn - 2].append(run.pop())
    return [pick for run in runs for pick in run]


def _joined(phrases: Sequence[Phrase]) -> list[Draft]:
    """Share made hands evenly among as few lines as will take them."""
    for count in range(1, len(phrases)):
        ends = [len(phrases) * line // count for line in range(count + 1)]
        drafts = [tuple(phrases[start:stop]) for start, stop in pairwise(ends)]
        if all(len(_text_of(draft)) <= _LONGEST_LIST for draft in drafts):
            return drafts
    return [(phrase,) for phrase in phrases]


def _text_of(draft: Draft) -> str:
    return listed((phrase.words for phrase in draft), "or")

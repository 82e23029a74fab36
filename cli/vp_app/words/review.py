"""What a review says, in the order that it says it. Columns of costs add up as shown."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from vp_app.document import (
    Block,
    Cell,
    Curve,
    Figure,
    Figures,
    Grid,
    Link,
    Links,
    Plot,
    Shares,
    Steps,
    sections,
    words,
)
from vp_app.words import voice
from vp_app.words.advice import beats
from vp_app.words.drills import in_play, progress_sentences, score
from vp_app.words.figures import (
    Pace,
    average_coins,
    decimals_for,
    figure,
    fine_figure,
    floored_percent,
    percent,
    rounded_parts,
)
from vp_engine.coaching.drills.learning import Learning
from vp_engine.coaching.drills.readiness import Readiness
from vp_engine.coaching.findings import (
    Accuracy,
    DrawFindings,
    GameTotals,
    Review,
    Skill,
    StudFindings,
)
from vp_engine.poker.cards import HAND_SIZE, Cards
from vp_engine.text import counted, sentence

_HABITS, _HABITS_NAMED = 8, 3
_OTHER_TESTS = 10


def tell_review(review: Review, pace: Pace, progress: Iterable[Block]) -> Iterator[Block]:
    """Put a review into words, grids and plots. `progress` follows its account of training."""
    yield words(_opening(review))
    if review.state is None:
        return
    draw, stud = review.draw, review.stud
    if review.games:
        yield Figures(list(_highlights(review)))
        yield from sections(("Winnings", _winnings(review)))
    if draw.skill.overall.hands:
        yield from sections(
            ("Your holds", _holds(draw, pace)),
            ("Luck and skill", _split(draw)),
            ("Costliest hands", _costliest_holds(review)),
            ("Habits", _habits(draw)),
            ("Accuracy over time", _periods(draw)),
            ("Rare hands", _rare_hands(draw)),
        )
    if stud.skill.overall.hands:
        yield from sections(
            ("Your bets in stud", _bets(stud)), ("Costliest bets", _costliest_bets(stud))
        )
    yield from sections(
        ("Games", _games(review.games) if review.games else ()),
        ("Training", _practice(review.learning, review.readiness, pace)),
    )
    yield from progress
    yield from sections(("Left out", _left_out(review)))


def short_review(review: Review) -> list[str]:
    """Sum a review up in a few sentences."""
    draw, stud = review.draw, review.stud
    lines = [_opening(review)]
    if draw.skill.overall.hands:
        luck = voice.standing(round(draw.deal_luck + draw.draw_luck))
        lines += [_holds_verdict(draw), f"Luck in draw poker has you {luck}."]
    for habit in draw.habits[:_HABITS_NAMED]:
        times = "once" if habit.times == 1 else f"{habit.times:,} times"
        rule, cost = beats(habit.best, habit.chosen), average_coins(habit.cost)
        lines.append(sentence(f"{rule}: missed {times}, for {cost}"))
    if stud.skill.overall.hands:
        luck = voice.standing(round(stud.luck))
        lines += [_bets_verdict(stud), f"Luck in stud has you {luck}."]
    return lines


def _opening(review: Review) -> str:
    if (state := review.state) is None:
        return "The log is empty: no game has been started in it."
    bought = f", after buying in for {state.bought:,}" if state.bought else ""
    played = f"{counted(state.hands - state.lost, 'hand')} played, {voice.standing(review.net)}"
    return (
        f"{played if state.hands else 'No hand has ended yet'}. "
        f"The balance is {voice.coins(state.balance)}{bought}."
    )


def _highlights(review: Review) -> Iterator[Figure]:
    holds, bets = review.draw.skill.overall, review.stud.skill.overall
    yield Figure(figure(review.net, 0, signed=True), "coins won or lost")
    if holds.hands:
        yield Figure(_share_right(holds), "of holds right")
    if bets.hands:
        yield Figure(_share_right(bets), "of stud bets sound")
    if holds.hands or bets.hands:
        luck = review.draw.deal_luck + review.draw.draw_luck + review.stud.luck
        yield Figure(fine_figure(holds.cost + bets.cost), "coins given up by mistakes")
        yield Figure(figure(luck, 0, signed=True), "coins of luck")


def _winnings(review: Review) -> Iterator[Block]:
    """Plot the winnings, which buy-ins leave alone, so the real curve ends where the words do."""
    path = review.path
    hands = [float(point.hand) for point in path]
    curves = [Curve(hands, [point.real for point in path], "real")]
    if any(game.judged for game in review.games):
        curves.append(Curve(hands, [point.expected for point in path], "expected"))
    if any(game.mistakes for game in review.games):
        curves.append(Curve(hands, [point.flawless for point in path], "expected without mistakes"))
    yield Plot("Coins won or lost so far", curves, "hands")


def _games(games: tuple[GameTotals, ...]) -> Iterator[Block]:
    rows = [
        (
            game.record.machine_name,
            f"{game.hands:,}",
            f"{game.staked:,}",
            figure(game.net, 0, signed=True),
            _share_right(Accuracy(game.judged, game.mistakes)),
        )
        for game in games
    ]
    yield Grid(("Game", "Hands", "Bet", "Result", "Right"), rows, "<>>>>")


def _left_out(review: Review) -> Iterator[Block]:
    for game in review.games:
        unjudged = game.hands - game.judged - game.abandoned - game.without_rules
        reasons = (
            (game.abandoned, "abandoned"),
            (game.without_rules, "its rules are not installed"),
            (unjudged, "vp cannot weigh this game's decisions"),
        )
        which = f"of {game.record.machine_name}, counted only in the totals"
        yield from (words(f"{counted(n, 'hand')} {which}: {why}.") for n, why in reasons if n)
    if review.state and review.state.is_open:
        yield words(f"Hand {review.state.hand.number:,} is still open.")


def _holds(draw: DrawFindings, pace: Pace) -> Iterator[Block]:
    overall = draw.skill.overall
    hourly = f" That is {pace.hourly(overall.cost / overall.hands)} an hour, {pace}."
    yield from _with_aid(_holds_verdict(draw) + (hourly if overall.cost else ""), draw.skill)


def _holds_verdict(draw: DrawFindings) -> str:
    overall = draw.skill.overall
    right = f"{overall.hands - overall.mistakes:,} of {counted(overall.hands, 'hold')}"
    share = f"{fine_figure(100 * overall.cost / draw.staked)}% of the {voice.coins(draw.staked)}"
    verdict = f"{_given_up(overall)}, or {share} that you bet." if overall.cost else "Perfect play!"
    return f"You got {right} right ({_share_right(overall)}). {verdict}"


def _split(draw: DrawFindings) -> Iterator[Block]:
    # The cost is rounded by itself, so that it reads the same here as everywhere else.
    cost = round(draw.cost, 2)
    edge, deal_luck, carried = rounded_parts([draw.edge, draw.deal_luck, draw.carried])
    draw_luck = draw.net - edge - deal_luck + cost + carried
    waiting = [("Still waiting", -carried, "what a feature has left for later hands")]
    yield from _adding_up(
        "Result in draw poker",
        ("The table's edge", edge, "what perfect play expects on your bets"),
        ("Luck of the deal", deal_luck, "your first five cards, against average"),
        ("Mistakes", -cost, "your holds, against the best ones"),
        ("Luck of the draw", draw_luck, "what you drew, against average"),
        *(waiting if draw.carried else []),
    )


def _costliest_holds(review: Review) -> Iterator[Block]:
    draw, titles = review.draw, {game.record.variant: game.record.title for game in review.games}
    rows = [
        (
            f"{each.number:,}",
            f"{titles[each.variant]} {in_play(each.choice.problem)}".strip(),
            each.choice.problem.cards,
            _kept(each.choice.chosen.cards),
            _kept(each.choice.best.cards),
            fine_figure(each.choice.cost),
        )
        for each in draw.costliest
    ]
    if rows:
        header = "Hand", "Game", "Dealt", "You held", "Best", "Cost"
        yield Grid(header, rows, "><<<<>", links=_replays(each.number for each in draw.costliest))
        why = Link("See why", "replay", values={"mistakes": "yes"})
        yield Links([why, Link("Practise them", "drill")])


def _habits(draw: DrawFindings) -> Iterator[Block]:
    kinds = [(each.chosen, each.best, each.times, each.cost) for each in draw.habits[:_HABITS]]
    if rest := draw.habits[_HABITS:]:
        cost = sum((habit.cost for habit in rest), Fraction())
        kinds.append((counted(len(rest), "other kind"), "", sum(h.times for h in rest), cost))
    costs = _costs(cost for *_, cost in kinds)
    rows = [
        (chosen, best, f"{times:,}", cost)
        for (chosen, best, times, _), cost in zip(kinds, costs, strict=True)
    ]
    if rows:
        yield Grid(("You chose", "Best was", "Times", "Cost"), rows, "<<>>")


def _periods(draw: DrawFindings) -> Iterator[Block]:
    parts = {f"{each.first:,}-{each.last:,}": each.accuracy for each in draw.periods}
    if parts:
        ends = [(f"{p.last:,}", float(p.accuracy.share_right or 0)) for p in draw.periods]
        yield Shares("Holds that were right, in the stretch up to each hand", ends)
        yield _accuracies("Hands", parts)


def _rare_hands(draw: DrawFindings) -> Iterator[Block]:
    rows = [
        (rare.title, rare.label, f"{rare.seen:,}", fine_figure(rare.expected))
        for rare in draw.rare_hands
    ]
    if rows:
        yield Grid(("Game", "Hand", "Seen", "Perfect play expects"), rows, "<<>>")


def _bets_verdict(stud: StudFindings) -> str:
    overall = stud.skill.overall
    rounds = counted(overall.hands, "round")
    if not overall.mistakes:
        return f"In {rounds} you never bet large against the odds."
    mistakes = counted(overall.mistakes, "large bet")
    return f"In {rounds} you made {mistakes} against the odds. {_given_up(overall)}."


def _bets(stud: StudFindings) -> Iterator[Block]:
    yield from _with_aid(_bets_verdict(stud), stud.skill)
    sides = {"With you": stud.favoured, "Against you, or even": stud.unfavoured}
    rows = [
        (name, f"{side.rounds:,}", figure(Fraction(side.staked, side.rounds), 1))
        for name, side in sides.items()
        if side.rounds
    ]
    yield Grid(("The odds were", "Rounds", "Average bet"), rows, "<>>")
    gain, loss, luck = rounded_parts([stud.favoured.expected, stud.unfavoured.expected, stud.luck])
    yield from _adding_up(
        "Result in stud",
        ("Bets with the odds", gain, "what they gain on average"),
        ("Bets against them", loss, "what they lose on average"),
        ("Luck", luck, "the dealer's cards, against average"),
    )


def _costliest_bets(stud: StudFindings) -> Iterator[Block]:
    rows: list[tuple[Cell, ...]] = []
    for each in stud.costliest:
        choice, odds = each.choice, each.choice.prospect.odds
        chances = (percent(ways / odds.total, 1) for ways in (odds.win, odds.lose))
        amounts = f"{choice.bet:,}", fine_figure(choice.cost)
        rows.append((f"{each.number:,}", choice.prospect.cards, *chances, *amounts))
    if rows:
        header = "Hand", "Your cards", "Win", "Lose", "Bet", "Cost"
        yield Grid(header, rows, "><>>>>", links=_replays(each.number for each in stud.costliest))


def _share_right(accuracy: Accuracy) -> str:
    return "-" if accuracy.share_right is None else floored_percent(accuracy.share_right)


def _with_aid(verdict: str, skill: Skill) -> Iterator[Block]:
    if not skill.aided.hands:
        yield words(f"{verdict} You had no hints or warnings.")
        return
    yield words(verdict)
    yield _accuracies("", {"On your own": skill.unaided, "With the coach's help": skill.aided})


def _accuracies(heading: str, parts: dict[str, Accuracy]) -> Grid:
    costs = _costs(part.cost for part in parts.values())
    rows = [
        (name, f"{part.hands:,}", f"{part.mistakes:,}", _share_right(part), cost)
        for (name, part), cost in zip(parts.items(), costs, strict=True)
    ]
    return Grid((heading, "Decisions", "Mistakes", "Right", "Cost"), rows, "<>>>>")


def _adding_up(total: str, *parts: tuple[str, Fraction, str]) -> Iterator[Block]:
    steps = [(name, float(coins)) for name, coins, _ in parts]
    yield Steps("How the result came about", steps, total)
    rows = [*parts, (total, sum((coins for _, coins, _ in parts), Fraction()), "")]
    cells = [(name, figure(coins, signed=True), meaning) for name, coins, meaning in rows]
    yield Grid(("", "Coins", ""), cells, "<><", ends_in_total=True)


def _costs(costs: Iterable[Fraction]) -> list[str]:
    exact = list(costs)
    decimals = decimals_for(sum(exact, Fraction()))
    return [figure(cost, decimals) for cost in rounded_parts(exact, decimals)]


def _replays(hands: Iterable[int]) -> list[Link | None]:
    return [Link(f"Hand {hand:,}", "replay", values={"hand": str(hand)}) for hand in hands]


def _kept(cards: Cards) -> Cell:
    return "all five" if len(cards) == HAND_SIZE else cards or "nothing"


def _given_up(accuracy: Accuracy) -> str:
    mistakes = "The mistake" if accuracy.mistakes == 1 else f"The {accuracy.mistakes:,} mistakes"
    return f"{mistakes} gave up an expected {average_coins(accuracy.cost)}"


def _practice(learning: Learning, ready: Readiness | None, pace: Pace) -> Iterator[Block]:
    if drills := learning.answered:
        share = _share_right(Accuracy(drills, drills - learning.right))
        yield words(f"You got {learning.right:,} of {counted(drills, 'drill')} right ({share}).")
    if ready:
        game = f"You last drilled {ready.record.machine_name}."
        yield words(" ".join([game, *progress_sentences(ready, pace)]))
    others = [test for test in learning.tests if not ready or test not in ready.tests]
    if rows := [(voice.day_of(t.time), t.machine, score(t)) for t in others[-_OTHER_TESTS:]]:
        yield Grid(("Date", "Other tests" if ready else "Tests", "Right"), rows, "<<>")

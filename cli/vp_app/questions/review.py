"""What was luck, and what was skill? The answer's top keys are over the hands of draw poker."""

from functools import cached_property

from msgspec import Struct

from vp_app.document import Document
from vp_app.questions.asking import Question
from vp_app.questions.parameters import Coin, Log, Speed
from vp_app.questions.progress import Standing, Test, progress_sections
from vp_app.words.figures import Pace
from vp_app.words.review import tell_review
from vp_engine.coaching import findings as found
from vp_engine.coaching.coach import BetChoice, HoldChoice
from vp_engine.coaching.review import review
from vp_engine.game.protocol import Odds
from vp_engine.poker.cards import Cards
from vp_engine.text import sentence

TESTS_LISTED = 5


class Accuracy(Struct):
    """Some decisions, and what the wrong ones gave up."""

    hands: int
    mistakes: int
    cost: float
    accuracy: float | None


class Skill(Accuracy):
    """Accuracy over all, and without and with the coach's help."""

    unaided: Accuracy
    aided: Accuracy


class Period(Accuracy):
    """A stretch of the log, by its first and last hands."""

    first: int
    last: int


class CostlyHand(Struct, omit_defaults=True):
    """A wrong hold, or a large bet against the `odds`."""

    hand: int
    variant: str
    bet: int
    dealt: Cards
    cost: float
    held: Cards | None = None
    best: Cards | None = None
    multipliers: tuple[int, ...] | None = None
    odds: Odds | None = None


class Habit(Struct):
    """Mistakes of one kind, and the latest hand with one."""

    best: str
    chosen: str
    times: int
    cost: float
    latest: int


class RareHand(Struct):
    """How often a row came, and how often perfect play expects it."""

    title: str
    label: str
    seen: int
    expected: float


class Bets(Struct):
    """The rounds of stud whose odds lay one way."""

    hands: int
    bet: int
    expected: float


class Stud(Skill):
    """The rounds of stud."""

    expected: float
    luck: float
    net: int
    favoured: Bets
    unfavoured: Bets
    costliest: list[CostlyHand]


class Total(Struct):
    """Hands that have ended, and what they won or lost."""

    hands: int
    net: int


class Game(Total):
    """All that ended on one machine."""

    variant: str
    options: dict[str, str]
    lines: int
    feature: str | None
    bet: int
    judged: int
    mistakes: int
    abandoned: int
    without_rules: int


class Training(Struct):
    """The drills, the last tests, and the progress with the machine last drilled."""

    drills: int
    right: int
    tests: list[Test]
    progress: Standing | None


class Findings(Skill):
    """All that a review found."""

    edge: float
    deal_luck: float
    draw_luck: float
    carried: float
    net: int
    bet: int
    exact: dict[str, str]
    costliest: list[CostlyHand]
    habits: list[Habit]
    periods: list[Period]
    rare: list[RareHand]
    hourly_cost: float
    stud: Stud
    games: list[Game]
    total: Total
    player: str | None
    balance: int | None
    open: bool
    path: list[found.Point]
    training: Training


class Review(Question[Findings]):
    """Go over a log: mistakes, their cost, and luck.

    Every hold is weighed against the best one, and every stud bet against its odds. The result
    is split into the table's edge, the luck of the deal, mistakes and the luck of the draw.
    Without LOG, it goes over the game that vp play keeps for you.
    """

    log: Log
    coin: Coin
    speed: Speed

    is_printable = True
    examples = ("", "alice.log --html alice.html")

    @cached_property
    def review(self) -> found.Review:
        with (
            self.context.history(self.log) as history,
            self.context.progress("Reviewing") as report,
        ):
            reviewed = review(history, report)
        self.context.notes += map(sentence, reviewed.remarks)
        return reviewed

    def answer(self) -> Findings:
        reviewed, pace = self.review, Pace(self.coin, self.speed)
        state, learning, draw = reviewed.state, reviewed.learning, reviewed.draw
        holds, ready = draw.skill.overall, reviewed.readiness
        parts = "edge", "deal_luck", "draw_luck", "carried", "cost"
        return Findings(
            *_skill(draw.skill),
            edge=float(draw.edge),
            deal_luck=float(draw.deal_luck),
            draw_luck=float(draw.draw_luck),
            carried=float(draw.carried),
            net=draw.net,
            bet=draw.staked,
            exact={part: str(getattr(draw, part)) for part in parts},
            costliest=list(map(_costly_hold, draw.costliest)),
            habits=[Habit(h.best, h.chosen, h.times, float(h.cost), h.latest) for h in draw.habits],
            periods=[Period(*_accuracy(it.accuracy), it.first, it.last) for it in draw.periods],
            rare=[RareHand(r.title, r.label, r.seen, float(r.expected)) for r in draw.rare_hands],
            hourly_cost=pace.in_dollars(holds.cost / holds.hands) if holds.hands else 0,
            stud=_stud(reviewed.stud),
            games=list(map(_game, reviewed.games)),
            total=Total(state.hands - state.lost if state else 0, reviewed.net),
            player=state.start.player if state else None,
            balance=state.balance if state else None,
            open=bool(state and state.is_open),
            path=list(reviewed.path),
            training=Training(
                learning.answered,
                learning.right,
                list(map(Test.of, learning.tests[-TESTS_LISTED:])),
                Standing.of(ready, pace) if ready else None,
            ),
        )

    def tell(self, answer: Findings) -> Document:
        ready, pace = self.review.readiness, Pace(self.coin, self.speed)
        drills = progress_sections(ready, pace, self.context.name_of(ready.record)) if ready else []
        title = "Review" if answer.player is None else f"Review of {answer.player}'s play"
        return Document(title, list(tell_review(self.review, pace, drills)))


def _accuracy(accuracy: found.Accuracy) -> tuple[int, int, float, float | None]:
    share = None if accuracy.share_right is None else float(accuracy.share_right)
    return accuracy.hands, accuracy.mistakes, float(accuracy.cost), share


def _skill(skill: found.Skill) -> tuple[int, int, float, float | None, Accuracy, Accuracy]:
    unaided, aided = (Accuracy(*_accuracy(each)) for each in (skill.unaided, skill.aided))
    return *_accuracy(skill.overall), unaided, aided


def _stud(stud: found.StudFindings) -> Stud:
    sides = stud.favoured, stud.unfavoured
    favoured, unfavoured = (Bets(it.rounds, it.staked, float(it.expected)) for it in sides)
    costliest = list(map(_costly_bet, stud.costliest))
    expected, luck = float(stud.expected), float(stud.luck)
    return Stud(*_skill(stud.skill), expected, luck, stud.net, favoured, unfavoured, costliest)


def _costly_hold(costly: found.CostlyHand[HoldChoice]) -> CostlyHand:
    choice, problem = costly.choice, costly.choice.problem
    hand = costly.number, costly.variant, problem.stake, problem.cards, float(choice.cost)
    multipliers = None if problem.machine.is_plain else problem.multipliers
    return CostlyHand(*hand, choice.chosen.cards, choice.best.cards, multipliers)


def _costly_bet(costly: found.CostlyHand[BetChoice]) -> CostlyHand:
    choice, prospect = costly.choice, costly.choice.prospect
    hand = costly.number, costly.variant, choice.bet, prospect.cards, float(choice.cost)
    return CostlyHand(*hand, odds=prospect.odds)


def _game(game: found.GameTotals) -> Game:
    record = game.record
    feature = record.feature.name if record.feature else None
    machine = record.variant, record.options, record.lines, feature
    counts = game.judged, game.mistakes, game.abandoned, game.without_rules
    return Game(game.hands, game.net, *machine, game.staked, *counts)

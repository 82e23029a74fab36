"""Choosing a machine: the lists of those that are ready to play, and the set-up of any other."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from attrs import evolve, frozen

from vp_app.host import Host, Job
from vp_app.presenter.updates import Offer
from vp_app.presenter.visit import Visit
from vp_app.words import voice
from vp_app.words.figures import percent
from vp_app.words.manual import families
from vp_engine.draw.feature import Asked, Feature
from vp_engine.draw.game import machine_of
from vp_engine.draw.paytable import TableText
from vp_engine.draw.variant import PAYTABLE, DrawVariant
from vp_engine.errors import InputError, MissingOptionError, VpError
from vp_engine.game.events import FULL_BET, GameChosen
from vp_engine.game.transitions import machine_key, waiting_words
from vp_engine.game.variant import Selection, Variant
from vp_engine.plugins.machines import COLUMN, FEATURE, LINES, NO_FEATURE
from vp_engine.plugins.registry import DEFAULT_VARIANT
from vp_engine.plugins.request import (
    GameRequest,
    Match,
    machine_string,
    typed_options,
    without_files,
)
from vp_engine.solver.progress import Progress, stage_of
from vp_engine.text import counted, letters_of, sentence

VARIANT = "variant"
_USUAL_LINES = 1, 3, 5, 10, 25, 50, 100
_LINES_OFFERED = _USUAL_LINES[:4]
_RECENT = 4
Options = dict[str, str]


@frozen
class GameEntry:
    """A game, whose machines are a tap away. `waiting` if something waits on one of them."""

    name: str
    title: str
    summary: str
    nicknames: tuple[str, ...]
    waiting: bool


@frozen
class Family:
    """Games under one heading."""

    title: str
    games: tuple[GameEntry, ...]


@frozen
class Games:
    """The machine in play, those played lately and those where something waits; then each game."""

    yours: tuple[Offer, ...]
    families: tuple[Family, ...]


@frozen
class Offers:
    """Machines under one heading."""

    title: str
    offers: tuple[Offer, ...]


@frozen
class Choice:
    """One value of a group. Its `offer` is the machine that it would give."""

    value: str
    label: str
    note: str
    chosen: bool
    offer: Offer | None
    needs_typing: bool
    """With no offer and no need of typing, there is no such machine, and `note` says why."""


@frozen
class Group:
    """One thing to choose in a set-up, such as its lines."""

    name: str
    legend: str
    choices: tuple[Choice, ...]


@frozen
class Field:
    """Numbers from the glass, one for each label. If none is `typed`, any `usual` ones apply."""

    name: str
    question: str
    labels: tuple[str, ...]
    typed: str
    usual: str
    example: str
    separator: str


@frozen
class SetupForm:
    """A set-up in progress. Until it can be played, `machine` is empty and `refusal` says why."""

    machine: str
    title: str
    groups: tuple[Group, ...]
    fields: tuple[Field, ...]
    cost: str = ""
    waiting: str = ""
    refusal: str = ""


@frozen
class Returns(Job[list[str]]):
    """Work out what each machine returns with perfect play; "" where no figure is at hand."""

    records: tuple[GameChosen | None, ...]

    def run(self, host: Host, progress: Progress) -> list[str]:
        from vp_engine.solver.machines.solution import solution_for  # It loads NumPy.

        returns: list[str] = []
        for record in self.records:
            machine = machine_of(host.registry.restore(record).game) if record else None
            solution = solution_for(machine) if machine else None
            stage = stage_of(progress, len(returns), len(self.records))
            is_known = solution and not (solution.takes_long or solution.refusal(stage))
            returns.append(percent(solution.expected_return, 2) if solution and is_known else "")
            progress(len(returns), len(self.records))
        return returns


def _field(asked: Asked, typed: Options, record: GameChosen) -> Field:
    option, count = asked.option, len(asked.labels)
    question = f"What {option.what} does the machine show, in this order?"
    pays = {pay.label: pay.five_coins for pay in record.pays}
    examples: Sequence[object] = [min(option.least + at, option.most) for at in range(1, count + 1)]
    if option.longest > 1:
        question += " Join a streak with hyphens, and give 1 for none."
        examples = ["2-4-8", *["2-4"] * (count - 2), "1"][:count]
    elif option.most >= max(pays.values()) and pays.keys() >= set(asked.labels):
        examples = [2 * pays[label] for label in asked.labels]  # The figures are themselves pays.
    mark = "/" if option.longest > 1 else "-"
    example, own = mark.join(map(str, examples)), typed.get(option.name, "")
    return Field(option.name, question, asked.labels, own, asked.usual, example, mark)


class Chooser:
    """Makes the machines of a visit, each with any figures that were once typed for it."""

    def __init__(self, visit: Visit) -> None:
        self._visit, self._registry = visit, visit.request.registry

    def read(self, text: str) -> Selection:
        """Make the one machine that some text names. Nothing is taken from the one in play."""
        for record in self._visit.choices.machines:
            if record.feature and text == machine_string(self._registry, record):
                return self._registry.restore(record)  # Even if the feature's plugin has gone.
        request = self._request(text)
        plain, metered = request.without_meters()
        selection = self._select(plain.variant, plain.options, keeps_lines=False)
        if not metered.meters:
            return selection
        figures = selection.record.feature.options if selection.record.feature else {}
        return evolve(request, options=request.options | figures).select()

    def as_last_played(self, variant: str, changes: Options) -> Selection:
        """Make a game as it was last played, but for some changes."""
        game = self._registry.find(variant)
        if game is None or not changes:
            return self._visit.select(GameRequest(self._registry, variant, changes))
        options = self._changed(self._last_options(game), changes)
        return self._select(game.name, options, keeps_lines=LINES not in changes)

    def remember(self, record: GameChosen, *, is_chosen: bool = False) -> None:
        """Note a machine that is played. Choosing one ends any set-up."""
        choices, feature = self._visit.choices, self._feature(record.choices)
        if is_chosen:
            choices.setup = {}
        if feature is None or record.lines < feature.most_lines:
            choices.lines = record.lines
        others = (each for each in choices.machines if each != record)
        kept = (it for at, it in enumerate(others) if at < _RECENT or self._waiting(it))
        choices.machines = (record, *kept)
        if record.feature and record.feature.options:
            self._keep_figures(_key(record, record.feature.name), record.feature.options)

    def is_casino(self, record: GameChosen) -> bool:
        """Tell whether a machine is like a casino's, whose MAX is five coins."""
        variant = self._registry.find(record.variant)
        return isinstance(variant, DrawVariant) and not variant.is_house(record.base.pays)

    def games(self) -> Games:
        session, yours = self._visit.session, []
        for record in self._visit.choices.machines:
            with suppress(VpError):
                yours.append(self.offer(self._registry.restore(record)))
        waiting = [each.words for each in session.state.waiting] if session else []
        waiting += [f" on {each.title} (" for each in yours if each.waiting]

        def entry(game: Variant) -> GameEntry:
            waits = any(f" on {game.title} (" in words for words in waiting)
            return GameEntry(game.name, game.title, game.summary, tuple(game.nicknames), waits)

        groups = families(self._registry).items()
        return Games(tuple(yours), tuple(Family(name, (*map(entry, it),)) for name, it in groups))

    def machines(self, variant: str) -> list[Offers]:
        """List a game's machines that need no typing, the real ones first."""
        game = self._registry[variant]
        if not isinstance(game, DrawVariant):
            choices = [{it.name: choice} for it in game.options[:1] for choice in it.choices]
            offers = tuple(self._offers(game.name, choices or [{}]))
            return [Offers(game.title, offers or (self.offer(game.select()),))]
        real = [{PAYTABLE: table.name} for table in game.tables if table.casino]
        others = [{PAYTABLE: table.name} for table in game.tables if not table.casino]
        groups = [Offers("In casinos", tuple(self._offers(game.name, real)))]
        for feature in self._registry.features.values():
            on_lines = [{LINES: str(lines), FEATURE: feature.name} for lines in _LINES_OFFERED]
            tables = ((*self._offers(game.name, [it | on for on in on_lines]),) for it in real)
            groups.append(Offers(feature.title, next(filter(None, tables), ())))
        groups.append(Offers("Just for fun", tuple(self._offers(game.name, others))))
        return [group for group in groups if group.offers]

    def fitting(self, text: str) -> tuple[Offer, ...]:
        return self.offers_of(self._request(text).matches())

    def offers_of(self, matches: Iterable[Match]) -> tuple[Offer, ...]:
        """Offer each machine that some typed text fits, with what tells it from the others."""
        return tuple(
            evolve(offer, note=f"{match.check} {sentence(match.read)}".strip())
            for match in matches
            for offer in self._offers(match.variant, [match.options])
        )

    def returns(self, machines: Iterable[str]) -> Returns:
        def record(machine: str) -> GameChosen | None:
            with suppress(InputError):  # Its plugin may have gone.
                return self.read(machine).record
            return None

        return Returns(tuple(map(record, machines)))

    def change_setup(self, changes: Options, machine: str = "") -> SetupForm:
        """Change the set-up in progress, after starting again from a machine if one is named."""
        choices, changes = self._visit.choices, without_files(changes)
        draft = self._draft_of(self.read(machine).record) if machine else self._draft()
        if VARIANT in changes:
            game = self._registry[changes.pop(VARIANT)]
            draft = {VARIANT: game.name, **self._last_options(game)}
        draft = self._changed(draft, changes)
        record = self._plain(draft).record  # A table or lines that cannot be are refused here.
        if feature := self._feature(draft):
            key, figures = _key(record, feature.name), self._figures(draft)
            known = feature.known_lines(record)
            if FEATURE in changes and record.lines == 1 and known and not self._can_play(draft):
                draft[LINES] = str(known[0])  # No such machine has one line.
            elif FEATURE in changes and record.lines == 1 and feature.paths:
                draft[LINES] = str(feature.most_lines)
            if figures and (not all(figures.values()) or self._can_play(draft)):
                self._keep_figures(key, self._visit.settings.figures.get(key, {}) | figures)
        if changes or machine or draft != self._draft():
            choices.setup = draft
        return self._form(draft)

    def set_up(self) -> Selection:
        """Make the machine of the set-up in progress."""
        selection = self._make(draft := self._draft())
        self._visit.choices.lines = int(draft.get(LINES, 1)) if machine_of(selection.game) else 1
        return selection

    def _request(self, text: str) -> GameRequest:
        return GameRequest(self._registry, None, {}).named(TableText(text))

    def _select(self, variant: str | None, options: Options, *, keeps_lines: bool) -> Selection:
        """Lines that are only kept from another machine give way to a feature's limit."""
        request = GameRequest(self._registry, variant, options)
        if variant and (feature := self._feature(options)):
            record = self._plain({VARIANT: variant, **options}).record
            kept = self._visit.settings.figures.get(_key(record, feature.name), {})
            figures = {name: it for name, it in (kept | self._figures(options)).items() if it}
            own = {name: it for name, it in options.items() if name not in self._figures(options)}
            lines = {LINES: str(record.lines)} if keeps_lines else {}
            request = evolve(request, options=own | lines | figures)
        return request.select()

    def _make(self, draft: Options) -> Selection:
        options = dict(draft)
        return self._select(options.pop(VARIANT), without_files(options), keeps_lines=True)

    def _can_play(self, draft: Options) -> bool:
        with suppress(VpError):
            return bool(self._make(draft))
        return False

    def _why_not(self, draft: Options) -> str:
        """Say why no typing would make a draft into a machine, if none would."""
        try:
            self._make(draft)
        except VpError as error:
            return "" if isinstance(error, MissingOptionError) else sentence(str(error))
        return ""

    def _plain(self, draft: Options) -> Selection:
        """Make a draft's game without its feature, on as many lines as that allows."""
        feature, figures = self._feature(draft), self._figures(draft)
        dropped = {VARIANT, *figures, *([FEATURE] if feature else [])}
        options = {name: value for name, value in draft.items() if name not in dropped}
        selection = GameRequest(self._registry, draft[VARIANT], options).select()
        lines = min(selection.record.lines, feature.most_lines if feature else _USUAL_LINES[-1])
        return evolve(selection, record=evolve(selection.record, lines=lines))

    def _feature(self, options: Options) -> Feature | None:
        with suppress(InputError):  # Selecting it will say what is wrong.
            if letters_of(name := options.get(FEATURE, NO_FEATURE)) != NO_FEATURE:
                return self._registry.feature(name)
        return None

    def _figures(self, options: Options) -> Options:
        feature = self._feature(options)
        names = [option.name for option in feature.options] if feature else []
        return {name: options[name] for name in names if name in options}

    def _keep_figures(self, key: str, figures: Options) -> None:
        settings = self._visit.settings
        figures = {name: typed for name, typed in figures.items() if typed.strip()}
        if settings.figures.get(key, {}) != figures:
            every = settings.figures | {key: figures}
            settings.change(figures={name: each for name, each in every.items() if each})

    def _changed(self, options: Options, changes: Options) -> Options:
        """Apply changes. Figures belong to one machine, so none goes on to another."""
        is_same = changes.keys() <= self._figures(options | changes).keys()
        dropped = [*(() if is_same else self._figures(options)), *[COLUMN] * (PAYTABLE in changes)]
        return {name: value for name, value in options.items() if name not in dropped} | changes

    def _last_options(self, game: Variant) -> Options:
        last = self._visit.session.last_played(game.name) if self._visit.session else None
        return {k: v for k, v in self._draft_of(last).items() if k != VARIANT} if last else {}

    def _draft_of(self, record: GameChosen) -> Options:
        draft = {VARIANT: record.variant, **without_files(typed_options(self._registry, record))}
        if (feature := self._feature(draft)) and record.lines == feature.most_lines:
            draft[LINES] = str(max(self._visit.choices.lines, record.lines))
        return draft

    def _draft(self) -> Options:
        if (draft := self._visit.choices.setup).get(VARIANT, "") in self._registry:
            return without_files(draft)
        if (record := self._visit.playing) and record.variant in self._registry:
            return self._draft_of(record)
        return {VARIANT: DEFAULT_VARIANT}

    def _form(self, draft: Options) -> SetupForm:
        game, feature = self._registry[draft[VARIANT]], self._feature(draft)
        plain = self._plain(draft)
        groups, fields = tuple(self._groups(game, draft, plain)), []
        if feature:
            record, kept = plain.record, self._visit.settings.figures
            typed = kept.get(_key(record, feature.name), {}) | self._figures(draft)
            fields = [_field(it, typed, record) for it in feature.asks(record, plain.game, typed)]
        try:
            selection = self._make(draft)
        except InputError as error:
            refusal = sentence(getattr(error, "reason", str(error)))
            return SetupForm("", plain.record.machine_name, groups, tuple(fields), refusal=refusal)
        offer, title = self.offer(selection), selection.record.machine_name
        return SetupForm(offer.machine, title, groups, tuple(fields), offer.cost, offer.waiting)

    def _groups(self, game: Variant, draft: Options, plain: Selection) -> Iterator[Group]:
        def choice(name: str, value: str, label: str, note: str, *, chosen: bool) -> Choice:
            options = self._changed(draft, {} if chosen else {name: value})
            offer = next(self._offers(options.pop(VARIANT), [options]), None)
            note = note or (offer.note if offer and name != LINES else "")
            why_not = "" if offer else self._why_not(self._changed(draft, {name: value}))
            needs_typing = not (offer or why_not)
            return Choice(value, label, why_not or note, chosen, offer, needs_typing)

        record, feature = plain.record, self._feature(draft)
        tables = game.tables if isinstance(game, DrawVariant) else ()
        fun = [it.name for it in tables if not it.casino]
        for option in game.options:
            now = record.options[option.name]
            values = {each: each for each in sorted(option.choices, key=fun.__contains__)}
            # A table of the player's own is not among the choices, but can be kept.
            values.setdefault(now, draft.get(option.name, now))
            choices = (choice(option.name, v, it, "", chosen=it == now) for it, v in values.items())
            legend = option.name.replace(PAYTABLE, "pay table").capitalize()
            yield Group(option.name, legend, tuple(choices))
        # A variant that has its own use for one of these names keeps it.
        is_taken = not record.options.keys().isdisjoint(self._registry.machine_options)
        if is_taken or not machine_of(plain.game):
            return
        most, now_on = feature.most_lines if feature else _USUAL_LINES[-1], record.lines
        counts = sorted({now_on, most, *(count for count in _USUAL_LINES if count <= most)})
        lines = (choice(LINES, str(n), counted(n, "line"), "", chosen=n == now_on) for n in counts)
        yield Group(LINES, "Lines", tuple(lines))
        features = (
            choice(FEATURE, each.name, each.title, each.summary, chosen=each is feature)
            for each in self._registry.features.values()
        )
        none = choice(FEATURE, NO_FEATURE, "None", "The ordinary game.", chosen=feature is None)
        yield Group(FEATURE, "Feature", (none, *features))

    def _offers(self, variant: str, choices: Iterable[Options]) -> Iterator[Offer]:
        """Offer each of these machines that can be played as it stands, once."""
        offered = set()
        for options in choices:
            with suppress(VpError):
                offer = self.offer(self._make({VARIANT: variant, **options}))
                if offer not in offered:
                    offered.add(offer)
                    yield offer

    def offer(self, selection: Selection) -> Offer:
        record = selection.record
        stake = record.stake(FULL_BET)
        each = f", {stake // record.lines:,} a line" if record.lines > 1 else ""
        return Offer(
            machine_string(self._registry, record),
            record.title,
            voice.machine_detail(record),
            "-".join(f"{float(pay.per_coin):.12g}" for pay in record.pays),
            f"{voice.coins(stake)} a hand{each}" if machine_of(selection.game) else "",
            self._waiting(record),
            selection.game.note,
            is_current=record == self._visit.playing,
        )

    def _waiting(self, record: GameChosen) -> str:
        if (session := self._visit.session) is None or record.feature is None:
            return ""
        state, key = session.state, machine_key(record)
        carried = {each.machine: each.carried for each in state.waiting}
        if state.game and state.game.feature and not state.is_open:
            carried[machine_key(state.game)] = state.hand.carried
        words = waiting_words(record, carried.get(key, ()))
        return words and sentence(words)


def _key(record: GameChosen, feature: str) -> str:
    """Name a machine by its pays, however its table was named or typed."""
    pays = "-".join(str(pay.five_coins) for pay in record.base.pays)
    return f"{record.variant}:{pays}:{record.lines}:{feature}"

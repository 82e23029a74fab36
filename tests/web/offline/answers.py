"""Every question's answer, and some seeded play: answers.py quick|every FILE.

It runs on a computer and under Pyodide alike, and asks of whatever is installed.
"""

import json
import site
import sys
from contextlib import suppress
from io import BytesIO
from itertools import chain
from pathlib import Path
from random import Random
from traceback import format_exc
from types import SimpleNamespace
from zipfile import ZipFile

if sys.platform == "emscripten":
    from compression import zstd

    for archive in Path().glob("*.zst"):
        ZipFile(BytesIO(zstd.decompress(archive.read_bytes()))).extractall(
            site.getsitepackages()[0]
        )

import msgspec

from vp_app.api import App
from vp_app.presenter.visit import NewPlayer, open_visit
from vp_app.questions import QUESTIONS, asking
from vp_engine.errors import InputError
from vp_engine.log import writer
from vp_engine.log.storage import MemoryStorage
from vp_engine.plugins.registry import Registry
from vp_engine.plugins.request import GameRequest
from vp_engine.solver.progress import no_progress
from vp_web.offline.host import OfflineHost

REGISTRY = Registry.installed()
USUAL = "jacks:9-6"
GAMES_WITH_FEATURES = "jacks:9-6", "jacks:8-6", "jacks:9-5", "double-double-bonus:9-6", "bonus:8-5"
# Any other parameter takes its default, or its example if it is required.
VALUES = {
    "cards": "Ks Jh Th 7h 7c",
    "pays": "250 50 25 8 5 4 3 2 1",
    "level": "simple",
    "seed": "1",
    "hands": "2,000",
    "trips": "1,000",
    "bankroll": "$500",
    "charts": "no",
}
MULTIPLIERS = {"ultimate-x": "1,2,4", "bonus-streak": "4,1,12-12"}
QUICK_FOR_FEATURES = "analyze", "hint"
OF_A_GAME = [name for name in QUESTIONS if name not in ("compare", "pack", "variants")]
TEN_LINES = "ddb:9-6:10:ultimate-x", "jacks:8-6:10:bonus-streak"
HANDS, DRILLS = 12, 4

writer._now = lambda: "2026-01-01T12:00:00Z"


class HostAlone(OfflineHost):
    """Runs each job as it is started."""

    def __init__(self):
        courier = SimpleNamespace(start=self._carry)
        super().__init__(REGISTRY, {}, MemoryStorage(), courier)

    def _carry(self, number, job, _):
        self.end(number, self.run(job, no_progress))


def request_for(machine):
    return GameRequest(REGISTRY, None, {}).named(machine)


def with_feature(name, lines):
    """Name a machine on which a feature needs nothing typed."""
    for game in GAMES_WITH_FEATURES:
        with suppress(InputError):
            machine = f"{game}:{min(lines, REGISTRY.features[name].most_lines)}:{name}"
            request_for(machine).select()
            return machine
    raise AssertionError(f"Add a game that {name} knows to GAMES_WITH_FEATURES")


def play(machine, *, with_drills):
    """Play by the page's own requests, and return the host and what was on show."""
    host, random, seen = HostAlone(), Random(1), []

    def call(route, **body):
        status, reply = app.handle(route, json.dumps(body).encode())
        return call("job", **json.loads(reply)) if status == 202 else json.loads(reply)

    def show(reply):
        seen.append([reply.get(part) for part in ("update", "display", "message")])
        return reply

    def hold():
        return {"type": "hold", "positions": random.sample(range(1, 6), 2)}

    with open_visit(host, request_for(machine), NewPlayer("Alice", 100_000, 1)) as visit:
        app = App(visit)
        reply = call("preferences", coach="after")
        while visit.session.state.hands < HANDS:
            intent = {"type": "proceed"}
            match (prompt := reply["update"]["prompt"])["step"]:
                case "bet":
                    intent = {"type": "bet"}
                case "hold":
                    intent = hold()
                case "action":
                    intent = {"type": "act", "name": prompt["actions"][0]["name"]}
                case "confirm":
                    intent = {"type": "confirm", "yes": True}
            reply = show(call("move", turn=reply["turn"], intent=intent))
        run = {"options": {"seed": 1, "test": DRILLS}}
        reply = show(call("drills", **run)) if with_drills else {}
        while (step := reply.get("update", {}).get("step", "done")) != "done":
            intent = hold() if step == "hold" else {"type": "proceed"}
            reply = show(call("drills", **run, turn=reply["turn"], intent=intent))
    return host, seen


def ask(name, machine, host, **changes):
    """Return the answer that --json prints, and the document; or else the refusal."""
    context = asking.Context(REGISTRY, host.read_log, playing=request_for(machine).select().record)
    try:
        values = {
            it.name: VALUES.get(it.name, it.example * it.is_required)
            for it in asking.form_of(name, context).parameters
        }
        if "multipliers" in values:
            values["multipliers"] = MULTIPLIERS.get(machine.rpartition(":")[2], "")
        if name == "progressive":
            values["meter"] = "$5,000"
        given = {key: text for key, text in (values | changes).items() if text}
        question = asking.question_named(name).read(context, given)
        answer = question.answer()
    except InputError as error:
        return {"refused": str(error)}
    except Exception:  # One run then finds every fault.
        return {"crashed": format_exc()}
    return {"answer": answer, "document": question.tell(answer)}


def about(machine, questions, *, with_drills=True):
    host, seen = play(machine, with_drills=with_drills)
    yield f"play {machine}", {"answer": seen, "log": host.hold_log().data.decode()}
    for name in questions:
        yield f"{name} {machine}", ask(name, machine, host)


def quick():
    yield from about(USUAL, QUESTIONS)
    for name in REGISTRY.features:
        yield from about(with_feature(name, 3), QUICK_FOR_FEATURES, with_drills=False)
    for machine in "joker", "stud":
        yield from about(machine, ["hint", "review"], with_drills=False)


def every():
    features = (with_feature(name, 3) for name in REGISTRY.features)
    games = (variant.name for variant in REGISTRY)
    for machine in chain([USUAL, "jacks:9-6:100"], features, games):
        yield from about(machine, QUESTIONS if ":" in machine else OF_A_GAME)
    for machine in TEN_LINES:
        yield from about(machine, ["analyze", "hint", "review", "vulture"])
    for machine in USUAL, "deuces:full-pay", "joker":
        for level in "basic", "perfect":
            yield f"chart {machine} {level}", ask("chart", machine, HostAlone(), level=level)
    for name in "analyze", "chart", "bankroll":
        yield f"{name} with a meter", ask(name, USUAL, HostAlone(), meter="$7,777.77")
    yield "compare with charts", ask("compare", USUAL, HostAlone(), charts="yes")
    for variant in REGISTRY:
        for table in getattr(variant, "tables", ()):
            machine = f"{variant.name}:{table.name}"
            yield f"analyze {machine}", ask("analyze", machine, HostAlone())


if __name__ == "__main__":
    answers = {}
    for name, result in {"quick": quick, "every": every}[sys.argv[1]]():
        answers[name] = result
        print(sys.platform, name, *result, flush=True)
    Path(sys.argv[2]).write_bytes(msgspec.json.encode(answers, enc_hook=str))

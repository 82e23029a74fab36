"""A host that lives in memory, has no threads, and keeps its jobs apart as a browser would."""

import json
import pickle
from contextlib import contextmanager, nullcontext

from tests.support import registry
from vp_app.api import App
from vp_app.host import Host
from vp_app.presenter.visit import NewPlayer, open_visit
from vp_engine.errors import VpError
from vp_engine.log.storage import MemoryStorage
from vp_engine.plugins.request import GameRequest


class MemoryStash:
    def __init__(self):
        self.data = None

    def read_bytes(self):
        if self.data is None:
            raise FileNotFoundError
        return self.data

    def write_bytes(self, data):
        self.data = data


class MemoryTask:
    """It runs when it is first waited for, unless the host `is_busy`."""

    progress = None

    def __init__(self, host, job):
        self._host, self.job = host, pickle.loads(pickle.dumps(job))
        self._ending = None
        self.is_cancelled = False

    def wait(self, _):
        if self._ending is None and not self._host.is_busy(self.job):
            try:
                self._ending = pickle.dumps(self.job.run(self._host, lambda *_: None))
            except VpError as error:
                self._ending = pickle.dumps(error)
        return self._ending is not None

    def result(self):
        if isinstance(result := pickle.loads(self._ending), Exception):
            raise result
        return result

    def cancel(self):
        self.is_cancelled = True


class MemoryHost(Host):
    def __init__(self, variants=None, data=b""):
        self.registry = variants or registry()
        self.log = MemoryStorage(data=data)
        self.stashes, self.tasks = {}, []
        self.is_busy = lambda _: False

    def hold_log(self, *, create):
        return self.log

    def read_log(self):
        return nullcontext(self.log)

    def stash(self, name):
        return self.stashes.setdefault(name, MemoryStash())

    stash_of_log = stash

    def start(self, job):
        self.tasks.append(MemoryTask(self, job))
        return self.tasks[-1]

    def events(self):
        with self.history() as history:
            return list(history.events())


class Page:
    """Makes requests as the page does. `request` gives any status; `call` expects a reply."""

    def __init__(self, handle):
        self._handle = handle

    def request(self, route, **body):
        status, reply = self._handle(route, json.dumps(body).encode())
        return status, json.loads(reply)

    def outcome(self, route, **body):
        status, reply = self.request(route, **body)
        while status == 202:
            status, reply = self.request("job", **reply)
        return status, reply

    def call(self, route, **body):
        status, reply = self.outcome(route, **body)
        assert status == 200, reply
        return reply

    def send(self, kind, **fields):
        """Answer what is on show with an intent, and return the next state."""
        return self.call("move", turn=self.call("play")["turn"], intent={"type": kind, **fields})


@contextmanager
def visiting(host, variant=None, *, name="Alice", bankroll=None, seed=None, **options):
    """Start the app on a host, as after a restart."""
    request = GameRequest(host.registry, variant, options)
    with open_visit(host, request, NewPlayer(name, bankroll, seed)) as visit:
        yield Page(App(visit).handle)

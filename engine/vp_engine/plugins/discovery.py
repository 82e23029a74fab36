"""Finding the entry points that installed packages declare for vp.

`importlib.metadata` gives the same answer, as a test checks, but importing and calling it would
add a third to the start-up time of every command.
"""

import os
import re
import sys
from collections.abc import Iterator
from functools import reduce
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

GROUP = "vp.plugins"


class EntryPoint(NamedTuple):
    """One line of a package's `[project.entry-points."vp.plugins"]`."""

    provider: str
    name: str
    target: str

    def load(self) -> object:
        """Import the module, or the object in one, that holds the hooks."""
        module, _, attributes = self.target.partition("[")[0].partition(":")
        loaded: object = import_module(module.strip())
        return reduce(getattr, attributes.replace(".", " ").split(), loaded)


def normal(name: str) -> str:
    """Spell a package's name as installers compare it."""
    return re.sub(r"[-_.]+", "-", name).lower()


def entry_points() -> Iterator[EntryPoint]:
    """Yield vp's entry points. Of two copies of a package, the first on the path counts."""
    met: set[str] = set()
    for folder, package in _metadata_folders():
        if package in met:
            continue
        met.add(package)
        _, found, section = _read(folder, "entry_points.txt").partition(f"[{GROUP}]")
        if not found:
            continue
        headers = _read(folder, "METADATA") or _read(folder, "PKG-INFO")
        provider = re.search(r"^Name: *(\S+)", headers, re.MULTILINE)
        for line in section.partition("\n[")[0].splitlines():
            name, equals, target = line.partition("=")
            if equals and not line.lstrip().startswith("#"):
                yield EntryPoint(provider[1] if provider else package, name.strip(), target.strip())


def _metadata_folders() -> Iterator[tuple[str, str]]:
    for place in sys.path:
        try:
            entries = list(os.scandir(place or os.curdir))
        except OSError:
            continue
        for entry in entries:
            stem, _, kind = entry.name.rpartition(".")
            if kind in ("dist-info", "egg-info"):
                yield entry.path, normal(stem.partition("-")[0])


def _read(folder: str, name: str) -> str:
    try:
        return Path(folder, name).read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""

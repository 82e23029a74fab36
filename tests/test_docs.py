"""The manual's examples, run as they are shown.

A `console` block's commands are run, and the lines shown after each must appear in its output,
in order; `...` stands for lines left out. A `python` block is run, as a doctest if it has `>>>`.
A block that follows a line ending in a quoted file name and a colon is saved as that file.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT, VP
from vp_engine import api
from vp_engine.game.events import TAGS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"(?:`([\w./-]+\.\w+)`:\n\n)?^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
each_page = pytest.mark.parametrize(
    "page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix()
)


def text_of(page):
    return page.read_text(encoding="utf-8")


def run_console(block):
    path = f"{Path(VP).parent}{os.pathsep}{os.environ['PATH']}"
    env = {**os.environ, "PATH": path, "PYTHONIOENCODING": "utf-8", "COLUMNS": "80"}
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, *shown = example.splitlines()
        result = subprocess.run(
            ["bash", "-c", command],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=env,
            check=False,
        )
        assert bool(result.returncode) == ("Error:" in example), f"{command}\n{result.stdout}"
        printed = iter(line.strip() for line in result.stdout.splitlines())
        for line in filter(lambda line: line not in ("", "..."), map(str.strip, shown)):
            assert line in printed, f"{command} did not print {line!r}:\n{result.stdout}"


def run_python(block, names):
    if ">>>" not in block:
        exec(block, names)
        return
    example = doctest.DocTestParser().get_doctest(block, names, "example", None, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert not runner.run(example, clear_globs=False).failed
    names.update(example.globs)


@pytest.mark.skipif(sys.platform == "win32" or not shutil.which("bash"), reason="needs bash")
@each_page
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "example"}
    for file_name, language, block in BLOCK.findall(text_of(page)):
        if file_name:
            Path(file_name).parent.mkdir(parents=True, exist_ok=True)
            Path(file_name).write_text(block, encoding="utf-8")
        if language == "console":
            run_console(block)
        elif language == "python":
            run_python(block, names)


@each_page
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(linked).lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]


@pytest.mark.parametrize(
    ("page", "names"), [("plugin-reference.md", api.__all__), ("log-format.md", TAGS.values())]
)
def test_the_references_are_complete(page, names):
    text = text_of(ROOT / "docs" / page)
    assert [name for name in names if not re.search(rf"`{name}\b", text)] == []

"""Real installs into empty environments, used from outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryFile

import pytest

from tests.cli.serve.serving import Server
from tests.plugins.test_comeback import comeback
from tests.support import ROOT
from vp_cli.main import vp as commands
from vp_engine.solver.machines.solution import solution_for

pytestmark = pytest.mark.slow
PACKAGES = "engine/vp_engine", "variants/vp_variants", "cli/vp_app", "cli/vp_cli", "cli/vp_web/page"


class Environment:
    def __init__(self, folder):
        subprocess.run([sys.executable, "-m", "venv", folder / "env"], check=True)
        self.bin = folder / "env" / ("Scripts" if sys.platform == "win32" else "bin")
        env = {**os.environ, "PYTHONIOENCODING": "utf-8", "PYTHONPATH": ""}
        self.options = {"cwd": folder, "env": env, "encoding": "utf-8"}

    def __call__(self, program, *arguments, stdin=""):
        result = subprocess.run(
            [self.bin / program, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            check=False,
            **self.options,
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def play(self, variant, answers):
        log = f"{variant}.log"
        self("vp", "play", "--variant", variant, "--log", log, "--name", "Bo", stdin=answers)
        return [json.loads(line) for line in self("vp", "replay", log, "--json").splitlines()]

    def check_complete(self, files):
        """See that every file of the packages was installed, and that the page is served."""
        site = Path(self("python", "-c", "import vp_cli; print(vp_cli.__path__[0])").strip()).parent
        assert [file for file in files if not site.joinpath(*file.parts[1:]).exists()] == []
        serve = [self.bin / "vp", "serve", "--port", "0", "--no-open", "--json"]
        with (
            TemporaryFile("a+") as errors,
            subprocess.Popen(serve, stdout=subprocess.PIPE, stderr=errors, **self.options) as vp,
        ):
            try:
                server = Server(vp, errors)
                assert "main.js" in server.request("").text
                assert server.request("main.js").status == 200
            finally:
                vp.kill()


def test_a_wheel_plays_and_takes_plugins(tmp_path):
    build = [sys.executable, "-m", "build", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    shell = Environment(tmp_path)
    shell("python", "-m", "pip", "install", wheel, "pytest")
    assert len(shell.play("jacks", "5\n1 2\n")) == 1
    sources = (file for package in PACKAGES for file in (ROOT / package).rglob("*.*"))
    shell.check_complete(it.relative_to(ROOT) for it in sources if "__pycache__" not in it.parts)

    shell("vp", "plugin", "new", "lucky-7s")
    shell("vp", "plugin", "new", "encore", "--feature")
    shutil.copytree(ROOT / "docs" / "example-plugin", tmp_path / "example")
    shell("python", "-m", "pip", "install", "./lucky-7s", "./encore", "./example")
    for name in ("lucky-7s", "encore"):
        assert "2 passed" in shell("python", "-m", "pytest", name)
    for name in ("lucky-7s", "one-eyed", "caribbean"):
        assert name in shell("vp", "variants")
        assert name in shell("vp", "help")
        assert "Pays per coin" in shell("vp", "help", name)
        assert "passed every check" in shell("vp", "plugin", "check", name)
    for name in ("lucky-7s", "one-eyed"):
        game = ("--variant", name)
        assert shell.play(name, "5\nall\n")[0]["held"] == []
        best = json.loads(shell("vp", "analyze", *game, "--json"))["return"]
        assert 0.9 < json.loads(shell("vp", "chart", *game, "--json"))["return"] <= best
        assert json.loads(shell("vp", "review", f"{name}.log", "--json"))["hands"] == 1
        shell("vp", "train", "--log", f"{name}.log", stdin="all\n")
        assert '"drill"' in (tmp_path / f"{name}.log").read_text()
    raised, folded = shell.play("caribbean", "10\nraise\n10\nfold\n")
    assert (raised["bet"], len(raised["dealer"])) == (30, 5)
    assert (folded["bet"], len(folded["dealer"]), folded["payout"]) == (10, 1, 0)

    assert "passed every check" in shell("vp", "plugin", "check", "comeback")
    machine = ("--paytable", "9-6", "--lines", 2, "--feature", "comeback")
    returned = json.loads(shell("vp", "analyze", *machine, "--json"))["return"]
    assert returned == pytest.approx(float(solution_for(comeback(2), 5).expected_return), abs=1e-9)
    assert "Jc" in shell("vp", "hint", "Jc Jd 2h 5s 9c", *machine, "--json")
    shell("vp", "play", *machine, "--log", "comeback.log", stdin="Bo\n\n\n")
    assert json.loads(shell("vp", "replay", "comeback.log", "--json"))["bet"] == 12


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")
def test_a_git_install_plays(tmp_path):
    shell = Environment(tmp_path)
    shell("python", "-m", "pip", "install", f"git+{ROOT.as_uri()}")
    assert len(shell.play("stud", "\n5\n")) == 1
    listing = ["git", "-C", ROOT, "ls-tree", "-r", "--name-only", "HEAD", *PACKAGES]
    shell.check_complete(map(Path, subprocess.check_output(listing, text=True).splitlines()))


def test_every_command_works_with_the_lowest_bound_of_every_dependency(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lowest = [each.partition(",")[0].replace(">=", "==") for each in project["dependencies"]]
    shell = Environment(tmp_path)
    shell("python", "-m", "pip", "install", ROOT, *lowest)
    hand = "AhKhQhJh9c"
    calls = {
        "play": ("--name", "Bo"),
        "resume": (),
        "train": (),
        "score": (hand,),
        "hint": (hand,),
        "identify": ("8/5JOB",),
        "compare": ("9-6", "8-5", "--no-charts"),
        "progressive": ("--meter", "5000"),
        "bankroll": ("--hours", "2"),
        "vulture": ("--feature", "ux", "--multipliers", "1,2,4"),
        "simulate": ("--hands", "1000"),
        "chart": ("--level", "simple", "--html", "chart.html"),
        "plugin": ("check", "stud"),
        "serve": ("--help",),  # It serves below.
    }
    for name in dict.fromkeys((*calls, *commands.list_commands(None))):
        assert shell("vp", name, *calls.get(name, ()), stdin="5\n1 2\n").strip(), name
    shell("python", "-c", "import vp_cli.tui.app, vp_cli.sound.device")
    shell.check_complete([])

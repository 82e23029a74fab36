"""`vp plugin new` and `vp plugin check`."""

import os
from importlib.resources import files
from pathlib import Path
from string import Template

import click

from vp_cli.commands import SUMMARIES
from vp_cli.shell.console import say, styled, wrapped
from vp_cli.shell.options import complete_variant, installed
from vp_cli.words.manual import PAGES
from vp_engine.api import API_VERSION
from vp_engine.errors import InputError, PluginError
from vp_engine.game.validators import NAME
from vp_engine.text import printable, quoted

_LONGEST_NAME = 40
_TEMPLATES = {
    "pyproject.toml.in": "pyproject.toml",
    "README.md.in": "README.md",
    "plugin.py.in": "$module/__init__.py",
    "test.py.in": "tests/test_$module.py",
}


@click.group()
def plugin() -> None:
    """Start a plugin of your own, or test one."""


@plugin.command()
@click.argument("name")
def new(name: str) -> None:
    """Write a working plugin package into the folder NAME.

    It holds one draw-poker variant, called NAME, for you to change.
    """
    if not NAME.fullmatch(name) or len(name) > _LONGEST_NAME:
        raise InputError(
            f"{quoted(name)} cannot name a variant; start with a letter, and use up to "
            f"{_LONGEST_NAME} lower-case letters, digits and hyphens, as in lucky-sevens."
        )
    if name in installed() or name in SUMMARIES or name in PAGES:
        raise InputError(f"vp already uses the name {name}; choose another.")
    if os.path.lexists(name):
        raise InputError(f"{name} already exists here; choose another name or folder.")
    words = name.replace("_", "-").split("-")
    module = "_".join(["vp_plugin", *words])
    values = {"name": name, "title": " ".join(words).title(), "module": module, "api": API_VERSION}
    for template, target in _TEMPLATES.items():
        text = files("vp_cli").joinpath("plugin_template", template).read_text(encoding="utf-8")
        path = Path(name, Template(target).substitute(values))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(Template(text).substitute(values), encoding="utf-8")
    say(
        f"Wrote {name}. Its rules are in {Path(name, module, '__init__.py')}. Next:",
        "",
        f"  pip install -e ./{name}      (with pipx: pipx inject -e vp-poker ./{name})",
        f"  vp plugin check {name}",
        f"  vp play --variant {name}",
    )


@plugin.command()
@click.argument("name", shell_complete=complete_variant)
def check(name: str) -> None:
    """Test the installed variant NAME, and say what to fix."""
    from vp_engine.conformance import CHECKS, run_checks

    variant = installed()[name]
    results = run_checks(variant)
    for check_name in CHECKS:
        failures = results.get(check_name)
        mark = "skipped" if failures is None else "FAILED" if failures else "ok"
        say(f"{styled(f'{mark:<8}', bold=bool(failures))}{check_name}")
        say(*(wrapped(printable(failure), " " * 10) for failure in failures or ()))
    if any(results.values()):
        raise PluginError(f"{variant.name} did not pass.")
    say(f"{variant.name} passed every check.")

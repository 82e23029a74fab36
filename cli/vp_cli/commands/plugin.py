"""`vp plugin new` and `vp plugin check`."""

import os
from importlib.resources import files
from pathlib import Path
from string import Template

import click

from vp_app.words.figures import one_in, pay_per_coin, percent
from vp_app.words.manual import PAGES
from vp_cli.commands import command_names
from vp_cli.shell.console import columns, say, styled, wrapped
from vp_cli.shell.options import completing, installed
from vp_engine.conformance import check_names, run_checks
from vp_engine.conformance.samples import samples_of
from vp_engine.draw.feature import Feature
from vp_engine.draw.game import machine_of
from vp_engine.draw.variant import PAYTABLE, DrawVariant
from vp_engine.errors import InputError, PluginError
from vp_engine.game.events import FULL_BET
from vp_engine.game.validators import NAME
from vp_engine.game.variant import Selection, Variant
from vp_engine.plugins.machines import NO_FEATURE
from vp_engine.plugins.registry import Registry
from vp_engine.text import printable, quoted, unknown, with_stop

_LONGEST_NAME = 40
_TEMPLATES = {
    "pyproject.toml.in": "pyproject.toml",
    "gitignore.in": ".gitignore",
    "README.md.in": "README.md",
    "$kind.py.in": "$module/__init__.py",
    "test_$kind.py.in": "tests/test_$module.py",
}


@click.group()
def plugin() -> None:
    """Start a plugin of your own, or test one."""


@plugin.command()
@click.argument("name")
@click.option("--feature", "is_feature", is_flag=True, help="Start a multiplier feature instead.")
def new(name: str, is_feature: bool) -> None:
    """Write a working plugin package into the folder NAME.

    It holds one draw-poker variant, or one feature, called NAME, for you to change.
    """
    if not NAME.fullmatch(name) or len(name) > _LONGEST_NAME:
        raise InputError(
            f"{quoted(name)} cannot name a plugin; start with a letter, and use up to "
            f"{_LONGEST_NAME} lower-case letters, digits and hyphens, as in lucky-sevens."
        )
    if name in {*_offers(installed()), *command_names(), *PAGES, NO_FEATURE}:
        raise InputError(f"vp already uses the name {name}; choose another.")
    if os.path.lexists(name):
        raise InputError(f"{name} already exists here; choose another name or folder.")
    words = name.replace("_", "-").split("-")
    module = "_".join(["vp_plugin", *words])
    kind = "feature" if is_feature else "variant"

    def filled(text: str) -> str:
        title = " ".join(words).title()
        return Template(text).substitute(name=name, title=title, module=module, kind=kind)

    for template, target in _TEMPLATES.items():
        source = files("vp_cli").joinpath("plugin_template", filled(template))
        path = Path(name, filled(target))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(filled(source.read_text(encoding="utf-8")), encoding="utf-8")
    say(
        f"Wrote {name}. Its rules are in {Path(name, module, '__init__.py')}. Next:",
        "",
        f"  pip install -e ./{name}      (with pipx: pipx inject -e vp-poker ./{name})",
        f"  vp plugin check {name}",
        f"  vp play --{kind} {name}",
    )


def _offers(registry: Registry) -> dict[str, Variant | Feature]:
    return {**registry.features, **{variant.name: variant for variant in registry}}


@plugin.command()
@click.argument("name", shell_complete=completing(_offers))
@click.option("--feature", "is_feature", is_flag=True, help="Mean the feature, if both have NAME.")
def check(name: str, is_feature: bool) -> None:
    """Test the installed variant or feature NAME, and say what to fix.

    For draw poker, also show what each pay table returns and how often each row comes.
    """
    registry = installed()
    offer = (
        registry.feature(name) if is_feature else _offers(registry).get(name) or registry.find(name)
    )
    if offer is None:
        try:
            offer = registry.feature(name)
        except InputError:
            raise unknown("variant or feature", name, _offers(registry)) from None
    findings = run_checks(offer)
    for rule in check_names(offer):
        _show_check(rule, findings.get(rule))
    if any(findings.values()):
        raise PluginError(f"{offer.name} did not pass.")
    if isinstance(offer, DrawVariant):
        for table in offer.tables:
            _show_return(offer.select({PAYTABLE: table.name}))
    elif isinstance(offer, Feature):
        for sample in samples_of(offer, registry):
            _show_return(sample.select(registry))
    say("", f"{offer.name} passed every check that applies to it.")


def _show_check(rule: str, faults: list[str] | None) -> None:
    mark = "skipped" if faults is None else "FAILED" if faults else "ok"
    say(f"{styled(f'{mark:<8}', bold=bool(faults))}{rule}")
    say(*(wrapped(printable(fault), " " * 10) for fault in faults or ()))


def _show_return(selection: Selection) -> None:
    """No check can know what the author meant, but a slip in a row shows in these figures."""
    from vp_engine.solver.machines.solution import solution_for  # It brings NumPy with it.

    record, machine = selection.record, machine_of(selection.game)
    assert machine is not None
    typed = record.feature.options if record.feature else {}
    name = record.machine_name + "".join(f" --{flag} {value}" for flag, value in typed.items())
    try:
        play = solution_for(machine, FULL_BET).long_run()
    except InputError as error:
        say("", wrapped(f"{name} can be played, but gets no hints: {with_stop(str(error))}"))
        return
    remark = ", which is more than it takes" if play.expected_return > 1 else ""
    rows = [
        (pay.row, pay_per_coin(pay), one_in(play.probabilities[pay.row])) for pay in record.pays
    ]
    say(
        "",
        styled(wrapped(f"{name} returns {percent(play.expected_return)}{remark}"), bold=True),
        *columns([("Row", "Pays", "With perfect play"), *rows], "<><"),
    )

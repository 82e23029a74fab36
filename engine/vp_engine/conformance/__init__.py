"""Trying what a plugin offers, for `vp plugin check`, `check_variant` and `check_feature`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import redirect_stdout
from io import StringIO
from itertools import islice

from vp_engine.conformance.checks import FEATURE_CHECKS, RANDOM_PLAY, VARIANT_CHECKS, Check
from vp_engine.conformance.samples import Sample, choices_of, rule_faults, samples_of
from vp_engine.conformance.trial import Trial
from vp_engine.draw.feature import Feature
from vp_engine.errors import VpError
from vp_engine.game.variant import Variant
from vp_engine.plugins.registry import Registry

SOUND_RULES = "sound rules, or a refusal, for every draw game"

Findings = dict[str, list[str]]
"""Each check's failures. A check that was not run is left out."""


def check_names(offer: Variant | Feature) -> list[str]:
    """List the checks for a variant or for a feature."""
    if isinstance(offer, Variant):
        return [check.name for check in VARIANT_CHECKS]
    return [SOUND_RULES, *(check.name for check in FEATURE_CHECKS)]


def run_checks(offer: Variant | Feature) -> Findings:
    """Try a variant with each choice of each option, or a feature on the installed games."""
    if isinstance(offer, Variant):
        return _try_each(Registry([offer]), choices_of(offer), VARIANT_CHECKS)
    registry = Registry(Registry.installed(), [offer])
    if faults := _collect(rule_faults(offer, registry)):
        return {SOUND_RULES: faults}
    return {SOUND_RULES: [], **_try_each(registry, samples_of(offer, registry), FEATURE_CHECKS)}


def require_pass(offer: Variant | Feature) -> None:
    """Raise `AssertionError` with what to fix, if anything."""
    findings = run_checks(offer).items()
    if failures := [f"{check}: {fault}" for check, faults in findings for fault in faults]:
        raise AssertionError("\n".join([f"{offer.name} did not pass.", *failures]))


def _try_each(registry: Registry, samples: Iterable[Sample], checks: Sequence[Check]) -> Findings:
    findings: Findings = {}
    for sample in samples:
        for check, faults in _try(registry, sample, checks):
            findings.setdefault(check.name, []).extend(map(sample.blame, faults))
    return findings


def _try(
    registry: Registry, sample: Sample, checks: Sequence[Check]
) -> Iterator[tuple[Check, list[str]]]:
    try:
        trial = Trial(registry, sample.select(registry))
    except VpError as error:
        yield RANDOM_PLAY, [str(error)]
        return
    for check in checks:
        if check.applies(trial.selection):
            yield check, (faults := _collect(check.faults(trial), check.most_faults))
            if faults and check is RANDOM_PLAY:
                return


def _collect(faults: Iterator[str], most: int | None = 1) -> list[str]:
    """Run a check, which also fails if the plugin raises or prints."""
    try:
        with redirect_stdout(StringIO()) as printed:
            found = list(islice(faults, most))
    except VpError as error:
        return [str(error)]
    if printed.getvalue():
        found.append("the game prints, which would spoil the screen and --json; remove it")
    return found

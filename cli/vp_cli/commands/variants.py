"""`vp variants`."""

import click

from vp_app.results.variants import families, variants_result
from vp_cli.shell.console import say, say_json, styled, wrapped
from vp_cli.shell.options import installed, json_option
from vp_engine.game.variant import Variant


@click.command()
@json_option
def variants(as_json: bool) -> None:
    """List the installed games by family, with their options and who provides them.

    An option's first choice is its default. VP_PLUGINS, if set, names the only third-party
    plugins to load.
    """
    registry = installed()
    if as_json:
        for variant in variants_result(registry):
            say_json(variant)
        return
    for family, members in families(registry).items():
        say(styled(family, bold=True))
        for member in members:
            _variant(member, registry.providers[member.name])
        say("")
    say(styled("Features, for any draw game (--feature NAME)", bold=True))
    for name, feature in registry.features.items():
        _entry(
            f"{name}: {feature.title}",
            f"{feature.summary} From {registry.feature_providers[name]}.",
        )


def _variant(variant: Variant, provider: str) -> None:
    nickname = f" ({variant.nicknames[0]})" if variant.nicknames else ""
    flags = (f"--{option.name} {', '.join(option.choices)}" for option in variant.options)
    _entry(
        f"{variant.name}{nickname}: {variant.title}", f"{variant.summary} From {provider}.", *flags
    )


def _entry(heading: str, *details: str) -> None:
    say(wrapped(heading, "  "), *(wrapped(line, "      ") for line in details))

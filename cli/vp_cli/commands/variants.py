"""`vp variants`."""

import click

from vp_cli.shell.console import say, say_json, styled, wrapped
from vp_cli.shell.options import installed, json_option


@click.command()
@json_option
def variants(as_json: bool) -> None:
    """List the installed games, their options, and who provides them.

    An option's first choice is its default. VP_PLUGINS, if set, names the only third-party
    plugins to load.
    """
    registry = installed()
    for variant in registry:
        provider = registry.providers[variant.name]
        options = {option.name: option.choices for option in variant.options}
        if as_json:
            names = {"name": variant.name, "title": variant.title, "summary": variant.summary}
            say_json({**names, "provider": provider, "options": options})
            continue
        say(f"{styled(variant.name, bold=True)}: {variant.title}, from {provider}")
        flags = (f"--{name} {', '.join(choices)}" for name, choices in options.items())
        say(*(wrapped(line, "    ") for line in (variant.summary, *flags)))

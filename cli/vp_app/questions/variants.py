"""Which games are installed?"""

from msgspec import Struct

from vp_app.document import Document, Items, sections
from vp_app.questions.asking import Question
from vp_app.text import Text
from vp_app.words.manual import families
from vp_engine.draw.variant import DrawVariant


class Installed(Struct):
    """A game. An option's first choice is its default."""

    name: str
    title: str
    summary: str
    provider: str
    options: dict[str, tuple[str, ...]]
    family: str
    nicknames: list[str]
    draw: bool
    replaces_built_in: bool


class Variants(Question[list[Installed]]):
    """List the installed games by family, with their options and who provides them.

    An option's first choice is its default. VP_PLUGINS, if set, names the only third-party
    plugins to load.
    """

    def answer(self) -> list[Installed]:
        registry = self.context.registry
        return [
            Installed(
                name=variant.name,
                title=variant.title,
                summary=variant.summary,
                provider=registry.providers[variant.name],
                options={option.name: option.choices for option in variant.options},
                family=family,
                nicknames=list(variant.nicknames),
                draw=isinstance(variant, DrawVariant),
                replaces_built_in=variant.name in registry.replaced,
            )
            for family, variants in families(registry).items()
            for variant in variants
        ]

    def tell(self, answer: list[Installed]) -> Document:
        registry = self.context.registry
        groups: dict[str, list[list[Text]]] = {}
        for it in answer:
            entry = self._entry(it.name, it.nicknames, it.title, it.summary, it.provider)
            entry += [(f"--{name} {', '.join(choices)}",) for name, choices in it.options.items()]
            groups.setdefault(it.family, []).append(entry)
        groups["Features, for any draw game (--feature NAME)"] = [
            self._entry(
                name, list(it.nicknames), it.title, it.summary, registry.feature_providers[name]
            )
            for name, it in registry.features.items()
        ]
        return Document("", sections(*((name, [Items(items)]) for name, items in groups.items())))

    def _entry(
        self, name: str, nicknames: list[str], title: str, summary: str, provider: str
    ) -> list[Text]:
        nickname = f" ({nicknames[0]})" if nicknames else ""
        place = ", in place of vp's own" if name in self.context.registry.replaced else ""
        return [(f"{name}{nickname}: {title}",), (f"{summary} From {provider}{place}.",)]

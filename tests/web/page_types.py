"""Write the page's types from the API's classes: `python -m tests.web.page_types`.

It reads their annotations, since `msgspec.inspect` refuses a class that it could not decode.
"""

import json
from decimal import Decimal
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints

import attrs
from msgspec import structs

from tests.support import ROOT
from vp_app.api import ROUTES
from vp_app.bodies import Failure, Working
from vp_engine.poker.cards import Card

TYPES = ROOT / "cli" / "vp_web" / "page" / "types.d.ts"

_HEADER = "// What vp takes and sends. `python -m tests.web.page_types` writes this file.\n"
_SIMPLE = {
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
    Decimal: "string",
    Card: "string",
    NoneType: "null",
    object: "unknown",
}
_UNSENT = {("View", "decision"), ("GameChosen", "feature"), ("Update", "view")}
"""Fields that are always null in a reply."""


class Declarations:
    """TypeScript for each class that is reached. Only a request may leave out a default."""

    def __init__(self):
        self.texts, self._classes = {}, {}

    def spell(self, hint, *, is_request=False):
        origin, args = get_origin(hint), get_args(hint)
        if origin is Literal or (origin is None and issubclass(hint, Enum) and hint is not Card):
            return " | ".join(sorted(map(json.dumps, args or (each.value for each in hint))))
        if origin is None:
            return _SIMPLE.get(hint) or self._declare(hint, is_request)
        args = args[:1] if origin is Annotated else args
        parts = [self.spell(each, is_request=is_request) for each in args if each is not ...]
        if origin in (Union, UnionType, Annotated):
            return " | ".join(sorted(set(parts)))
        if origin is dict:
            return f"Record<string, {parts[1]}>"
        if origin is tuple and ... not in args:
            return f"[{', '.join(parts)}]"
        return f"({parts[0]})[]" if " | " in parts[0] else f"{parts[0]}[]"

    def _declare(self, kind, is_request):
        name = kind.__name__
        if name not in self._classes:
            self._classes[name] = kind
            self.texts[name] = (
                f"export type {name} = {{\n{''.join(self._fields(kind, is_request))}}};\n"
            )
        assert self._classes[name] is kind, f"two classes are called {name}"
        return name

    def _fields(self, kind, is_request):
        if attrs.has(kind):
            fields = [(it.name, it.name, it.default is attrs.NOTHING) for it in attrs.fields(kind)]
        else:
            fields = [(it.name, it.encode_name, it.required) for it in structs.fields(kind)]
            if (config := kind.__struct_config__).tag:
                yield f"  {config.tag_field}: {json.dumps(config.tag)};\n"
        hints = get_type_hints(kind)
        for name, key, is_required in fields:
            if (kind.__name__, name) not in _UNSENT:
                mark = "?" if is_request and not is_required else ""
                yield f"  {key}{mark}: {self.spell(hints[name], is_request=is_request)};\n"


def page_types():
    found = Declarations()
    requests = {name: found.spell(it.request, is_request=True) for name, it in ROUTES.items()}
    replies = {name: found.spell(it.reply) for name, it in ROUTES.items()}
    found.spell(Working | Failure)
    routes = (f"  {it}: {{ request: {requests[it]}; reply: {replies[it]} }};\n" for it in ROUTES)
    classes = (text for _, text in sorted(found.texts.items()))
    return "\n".join([_HEADER, f"export type Routes = {{\n{''.join(routes)}}};\n", *classes])


if __name__ == "__main__":
    TYPES.write_text(page_types(), encoding="utf-8", newline="\n")

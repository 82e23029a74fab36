"""Write the page's types from the API's classes: `python -m tests.web.page_types`."""

import json

from msgspec import inspect

from tests.support import ROOT
from vp_app.api import ROUTES, Working

TYPES = ROOT / "cli" / "vp_web" / "page" / "types.d.ts"

_HEADER = "// What vp takes and sends. `python -m tests.web.page_types` writes this file.\n"
_SIMPLE = {
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.CustomType: "string",  # A card, which is sent as its two letters.
    inspect.NoneType: "null",
}


class Declarations:
    """TypeScript for each class that is reached. Only a request may leave out a default."""

    def __init__(self):
        self.texts, self._classes = {}, {}

    def spell(self, kind, is_request):
        def spell(part):
            return self.spell(part, is_request)

        match kind:
            case inspect.StructType() | inspect.DataclassType():
                return self._declare(kind, is_request)
            case inspect.UnionType():
                return " | ".join(dict.fromkeys(map(spell, kind.types)))
            case inspect.LiteralType():
                return " | ".join(sorted(map(json.dumps, kind.values)))
            case inspect.EnumType():
                return " | ".join(json.dumps(member.value) for member in kind.cls)
            case inspect.CollectionType():
                item = spell(kind.item_type)
                return f"({item})[]" if " | " in item else f"{item}[]"
            case inspect.TupleType():
                return f"[{', '.join(map(spell, kind.item_types))}]"
            case inspect.DictType():
                return f"Record<string, {spell(kind.value_type)}>"
        return _SIMPLE[type(kind)]

    def _declare(self, kind, is_request):
        name = kind.cls.__name__
        if name not in self._classes:
            self._classes[name] = kind.cls
            tag = getattr(kind, "tag", None)
            fields = [f"  {kind.tag_field}: {json.dumps(tag)};\n"] if tag else []
            for field in kind.fields:
                mark = "?" if is_request and not field.required else ""
                fields.append(f"  {field.encode_name}{mark}: {self.spell(field.type, is_request)};\n")
            self.texts[name] = f"export type {name} = {{\n{''.join(fields)}}};\n"
        assert self._classes[name] is kind.cls, f"two classes are called {name}"
        return name


def page_types():
    found = Declarations()
    requests = {name: found.spell(inspect.type_info(r.request), True) for name, r in ROUTES.items()}
    replies = {name: found.spell(inspect.type_info(r.reply), False) for name, r in ROUTES.items()}
    found.spell(inspect.type_info(Working), False)
    routes = (f"  {n}: {{ request: {requests[n]}; reply: {replies[n]} }};\n" for n in ROUTES)
    classes = (text for _, text in sorted(found.texts.items()))
    return "\n".join([_HEADER, f"export type Routes = {{\n{''.join(routes)}}};\n", *classes])


if __name__ == "__main__":
    TYPES.write_text(page_types(), encoding="utf-8", newline="\n")

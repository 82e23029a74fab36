import os
import pkgutil
import sys
import tempfile
from importlib import import_module
from pathlib import Path

MARKS = {True: "met", False: "MISSED", None: ""}

found = (module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]))
named = [word for word in sys.argv[1:] if not word.startswith("--")]
modules = (import_module(f"tests.bench.{name}") for name in named or found if name != "__main__")
with tempfile.TemporaryDirectory() as home:
    os.environ["VP_HOME"] = home
    for module in filter(lambda module: hasattr(module, "run"), modules):
        print(f"\n{module.__name__.rpartition('.')[2]}")
        for what, measured, target, met in module.run():
            print(f"  {what:<54} {measured:<34} {target:<18} {MARKS[met]}".rstrip(), flush=True)

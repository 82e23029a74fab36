"""Packs the site's Python. It runs under Pyodide, as only that can compile for itself.

The folders `vp` and `numpy` become archives, and the standard library is packed again. A module
that vp loads goes in as bytecode, which spares a phone the compiling; any other as its source.
Zstandard over a whole zip is a third smaller than zip's own method, and quicker to undo, but only
a Python that has started can undo it.
"""

import marshal
import pkgutil
import re
import sys
from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from compression import zstd  # type: ignore[import-not-found]

_UNUSED = {
    "vp": r"vp_cli/|vp_web/(page|site)/|vp_web/.*(?<!\.py)$|bin/|.*/(RECORD|direct_url\.json)$",
    "numpy": r"bin/|.*/(tests|include|_examples)/|numpy/(f2py|testing|_pyinstaller)/|.*/RECORD$"
    r"|.*(_tests\.[^/]*\.so|_simd\.[^/]*\.so|\.a|\.pxd)$",
    # What needs a terminal, a socket, a process or an old file, or serves only to develop with.
    "python_stdlib": r"(_pyrepl|dbm|http|multiprocessing|unittest|wsgiref|xmlrpc)/"
    r"|encodings/(cp(?!1252)|iso8859|koi8|mac_)"
    r"|(doctest|ftplib|imaplib|mailbox|pdb|pickletools|poplib|pydoc|smtplib)\.py",
}
_NEVER = r".*(\.pyi|/py\.typed|/)$|.*__pycache__"
_PACKAGES = "vp_engine", "vp_variants", "vp_app", "vp_web.offline"
_LOADED_LATER = "numpy.fft", "numpy.ma", "numpy.random", "encodings.utf_8_sig", "encodings.cp437"
_SMALLEST = 19
_NO_SOURCE = bytes(12)
"""The rest of a bytecode file's header, which would describe its source."""

Files = Iterable[tuple[str, bytes]]


def main() -> None:
    """Write the three archives into the folder `pyodide`."""
    library = next(path for path in sys.path if path.endswith(".zip"))
    roots = {name: Path(name).resolve() for name in ("vp", "numpy")}
    sys.path[:0] = map(str, roots.values())
    loaded = _load_everything()
    for name, root in roots.items():
        packed = _pack(name, _in_folder(root), str(root), loaded, ZIP_STORED)
        Path(f"pyodide/{name}.zip.zst").write_bytes(zstd.compress(packed, _SMALLEST))
    with ZipFile(library) as archive:
        files = ((name, archive.read(name)) for name in archive.namelist())
        packed = _pack("python_stdlib", files, library, loaded, ZIP_DEFLATED)
    Path("pyodide/python_stdlib.zip").write_bytes(packed)


def _load_everything() -> set[str | None]:
    """Return the file of each module that vp loads, after checking that its plugins load."""
    for name in _PACKAGES:
        for module in pkgutil.walk_packages(import_module(name).__path__, f"{name}."):
            import_module(module.name)
    for name in _LOADED_LATER:
        import_module(name)
    if failures := import_module("vp_engine.plugins.registry").Registry.installed().failures:
        raise RuntimeError("; ".join(failures))
    return {getattr(module, "__file__", None) for module in list(sys.modules.values())}


def _in_folder(root: Path) -> Iterator[tuple[str, bytes]]:
    for path in filter(Path.is_file, root.rglob("*")):
        yield path.relative_to(root).as_posix(), path.read_bytes()


def _pack(name: str, files: Files, root: str, loaded: set[str | None], method: int) -> bytes:
    unused, packed = re.compile(f"{_UNUSED[name]}|{_NEVER}"), BytesIO()
    with ZipFile(packed, "w") as archive:
        for path, source in sorted(files):
            is_loaded = f"{root}/{path}" in loaded
            if unused.match(path) and not is_loaded:
                continue
            entry, data = ZipInfo(path), source  # It has no date, so that builds agree.
            if is_loaded and path.endswith(".py"):
                # NumPy's docstrings are a third of its bytecode; vp's own are help, and stay.
                code = compile(source, path, "exec", optimize=0 if name == "vp" else 2)
                entry, data = ZipInfo(f"{path}c"), MAGIC_NUMBER + _NO_SOURCE + marshal.dumps(code)
            archive.writestr(entry, data, method, 9)
    return packed.getvalue()


if __name__ == "__main__":
    main()

"""Putting the site together.

The files that change with a release go in a folder named for their hash, so that no cache can mix
two releases.
"""

import json
import re
import shutil
import subprocess
import sys
from base64 import b64encode
from hashlib import sha256
from importlib.metadata import distributions
from pathlib import Path
from tempfile import TemporaryDirectory

from vp_app.cues import Cue, Win
from vp_cli.sound.effects import as_wav
from vp_engine.plugins.registry import DISTRIBUTION

HERE = Path(__file__).parent
WEB = HERE.parent
PYODIDE = WEB / "node_modules" / "pyodide"
PINS = HERE / "requirements.txt"
POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; "
    "style-src 'self'; img-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none'; "
    "form-action 'none'; require-trusted-types-for 'script'; trusted-types vp"
)
_SERVICE_WORKER = "service-worker.js"
_AT_THE_TOP = "manifest.webmanifest", "icon-192.png", "icon-512.png"
# Some hosts do not know that .mjs is JavaScript.
_RUNTIME = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}
_BEFORE_PLAY = "pyodide.asm.wasm", "python_stdlib.zip", "vp.zip.zst"
_HEAD = """<meta http-equiv="Content-Security-Policy" content="{policy}">
    <meta name="referrer" content="no-referrer">
    <link rel="manifest" href="manifest.webmanifest">
    <title>"""
_SCRIPTS = """<link rel="stylesheet" href="{version}/offline/offline.css">
    <script type="module" src="{version}/offline/main.js"></script>"""
_BODY = """</main>
    <footer id="small-print"></footer>
    <progress id="loading" aria-label="Loading vp" max="{size}" value="0"></progress>
    <section id="cover" aria-label="vp">
      <h1 class="first">Video poker</h1>
      <p>Loading. After this visit, vp needs no network.</p>
      <noscript>vp needs JavaScript.</noscript>
    </section>"""


def build(site: Path, plugins: list[str]) -> None:
    """Write the site in place of any that is there."""
    if site.exists() and any(site.iterdir()) and not (site / _SERVICE_WORKER).exists():
        sys.exit(f"{site} holds something other than vp's site, so it was left alone.")
    with TemporaryDirectory() as name:
        work = Path(name)
        release = work / "site" / "release"
        _install(work, plugins)
        _pack_python(work, release / "pyodide")
        _copy_page(release)
        publish(release)
        shutil.rmtree(site, ignore_errors=True)
        shutil.copytree(release.parent, site)


def run_python(pyodide: Path, script: Path, *arguments: str, cwd: Path) -> None:
    """Run a script under Pyodide, in Node, with the standard library that is in a folder."""
    command = ["node", HERE / "python.js", pyodide, script, *arguments]
    subprocess.run(list(map(str, command)), cwd=cwd, check=True)


def wheel_flags() -> list[str]:
    """Make pip choose the pinned wheels that Pyodide can load."""
    info = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    return [
        *("--only-binary=:all:", "--constraint", str(PINS)),
        *("--platform", f"pyemscripten_{info['abi_version']}_wasm32"),
        *("--python-version", info["python"], "--ignore-requires-python"),
    ]


def publish(release: Path) -> None:
    """Name a release's folder for its hash, and write the page and service worker beside it."""
    site = release.parent
    version = sha256(json.dumps([POLICY, _hashes(release)]).encode()).hexdigest()[:12]
    release = release.rename(site / version)
    size = sum((release / "pyodide" / name).stat().st_size for name in _BEFORE_PLAY)
    page = (WEB / "page" / "index.html").read_text(encoding="utf-8")
    for old, new in {
        'href="': f'href="{version}/page/',
        "<title>": _HEAD.format(policy=POLICY),
        '<script type="module" src="main.js"></script>': _SCRIPTS.format(version=version),
        "</header>": '</header>\n    <div id="notices" role="status"></div>',
        "</main>": _BODY.format(size=size),
    }.items():
        assert old in page, f"index.html no longer has {old}"
        page = page.replace(old, new)
    (site / "index.html").write_text(page, encoding="utf-8")
    (site / _SERVICE_WORKER).unlink(missing_ok=True)
    hashes = _hashes(site)
    facts = {
        "version": sha256(json.dumps(hashes).encode()).hexdigest()[:12],
        "policy": f"{POLICY}; frame-ancestors 'none'",
        "hashes": hashes,
    }
    code = (WEB / "offline" / _SERVICE_WORKER).read_text(encoding="utf-8")
    code = f"const RELEASE = {json.dumps(facts, indent=2)};\n\n{code}"
    (site / _SERVICE_WORKER).write_text(code, encoding="utf-8")


def _install(work: Path, plugins: list[str]) -> None:
    """Install wheels for Pyodide: NumPy in one folder, and all that play needs in another."""
    install = "install", *wheel_flags(), "--no-compile", "--upgrade", "--target", work / "vp"
    _pip("wheel", "--no-deps", "--wheel-dir", work / "wheels", WEB.parent.parent, *plugins)
    wheels = sorted((work / "wheels").iterdir())
    _pip(*install, "--no-deps", *wheels)
    # vp's other needs are a terminal's and a server's, so pip is not left to follow them.
    ours = {_package(it.name): it for it in distributions(path=[str(work / "vp")])}
    needs = [need for name in ours.keys() - {DISTRIBUTION} for need in ours[name].requires or ()]
    _pip(*install, "--requirement", PINS, *(need for need in needs if _package(need) not in ours))
    (work / "numpy").mkdir()
    for folder in [work / "vp" / "numpy", *(work / "vp").glob("numpy-*")]:
        folder.rename(work / "numpy" / folder.name)


def _package(requirement: str) -> str:
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement)[0]).lower()


def _pip(*arguments: object) -> None:
    quiet = "--quiet", "--disable-pip-version-check"
    subprocess.run([sys.executable, "-m", "pip", *quiet, *map(str, arguments)], check=True)


def _pack_python(work: Path, folder: Path) -> None:
    (work / "pyodide").mkdir()
    run_python(PYODIDE, HERE / "archives.py", cwd=work)
    shutil.copytree(work / "pyodide", folder)
    for name, served in _RUNTIME.items():
        shutil.copyfile(PYODIDE / name, folder / served)
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")


def _copy_page(release: Path) -> None:
    unserved = "*.py", "__pycache__", "*.ts", "*.json", "*.html", _SERVICE_WORKER, *_AT_THE_TOP
    for name in "page", "offline":
        shutil.copytree(WEB / name, release / name, ignore=shutil.ignore_patterns(*unserved))
    for name in _AT_THE_TOP:
        shutil.copyfile(WEB / "offline" / name, release.parent / name)
    (release.parent / "sounds").mkdir()
    for sound in (*Cue, *Win):
        (release.parent / "sounds" / f"{sound.value}.wav").write_bytes(as_wav(sound))


def _hashes(folder: Path) -> dict[str, str]:
    """Give each file's hash, as a browser checks it."""
    files = sorted(filter(Path.is_file, folder.rglob("*")))
    digests = {path.relative_to(folder).as_posix(): sha256(path.read_bytes()) for path in files}
    return {path: f"sha256-{b64encode(it.digest()).decode()}" for path, it in digests.items()}

"""Self-contained HTML pages, and saving one without harm to a log."""

from html import escape
from pathlib import Path

from vp_engine.errors import InputError
from vp_engine.log.recognition import holds_log

_STYLE = """
:root { color-scheme: light dark; --ink: #1c2430; --paper: #fff; --soft: #5b6675;
  --line: #d5dae1; --red: #c0262d; --accent: #1d5fbf; }
@media screen and (prefers-color-scheme: dark) {
  :root { --ink: #e6eaf0; --paper: #141922; --soft: #9aa6b5; --line: #323b49;
    --red: #ff7b80; --accent: #74a9ff; }
}
body { font: 16px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--paper);
  max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }
table { border-collapse: collapse; }
.red { color: var(--red); }
"""


def html_page(title: str, body: str, style: str = "") -> str:
    """Wrap a body, which must already be escaped, in a page that can load and run nothing."""
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        f"<title>{escape(title)}</title>\n<style>{_STYLE}{style}</style>\n"
        f"</head>\n<body>\n{body}\n</body>\n</html>\n"
    )


def require_page_target(path: Path) -> None:
    """Refuse a place where a page must not go. Call this before any slow work."""
    if holds_log(path):
        raise InputError(f"{path} is a vp log, and vp never replaces one; name another file.")
    if path.is_dir():
        raise InputError(f"{path} is a folder; name a file for the page.")
    if not path.parent.is_dir():
        raise InputError(f"there is no folder {path.parent} to hold {path.name}.")


def save_page(path: Path, page: str) -> None:
    """Write a page."""
    require_page_target(path)
    path.write_text(page, encoding="utf-8")

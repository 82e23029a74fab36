"""Using the page as a player does: by touch on a phone, and by mouse on a desktop."""

import re
from contextlib import contextmanager

from tests.support import ROOT

PATIENCE_MS = 90_000
_AXE = ROOT / "cli" / "vp_web" / "node_modules" / "axe-core" / "axe.min.js"

# The page gives up on a request after a few seconds, which a busy machine may need.
_PATIENT_PAGE = "AbortSignal.timeout = () => new AbortController().signal"

_OUT_OF_VIEW = """() => {
  const parts = ".place, .buttons button, .meter, .glass li, .talk, .verdict, .lines, .stages";
  const isOutside = (part) => {
    const box = part.getBoundingClientRect();
    const room = (part.closest(".glass, .felt") ?? document.body).getBoundingClientRect();
    return box.width > 0 && (box.left < room.left - 1 || box.top < room.top - 1 ||
      box.right > Math.min(room.right, innerWidth) + 1 ||
      box.bottom > Math.min(room.bottom, innerHeight) + 1);
  };
  const isCut = (part) => part.scrollWidth > part.clientWidth;
  const scrolls = (part) => part.scrollHeight > part.clientHeight || isCut(part);
  return [
    ...[...document.querySelectorAll(parts)].filter(isOutside),
    ...[...document.querySelectorAll(".pay, .meter, .buttons button")].filter(isCut),
    ...[...document.querySelectorAll("html, main")].filter(scrolls),
  ].map((part) => part.className || part.tagName);
}"""


class Player:
    def __init__(self, page, url, *, by_touch):
        self.page, self._by_touch = page, by_touch
        self.errors = []
        page.set_default_timeout(PATIENCE_MS)
        page.add_init_script(_PATIENT_PAGE)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note_breach)
        page.on("request", lambda sent: sent.url.startswith(url) or self.errors.append(sent.url))
        page.goto(url)

    def touch(self, locator):
        locator.tap() if self._by_touch else locator.click()

    def press(self, name, role="button"):
        """Press the control whose name starts with these words."""
        start = re.compile(f"^{re.escape(name)}", re.IGNORECASE)
        self.touch(self.page.get_by_role(role, name=start).first)

    def advance(self, label=""):
        """Press the main button. A key that does nothing shows that it is no double tap."""
        button = self.find(f".buttons .primary:has-text('{label}')")
        self.page.keyboard.press("0")
        self.touch(button)

    @contextmanager
    def answered(self):
        """Wait until vp has answered whatever is done within."""
        with self.page.expect_request_finished(lambda sent: sent.method == "POST"):
            yield

    def resize(self, device):
        self.page.set_viewport_size(size := device["viewport"])
        self.page.wait_for_function(
            "({width, height}) => innerWidth === width && document.body.offsetHeight === height",
            arg=size,
        )

    def hold(self, *positions):
        self.find(".place[aria-disabled=false]")
        for position in positions:
            self.touch(self.page.locator("button.place").nth(position - 1))

    def enter(self, *cards):
        for card in cards:
            self.touch(self.page.locator(".keypad").get_by_label(card).first)

    def visit(self, screen):
        if self._by_touch:
            self.press("Menu")
        links = self.page.locator("dialog" if self._by_touch else "header nav")
        self.touch(links.get_by_role("link", name=re.compile(f"^{screen}")))

    def find(self, selector):
        """Wait for something to show."""
        found = self.page.locator(selector).filter(visible=True).first
        found.wait_for()
        return found

    def sees(self, text, within="body"):
        self.page.locator(within).get_by_text(text).filter(visible=True).first.wait_for()

    def cards(self, selector=".place"):
        return [each.get_attribute("aria-label") for each in self.page.locator(selector).all()]

    def out_of_view(self):
        """Name the parts of the machine that do not fit the screen."""
        self.find(".cabinet")
        return self.page.evaluate(_OUT_OF_VIEW)

    def barriers(self):
        """List what axe-core finds serious."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(_AXE.read_text(encoding="utf-8"))
        found = self.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        serious = (each for each in found if each["impact"] in ("serious", "critical"))
        return [(each["id"], each["nodes"][0]["html"]) for each in serious]

    def _note_breach(self, message):
        if re.search("Content Security Policy|Trusted", message.text):
            self.errors.append(message.text)

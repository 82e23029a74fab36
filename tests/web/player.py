"""Using the page as a player does: by touch on a phone, and by mouse on a desktop."""

import re

from tests.support import ROOT

PATIENCE_MS = 90_000
_AXE = ROOT / "cli" / "vp_web" / "node_modules" / "axe-core" / "axe.min.js"

_LINK = """
  // The page gives up on a request after a few seconds, which a busy machine may need.
  const timeouts = new WeakMap();
  AbortSignal.timeout = () => {
    const timeout = new AbortController();
    timeouts.set(timeout.signal, timeout);
    return timeout.signal;
  };
  window.link = {
    delay: 0, isCut: false, lose: [], hang: [], mute: [], busy: 0,
    takes: (routes, route) => routes.includes(route) && routes.splice(routes.indexOf(route), 1),
    async carry(route, send, signal) {
      if (this.isCut || this.mute.includes(route)) throw new TypeError("cut");
      if (this.takes(this.hang, route))
        await new Promise((_, fail) => {
          signal.onabort = fail;
          this.timeOut = () => timeouts.get(signal).abort();
        });
      const counted = Number(route !== "play");
      this.busy += counted;
      try {
        const reply = await send();
        if (this.delay && counted) await new Promise((done) => setTimeout(done, this.delay));
        if (this.takes(this.lose, route)) throw new TypeError("lost");
        return reply;
      } finally {
        setTimeout(() => { this.busy -= counted; });
      }
    },
  };
"""

# Timers keep their order however busy the machine is, so these taps land as a player's would.
_TAPS = """(taps) => Promise.all(taps.map(([x, y, after]) => new Promise((done) => {
  const tap = () => {
    const target = document.elementFromPoint(x, y);
    target.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
    target.dispatchEvent(new PointerEvent("click", { bubbles: true, cancelable: true, detail: 1 }));
    done();
  };
  setTimeout(tap, after);
})))"""

_SMALL_TEXT = """() => [...document.querySelectorAll("body *")]
  .filter((part) => [...part.childNodes].some((node) => node.data?.trim()))
  .filter((part) => part.checkVisibility() && parseFloat(getComputedStyle(part).fontSize) < 11)
  .map((part) => part.textContent)"""

OUT_OF_VIEW = """() => {
  const parts = ".place, .buttons button, .meter, .glass li, .messages, .verdict, .lines, .stages";
  const isOutside = (part) => {
    const box = part.getBoundingClientRect();
    const room = (part.closest(".glass, .felt, .talk") ?? document.body).getBoundingClientRect();
    return box.width > 0 && (box.left < room.left - 1 || box.top < room.top - 1 ||
      box.right > Math.min(room.right, innerWidth) + 1 ||
      box.bottom > Math.min(room.bottom, innerHeight) + 1);
  };
  const isCut = (part) => part.scrollWidth > part.clientWidth;
  const scrolls = (part) => part.scrollHeight > part.clientHeight || isCut(part);
  return [
    ...[...document.querySelectorAll(parts)].filter(isOutside),
    ...[...document.querySelectorAll(".label, .pay, .meter, .buttons button")].filter(isCut),
    ...[...document.querySelectorAll("html, main")].filter(scrolls),
  ].map((part) => part.className || part.tagName);
}"""


class Player:
    def __init__(self, page, url, *, by_touch, wiring=""):
        self.page, self._by_touch = page, by_touch
        self.errors = []
        page.set_default_timeout(PATIENCE_MS)
        page.add_init_script(_LINK + wiring)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note_breach)
        ours = url.partition("?")[0], "blob:"
        page.on("request", lambda sent: sent.url.startswith(ours) or self.errors.append(sent.url))
        page.goto(url)

    def touch(self, locator):
        locator.tap() if self._by_touch else locator.click()

    def press(self, name, role="button"):
        """Press the control whose name starts with these words."""
        start = re.compile(f"^{re.escape(name)}", re.IGNORECASE)
        self.touch(self.page.get_by_role(role, name=start).first)

    def advance(self, label=""):
        """Press the main button, once it takes a press, and wait for vp's answer."""
        self.touch(self.find(f".buttons .primary:has-text('{label}')"))
        self.wait()

    def wait(self):
        """Wait until vp has answered all that was sent."""
        self.page.wait_for_function("() => !link.busy")

    def rest(self):
        """Wait until the page takes a move."""
        self.wait()
        self.page.wait_for_function("() => !document.querySelector('.settling, .resting')")

    def type(self, *keys):
        """Press keys, each once the page has answered the last."""
        for key in keys:
            self.rest()
            self.page.keyboard.press(key)

    def tap_in_time(self, *taps):
        """Tap where things lie now, each so many milliseconds from now, whatever is then there."""
        self.rest()
        boxes = [(self.find(selector).bounding_box(), after) for selector, after in taps]
        spots = [(b["x"] + b["width"] / 2, b["y"] + b["height"] / 2, after) for b, after in boxes]
        self.page.evaluate(_TAPS, spots)
        self.rest()

    def set_link(self, **how):
        """Make the link to vp `delay` replies, or cut it (`isCut`).

        Each of these is a list of routes: `mute` cuts them, `hang` leaves the next call to each
        unanswered, and `lose` delivers it but drops the reply.
        """
        self.page.evaluate("(how) => { Object.assign(link, how); }", how)

    def time_out(self):
        """Let the page's patience with a request that hangs run out."""
        self.page.evaluate("link.timeOut()")

    def go(self, address):
        self.page.evaluate("(address) => { location.hash = address; }", address)

    def choose(self, group, choice):
        options = self.page.get_by_role("group", name=group).filter(visible=True).last
        self.touch(options.get_by_role("radio", name=re.compile(f"^{re.escape(choice)}")).first)
        self.wait()

    def chosen(self, group):
        options = self.page.get_by_role("group", name=group).filter(visible=True).last
        return options.locator("label:has(:checked)").inner_text().splitlines()[0]

    def meter(self, label):
        return self.find(f".meter:has-text('{label}') .meter-value").inner_text()

    def resize(self, device):
        self.page.set_viewport_size(size := device["viewport"])
        self.page.wait_for_function(
            "({width, height}) => innerWidth === width && document.body.offsetHeight === height",
            arg=size,
        )
        self.page.evaluate("new Promise((done) => requestAnimationFrame(done))")

    def hold(self, *positions):
        self.find(".place[aria-disabled=false]")
        for position in positions:
            self.touch(self.page.locator("button.place").nth(position - 1))
        self.wait()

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
        """Name the parts of the machine that do not fit the screen, and any text too small."""
        self.find(".cabinet")
        return self.page.evaluate(OUT_OF_VIEW) + self.page.evaluate(_SMALL_TEXT)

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

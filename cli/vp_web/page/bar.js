/** The bar over every screen: the menu, the game's name, the options and the mute. */

import { closeDialog, showDialog } from "./dialog.js";
import { fill, html, refill, svg } from "./dom.js";
import { nextCoachMode, showOptions } from "./options.js";
import { changeSettings, settings } from "./settings.js";

/** @import { Display, Update } from "./types.js" */

const PLACES = [
  { name: "play", key: "p", title: "Play", about: "Back to the machine" },
  { name: "games", key: "g", title: "Games", about: "Game, pay table, lines and feature" },
  { name: "train", key: "d", title: "Practise", about: "Drills, tests and your progress" },
  { name: "review", key: "r", title: "Review", about: "Luck, skill, past hands and mistakes" },
  { name: "chart", title: "Chart", about: "The strategy for this machine" },
  { name: "hand", title: "Best hold", about: "Enter any hand" },
  { name: "identify", title: "Identify", about: "What is this machine?" },
  { name: "help", key: "?", title: "Help", about: "Rules and keys" },
];

const SPEAKER = "M3 9v6h4l5 4V5L7 9z";
const ICONS = {
  menu: "M3 6h18M3 12h18M3 18h18",
  back: "M15 5l-7 7 7 7",
  options: "M3 7h9m6 0h3M3 17h3m6 0h9M12 7a3 3 0 1 0 0-.01M6 17a3 3 0 1 0 0-.01",
  sound: `${SPEAKER}M16 9q2 3 0 6M19 6q4 6 0 12`,
  muted: `${SPEAKER}M16 9.5l5 5m0-5l-5 5`,
};

export class Bar {
  #name = html("span");
  #machine = html("small");
  #back = html("a", { href: "#play", class: "menu", "aria-label": "Back to play" }, icon("back"));
  #mute = html("button", { class: "plain", "aria-label": "Sound", click: toggleSound });
  #links = PLACES.map(({ name, title }) => html("a", { href: `#${name}` }, title));

  /** @param {HTMLElement} element */
  constructor(element) {
    const menu = { class: "plain menu", "aria-label": "Menu", click: showMenu };
    const options = { class: "plain", "aria-label": "Options", click: showOptions };
    fill(
      element,
      html("button", menu, icon("menu")),
      this.#back,
      html("a", { class: "title", href: "#games" }, this.#name, this.#machine),
      html("nav", {}, this.#links),
      html("button", options, icon("options")),
      this.#mute,
    );
    // A drill or a past hand may be of another game than the one in play.
    addEventListener("hand", (event) => this.#showGame(/** @type {CustomEvent} */ (event).detail));
    addEventListener("settings", () => this.#showSound());
    this.#showSound();
  }

  /**
   * @param {Update} update
   * @param {string} [screen] The screen on show, if that has changed.
   */
  show({ display }, screen) {
    this.#showGame(display);
    if (!screen) return;
    this.#back.hidden = screen === "play" || !display;
    for (const link of this.#links) link.ariaCurrent = link.hash === `#${screen}` ? "page" : null;
  }

  /** @param {Display | null} display */
  #showGame(display) {
    refill(this.#name, display?.view.game.title ?? "Video poker");
    refill(this.#machine, `${display?.machine || "Change game"} ▾`);
    this.#machine.hidden = !display;
    document.title = `${this.#name.textContent} · vp`;
  }

  #showSound() {
    this.#mute.ariaPressed = String(settings.sound);
    fill(this.#mute, icon(settings.sound ? "sound" : "muted"));
  }

  /** @param {string} key */
  onKey(key) {
    const place = key === "Escape" ? PLACES[0] : PLACES.find((each) => each.key === key);
    if (place) location.hash = place.name;
    else if (key === "o") showOptions();
    else if (key === "s") toggleSound();
    else if (key === "c") nextCoachMode();
    else return false;
    return true;
  }
}

function toggleSound() {
  changeSettings({ sound: !settings.sound });
}

function showMenu() {
  const links = PLACES.map(({ name, title, about }) =>
    html(
      "a",
      { class: "button", href: `#${name}`, click: closeDialog },
      title,
      html("small", {}, about),
    ),
  );
  showDialog("Menu", html("nav", { class: "menu-list", "aria-label": "Screens" }, links));
}

/** @param {keyof typeof ICONS} name */
function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

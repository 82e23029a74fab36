/** The bar over every screen: the menu, the game's name, the options and the mute. */

import { choices, table } from "./controls.js";
import { closeDialog, showDialog } from "./dialog.js";
import { fill, html, refill, svg } from "./dom.js";
import { changePreferences, game, preferences } from "./game.js";
import { host, insist } from "./transport.js";

/** @import { Preferences } from "./game.js" */
/** @import { Display } from "./types.js" */
/** @typedef {{name: string, title: string, summary: string, in_menu: boolean}} Place */

/** @type {Place[]} The questions follow these. */
const PLACES = [
  { name: "play", title: "Play", summary: "Back to the machine.", in_menu: true },
  { name: "games", title: "Games", summary: "Choose a machine.", in_menu: true },
  { name: "train", title: "Practise", summary: "Drills, tests and your progress.", in_menu: true },
  {
    name: "plan",
    title: "Plan a trip",
    summary: "Your machines, their cost, and a bankroll.",
    in_menu: true,
  },
  {
    name: "replay",
    title: "Past hands",
    summary: "Step through hands and mistakes.",
    in_menu: true,
  },
];
/** @type {Record<string, string>} */
const SHORTCUTS = { Escape: "play", p: "play", g: "games", d: "train", r: "review", "?": "help" };
/** @type {[Preferences["coach"], string][]} */
const COACH_MODES = [
  ["off", "Off"],
  ["after", "Comment after"],
  ["warn", "Warn me"],
];
const KEYS = [
  ["Space, Enter", "Deal, draw, or do what the yellow button says"],
  ["1 to 5", "Hold a card, or let it go; so do the arrows"],
  ["+ −", "Change the bet; or type it, or press B"],
  ["X", "Bet the most"],
  ["L", "Trace the next winning line on a grid"],
  ["H, E", "Get a hint; read the coach in full"],
  ["G, D, R", "Games; drills; the review"],
  ["C, S, O", "The coach's mode; sound; options"],
  ["?, Esc", "Help; back to the machine"],
  ["← → ↑ ↓", "In past hands: a step, or a whole hand"],
  ["B, N", "In past hands: an earlier mistake, or a later one"],
  ["V, W", "In past hands: an earlier big win, or a later one"],
  ["A, G", "In past hands: play by itself; go to a hand"],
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
  #links = html("nav");
  #places = [...PLACES, ...host.places];
  #screen = "";

  /** @param {HTMLElement} element */
  constructor(element) {
    const menu = { class: "plain", "aria-label": "Menu", click: () => showMenu(this.#places) };
    const options = { class: "plain", "aria-label": "Options", click: showOptions };
    fill(
      element,
      html("button", menu, icon("menu")),
      this.#back,
      html("a", { class: "title", href: "#games" }, this.#name, this.#machine),
      this.#links,
      html("button", options, icon("options")),
      this.#mute,
    );
    // A drill or a past hand may be of another game than the one in play.
    addEventListener("hand", (event) => {
      if (this.#screen !== "play") this.#showGame(/** @type {CustomEvent} */ (event).detail);
    });
    addEventListener("preferences", () => this.#showSound());
    this.#showSound();
    insist("questions", {}).then((questions) => {
      this.#places = [...PLACES, ...questions, ...host.places];
      this.#showLinks();
    });
  }

  /** @param {string} screen */
  show(screen) {
    this.#screen = screen;
    this.#showGame(game.reply.display);
    const { next_machine } = game.reply.update;
    if (next_machine) refill(this.#machine, `Next: ${next_machine}\u00a0▾`);
    this.#back.hidden = screen === "play" || screen === "welcome";
    this.#showLinks();
  }

  #showLinks() {
    const links = this.#places.map(({ name, title, in_menu }) => {
      const attributes = { href: `#${name}`, "aria-current": name === this.#screen && "page" };
      return in_menu && html("a", attributes, title);
    });
    refill(this.#links, links);
  }

  /** @param {Display | null} display */
  #showGame(display) {
    refill(this.#name, display?.view.game.title ?? "Video poker");
    refill(this.#machine, `${display?.subtitle || "Change game"}\u00a0▾`);
    this.#machine.hidden = !display;
    document.title = `${this.#name.textContent} · vp`;
  }

  #showSound() {
    this.#mute.ariaPressed = String(preferences().sound);
    fill(this.#mute, icon(preferences().sound ? "sound" : "muted"));
  }

  /** @param {string} key */
  onKey(key) {
    if (Object.hasOwn(SHORTCUTS, key)) location.hash = SHORTCUTS[key];
    else if (key === "o") showOptions();
    else if (key === "s") toggleSound();
    else if (key === "c") nextCoachMode();
    else return false;
    return true;
  }
}

function toggleSound() {
  changePreferences({ sound: !preferences().sound });
}

function nextCoachMode() {
  const now = COACH_MODES.findIndex(([mode]) => mode === preferences().coach);
  changePreferences({ coach: COACH_MODES[(now + 1) % COACH_MODES.length][0] });
}

/** @param {AbortSignal} [signal] Until then, they follow any change that is made elsewhere. */
export function coachChoices(signal) {
  const keys = choices("Coach", COACH_MODES, preferences().coach, (coach) =>
    changePreferences({ coach: /** @type {Preferences["coach"]} */ (coach) }),
  );
  const follow = () => {
    for (const key of keys.querySelectorAll("input"))
      key.checked = key.value === preferences().coach;
  };
  if (signal) addEventListener("preferences", follow, { signal });
  return keys;
}

function showOptions() {
  /** @type {(legend: string, name: keyof Preferences) => HTMLElement} */
  const toggle = (legend, name) =>
    choices(
      legend,
      Object.entries({ off: "Off", on: "On" }),
      preferences()[name] ? "on" : "off",
      (value) => changePreferences({ [name]: value === "on" }),
    );
  const options = [
    coachChoices(),
    toggle("Sound", "sound"),
    toggle("Four-colour deck", "four_colour"),
    toggle("Animations", "animations"),
  ];
  const keys = html("details", { class: "keys" }, html("summary", {}, "Keys"), table([], KEYS));
  showDialog("Options", html("div", { class: "halves" }, options), keys);
}

/** @param {Place[]} places */
function showMenu(places) {
  const [first, rest] = [true, false].map((isFirst) => {
    const links = places.map(({ name, title, summary, in_menu }) => {
      const attributes = { class: "button", href: `#${name}`, click: closeDialog };
      return in_menu === isFirst && html("a", attributes, title, html("small", {}, summary));
    });
    return html("nav", { class: "menu-list", "aria-label": isFirst ? "Screens" : "More" }, links);
  });
  showDialog("Menu", first, html("details", {}, html("summary", {}, "More"), rest));
}

/** @param {keyof typeof ICONS} name */
function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

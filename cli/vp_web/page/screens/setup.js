/** Setting up a game: its pay table or other options, its lines and its feature. */

import { awaited, choices, errorNotice } from "../controls.js";
import { showDialog } from "../dialog.js";
import { fill, html } from "../dom.js";
import { capitalised, percent } from "../figures.js";
import { ask, call, Failure } from "../server.js";
import { send } from "../table.js";

/** @import { Child } from "../dom.js" */
/** @import { Update } from "../types.js" */
/** @typedef {{name: string, choices: string[]}} Option */
/**
 * @typedef {object} Feature
 * @property {string} name
 * @property {string} title
 * @property {string} summary
 * @property {{name: string, what: string}[]} options
 * @property {number} most_lines
 * @property {number[]} known_lines Those on which nothing need be typed.
 */
/** @typedef {{options: Option[], chosen: Record<string, string>, features: Feature[] | null}} Menu */

const USUAL_LINES = [1, 3, 5, 10, 50, 100];

/**
 * @param {string} variant
 * @param {string} title
 */
export function setUp(variant, title) {
  showDialog(
    title,
    awaited("One moment…", async () => new Setup(variant, await call(`games/${variant}`)).element),
  );
}

/**
 * Ask for a machine, and go to it. A refusal is shown in `notice`.
 * @param {string} variant
 * @param {Record<string, string>} options
 * @param {HTMLElement} notice
 * @returns {Promise<Update["missing"]>} Numbers that vp must be told first.
 */
export async function playMachine(variant, options, notice) {
  try {
    const { refusal, missing } = await send({ type: "game", variant, options });
    fill(notice, refusal);
    if (!refusal) location.hash = "play";
    return missing;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    fill(notice, error.message);
    return null;
  }
}

class Setup {
  #notice = errorNotice();
  #machine = html("div", { class: "stack" });
  #numbers = html("div", { class: "stack" });
  /** @type {Record<string, string>} What the player has changed; the rest stays as last played. */
  #asked = {};
  /** @type {Map<string, HTMLInputElement[]>} The fields of each of the feature's options. */
  #fields = new Map();
  #variant;
  #menu;

  /**
   * @param {string} variant
   * @param {Menu} menu
   */
  constructor(variant, menu) {
    this.#variant = variant;
    this.#menu = menu;
    const options = menu.options.map((option) => this.#option(option));
    const features = menu.features && this.#features(menu.features);
    const play = html("button", { class: "primary", click: () => this.#play() }, "Play");
    const last = html("div", { class: "last stack" }, this.#notice, play);
    this.element = html(
      "div",
      { class: "stack" },
      options,
      features,
      this.#machine,
      this.#numbers,
      last,
    );
  }

  /** @param {Feature[]} features */
  #features(features) {
    const chosen = this.#menu.chosen.feature ?? "none";
    const titles = Object.fromEntries(features.map(({ name, title }) => [name, title]));
    this.#showLines(features.find(({ name }) => name === chosen));
    return choices("Feature", { none: "None", ...titles }, chosen, (value) => {
      this.#choose("feature", value);
      this.#showLines(features.find(({ name }) => name === value));
    });
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  #choose(name, value) {
    this.#asked[name] = value;
    fill(this.#notice);
  }

  /** @param {Option} option */
  #option({ name, choices: offered }) {
    const chosen = this.#menu.chosen[name];
    const onChoice = (/** @type {string} */ value) => {
      this.#choose(name, value);
      if (!offered.includes(value)) delete this.#asked[name];
    };
    const values = [...new Set([...offered, chosen])];
    return name === "paytable" && this.#menu.features
      ? payTables(this.#variant, values, chosen, onChoice)
      : choices(
          capitalised(name),
          values.map((value) => [value, value]),
          chosen,
          onChoice,
        );
  }

  /** @param {Feature | undefined} feature It decides what lines there may be. */
  #showLines(feature) {
    const { known_lines: known = [], most_lines: most = Number.POSITIVE_INFINITY } = feature ?? {};
    const wanted = Math.min(Number(this.#asked.lines ?? this.#menu.chosen.lines ?? 1), most);
    const isNew = feature?.name !== this.#menu.chosen.feature;
    const lines = isNew && !known.includes(wanted) ? (known[0] ?? wanted) : wanted;
    this.#choose("lines", String(lines));
    const counts = [...new Set([...USUAL_LINES, lines])].filter((count) => count <= most);
    fill(
      this.#machine,
      html("p", { class: "soft" }, feature?.summary),
      choices(
        "Lines",
        Object.fromEntries(counts.map((count) => [count, String(count)])),
        String(lines),
        (value) => this.#choose("lines", value),
      ),
    );
    this.#fields = new Map(feature?.options.map((option) => [option.name, [html("input")]]));
    const fields = feature?.options.map(({ name, what }) =>
      html("label", {}, `Its ${what}, from the top down`, this.#fields.get(name)),
    );
    const differs = html("details", {}, html("summary", {}, "If your machine differs"), fields);
    fill(this.#numbers, this.#fields.size > 0 && differs);
  }

  async #play() {
    const typed = [...this.#fields]
      .map(([name, fields]) => [
        name,
        fields
          .map((field) => field.value)
          .join(" ")
          .trim(),
      ])
      .filter(([, numbers]) => numbers);
    const options = { ...this.#asked, ...Object.fromEntries(typed) };
    const missing = await playMachine(this.#variant, options, this.#notice);
    if (!missing) return;
    const fields = missing.labels.map(() => html("input", { inputmode: "decimal" }));
    const labels = missing.labels.map((label, index) => html("label", {}, label, fields[index]));
    this.#fields.set(missing.name, fields);
    const question = html("p", {}, `${this.#notice.textContent} ${missing.question}`);
    fill(this.#numbers, question, html("div", { class: "numbers" }, labels));
    fill(this.#notice);
    fields[0].focus();
    question.scrollIntoView();
  }
}

/**
 * The tables can be chosen at once; their returns follow when vp has worked them out.
 * @param {string} variant
 * @param {string[]} names
 * @param {string} chosen
 * @param {(name: string) => void} onChoice
 */
function payTables(variant, names, chosen, onChoice) {
  const returns = names.map(() => html("small", {}, "…"));
  /** @type {[string, Child[]][]} */
  const labels = names.map((name, index) => [name, [name, returns[index]]]);
  const note = html("p", { class: "soft small" });
  /** @type {{name: string, return: number, note: string}[]} */
  let tables = [];
  /** @param {string} name */
  const tableNamed = (name) => tables.find((table) => table.name === name);
  const group = choices("Pay table, and its return", labels, chosen, (name) => {
    chosen = name;
    fill(note, tableNamed(name)?.note);
    onChoice(name);
  });
  const later = awaited("", async () => {
    tables = await ask("tables", { variant });
    names.forEach((name, index) => {
      const table = tableNamed(name);
      fill(returns[index], table ? percent(table.return) : "your own");
    });
    fill(note, tableNamed(chosen)?.note);
    return note;
  });
  return html("div", { class: "pay-tables" }, group, later);
}

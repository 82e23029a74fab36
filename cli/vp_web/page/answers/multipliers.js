/** A machine's multipliers, tapped in line by line. */

import { fill, html, refill } from "../dom.js";

/** @import { Parameter } from "../types.js" */
/** @import { OnChange } from "./form.js" */

/** Beyond these, a line has a place only once it has been reached. */
const FEW_LINES = 10;

/**
 * A key gives the marked line what it shows, and marks the next. The first key is for none.
 * @param {Parameter} parameter With no `most`, there are as many lines as are tapped in.
 * @param {string} value
 * @param {OnChange} onChange
 */
export function multiplierPad({ label, choices, most }, value, onChange) {
  const [none] = choices;
  let entered = value.split(",").flatMap((each) => each.trim() || []);
  while (most && entered.at(-1) === none) entered.pop();
  let at = Math.min(entered.length, (most ?? Infinity) - 1);
  const places = html("div", { class: "lines-shown" });
  const guide = html("small", { class: "soft", role: "status" });
  const keys = choices.map((choice) =>
    html("button", { type: "button", click: () => enter(choice) }, queue(choice, "None")),
  );
  const clear = html("button", { type: "button", click: () => change([], 0) }, "Clear");

  /** @param {string} choice */
  function enter(choice) {
    const lines = Array.from({ length: Math.max(entered.length, at + 1) }, shownOn);
    change(lines.with(at, choice), (at + 1) % (most ?? Infinity));
  }

  /** @type {(_: unknown, index: number) => string} */
  const shownOn = (_, index) => entered[index] ?? none;

  /**
   * @param {string[]} lines
   * @param {number} next
   */
  function change(lines, next) {
    [entered, at] = [lines, next];
    draw();
    // Every line is sent, since one number alone would be their sum.
    const length = entered.length && Math.max(most ?? 0, entered.length);
    onChange(Array.from({ length }, shownOn).join(), true);
  }

  /** @param {number} index */
  function mark(index) {
    at = index;
    draw();
    /** @type {HTMLElement} */ (places.children[index]).focus();
  }

  function draw() {
    const reached = Math.min(entered.length + 1, most ?? Infinity);
    const length = Math.max(most && most <= FEW_LINES ? most : reached, entered.length);
    const buttons = Array.from({ length }, shownOn).map((shown, index) => {
      const attributes = {
        type: "button",
        "aria-label": `Line ${index + 1}: ${shown === none ? "none" : shown}`,
        "aria-pressed": String(index === at),
        click: () => mark(index),
      };
      return html("button", attributes, queue(shown, "–"));
    });
    fill(places, buttons);
    refill(guide, `Tap what line ${at + 1} shows`);
  }

  /**
   * @param {string} choice
   * @param {string} forNone
   */
  function queue(choice, forNone) {
    const [now, ...later] = choice.split("-");
    if (choice === none) return [forNone];
    return [html("b", {}, `${now}×`), later.length > 0 && html("small", {}, ` ${later.join("-")}`)];
  }

  draw();
  const pad = html("div", { class: "multiplier-keys" }, keys);
  return html("div", { class: "multipliers", role: "group", "aria-label": label }, [
    places,
    html("p", {}, guide, clear),
    pad,
  ]);
}

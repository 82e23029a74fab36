/** What the app has to say of itself: in a strip over the screen, or in the screen's place. */

import { fill, html } from "../page/dom.js";

/** @import { Child } from "../page/dom.js" */

export const LAW =
  "vp is for practice and planning, away from the machine. Using a device to help your play in a " +
  "casino is a crime in Nevada (NRS 465.075), and other places have like laws.";
export const NO_STORAGE =
  "This browser gives vp no storage, as in some private windows. Your hands will be lost when " +
  "this tab closes, unless you save your log.";
export const NOT_LASTING =
  "This browser has not granted vp lasting storage, so it may clear your hands. Keep a backup.";

const strip = /** @type {HTMLElement} */ (document.getElementById("notices"));
const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));
let isFrozen = false;

addEventListener("keydown", (event) => isFrozen && event.stopImmediatePropagation(), true);

/**
 * Say something until the player dismisses it, or takes up its offer.
 * @param {string} words
 * @param {Record<string, () => unknown>} offers
 */
export function notify(words, offers = {}) {
  const buttons = Object.entries({ ...offers, "✕": () => {} }).map(([label, act]) => {
    const click = () => {
      notice.remove();
      act();
    };
    return html("button", { click, "aria-label": label === "✕" && "Dismiss" }, label);
  });
  const notice = html("div", {}, html("p", {}, words), buttons);
  for (const other of strip.children) if (other.isEqualNode(notice)) other.remove();
  strip.append(notice);
}

/** @param {boolean} frozen Whether the game on show takes no tap or key. */
export function freeze(frozen) {
  isFrozen = frozen;
  for (const part of document.querySelectorAll("#bar, #screen, #notices"))
    part.toggleAttribute("inert", frozen);
}

/** @param {(Child | Child[])[]} content What to show in the game's place; nothing, for the game. */
export function coverWith(...content) {
  fill(cover, ...content);
  freeze(content.length > 0);
}

/** An iPhone offers no button to install a web app, so its owner is told how. */
export function iPhoneAdvice() {
  const isInSafari = "standalone" in navigator && !navigator.standalone;
  return (
    isInSafari &&
    navigator.maxTouchPoints > 0 &&
    "To install vp, tap Share, then Add to Home Screen. The installed app starts with no hands: " +
      "save your log here, and load it there."
  );
}

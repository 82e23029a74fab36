/** The player's preferences. vp keeps them, so every browser and the terminal agree. */

import { toggleClasses } from "./dom.js";
import { call } from "./server.js";

/** @typedef {{sound: boolean, four_colour: boolean, animations: boolean}} Settings */

/** @type {Settings} */
export const settings = { sound: true, four_colour: false, animations: true };

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function isAnimated() {
  return settings.animations && !reducedMotion.matches;
}

export async function loadSettings() {
  apply(await call("settings"));
}

/** @param {Partial<Settings>} changes */
export async function changeSettings(changes) {
  apply(changes);
  await call("settings", changes);
}

/** @param {Partial<Settings>} values */
function apply(values) {
  Object.assign(settings, values);
  toggleClasses(document.body, { "four-colour": settings.four_colour, animated: isAnimated() });
  dispatchEvent(new Event("settings"));
}

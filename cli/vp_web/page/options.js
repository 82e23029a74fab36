/** The dialog of options. */

import { choices } from "./controls.js";
import { showDialog } from "./dialog.js";
import { html } from "./dom.js";
import { changeSettings, settings } from "./settings.js";
import { currentUpdate, send } from "./table.js";

const COACH_MODES = { off: "Off", after: "Comment after", warn: "Warn me" };

export function showOptions() {
  /**
   * @param {string} legend
   * @param {keyof typeof settings} name
   */
  const toggle = (legend, name) =>
    choices(legend, { off: "Off", on: "On" }, settings[name] ? "on" : "off", (value) =>
      changeSettings({ [name]: value === "on" }),
    );
  const options = [
    coachChoices(),
    toggle("Sound", "sound"),
    toggle("Four-colour deck", "four_colour"),
    toggle("Animations", "animations"),
  ];
  showDialog("Options", html("div", { class: "halves" }, options));
}

export function coachChoices() {
  return choices("Coach", COACH_MODES, currentUpdate().coach, setCoach);
}

export function nextCoachMode() {
  const modes = Object.keys(COACH_MODES);
  setCoach(modes[(modes.indexOf(currentUpdate().coach) + 1) % modes.length]);
}

/** @param {string} mode */
function setCoach(mode) {
  // Unlike a move, this means the same if the game has moved on, so it may be sent again.
  const intent = { type: "coach", mode };
  return send(intent).catch(() => send(intent));
}

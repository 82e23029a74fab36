/** Which of an update's messages the machine shows, and in what order. */

import { plainMessage } from "../machine/talk.js";

/** @import { Message, Update } from "../types.js" */

/** The cards already tell these. */
const PICTURED = ["draw", "hand"];
/** The topics that come before all others, the most urgent last. */
const URGENT = ["question", "cheer", "coach", "warning"];
/** The steps whose buttons do not say enough. */
const ASKED = ["action", "buy_in", "shuffle", "game"];
/** @type {Record<string, string>} */
const GUIDES = { hold: "Pick the cards to hold, then draw.", bet: "Place your bet." };

/** @param {Update} update */
export function messagesOf({ messages, prompt, refusal }) {
  const all = messages.filter(({ topic }) => !PICTURED.includes(topic));
  if (prompt.step !== "confirm" && all.some(({ topic }) => topic === "warning"))
    all.push(plainMessage("note", `To go ahead, ${prompt.button} again.`));
  if (refusal) all.push(plainMessage("warning", refusal));
  const asked = [prompt.reason, ASKED.includes(prompt.step) && prompt.question].filter(Boolean);
  if (asked.length) all.push(plainMessage("question", asked.join(" ")));
  if (!all.length && prompt.step in GUIDES) all.push(plainMessage("note", GUIDES[prompt.step]));
  // A phone has room for only the first few lines.
  const rank = (/** @type {Message} */ { topic }) => -URGENT.indexOf(topic);
  return all.sort((first, second) => rank(first) - rank(second));
}

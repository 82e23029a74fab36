/** The game and the player's preferences, as vp last told them. */

import { toggleClasses } from "./dom.js";
import { call, expectFailure, insist, retryDelay } from "./transport.js";
import { Turns } from "./turns.js";

/** @import { PlayReply, Routes } from "./types.js" */
/** @typedef {Routes["move"]["request"]["intent"]} Intent */
/** @typedef {PlayReply["preferences"]} Preferences */

const HEARTBEAT_MS = 1500;
const THINKING_MS = 300;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Turns<PlayReply, Intent>} */
export let game;
/** @type {Partial<Preferences>} Changes that are on show, and that vp has yet to save. */
let unsaved = {};
let applied = "";
let heartbeat = 0;

/**
 * Fetch the game, and keep it up to date: another tab may play, or vp may restart.
 * @param {(isOwn: boolean) => void} onReply
 */
export async function watchGame(onReply) {
  const first = /** @type {PlayReply} */ (await insist("play", {}));
  /** @type {(turn: PlayReply["turn"], intent: Intent) => Promise<PlayReply>} */
  const send = (turn, intent) => call("move", { turn, intent });
  game = new Turns(first, send, (isOwn) => {
    applyPreferences();
    onReply(isOwn);
    lookLater();
  });
  applyPreferences();
  document.addEventListener("visibilitychange", catchUp);
  lookLater();
}

export async function catchUp() {
  const look = () => call("play", { seen: game.reply.number });
  if (!document.hidden) await game.hear(look).catch(expectFailure);
  lookLater();
}

function lookLater() {
  clearTimeout(heartbeat);
  heartbeat = setTimeout(catchUp, game.reply.update.is_thinking ? THINKING_MS : HEARTBEAT_MS);
}

/** @returns {Preferences} */
export function preferences() {
  return { ...game.reply.preferences, ...unsaved };
}

export function isAnimated() {
  return preferences().animations && !reducedMotion.matches;
}

/** @param {Partial<Preferences>} changes They show at once, and are saved once vp is in reach. */
export async function changePreferences(changes) {
  const wanted = { ...unsaved, ...changes };
  unsaved = wanted;
  applyPreferences();
  const save = async () => (unsaved === wanted ? call("preferences", wanted) : null);
  while ((await game.hear(save).catch(expectFailure))?.isAway) await retryDelay();
  if (unsaved === wanted) unsaved = {};
  applyPreferences();
}

function applyPreferences() {
  const now = JSON.stringify(preferences());
  if (now === applied) return;
  applied = now;
  toggleClasses(document.body, {
    "four-colour": preferences().four_colour,
    animated: isAnimated(),
  });
  dispatchEvent(new Event("preferences"));
}

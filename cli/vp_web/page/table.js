/** The game as vp last told it. Intents go out from here, and updates come back. */

import { call, Failure, OutOfTouch } from "./server.js";

/** @import { Update } from "./types.js" */

const PATIENCE_MS = 6000;
const HEARTBEAT_MS = 2000;
const THINKING_MS = 400;

/** @type {Update} */
let latest;
let sent = 0;
/** @type {(update: Update, isFresh: boolean) => void} */
let listener = () => {};

export function currentUpdate() {
  return latest;
}

/**
 * Fetch the table, and keep it up to date: another tab may play, or vp may restart.
 * @param {typeof listener} onUpdate A fresh update is the answer to this page's own intent.
 */
export async function watchTable(onUpdate) {
  latest = await call("table", undefined, AbortSignal.timeout(PATIENCE_MS));
  listener = onUpdate;
  document.addEventListener("visibilitychange", catchUp);
  beat();
}

/**
 * Answer the update on show. If the game has moved on since, vp refuses, and the page catches up.
 * @param {{type: string} & Record<string, unknown>} intent
 */
export async function send(intent) {
  sent += 1;
  try {
    latest = await call(
      "table",
      { answers: latest.number, intent },
      AbortSignal.timeout(PATIENCE_MS),
    );
  } catch (error) {
    if (!(error instanceof OutOfTouch)) await catchUp();
    throw error;
  } finally {
    sent += 1;
  }
  listener(latest, true);
  return latest;
}

async function beat() {
  let waited = 0;
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, THINKING_MS));
    waited += THINKING_MS;
    if (waited < HEARTBEAT_MS && !latest.is_thinking) continue;
    waited = 0;
    await catchUp();
  }
}

async function catchUp() {
  if (document.hidden) return;
  const before = sent;
  try {
    const route = latest.is_thinking ? "table" : `table?seen=${latest.number}`;
    const update = await call(route, undefined, AbortSignal.timeout(PATIENCE_MS));
    // An answer that crossed with an intent may be older than what is on show.
    if (!update || sent !== before || (update.is_thinking && update.number === latest.number))
      return;
    latest = update;
    listener(latest, false);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
  }
}

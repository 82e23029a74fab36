/** Talking to vp. Every address is relative, so each request carries the key. */

import { html, refill } from "./dom.js";
import { screenSignal } from "./address.js";

const OUT_OF_TOUCH = "Out of touch with vp. Your game is safe. Trying again…";
const LOCKED_OUT = "This address no longer opens the game. Use the one that vp serve prints.";
const SLOW_MS = 400;
export const RETRY_MS = 2000;

let asking = new AbortController();

/** A request that came to nothing, with a message for the player. */
export class Failure extends Error {}

/** vp could not be reached. The page already says so. */
export class OutOfTouch extends Failure {}

/**
 * Call a route: a POST if there is a body. The answer is null if it is empty.
 * @param {string} route
 * @param {object} [body]
 * @param {AbortSignal} [signal] When to stop waiting.
 * @returns {Promise<any>}
 */
export async function call(route, body, signal) {
  let response;
  let text;
  const waiting = html("div", { class: "waiting" });
  const timer = setTimeout(() => body && document.body.append(waiting), SLOW_MS);
  try {
    response = await fetch(`api/${route}`, {
      method: body ? "POST" : "GET",
      headers: body ? { "Content-Type": "application/json" } : {},
      body: body ? JSON.stringify(body) : null,
      signal,
    });
    text = await response.text();
  } catch {
    if (signal?.reason?.name === "AbortError") throw new Failure("That was cancelled.");
    throw loseTouch(OUT_OF_TOUCH);
  } finally {
    clearTimeout(timer);
    waiting.remove();
  }
  if (response.status === 403) throw loseTouch(LOCKED_OUT);
  announce("");
  if (!response.ok) throw new Failure(text);
  return text ? JSON.parse(text) : null;
}

/**
 * Ask a question that may take seconds. The next one cancels it, and so does leaving the screen:
 * a browser has few connections, and play must always find one.
 * @param {string} route
 * @param {object} question
 */
export function ask(route, question = {}) {
  asking.abort();
  asking = new AbortController();
  return call(route, question, AbortSignal.any([asking.signal, screenSignal()]));
}

/** @param {string} message */
function loseTouch(message) {
  announce(message);
  return new OutOfTouch("vp could not be reached.");
}

/** @param {string} message */
function announce(message) {
  const notice = document.getElementById("out-of-touch");
  if (notice) refill(notice, message);
}

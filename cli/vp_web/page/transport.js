/** The one way to vp. */

/** @import { Params } from "./address.js" */
/** @import { Place } from "./bar.js" */
/** @import { Screen } from "./main.js" */
/** @import { Routes, Working } from "./types.js" */
/** @typedef {{signal?: AbortSignal, onProgress?: (share: number | null) => void}} Watch */

const PATIENCE_MS = 6000;
const RETRY_MS = 1500;
const OUT_OF_TOUCH = "Out of touch with vp. Trying again…";
const LOCKED_OUT = "This address no longer opens the game. Use the one that vp serve prints.";

/** A host other than the server fills this in, and then imports main.js. */
export const host = {
  exchange,
  /** @type {Place[]} Its own entries in the menu. */
  places: [],
  /** @type {Record<string, (params: Params) => Screen>} */
  screens: {},
};

/** Why vp has stopped, if it said so. That stays the truth until vp answers again. */
let lastWords = "";

/** A request that came to nothing, with a message for the player. */
export class Failure extends Error {
  /**
   * @param {"refused" | "stale" | "stopped" | "unreached" | "cancelled"} kind
   * @param {string} message
   */
  constructor(kind, message = "") {
    super(message);
    this.kind = kind;
  }

  /** Whether vp is away. The page then says so in a notice of its own. */
  get isAway() {
    return this.kind === "unreached" || this.kind === "stopped";
  }
}

/**
 * Call a route, and wait for any slow job that it starts.
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {Routes[Route]["request"]} body
 * @param {Watch} watch
 * @returns {Promise<Routes[Route]["reply"]>}
 */
export async function call(route, body, { signal, onProgress } = {}) {
  let { status, reply } = await post(route, body);
  while (status === 202) {
    const { job, progress = null } = /** @type {Working} */ (reply);
    const cancel = () => post("cancel", { job }).catch(expectFailure);
    if (signal?.aborted) {
      cancel();
      break;
    }
    onProgress?.(progress);
    signal?.addEventListener("abort", cancel);
    ({ status, reply } = await post("job", { job }));
    signal?.removeEventListener("abort", cancel);
  }
  if (signal?.aborted) throw new Failure("cancelled");
  if (status !== 200) throw new Failure(reply.kind, reply.message);
  return reply;
}

/**
 * Call a route that is safe to call twice, and go on trying for as long as vp is away.
 * @type {typeof call}
 */
export async function insist(route, body, watch = {}) {
  while (!watch.signal?.aborted) {
    try {
      return await call(route, body, watch);
    } catch (error) {
      if (!expectFailure(error).isAway) throw error;
      await retryDelay();
    }
  }
  throw new Failure("cancelled");
}

export function retryDelay() {
  return new Promise((resolve) => setTimeout(resolve, RETRY_MS));
}

/** @param {unknown} error Anything but a failure is a fault in the page, and is thrown on. */
export function expectFailure(error) {
  if (error instanceof Failure) return error;
  throw error;
}

/** @param {string} name */
export async function fetchSound(name) {
  return (await fetch(`sounds/${name}.wav`)).arrayBuffer();
}

/**
 * @param {string} route
 * @param {object} body
 */
async function post(route, body) {
  const answer = await host.exchange(route, body).catch(() => null);
  if (!answer || answer.status === 403) {
    announce(answer ? LOCKED_OUT : lastWords || OUT_OF_TOUCH);
    throw new Failure("unreached", "vp could not be reached.");
  }
  if (answer.reply?.kind === "stopped") lastWords = answer.reply.message;
  else if (answer.reply) lastWords = "";
  announce(lastWords);
  return answer;
}

/**
 * The address is relative, so it carries the key.
 * @param {string} route
 * @param {object} body
 * @returns {Promise<{status: number, reply: any}>}
 */
async function exchange(route, body) {
  const response = await fetch(`api/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  return { status: response.status, reply: response.status === 403 ? null : await response.json() };
}

/** @param {string} message */
function announce(message) {
  const notice = document.getElementById("away");
  if (notice && notice.textContent !== message) notice.textContent = message;
}

/** The page's end of a worker that runs Python. */

import { isCache, stashes, writeStash } from "./stashes.js";

/** The content policy lets a worker start only from an address that has passed through this. */
const policy = /** @type {any} */ (globalThis).trustedTypes?.createPolicy("vp", {
  createScriptURL: String,
});

/**
 * @param {string} path From this folder.
 * @returns {string}
 */
export function ownScript(path) {
  const address = new URL(path, import.meta.url).href;
  return policy?.createScriptURL(address) ?? address;
}

export class Python {
  /** @type {Record<string, (...details: any[]) => void>} What to do with each kind of news. */
  on = {};
  #worker;
  #name;
  #count = 0;
  /** @type {Map<number, {resolve: (value: any) => void, reject: (error: Error) => void}>} */
  #calls = new Map();
  /** @type {Map<string, Uint8Array>} The stashes, as the worker has them. */
  #stashes = new Map();
  #isStopped = false;

  /** @param {"play" | "jobs"} name */
  constructor(name) {
    this.#name = name;
    this.#worker = new Worker(ownScript("worker.js"), { type: "module", name });
    this.#worker.addEventListener("error", () => this.stop());
    this.#worker.addEventListener("message", ({ data }) => this.#hear(data));
  }

  /**
   * Call a method of the worker's class in `browser.py`. Calls begin in the order they are made.
   * @param {string} name
   * @param {unknown[]} details
   * @returns {Promise<any>}
   */
  async call(name, ...details) {
    if (this.#isStopped) throw new Error("The worker has stopped.");
    for (const [stash, data] of stashes) {
      if (this.#stashes.get(stash) === data || (isCache(stash) && this.#name === "play")) continue;
      this.#stashes.set(stash, data);
      this.#worker.postMessage({ name: "stash", details: [stash, data] });
    }
    const id = ++this.#count;
    this.#worker.postMessage({ id, name, details });
    const value = await new Promise((resolve, reject) => this.#calls.set(id, { resolve, reject }));
    return typeof value === "string" ? JSON.parse(value) : value;
  }

  stop() {
    this.#isStopped = true;
    this.#worker.terminate();
    for (const { reject } of this.#calls.values()) reject(new Error("The worker has stopped."));
    this.#calls.clear();
  }

  /** @param {{id: number, value: unknown, error?: string, news?: string, details: any[]}} message */
  #hear({ id, value, error, news, details }) {
    if (news === "failed") this.stop();
    else if (news === "stash") {
      this.#stashes.set(details[0], details[1]);
      writeStash(details[0], details[1]);
    } else if (news) this.on[news]?.(...details);
    else {
      const call = this.#calls.get(id);
      this.#calls.delete(id);
      if (error) call?.reject(new Error(error));
      else call?.resolve(value);
    }
  }
}

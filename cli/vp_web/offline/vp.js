/** vp itself: the worker that plays, and the carrying of its jobs. */

import { Jobs } from "./jobs.js";
import { Python } from "./python.js";

/** @typedef {{status: number, reply: any}} Exchanged */
/** @typedef {{game: string, failure: string, is_between_hands: boolean, is_backup_due: boolean}} Status */
/** @typedef {{kind: "sound" | "damaged" | "refused", words: string[]}} Verdict */

/** How long a request waits for its job, so that a quick one needs no second request. */
const PATIENCE_MS = 250;

export class Vp extends EventTarget {
  python = new Python("play");
  jobs = new Jobs();
  /** @type {"storage" | "memory" | "taken"} Where the log is. */
  place = "storage";
  #opening = Promise.withResolvers();
  /** Nothing else may be asked of the worker before this. */
  opened = this.#opening.promise;
  /** @type {Map<number, AbortController>} */
  #running = new Map();
  /** The log, as far as a job has wanted it. Only the worker that plays can read the file. */
  #log = Promise.resolve(new Blob());

  constructor() {
    super();
    this.python.on.start = (number, job, standsAlone) => this.#carry(number, job, standsAlone);
    this.python.on.cancel = (number) => this.#running.get(number)?.abort();
  }

  /** @returns {Promise<string[]>} What the player should be told. */
  async open() {
    const query = Object.fromEntries(new URLSearchParams(location.search));
    const { place, notices } = await this.python.call("open", JSON.stringify(query));
    this.place = place;
    if (place !== "taken") this.#opening.resolve(null);
    return notices;
  }

  /**
   * @param {string} route
   * @param {object} body
   * @returns {Promise<Exchanged>}
   */
  async exchange(route, body) {
    await this.opened;
    const answer = await this.python.call("handle", route, JSON.stringify(body));
    if (answer.status !== 202) return answer;
    const signal = new AbortController();
    await new Promise((done) => {
      this.addEventListener("ended", done, { signal: signal.signal });
      setTimeout(done, PATIENCE_MS);
    });
    signal.abort();
    return this.python.call("handle", "job", JSON.stringify(answer.reply));
  }

  /** @returns {Promise<Status>} */
  status() {
    return this.python.call("status");
  }

  /**
   * @param {File} file
   * @param {{signal: AbortSignal, onProgress: (share: number) => void}} watch
   * @returns {Promise<Verdict>}
   */
  async examine(file, watch) {
    const refusal = await this.python.call("too_large", file.name, file.size);
    const work = (/** @type {Python} */ python) => python.call("examine", file);
    const verdict = !refusal && (await this.jobs.run({ work, standsAlone: true, ...watch }));
    return verdict || { kind: "refused", words: [refusal || `${file.name} could not be checked.`] };
  }

  /**
   * @param {File} file
   * @param {boolean} needsSalvage
   * @param {(share: number) => void} onProgress
   * @returns {Promise<string>} Why nothing was loaded, if so.
   */
  async load(file, needsSalvage, onProgress) {
    this.jobs.stop();
    this.python.on.progress = onProgress;
    const refusal = await this.python.call("load", file, needsSalvage);
    this.#log = Promise.resolve(new Blob());
    this.jobs.warmUp();
    return refusal;
  }

  /** @returns {Promise<Blob>} */
  log() {
    this.#log = this.#log
      .catch(() => new Blob())
      .then(async (known) => new Blob([known, await this.python.call("log_from", known.size)]));
    return this.#log;
  }

  stop() {
    this.python.stop();
    this.jobs.stop();
  }

  /**
   * @param {number} number
   * @param {Uint8Array} job
   * @param {boolean} standsAlone
   */
  async #carry(number, job, standsAlone) {
    const running = new AbortController();
    this.#running.set(number, running);
    /** @type {(name: string, detail: unknown) => Promise<void>} */
    const pass = (name, detail) => this.python.call(name, number, detail).catch(() => {});
    const ending = await this.jobs.run({
      work: async (python) =>
        (await python.call("run", job)) ?? python.call("run", job, await this.log()),
      standsAlone,
      onProgress: (share) => pass("report", share),
      signal: running.signal,
    });
    this.#running.delete(number);
    pass("end", ending);
    this.dispatchEvent(new Event("ended"));
  }
}

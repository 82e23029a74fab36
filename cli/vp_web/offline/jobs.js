/** Slow work, in workers where it cannot hold up a deal. */

import { Python } from "./python.js";

/**
 * @typedef {object} Job
 * @property {(python: Python) => Promise<any>} work
 * @property {boolean} standsAlone If not, it is far quicker where the last of its kind ran.
 * @property {(share: number) => void} onProgress
 * @property {AbortSignal} signal
 */
/** @typedef {Job & {end: (result: any) => void, since: number}} Queued */
/** @typedef {{python: Python, job: Queued | null, isWarm: boolean, since: number}} Seat */

/** A phone has little memory, so a second worker starts only for a job that is kept waiting. */
const MOST_WORKERS = 2;
const WAIT_MS = 2000;
const IDLE_MS = 20_000;
/** To start a worker again takes about this long, so a cancelled job may have it to finish in. */
const GRACE_MS = 1500;
const TICK_MS = 250;

export class Jobs {
  /** @type {Seat[]} */
  #seats = [];
  /** @type {Queued[]} */
  #queue = [];
  #timer = 0;

  /** Have a worker ready before it is needed. */
  warmUp() {
    if (this.#seats.length === 0) this.#hire();
  }

  /**
   * The result is undefined if the job was cancelled, or its worker did not last.
   * @param {Job} job
   */
  run(job) {
    return new Promise((end) => {
      /** @type {Queued} */
      const queued = { ...job, end, since: performance.now() };
      job.signal.addEventListener("abort", () => {
        queued.since = performance.now();
        end(undefined);
      });
      this.#queue.push(queued);
      this.warmUp();
      this.#arrange();
    });
  }

  stop() {
    for (const job of this.#queue.splice(0)) job.end(undefined);
    for (const seat of this.#seats) this.#dismiss(seat);
  }

  #arrange() {
    const now = performance.now();
    this.#queue = this.#queue.filter((job) => !job.signal.aborted);
    for (const seat of this.#seats) {
      const { job, isWarm, since } = seat;
      const isSpare = !job && isWarm && seat !== this.#seats[0] && now - since > IDLE_MS;
      if (isSpare || (job?.signal.aborted && now - job.since > GRACE_MS)) this.#dismiss(seat);
    }
    for (const job of this.#queue) {
      if (!job.standsAlone && this.#seats.some((it) => it.job?.standsAlone === false)) continue;
      const free = this.#seats.find((seat) => seat.isWarm && !seat.job);
      const isStuck = (/** @type {Seat} */ seat) =>
        seat.job && !seat.job.signal.aborted && now - Math.max(job.since, seat.since) > WAIT_MS;
      if (free) this.#begin(free, job);
      else if (this.#seats.length < MOST_WORKERS && this.#seats.every(isStuck)) this.#hire();
    }
    clearTimeout(this.#timer);
    if (this.#queue.length > 0 || this.#seats.length > 1 || this.#seats[0]?.job)
      this.#timer = setTimeout(() => this.#arrange(), TICK_MS);
  }

  async #hire() {
    /** @type {Seat} */
    const seat = { python: new Python("jobs"), job: null, isWarm: false, since: 0 };
    seat.python.on.progress = (share) => seat.job?.onProgress(share);
    this.#seats.push(seat);
    try {
      await seat.python.call("warm_up");
      Object.assign(seat, { isWarm: true, since: performance.now() });
    } catch {
      if (this.#seats.includes(seat)) for (const job of this.#queue.splice(0)) job.end(undefined);
      this.#dismiss(seat);
    }
    this.#arrange();
  }

  /**
   * @param {Seat} seat
   * @param {Queued} job
   */
  async #begin(seat, job) {
    this.#queue = this.#queue.filter((other) => other !== job);
    Object.assign(seat, { job, since: performance.now() });
    job.end(await job.work(seat.python).catch(() => this.#dismiss(seat)));
    Object.assign(seat, { job: null, since: performance.now() });
    this.#arrange();
  }

  /** @param {Seat} seat */
  #dismiss(seat) {
    seat.python.stop();
    this.#seats = this.#seats.filter((other) => other !== seat);
  }
}

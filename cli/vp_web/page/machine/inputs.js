/** The player's taps and keys, taken in order, less the second half of a double tap. */

import { Failure } from "../server.js";

const DOUBLE_TAP_MS = 350;

export class Inputs {
  /** @type {(() => unknown)[]} */
  #waiting = [];
  #isBusy = false;
  #lastWasAdvance = false;
  #deafUntil = 0;
  #onFailure;

  /** @param {(failure: Failure) => void} onFailure */
  constructor(onFailure) {
    this.#onFailure = onFailure;
  }

  /**
   * Do something once all earlier input has been answered, so a hold typed ahead is not lost.
   * @param {() => unknown} action
   */
  take(action) {
    this.#lastWasAdvance = false;
    this.#run(action);
  }

  /**
   * Take a press that moves the game on, unless it comes straight after another such press.
   * @param {() => unknown} action
   */
  advance(action) {
    if (this.#lastWasAdvance && (this.#isBusy || performance.now() < this.#deafUntil)) return;
    this.#lastWasAdvance = true;
    this.pause(0);
    this.#run(action);
  }

  /**
   * Stretch the moment in which a second press counts as a slip.
   * @param {number} milliseconds
   */
  pause(milliseconds) {
    this.#deafUntil = performance.now() + DOUBLE_TAP_MS + milliseconds;
  }

  /** @param {() => unknown} action */
  async #run(action) {
    this.#waiting.push(action);
    if (this.#isBusy) return;
    this.#isBusy = true;
    try {
      for (let next = this.#waiting.shift(); next; next = this.#waiting.shift()) await next();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      this.#onFailure(error);
    } finally {
      this.#waiting = []; // What was typed ahead was meant for cards that never came.
      this.#isBusy = false;
    }
  }
}

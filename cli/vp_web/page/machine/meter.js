/** A lit figure, which can count up to its value. */

import { html, refill } from "../dom.js";
import { figure } from "../figures.js";

export class Meter {
  #label = html("span", { class: "meter-label" });
  #value = html("span", { class: "meter-value" });
  #frame = 0;

  /**
   * @param {string} kind
   * @param {() => void} [click]
   */
  constructor(kind, click) {
    const attributes = { class: `meter ${kind}`, click };
    this.element = html(click ? "button" : "div", attributes, this.#label, this.#value);
  }

  /**
   * @param {string} label
   * @param {number | string} value
   */
  show(label, value) {
    refill(this.#label, label);
    cancelAnimationFrame(this.#frame);
    refill(this.#value, typeof value === "number" ? figure(value) : value);
  }

  /**
   * @param {number} from
   * @param {number} to
   * @param {{after: number, over: number}} milliseconds
   */
  count(from, to, { after, over }) {
    const start = performance.now() + after;
    const step = () => {
      const share = Math.min(Math.max((performance.now() - start) / over, 0), 1);
      refill(this.#value, figure(Math.floor(from + (to - from) * share)));
      if (share < 1) this.#frame = requestAnimationFrame(step);
    };
    cancelAnimationFrame(this.#frame);
    step();
  }
}

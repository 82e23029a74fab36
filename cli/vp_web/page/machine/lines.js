/**
 * The lines above the first. They are painted on one canvas, since five hundred cards as elements
 * would make a phone stutter.
 */

import { html } from "../dom.js";
import { screenSignal } from "../lifetime.js";
import { settings } from "../settings.js";
import { bestGrid } from "./line-grid.js";
import { LinePainter } from "./line-painter.js";

/** @import { LineView } from "../types.js" */

export class Lines {
  #canvas = html("canvas", { role: "img" });
  element = html("div", { class: "lines" }, this.#canvas);
  /** @type {LineView[]} */
  #painted = [];
  #hasMultipliers = false;
  #size = { width: 0, height: 0 };
  #frame = 0;
  /** @type {LinePainter | undefined} */
  #painter;
  /** All that the painter was made for. */
  #look = "";

  constructor() {
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = contentRect;
      this.#paint(this.#painted);
    }).observe(this.element);
    addEventListener("settings", () => this.#paint(this.#painted), { signal: screenSignal() });
  }

  /**
   * @param {LineView[]} lines
   * @param {boolean} hasMultipliers Whether to leave room for one beside each line.
   * @param {number} milliseconds The time over which they replace the last lines, one by one.
   */
  show(lines, hasMultipliers, milliseconds) {
    this.#hasMultipliers = hasMultipliers;
    this.element.hidden = !lines.length;
    const wins = lines.filter((line) => line.payout).length;
    this.#canvas.ariaLabel = `Lines 2 to ${lines.length + 1}: ${wins} paid`;
    const before = this.#painted.length === lines.length ? this.#painted : lines;
    const start = performance.now();
    const step = () => {
      const share = milliseconds ? (performance.now() - start) / milliseconds : 1;
      this.#paint(
        lines.map((line, index) => (index + 1 <= share * lines.length ? line : before[index])),
      );
      if (share < 1) this.#frame = requestAnimationFrame(step);
    };
    cancelAnimationFrame(this.#frame);
    step();
  }

  /** @param {LineView[]} lines */
  #paint(lines) {
    this.#painted = lines;
    if (!lines.length || !this.#size.width) return;
    const { width, height } = this.#size;
    const look = [lines.length, this.#hasMultipliers, width, height, settings.four_colour].join();
    if (!this.#painter || this.#look !== look) {
      this.#canvas.width = Math.round(width * devicePixelRatio);
      this.#canvas.height = Math.round(height * devicePixelRatio);
      const grid = bestGrid(lines.length, lines[0].cards.length, this.#hasMultipliers, this.#size);
      this.#painter = new LinePainter(this.#canvas, grid);
      this.#look = look;
    }
    this.#painter.paint(lines);
  }
}

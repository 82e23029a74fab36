/** Painting lines on a grid: their cards, multipliers and prizes. */

import { Bitmaps } from "../cards/bitmaps.js";
import { CARD_HEIGHT, CARD_WIDTH } from "../cards/faces.js";
import { figure } from "../figures.js";
import { PITCH } from "./line-grid.js";

/** @import { LineView } from "../types.js" */
/** @import { Grid } from "./line-grid.js" */

const BORDER = 9;
const LOSING_OPACITY = 0.76;
/** Without a prize on them, the lines that won must stand out more. */
const UNLABELLED_LOSING_OPACITY = 0.45;

export class LinePainter {
  #pen;
  #grid;
  #scale;
  #font;
  #colours;
  #bitmaps;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Grid} grid
   */
  constructor(canvas, grid) {
    const style = getComputedStyle(canvas);
    /** @param {string} name */
    const colour = (name) => style.getPropertyValue(`--${name}`);
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    Object.assign(this.#pen, { textAlign: "center", textBaseline: "middle" });
    this.#grid = grid;
    this.#scale = grid.scale * devicePixelRatio;
    this.#font = style.fontFamily;
    this.#colours = { gold: colour("gold"), cyan: colour("cyan"), night: colour("night") };
    this.#bitmaps = new Bitmaps(this.#scale, grid.height, colour);
  }

  /** @param {LineView[]} lines */
  paint(lines) {
    const pen = this.#pen;
    pen.resetTransform();
    pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
    for (const [index, line] of lines.entries()) this.#line(line, ...this.#grid.place(index));
  }

  /**
   * @param {LineView} line
   * @param {number} x
   * @param {number} y
   */
  #line(line, x, y) {
    const [pen, scale] = [this.#pen, this.#scale];
    const { height, band, margin } = this.#grid;
    const width = (line.cards.length - 1) * PITCH + CARD_WIDTH;
    const moveToLine = () => pen.setTransform(scale, 0, 0, scale, x * scale, y * scale);
    moveToLine();
    if (line.payout) {
      this.#box(
        this.#colours.gold,
        -BORDER,
        -BORDER,
        width + 2 * BORDER,
        height + band + 2 * BORDER,
      );
    }
    if (margin) this.#multipliers(line);
    pen.resetTransform(); // Cards land on whole pixels, to stay sharp.
    const losing = band || height === CARD_HEIGHT ? LOSING_OPACITY : UNLABELLED_LOSING_OPACITY;
    pen.globalAlpha = line.payout || line.is_open ? 1 : losing;
    for (const [position, card] of line.cards.entries()) {
      const left = Math.round((x + position * PITCH) * scale);
      pen.drawImage(this.#bitmaps.of(card), left, Math.round(y * scale));
    }
    pen.globalAlpha = 1;
    moveToLine();
    if (line.payout) this.#prize(`${line.pay?.label}  ${figure(line.payout)}`, width);
  }

  /** @param {LineView} line */
  #multipliers({ multiplier, next_multiplier }) {
    const { height, band, margin } = this.#grid;
    const { gold, cyan } = this.#colours;
    const [x, widest] = [-margin / 2 - BORDER, margin - BORDER];
    const middle = (height + band) / 2;
    const apart = multiplier > 1 && next_multiplier > 1 ? middle / 2 : 0;
    if (multiplier > 1) this.#words(`${multiplier}×`, gold, 56, x, middle + apart, widest);
    if (next_multiplier > 1)
      this.#words(`▸${next_multiplier}×`, cyan, 46, x, middle - apart, widest);
  }

  /**
   * @param {string} words
   * @param {number} width
   */
  #prize(words, width) {
    const { height, band } = this.#grid;
    const { gold, night } = this.#colours;
    if (band)
      this.#words(words, night, band * 1.1, width / 2, height + (band + BORDER) * 0.55, width);
    if (height !== CARD_HEIGHT) return;
    const size = 28;
    this.#box(gold, width * 0.17, height - size, width * 0.66, size + BORDER);
    this.#words(words, night, size, width / 2, height - size * 0.3, width * 0.62);
  }

  /**
   * @param {string} colour
   * @param {[x: number, y: number, width: number, height: number]} place
   */
  #box(colour, ...place) {
    this.#pen.fillStyle = colour;
    this.#pen.beginPath();
    this.#pen.roundRect(...place, 9);
    this.#pen.fill();
  }

  /**
   * @param {string} words
   * @param {string} colour
   * @param {number} size
   * @param {[x: number, y: number, widest: number]} place
   */
  #words(words, colour, size, ...place) {
    this.#pen.font = `700 ${size}px ${this.#font}`;
    this.#pen.fillStyle = colour;
    this.#pen.fillText(words, ...place);
  }
}

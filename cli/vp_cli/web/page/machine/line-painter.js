/** Painting one line of many: its cards, its multipliers and its prize. */

import { CARD_HEIGHT, CARD_WIDTH, fullFace, SUIT_COLOUR, smallFace } from "../cards/faces.js";
import { figure } from "../figures.js";
import { PITCH } from "./line-grid.js";

/** @import { Figure } from "../cards/faces.js" */
/** @import { CardView, LineView } from "../types.js" */
/** @import { Grid } from "./line-grid.js" */

const COLOURS = ["c", "d", "h", "s", "k", "paper", "wild", "back", "gold", "night", "cyan"];
const BORDER = 9;
const LOSING_OPACITY = 0.62;

/** @type {Map<string, Path2D>} */
const paths = new Map();

export class LinePainter {
  #pen;
  #grid;
  #font;
  #colours;

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {CSSStyleDeclaration} style
   * @param {Grid} grid
   */
  constructor(pen, style, grid) {
    this.#pen = Object.assign(pen, { lineCap: "round", lineJoin: "round" });
    Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
    this.#grid = grid;
    this.#font = style.fontFamily;
    this.#colours = Object.fromEntries(
      COLOURS.map((name) => [name, style.getPropertyValue(`--${name}`)]),
    );
  }

  /**
   * @param {LineView} line
   * @param {number} index
   */
  paint(line, index) {
    const { height, band, margin, place } = this.#grid;
    const [x, y] = place(index);
    const width = (line.cards.length - 1) * PITCH + CARD_WIDTH;
    this.#moveTo(x, y);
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
    const hasLost = !line.payout && !line.is_open;
    this.#pen.globalAlpha = hasLost ? LOSING_OPACITY : 1;
    line.cards.forEach((card, position) => {
      this.#card(card, x + position * PITCH, y);
    });
    this.#pen.globalAlpha = 1;
    this.#moveTo(x, y);
    if (line.payout) this.#prize(`${line.pay?.label}  ${figure(line.payout)}`, width);
  }

  /**
   * @param {CardView} view
   * @param {number} x
   * @param {number} y
   */
  #card({ card, wild }, x, y) {
    const { height } = this.#grid;
    const isFull = height === CARD_HEIGHT;
    const paper = wild ? "wild" : card || isFull ? "paper" : "back";
    this.#moveTo(x, y);
    this.#box(this.#colours[paper], 0, 0, CARD_WIDTH, height);
    const figures = isFull ? fullFace(card) : card ? smallFace(card, height) : [];
    for (const each of figures) this.#figure(each, this.#colours[card?.[1] ?? "back"], x, y);
  }

  /**
   * @param {Figure} figure
   * @param {string} suitColour
   * @param {number} left
   * @param {number} top
   */
  #figure({ outline, place: [x, y, scale], fill, stroke, width = 1 }, suitColour, left, top) {
    const pen = this.#pen;
    const path = paths.get(outline) ?? new Path2D(outline);
    paths.set(outline, path);
    this.#moveTo(left + x, top + y, scale);
    if (fill) {
      pen.fillStyle = fill === SUIT_COLOUR ? suitColour : fill;
      pen.fill(path);
    }
    if (stroke) {
      pen.strokeStyle = stroke === SUIT_COLOUR ? suitColour : stroke;
      pen.lineWidth = width;
      pen.stroke(path);
    }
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
   * @param {number} x
   * @param {number} y
   */
  #moveTo(x, y, zoom = 1) {
    const scale = this.#grid.scale * devicePixelRatio;
    this.#pen.setTransform(scale * zoom, 0, 0, scale * zoom, x * scale, y * scale);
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

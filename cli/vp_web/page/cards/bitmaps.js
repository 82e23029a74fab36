/** Cards painted once, to be stamped on a canvas many times. */

import { CARD_HEIGHT, CARD_WIDTH, fullFace, SUIT_COLOUR, smallFace } from "./faces.js";

export class Bitmaps {
  /** @type {Map<string, HTMLCanvasElement>} */
  #painted = new Map();
  #scale;
  #height;
  #colour;

  /**
   * @param {number} scale Device pixels to a hundredth of a card's width.
   * @param {number} height A card that is short of full height has a small face.
   * @param {(name: string) => string} colour Looks up one of cards.css.
   */
  constructor(scale, height, colour) {
    this.#scale = scale;
    this.#height = height;
    this.#colour = colour;
  }

  /** @param {{card: string | null, wild?: boolean}} view */
  of({ card, wild = false }) {
    const key = `${card} ${wild}`;
    const bitmap = this.#painted.get(key) ?? this.#paint(card, wild);
    this.#painted.set(key, bitmap);
    return bitmap;
  }

  /**
   * @param {string | null} card
   * @param {boolean} isWild
   */
  #paint(card, isWild) {
    const [scale, height] = [this.#scale, this.#height];
    const bitmap = document.createElement("canvas");
    bitmap.width = Math.max(Math.round(CARD_WIDTH * scale), 1);
    bitmap.height = Math.max(Math.round(height * scale), 1);
    const pen = /** @type {CanvasRenderingContext2D} */ (bitmap.getContext("2d"));
    const isFull = height === CARD_HEIGHT;
    pen.fillStyle = this.#colour(isWild ? "wild" : card || isFull ? "paper" : "back");
    pen.roundRect(0, 0, bitmap.width, bitmap.height, 8 * scale);
    pen.fill();
    Object.assign(pen, { lineCap: "round", lineJoin: "round" });
    /** @param {string} paint */
    const colourOf = (paint) => (card && paint === SUIT_COLOUR ? this.#colour(card[1]) : paint);
    const figures = isFull ? fullFace(card) : card ? smallFace(card, height) : [];
    for (const {
      outline,
      place: [x, y, zoom],
      fill,
      stroke,
      width = 1,
    } of figures) {
      const path = new Path2D(outline);
      pen.setTransform(scale * zoom, 0, 0, scale * zoom, x * scale, y * scale);
      if (fill) Object.assign(pen, { fillStyle: colourOf(fill) }).fill(path);
      if (stroke)
        Object.assign(pen, { strokeStyle: colourOf(stroke), lineWidth: width }).stroke(path);
    }
    return bitmap;
  }
}

/**
 * The lines above the first. They are painted on one canvas, since five hundred cards as elements
 * would make a phone stutter.
 */

import { screenSignal } from "../address.js";
import { Bitmaps } from "../cards/bitmaps.js";
import { CARD_HEIGHT, CARD_WIDTH } from "../cards/faces.js";
import { figure, html } from "../dom.js";
import { bestGrid, PITCH } from "./line-grid.js";

/** @import { LineView } from "../types.js" */
/** @import { Carries, Grid } from "./line-grid.js" */
/** @import { MarkedCard } from "./row.js" */
/** @typedef {{prize: string, later: string, isOpen: boolean, isBest: boolean}} Told */
/** @typedef {Omit<LineView, "cards"> & Told & {cards: MarkedCard[]}} Line */

const BORDER = 9;
const SMALLEST_TEXT_PIXELS = 11;
/** The height of the words that are printed on full cards. */
const PRINTED = 28;
const LOSING_OPACITY = 0.76;
/** Without a prize on them, the lines that won must stand out more. */
const UNLABELLED_LOSING_OPACITY = 0.45;

export class Lines {
  #canvas = html("canvas");
  #button;
  /** @type {Line[]} */
  #painted = [];
  /** @type {Carries} */
  #carries = "";
  #size = { width: 0, height: 0 };
  #frame = 0;
  /** @type {Painter | undefined} */
  #painter;
  /** All that the painter was made for. */
  #look = "";

  /** @param {(index: number | undefined) => void} onPress A key presses no one line. */
  constructor(onPress) {
    /** @param {MouseEvent} event */
    const click = ({ detail, offsetX, offsetY }) =>
      onPress(detail ? this.#painter?.nearest(this.#painted, offsetX, offsetY) : undefined);
    this.#button = html("button", { class: "plain", click }, this.#canvas);
    this.element = html("div", { class: "lines" }, this.#button);
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = contentRect;
      this.#paint(this.#painted);
    }).observe(this.element);
    addEventListener("preferences", () => this.#paint(this.#painted), { signal: screenSignal() });
  }

  /**
   * @param {Line[]} lines
   * @param {Carries} carries
   * @param {number} milliseconds The time over which they replace the last lines, one by one.
   */
  show(lines, carries, milliseconds) {
    this.#carries = carries;
    this.element.hidden = !lines.length;
    const wins = lines.filter((line) => line.payout).length;
    this.#button.ariaLabel = `Lines 2 to ${lines.length + 1}: ${wins} paid`;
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

  /** @param {Line[]} lines */
  #paint(lines) {
    this.#painted = lines;
    if (!lines.length || !this.#size.width) return;
    const { width, height } = this.#size;
    const deck = document.body.classList.contains("four-colour");
    const look = [lines.length, this.#carries, width, height, deck].join();
    if (!this.#painter || this.#look !== look) {
      this.#canvas.width = Math.round(width * devicePixelRatio);
      this.#canvas.height = Math.round(height * devicePixelRatio);
      const grid = bestGrid(lines.length, lines[0].cards.length, this.#carries, this.#size);
      this.#painter = new Painter(this.#canvas, grid);
      this.#look = look;
    }
    this.#painter.paint(lines);
  }
}

/** Paints lines on a grid: their cards, multipliers and prizes. */
class Painter {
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
    this.#colours = Object.fromEntries(["gold", "cyan", "night", "hot"].map((n) => [n, colour(n)]));
    this.#bitmaps = new Bitmaps(this.#scale, grid.height, colour);
  }

  /** @param {Line[]} lines */
  paint(lines) {
    const pen = this.#pen;
    pen.resetTransform();
    pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
    for (const [index, line] of lines.entries()) if (!line.isBest) this.#line(line, index);
    // The best line is last, so that its wide frame lies over its neighbours.
    for (const [index, line] of lines.entries()) if (line.isBest) this.#line(line, index);
  }

  /**
   * Find the line under a point.
   * @param {Line[]} lines
   * @param {number} left In pixels.
   * @param {number} top
   */
  nearest(lines, left, top) {
    const { place, scale, height } = this.#grid;
    const distances = lines.map((line, index) => {
      const [x, y] = place(index);
      const across = Math.max(x - left / scale, left / scale - x - widthOf(line), 0);
      return Math.hypot(across, top / scale - y - height / 2);
    });
    return distances.indexOf(Math.min(...distances));
  }

  /**
   * @param {Line} line
   * @param {number} index
   */
  #line(line, index) {
    const [pen, scale, width] = [this.#pen, this.#scale, widthOf(line)];
    const { height, band, margin, place } = this.#grid;
    const [x, y] = place(index);
    const moveToLine = () => pen.setTransform(scale, 0, 0, scale, x * scale, y * scale);
    /** @type {(colour: string, edge: number) => void} */
    const frame = (colour, edge) =>
      this.#box(colour, -edge, -edge, width + 2 * edge, height + band + 2 * edge);
    moveToLine();
    if (line.isBest) frame(this.#colours.hot, BORDER + 3 / this.#grid.scale);
    if (line.payout) frame(this.#colours.gold, BORDER);
    if (margin) this.#multipliers(line);
    pen.resetTransform(); // Cards land on whole pixels, to stay sharp.
    const losing = band || height === CARD_HEIGHT ? LOSING_OPACITY : UNLABELLED_LOSING_OPACITY;
    pen.globalAlpha = line.payout || line.isOpen ? 1 : losing;
    for (const [position, card] of line.cards.entries()) {
      const left = Math.round((x + position * PITCH) * scale);
      pen.drawImage(this.#bitmaps.of(card), left, Math.round(y * scale));
    }
    pen.globalAlpha = 1;
    moveToLine();
    if (line.later && this.#grid.hasStreaks) this.#streak(line);
    if (line.payout) this.#prize(line, width);
  }

  /** @param {Line} line If there is room for one alone, it is the one that waits. */
  #multipliers({ multiplier, later }) {
    const { height, band, margin, scale, hasStreaks } = this.#grid;
    const [x, widest, middle] = [-margin / 2 - BORDER, margin - BORDER, (height + band) / 2];
    const next = hasStreaks ? "" : later;
    const hasRoom = middle * scale >= SMALLEST_TEXT_PIXELS;
    const apart = hasRoom && multiplier > 1 && next ? middle / 2 : 0;
    if (next) this.#words(`▸${next}`, this.#colours.cyan, 46, x, middle - apart, widest);
    if (multiplier > 1 && (apart || !next))
      this.#words(`${multiplier}×`, this.#colours.gold, 56, x, middle + apart, widest);
  }

  /** @param {Line} line */
  #streak({ later }) {
    const { top, size } = this.#strip;
    const [left, words] = [-this.#grid.margin * 0.85, `▸${later}`];
    const width = this.#measure(words, size) + 2 * BORDER;
    this.#box(this.#colours.cyan, left, top, width, size + BORDER / 2);
    this.#words(words, this.#colours.night, size, left + width / 2, top + size * 0.6, width);
  }

  /**
   * @param {Line} line
   * @param {number} width
   */
  #prize({ prize, payout, later }, width) {
    const { height, band, scale, hasStreaks } = this.#grid;
    const [{ top, size }, { gold, night }] = [this.#strip, this.#colours];
    const isAside = hasStreaks && later;
    const hasName = width * scale > (isAside ? 200 : 105);
    const words = `${hasName ? `${prize}  ` : ""}${figure(payout)}`;
    const widest = band ? width : width * 0.62;
    const used = Math.min(this.#measure(words, size), widest);
    const x = isAside ? width - used / 2 - BORDER : width / 2;
    if (!band && height !== CARD_HEIGHT) return;
    if (!band)
      this.#box(gold, x - used / 2 - 2 * BORDER, top, used + 4 * BORDER, size + BORDER / 2);
    this.#words(words, night, size, x, top + size * 0.6, widest);
  }

  /** Where a line's words go: in its band, or else printed on its cards. */
  get #strip() {
    const { height, band } = this.#grid;
    return { top: height + BORDER / 2 - (band ? 0 : PRINTED), size: band || PRINTED };
  }

  /**
   * @param {string} words
   * @param {number} size
   */
  #measure(words, size) {
    this.#setFont(size);
    return this.#pen.measureText(words).width;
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
   * Write words, at a size that can be read. Where a line is lower than that, a dot stands in.
   * @param {string} words
   * @param {string} colour
   * @param {number} size
   * @param {[x: number, y: number, widest: number]} place
   */
  #words(words, colour, size, ...place) {
    const { height, band, scale } = this.#grid;
    const least = SMALLEST_TEXT_PIXELS / scale;
    if (height + band < least * 0.8) return this.#box(colour, place[0] - 20, place[1] - 25, 50, 50);
    this.#setFont(size);
    this.#pen.fillStyle = colour;
    this.#pen.fillText(words, ...place);
  }

  /** @param {number} size */
  #setFont(size) {
    const least = SMALLEST_TEXT_PIXELS / this.#grid.scale;
    this.#pen.font = `700 ${Math.max(size, least)}px ${this.#font}`;
  }
}

/** @param {Line} line */
function widthOf({ cards }) {
  return (cards.length - 1) * PITCH + CARD_WIDTH;
}

/** The rest of a grid whose lines are paths, around the row that is dealt, and the paths on it. */

import { fill, html, refill, svg, toggleClasses, withVariables } from "../dom.js";
import { CardRow } from "./row.js";

/** @import { View } from "../types.js" */
/** @import { MarkedCard } from "./row.js" */

const FACE_DOWN = { card: null };
/** The distance between cards' middles, as felt.css lays them out, in hundredths of a width. */
const [ACROSS, DOWN] = [106, 146];
/** A path runs a little below the middles, clear of the ranks. */
const DEPTH = 0.62;

export class Paths {
  above = html("div");
  below = html("div");
  #picture = svg("svg", { "aria-hidden": "true" });
  #numbers = html("div", { class: "numbers-of-lines", "aria-hidden": "true" });
  #button = html("button", { class: "plain", "aria-label": "Trace the next line" });
  over = html("div", { class: "paths" }, this.#picture, this.#numbers, this.#button);
  /** @type {CardRow[]} */
  #rows = [];

  /** @param {() => void} onPress */
  constructor(onPress) {
    this.#button.addEventListener("click", onPress);
  }

  /**
   * Lay out every row but the one that was dealt, and return the most cards that turn in one.
   * @param {View} view
   * @param {MarkedCard[]} dealt
   * @param {number | undefined} traced
   * @param {{isNewHand: boolean, turn: boolean}} how
   */
  show(view, dealt, traced, how) {
    const { grid, lines, outcome } = view;
    const middle = lines[0]?.path[0];
    this.over.hidden = !grid.length;
    this.#button.hidden = !outcome;
    if (this.#rows.length !== grid.length) {
      this.#rows = grid.map(() => new CardRow());
      const elements = this.#rows.map((row) => row.element);
      fill(this.above, elements.slice(0, middle));
      fill(this.below, elements.slice(middle + 1));
    }
    if (!grid.length) return 0;
    this.#trace(view, traced);
    const copies = dealt.map(({ card, wild, held }) => (held ? { card, wild } : FACE_DOWN));
    const turned = this.#rows.map((row, at) => {
      const cards = outcome ? gridRow(view, at, traced) : copies;
      const turn = how.turn && Boolean(outcome);
      return at === middle ? 0 : row.show(cards, { isNewHand: how.isNewHand, turn });
    });
    return Math.max(...turned);
  }

  /**
   * @param {View} view
   * @param {number | undefined} traced
   */
  #trace({ grid, lines }, traced) {
    const width = grid[0].length * ACROSS;
    this.#picture.setAttribute("viewBox", `0 0 ${width} ${grid.length * DOWN}`);
    const points = lines[traced ?? -1]?.path.map((row, at) => [
      (at + 0.5) * ACROSS,
      (row + DEPTH) * DOWN,
    ]);
    const ends = points && [[0, points[0][1]], ...points, [width, points[points.length - 1][1]]];
    const stroke = (/** @type {string} */ kind) =>
      svg("polyline", { class: kind, points: ends?.join(" ") });
    refill(this.#picture, ends && ["edge", "path"].map(stroke));
    const groups = grid.map((_, row) => {
      const numbers = lines.map(({ path, payout }, index) => {
        const number = html("b", {}, String(index + 1));
        toggleClasses(number, { paid: payout, traced: index === traced });
        return path[0] === row && number;
      });
      return html("div", {}, numbers);
    });
    refill(withVariables(this.#numbers, { "grid-rows": grid.length }), groups);
  }
}

/**
 * List the lines to step through once they are drawn: those that won, best first; or else all.
 * @param {View} view
 */
export function traceable({ grid, lines, outcome }) {
  if (!grid.length || !outcome) return [];
  const ranked = [...lines.keys()].sort((a, b) => lines[b].payout - lines[a].payout);
  return outcome.amount ? ranked.filter((index) => lines[index].payout) : ranked;
}

/**
 * Mark a drawn row's cards as the traced line has them, and dim those that it passes by.
 * @param {View} view
 * @param {number} row
 * @param {number | undefined} traced
 * @returns {MarkedCard[]}
 */
export function gridRow({ grid, lines }, row, traced) {
  const line = lines[traced ?? -1];
  return grid[row].map(({ card, wild, held }, at) => ({
    ...(line?.path[at] === row ? line.cards[at] : { card, wild, passed: Boolean(line) }),
    held: held && row === lines[0].path[0],
  }));
}

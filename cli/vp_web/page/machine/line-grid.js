/** Fitting many lines into a space. Lengths are in hundredths of a card's width. */

import { CARD_HEIGHT, CARD_WIDTH } from "../cards/faces.js";

/**
 * @typedef {object} Grid
 * @property {number} scale Pixels to a unit.
 * @property {number} height Of a card. One that is short of full height has a small face.
 * @property {number} band The room under a line for its prize; a full card has it printed on.
 * @property {number} margin The room beside a line for its multipliers.
 * @property {boolean} hasStreaks They lie under the lines, beside the prizes.
 * @property {(index: number) => [x: number, y: number]} place Of a line's first card.
 */
/** @typedef {"" | "multiplier" | "streak"} Carries What a line may have beside it. */

export const PITCH = CARD_WIDTH + 6;

const GAP = 26;
const GAP_ACROSS = 46;
const MULTIPLIER_WIDTH = 110;
const PRIZE_PIXELS = 11;
const SMALL_HEIGHTS = [116, 76];
const SMALLEST_FULL_SCALE = 0.42;
const SMALLEST_LABELLED_SCALE = 0.15;
const LARGEST_SCALE = 1.5;

/**
 * Use whole cards if they can be read; else the shape and the columns that give the largest.
 * @param {number} count
 * @param {number} cards In a line.
 * @param {Carries} carries
 * @param {{width: number, height: number}} space In pixels.
 * @returns {Grid}
 */
export function bestGrid(count, cards, carries, space) {
  const [margin, hasStreaks] = [carries ? MULTIPLIER_WIDTH : 0, carries === "streak"];
  const across = margin + (cards - 1) * PITCH + CARD_WIDTH + GAP_ACROSS;

  /**
   * @param {number} height
   * @param {number} pixels Under each line.
   * @returns {Grid[]}
   */
  const grids = (height, pixels) =>
    Array.from({ length: count }, (_, fewer) => {
      const columns = fewer + 1;
      const rows = Math.ceil(count / columns);
      const fits = [
        space.width / (columns * across),
        (space.height / rows - pixels) / (height + GAP),
      ];
      const scale = Math.max(Math.min(...fits, LARGEST_SCALE), 0.01);
      const band = pixels / scale;
      const down = height + band + GAP;
      const bottom = (space.height / scale + rows * down + GAP) / 2;
      /** @type {Grid["place"]} */
      const place = (index) => {
        const row = Math.floor(index / columns);
        const inRow = Math.min(columns, count - row * columns);
        const spare = space.width / scale - inRow * across + GAP_ACROSS;
        // A single column stays over the first line's cards, if its multipliers have room.
        const left = Math.max(columns === 1 ? spare - margin : spare, 0) / 2;
        return [left + (index % columns) * across + margin, bottom - (row + 1) * down];
      };
      return { scale, height, band, margin, hasStreaks, place };
    });

  const full = largest(grids(CARD_HEIGHT, 0));
  if (full.scale >= SMALLEST_FULL_SCALE) return full;
  const [labelled, bare] = [PRIZE_PIXELS, 0].map((pixels) =>
    largest(SMALL_HEIGHTS.flatMap((height) => grids(height, pixels))),
  );
  return labelled.scale >= SMALLEST_LABELLED_SCALE || hasStreaks ? labelled : bare;
}

/** @param {Grid[]} grids */
function largest(grids) {
  /** @param {Grid} grid */
  const legibility = ({ scale, height }) => scale * height ** 0.25;
  return grids.reduce((best, grid) => (legibility(grid) > legibility(best) ? grid : best));
}

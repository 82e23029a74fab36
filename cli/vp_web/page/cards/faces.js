/** What is printed on a card 100 wide, as plain data that both SVG and a canvas can draw. */

import { PORTRAITS } from "./portraits.js";
import { JOKER, RANKS, STAR, SUITS } from "./shapes.js";

/**
 * @typedef {object} Figure
 * @property {string} outline
 * @property {[x: number, y: number, scale: number]} place
 * @property {string} [fill] A colour; "currentColor" is the suit's.
 * @property {string} [stroke]
 * @property {number} [width] Of the stroke.
 */

export const CARD_WIDTH = 100;
export const CARD_HEIGHT = 140;
export const SUIT_COLOUR = "currentColor";

const BACKDROP = "M4-1H56q4 0 4 4V80q0 4-4 4H4q-4 0-4-4V3q0-4 4-4Z";
const PANEL = "M11 6H89q5 0 5 5V129q0 5-5 5H11q-5 0-5-5V11q0-5 5-5Z";

/**
 * @param {string | null} card Null is face down.
 * @returns {Figure[]}
 */
export function fullFace(card) {
  if (!card) return back();
  const [rank, suit] = card;
  const index =
    card === JOKER
      ? [pip(suit, [20, 22, 1.3])]
      : [letter(rank, [10, 11, 1.1]), pip(suit, [19, 60, 1.1])];
  const portrait = PORTRAITS[card === JOKER ? card : rank];
  if (!portrait) return [...index, pip(suit, [61, 101, 2.8])];
  /** @type {Figure["place"]} */
  const place = [34, 48, 1.02];
  return [
    ...index,
    { outline: BACKDROP, place, fill: "#fbefc8", stroke: "#d9b64e", width: 0.9 },
    ...portrait.map(([paint, outline]) => ({ outline, place, width: 0.9, ...paint })),
  ];
}

/**
 * Only the rank and the suit, as large as they go on a card of this height.
 * @param {string} card
 * @param {number} height
 * @returns {Figure[]}
 */
export function smallFace(card, height) {
  const [rank, suit] = card;
  if (card === JOKER) return [pip(suit, [50, height / 2, 3])];
  return height < CARD_WIDTH
    ? [letter(rank, [11, 15, 1.75]), pip(suit, [75, height / 2, 2])]
    : [letter(rank, [12, 13, 1.7]), pip(suit, [70, height - 32, 2.5])];
}

/** @returns {Figure[]} */
function back() {
  const lattice = Array.from({ length: 15 }, (_, index) => ({
    ...pip("d", [26 + (index % 3) * 24, 24 + Math.floor(index / 3) * 23, 1]),
    fill: "#c4374a",
  }));
  return [{ outline: PANEL, place: [0, 0, 1], fill: "#a3172a" }, ...lattice];
}

/**
 * @param {string} rank
 * @param {Figure["place"]} place
 */
function letter(rank, place) {
  return { outline: RANKS[rank], place, stroke: SUIT_COLOUR, width: 4.6 };
}

/**
 * @param {string} suit
 * @param {Figure["place"]} place
 */
function pip(suit, place) {
  return { outline: SUITS[suit] ?? STAR, place, fill: SUIT_COLOUR };
}

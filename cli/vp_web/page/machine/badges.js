/** What a feature puts beside a result: its rolls, and a line's multipliers. */

import { html, svg } from "../dom.js";

/** @import { Child } from "../dom.js" */
/** @import { Display, LineView } from "../types.js" */
/** @typedef {Pick<LineView, "multiplier" | "queue" | "next_multiplier" | "next_queue">} Multiplied */

/** Each face's pips, as places on a three-by-three pad. */
const PIPS = ["4", "08", "048", "0268", "02468", "023568"];

/** @param {string} words vp writes "4x", which any terminal can show. */
export function withTimesSign(words) {
  return words.replace(/(?<=\d)x\b/g, "×");
}

/**
 * Write what a line has for its later hands: "4×", "4-8-10", or nothing.
 * @param {Multiplied} line
 * @param {boolean} isOpen
 */
export function toCome({ queue, next_multiplier, next_queue }, isOpen) {
  const later = isOpen ? queue : [next_multiplier, ...next_queue];
  return later.length > 1 ? later.join("-") : later[0] > 1 ? `${later[0]}×` : "";
}

/**
 * @param {Multiplied} line
 * @param {boolean} isOpen
 * @param {Child} between
 * @returns {Child[]}
 */
export function multipliers(line, isOpen, between) {
  const later = toCome(line, isOpen);
  const words = later.includes("-") ? `▸${later}` : `Next ${later}`;
  return [
    line.multiplier > 1 && html("strong", { class: "times" }, `${line.multiplier}×`),
    between,
    later && html("strong", { class: isOpen ? "next" : "result next" }, words),
  ];
}

/**
 * The dice and their multiplier, or else the rolls in brief. One after the draw is a result.
 * @param {Display} display
 */
export function rolled({ view: { rolls }, roll }) {
  const last = rolls.at(-1);
  if (!last) return null;
  const words = withTimesSign(last.dice.length ? `${last.multiplier}x` : roll);
  const attributes = {
    class: last.after_draw ? "rolled late" : "rolled",
    role: "img",
    "aria-label": last.words,
  };
  return html("span", attributes, last.dice.map(die), html("strong", { class: "roll" }, words));
}

/** @param {number} face */
function die(face) {
  const pips = [...(PIPS[face - 1] ?? "")].map(Number).map((place) => {
    const [cx, cy] = [place % 3, Math.floor(place / 3)].map((step) => 8 + 8 * step);
    return svg("circle", { cx, cy, r: 3.2 });
  });
  const body = svg("rect", { width: 32, height: 32, rx: 6 });
  return svg("svg", { class: "die", viewBox: "0 0 32 32" }, body, pips);
}

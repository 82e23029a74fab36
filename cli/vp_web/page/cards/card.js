/** A card as a picture, and by name. A card is two letters, such as "Th"; null is face down. */

import { html, svg } from "../dom.js";
import { CARD_HEIGHT, CARD_WIDTH, fullFace } from "./faces.js";
import { JOKER } from "./shapes.js";

/** @typedef {(string | string[])[]} Text Words, and runs of cards. */

/** @type {Record<string, string>} */
const NAMES = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };
/** @type {Record<string, string>} */
const SUIT_NAMES = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };
/** @type {Record<string, string>} */
const SYMBOLS = { c: "♣", d: "♦", h: "♥", s: "♠" };
/** Keeps a phone from drawing a suit as an emoji. */
const AS_TEXT = "\uFE0E";

/** @type {Map<string | null, SVGSVGElement>} */
const pictures = new Map();

/** @param {string | null} card */
export function cardPicture(card) {
  const picture = pictures.get(card) ?? draw(card);
  pictures.set(card, picture);
  return picture.cloneNode(true);
}

/** @param {string | null} card */
export function cardName(card) {
  if (!card) return "face down";
  const [rank, suit] = card;
  return card === JOKER ? "joker" : `${NAMES[rank] ?? rank} of ${SUIT_NAMES[suit]}`;
}

/**
 * A card small enough for a line of text.
 * @param {string} card
 */
export function cardChip(card) {
  const [rank, suit] = card;
  const symbol = card === JOKER ? "Joker" : `${rank.replace("T", "10")}${SYMBOLS[suit]}${AS_TEXT}`;
  const label = { role: "img", "aria-label": cardName(card) };
  return html("span", { class: `chip suit-${suit}`, ...label }, symbol);
}

/** @param {Text} text */
export function withChips(text) {
  return text.map((part) =>
    typeof part === "string" ? part : html("span", { class: "chips" }, part.map(cardChip)),
  );
}

/** @param {string | null} card */
function draw(card) {
  const paper = svg("rect", { class: "paper", width: CARD_WIDTH, height: CARD_HEIGHT, rx: 8 });
  const figures = fullFace(card).map(
    ({ outline, place: [x, y, scale], fill = "none", stroke, width }) => {
      const transform = `translate(${x} ${y}) scale(${scale})`;
      return svg("path", { d: outline, transform, fill, stroke, "stroke-width": width });
    },
  );
  const kind = card ? `suit-${card[1]}` : "back";
  const viewBox = `0 0 ${CARD_WIDTH} ${CARD_HEIGHT}`;
  return svg("svg", { class: `card ${kind}`, viewBox, "aria-hidden": "true" }, paper, figures);
}

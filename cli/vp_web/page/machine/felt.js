/** Where the cards lie: the seats, the other lines, and what the hand makes. */

import { fill, html, refill, withVariables } from "../dom.js";
import { capitalised, figure, signed } from "../figures.js";
import { Lines } from "./lines.js";
import { CardRow } from "./row.js";

/** @import { LineView, Stage, View } from "../types.js" */
/** @typedef {{held?: Set<number>, cursor?: number, best?: number[] | null}} Marks */

const TURN_MS = 55;
const LINE_MS = 110;
const ALL_LINES_MS = 700;

export class Felt {
  #stages = html("ol", { class: "stages", "aria-label": "Stages" });
  #deck = html("p", { class: "deck" });
  #lines = new Lines();
  #verdict = html("p", { class: "verdict", role: "status" });
  #seats = html("div", { class: "seats" });
  /** @type {Map<string, CardRow>} */
  #rows = new Map();
  #onHold;
  element = html("section", { class: "felt", "aria-label": "Cards" }, [
    this.#stages,
    this.#deck,
    this.#lines.element,
    this.#verdict,
    this.#seats,
  ]);

  /** @param {(position: number) => void} [onHold] */
  constructor(onHold) {
    this.#onHold = onHold;
  }

  /**
   * Lay out a view, and return how many milliseconds its new cards take to turn over.
   * @param {View} view
   * @param {Marks} marks `held` is given while the player is choosing.
   * @param {{isNewHand: boolean, turn: boolean}} how
   */
  show(view, marks, how) {
    this.#seat(view);
    refill(this.#stages, view.ladder.map(stage));
    refill(this.#deck, deck(view));
    refill(this.#verdict, verdict(view));
    const turned = view.seats.map(({ seat, cards }) => {
      const isMine = seat === "player";
      const shown = isMine ? marked(cards, marks) : cards;
      return this.#rows.get(seat)?.show(shown, { ...how, canPress: Boolean(marks.held) }) ?? 0;
    });
    const others = otherLines(view, marks.held);
    const drawing = how.turn && view.outcome ? Math.min(others.length * LINE_MS, ALL_LINES_MS) : 0;
    this.#lines.show(others, view.earns.length > 0, drawing);
    return Math.max(drawing, ...turned.map((cards) => cards && (cards + 1) * TURN_MS));
  }

  /** @param {View} view */
  #seat({ seats }) {
    const across = Math.max(5, ...seats.map(({ cards }) => cards.length));
    withVariables(this.element, { seats: seats.length, across, turn: `${TURN_MS}ms` });
    if (String(seats.map(({ seat }) => seat)) === String([...this.#rows.keys()])) return;
    this.#rows = new Map(
      seats.map(({ seat }) => [seat, new CardRow(seat === "player" ? this.#onHold : undefined)]),
    );
    const groups = [...this.#rows].map(([seat, row]) => {
      const name = seat === "player" ? "You" : capitalised(seat);
      const label = seats.length > 1 && html("span", { class: "seat-name" }, name);
      return html("div", { class: "seat", role: "group", "aria-label": name }, label, row.element);
    });
    fill(this.#seats, groups);
  }
}

/**
 * @param {View["seats"][0]["cards"]} cards
 * @param {Marks} marks
 */
function marked(cards, { held, cursor, best }) {
  return cards.map((card, index) => ({
    ...card,
    held: held ? held.has(index + 1) : card.held,
    best: best?.includes(index + 1),
    cursor: cursor === index + 1,
  }));
}

/**
 * While the player chooses, a card that is held shows on every line.
 * @param {View} view
 * @param {Set<number> | undefined} held
 * @returns {LineView[]}
 */
function otherLines({ lines: [first, ...others], outcome }, held) {
  if (!first || outcome) return others;
  const isHeld = first.cards.map((card, index) => held?.has(index + 1) ?? card.held);
  const cards = first.cards.map((card, index) => (isHeld[index] ? card : { card: null }));
  return others.map((line) => ({ ...line, cards, is_open: true }));
}

/**
 * What the hand makes, between the first line's multiplier and its prize.
 * @param {View} view
 */
function verdict({ words, roll, lines, earns }) {
  const { multiplier = 1, next_multiplier = 1, pay, payout } = lines[0] ?? {};
  const hasOwn = earns.length > 0;
  return [
    roll && html("strong", { class: "roll" }, roll),
    hasOwn && multiplier > 1 && html("strong", {}, `${multiplier}×`),
    lines.length > 1 && payout > 0
      ? html("strong", { class: "result" }, `${pay?.label}  ${figure(payout)}`)
      : html("span", { class: "result" }, capitalised(words)),
    hasOwn &&
      next_multiplier > 1 &&
      html("strong", { class: "result next" }, `Next ${next_multiplier}×`),
  ];
}

/** @param {Stage} stage */
function stage({ label, multiplier, is_current, is_next }) {
  const attributes = { "aria-current": is_current && "step", class: is_next && "next" };
  return html(
    "li",
    attributes,
    html("b", {}, `${multiplier}×`),
    is_next && !is_current ? "Next" : label,
  );
}

/** @param {View} view */
function deck({ rounds_left, rounds }) {
  if (rounds_left === null) return [];
  return [
    html("b", {}, `Rounds left: ${figure(rounds_left)}`),
    rounds.length > 0 && html("span", {}, "So far:"),
    ...rounds.map((net) =>
      html("span", { class: net > 0 ? "good" : net < 0 && "bad" }, signed(net)),
    ),
  ];
}

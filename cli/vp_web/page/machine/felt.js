/** Where the cards lie: the seats, the other lines, and what the hand makes. */

import { showDialog } from "../dialog.js";
import { capitalised, figure, fill, html, refill, signed, withVariables } from "../dom.js";
import { playSound } from "../sound.js";
import { multipliers, rolled, toCome, withTimesSign } from "./badges.js";
import { Lines } from "./lines.js";
import { gridRow, Paths, traceable } from "./paths.js";
import { CardRow } from "./row.js";

/** @import { Display, StageView, View } from "../types.js" */
/** @import { Line } from "./lines.js" */
/** @typedef {{held?: number[], cursor?: number, best?: number[] | null}} Marks */

const FACE_DOWN = { card: null };
const FEW_LINES = 4;
const TURN_MS = 55;
const LINE_MS = 110;
const ALL_LINES_MS = 700;

/** The keys' way to choose cards: a digit, or a cursor that the arrows move. */
export class Cursor {
  position = 0;

  /**
   * Take a key, and return the position of the card that it holds or lets go, or else 0.
   * @param {string} key
   * @param {number} size
   */
  onKey(key, size) {
    if (key === "ArrowRight") this.position = (this.position % size) + 1;
    else if (key === "ArrowLeft") this.position = this.position > 1 ? this.position - 1 : size;
    else if (key === "ArrowUp" || key === "ArrowDown") return this.position;
    return Number(key) <= size ? Number(key) : 0;
  }
}

/**
 * Hold a card or let it go, with its sound, and return the positions that are then held.
 * @param {number[]} held
 * @param {number} position
 */
export function toggled(held, position) {
  const wasHeld = held.includes(position);
  playSound(wasHeld ? "release" : "hold");
  return wasHeld ? held.filter((each) => each !== position) : [...held, position];
}

export class Felt {
  #stages = html("ol", { class: "stages", "aria-label": "Stages" });
  #deck = html("p", { class: "deck" });
  #lines = new Lines((index) => this.#enlarge(index === undefined ? undefined : index + 1));
  /** @type {Line[]} */
  #shown = [];
  #showcase = new CardRow();
  #verdict = html("p", { class: "verdict", role: "status" });
  #seats = html("div", { class: "seats" });
  /** @type {Map<string, CardRow>} */
  #rows = new Map();
  #paths = new Paths(() => this.traceNext());
  /** How far the player has stepped through a grid's paths. */
  #step = 0;
  /** @type {[Display, Marks] | undefined} */
  #drawn;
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
    this.#lines.element.append(this.#showcase.element);
  }

  /**
   * Lay out a view, and return how many milliseconds its new cards take to turn over.
   * @param {Display} display
   * @param {Marks} marks `held` is given while the player is choosing.
   * @param {{isNewHand: boolean, turn: boolean}} how
   */
  show(display, marks, how) {
    const { view } = display;
    if (how.isNewHand || !view.outcome) this.#step = 0;
    this.#drawn = [display, marks];
    const order = traceable(view);
    const traced =
      view.outcome?.amount || this.#step ? order[this.#step % order.length] : undefined;
    this.#seat(view);
    refill(this.#stages, view.ladder.map(stage));
    refill(this.#deck, deck(view));
    refill(this.#verdict, verdict(display, traced, order));
    const turned = view.seats.map(({ seat, cards }) => {
      const isMine = seat === "player";
      const own = order.length ? gridRow(view, view.lines[0].path[0], traced) : cards;
      const shown = isMine ? marked(own, marks) : cards;
      return this.#rows.get(seat)?.show(shown, { ...how, canPress: Boolean(marks.held) }) ?? 0;
    });
    const dealt = marked(view.seats.at(-1)?.cards ?? [], marks);
    turned.push(this.#paths.show(view, dealt, traced, how));
    this.#shown = linesOf(display, marks.held);
    const others = view.grid.length ? [] : this.#shown.slice(1);
    const drawing = how.turn && view.outcome ? Math.min(others.length * LINE_MS, ALL_LINES_MS) : 0;
    const carries = view.streaks.length ? "streak" : view.earns.length ? "multiplier" : "";
    this.#lines.show(others, carries, drawing);
    // Among many lines, a big win would be a speck.
    const isStar = display.is_big_win && display.best_line && others.length > FEW_LINES;
    this.#showcase.show(isStar ? view.lines[display.best_line ?? 0].cards : []);
    return Math.max(drawing, ...turned.map((cards) => cards && (cards + 1) * TURN_MS));
  }

  /** Trace a grid's next path, and say whether there is one. */
  traceNext() {
    if (!this.#drawn || !traceable(this.#drawn[0].view).length) return false;
    this.#step += 1;
    this.show(...this.#drawn, { isNewHand: false, turn: false });
    return true;
  }

  /** @param {number} [index] The line to show large; or else the best. */
  #enlarge(index) {
    const lines = this.#shown;
    const best = lines.findIndex((line) => line.isBest);
    const [row, caption] = [new CardRow(), html("p", { class: "verdict", role: "status" })];
    let at = index ?? Math.max(best, 0);
    /** @param {number} next */
    function show(next) {
      at = (next + lines.length) % lines.length;
      const { cards, prize, payout, isOpen, ...line } = lines[at];
      row.show(cards);
      const won = prize && html("strong", { class: "result" }, `${prize} ${figure(payout)}`);
      fill(caption, `Line ${at + 1}`, multipliers(line, isOpen, won));
    }
    show(at);
    const buttons = [
      html("button", { click: () => show(at - 1) }, "Previous"),
      best >= 0 && html("button", { click: () => show(best) }, "Best"),
      html("button", { click: () => show(at + 1) }, "Next"),
    ];
    const large = html("div", { class: "large-line" }, caption, row.element);
    showDialog("One line", large, html("div", { class: "row" }, buttons));
  }

  /** @param {View} view */
  #seat({ seats, grid }) {
    const across = Math.max(5, ...seats.map(({ cards }) => cards.length));
    withVariables(this.element, {
      seats: grid.length || seats.length,
      across,
      turn: `${TURN_MS}ms`,
    });
    if (String(seats.map(({ seat }) => seat)) === String([...this.#rows.keys()])) return;
    this.#rows = new Map(
      seats.map(({ seat }) => [seat, new CardRow(seat === "player" ? this.#onHold : undefined)]),
    );
    const groups = [...this.#rows].map(([seat, row]) => {
      const name = seat === "player" ? "You" : capitalised(seat);
      const label = seats.length > 1 && html("span", { class: "seat-name" }, name);
      return html("div", { class: "seat", role: "group", "aria-label": name }, label, row.element);
    });
    fill(this.#seats, this.#paths.above, groups, this.#paths.below, this.#paths.over);
  }
}

/**
 * @param {import("./row.js").MarkedCard[]} cards
 * @param {Marks} marks
 */
function marked(cards, { held, cursor, best }) {
  return cards.map((card, index) => ({
    ...card,
    held: held ? held.includes(index + 1) : card.held,
    best: best?.includes(index + 1),
    cursor: cursor === index + 1,
  }));
}

/**
 * While the player chooses, a card that is held shows on every line.
 * @param {Display} display
 * @param {number[] | undefined} held
 * @returns {Line[]}
 */
function linesOf({ view: { lines, outcome }, prizes, best_line }, held) {
  const isOpen = !outcome;
  const copies = lines[0]?.cards.map((card, index) =>
    (held?.includes(index + 1) ?? card.held) ? card : FACE_DOWN,
  );
  return lines.map((line, index) => ({
    ...line,
    cards: isOpen && index ? copies : line.cards,
    prize: prizes[index],
    later: toCome(line, isOpen),
    isOpen,
    isBest: index === best_line,
  }));
}

/**
 * What the hand makes, beside the multipliers of the first line, which lies under it.
 * @param {Display} display
 * @param {number | undefined} traced The line whose path is on show, among some in `order`.
 * @param {number[]} order
 */
function verdict(display, traced, order) {
  const { view, headline, best_line, prizes } = display;
  const { words, lines, earns, streaks, outcome } = view;
  if (traced !== undefined && lines.length > 1) {
    const won = prizes[traced] && `${prizes[traced]} on line ${traced + 1}`;
    const place = `${order.indexOf(traced) + 1} of ${order.length} ▸`;
    const name = won ? `${won}: ${figure(lines[traced].payout)}` : `Line ${traced + 1}: no win`;
    return [
      html(won ? "strong" : "span", { class: "result" }, name),
      order.length > 1 && html("small", { class: "result" }, place),
    ];
  }
  const tag = lines.length > 1 && best_line !== null ? "strong" : "span";
  const result = html(tag, { class: "result" }, withTimesSign(capitalised(headline || words)));
  const roll = rolled(display);
  if (!earns.length && !streaks.length) return [roll, result];
  if (!best_line) return [roll, ...multipliers(lines[0], !outcome, result)];
  const own = multipliers(lines[0], !outcome, null).filter(Boolean);
  return [roll, result, own.length > 0 && html("small", {}, "Line 1", own)];
}

/** @param {StageView} stage */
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

/** The machine, which play, drills and the replay all use. It only draws. */

import { screenSignal } from "../address.js";
import { figure, fill, html, refill, toggleClasses, withVariables } from "../dom.js";
import { isAnimated } from "../game.js";
import { playSound } from "../sound.js";
import { MOMENT_MS } from "../taps.js";
import { Felt } from "./felt.js";
import { Glass } from "./glass.js";
import { Talk } from "./talk.js";

/** @import { Display } from "../types.js" */
/** @import { Marks } from "./felt.js" */
/**
 * @typedef {object} Button
 * @property {string} label
 * @property {(() => unknown) | false} [press] Without it, the button is dimmed.
 * @property {string} [key]
 * @property {boolean} [isMove] Whether it waits while the machine rests.
 * @property {string} [name] For screen readers.
 * @property {string} [kind]
 */

const FEW_ROWS = 11;
const SHORT = matchMedia("(orientation: portrait) and (max-height: 620px)");
const SIDEWAYS = matchMedia("(orientation: landscape) and (max-height: 540px)");
const AFTER_TURN_MS = 250;
const COUNT_MS = 600;
const BIG_COUNT_MS = 2400;

export class Cabinet {
  talk = new Talk();
  /** Room that only a desktop has. */
  aside = html("div", { class: "aside" });
  #glass = new Glass();
  #felt;
  #buttons = html("div", { class: "buttons" });
  /** @type {Button[]} */
  #shownButtons = [];
  /** @type {number | string} */
  #hand = 0;
  #timer = 0;
  #restTimer = 0;
  #isTall = false;
  #isCrowded = false;

  /**
   * @param {string} title For screen readers.
   * @param {{onHold?: (position: number) => void, onFirstMeter?: () => void}} handlers
   */
  constructor(title, { onHold, onFirstMeter } = {}) {
    this.#felt = new Felt(onHold);
    this.meters = [new Meter("first", onFirstMeter), new Meter("second"), new Meter("third")];
    this.element = html(
      "div",
      { class: "cabinet" },
      html("h1", { class: "unseen" }, title),
      [
        this.#glass.element,
        this.#felt.element,
        html("div", { class: "side" }, this.talk.element, this.aside),
      ],
      html(
        "div",
        { class: "meters" },
        this.meters.map((meter) => meter.element),
      ),
      this.#buttons,
    );
    addEventListener("resize", () => this.#arrange(), { signal: screenSignal() });
  }

  /**
   * Draw a view. If it is news, its new cards turn over; the result is when they finish, in ms.
   * @param {Display} display
   * @param {Marks & {bet?: number, isNews?: boolean, hand?: number | string}} how
   */
  show(
    display,
    { bet = display.view.bet, isNews = false, hand = display.view.hand_number, ...marks },
  ) {
    const { view } = display;
    const how = { isNewHand: hand !== this.#hand, turn: isNews && isAnimated() };
    this.#hand = hand;
    if (how.isNewHand) dispatchEvent(new CustomEvent("hand", { detail: display }));
    this.#glass.show(display, bet);
    const wait = this.#felt.show(display, marks, how);
    const rows = view.game.pays.length;
    withVariables(this.element, { rows, "half-rows": Math.ceil(rows / 2) });
    const hasGrid = view.grid.length > 0;
    this.#isCrowded = hasGrid || view.lines.length > 1 || view.seats.length > 1;
    this.#isTall = rows > FEW_ROWS || view.ladder.length > 0;
    this.#arrange();
    toggleClasses(this.element, {
      "many-lines": hasGrid || view.lines.length > 1,
      "has-grid": hasGrid,
      "no-fee": view.without_fee,
      "few-lines": view.lines.length <= 3,
      "many-rows": rows > FEW_ROWS,
      "many-seats": view.seats.length > 1,
      "no-glass": !view.game.pays.length,
      won: view.outcome?.amount,
      "big-win": display.is_big_win,
      suspense: wait,
    });
    if (!isNews) return 0;
    clearTimeout(this.#timer);
    playSound(how.isNewHand ? "deal" : "draw");
    this.#timer = setTimeout(() => {
      this.element.classList.remove("suspense");
      for (const sound of [display.roll_sound, display.result_sound]) if (sound) playSound(sound);
    }, wait);
    return wait;
  }

  /**
   * Show the stake, the win and the credits. A win counts up from `wait` ms on, if that is given.
   * @param {Display} display
   * @param {[label: string, value: number | string]} stake
   * @param {number | null} wait
   */
  showMoney({ view, is_big_win }, stake, wait) {
    const [bet, win, credits] = this.meters;
    const won = view.outcome?.amount ?? 0;
    bet.show(...stake);
    win.show("Win", won);
    credits.show("Credits", view.balance);
    if (wait === null || !won || !isAnimated()) return;
    const time = { after: wait, over: is_big_win ? BIG_COUNT_MS : COUNT_MS };
    win.count(0, won, time);
    credits.count(view.balance - won, view.balance, time);
  }

  /**
   * Take no move until the player can have seen what is new: a press so soon was meant for the old.
   * @param {number} [busyFor] How many milliseconds that takes to show. Without it, until `wake`.
   */
  rest(busyFor) {
    clearTimeout(this.#restTimer);
    this.#buttons.classList.add("resting");
    if (busyFor === undefined) return;
    this.#restTimer = setTimeout(() => this.wake(), Math.max(busyFor + AFTER_TURN_MS, MOMENT_MS));
  }

  /** A choice made on what is new shows that the player has seen it. */
  wake() {
    this.#buttons.classList.remove("resting");
  }

  /** @param {string} key Presses its button, and says whether it has one. */
  onKey(key) {
    const index = this.#shownButtons.findIndex((button) => button.key === key);
    if (index >= 0) this.#press(index);
    else if (key === "e") this.talk.expand();
    else return key === "l" && this.#felt.traceNext();
    return true;
  }

  /**
   * Label the buttons. Elements are kept, and so is the focus.
   * @param {Button[]} buttons
   */
  showButtons(buttons) {
    if (buttons.length !== this.#shownButtons.length) {
      const elements = buttons.map((_, index) =>
        html("button", { click: () => this.#press(index) }),
      );
      fill(this.#buttons, elements);
    }
    this.#shownButtons = buttons;
    buttons.forEach(({ label, press, name, kind = "", isMove }, index) => {
      const element = this.#buttons.children[index];
      refill(element, label);
      element.className = isMove ? `${kind} move` : kind;
      element.ariaLabel = name ?? null;
      element.ariaDisabled = String(!press);
    });
  }

  #arrange() {
    const isShort = SIDEWAYS.matches || (this.#isTall && SHORT.matches);
    this.element.classList.toggle("compact", this.#isCrowded || isShort);
  }

  /** @param {number} index */
  #press(index) {
    const { press, isMove } = this.#shownButtons[index];
    if (press && !(isMove && this.#buttons.classList.contains("resting"))) press();
  }
}

/** A lit figure, which can count up to its value. */
class Meter {
  #label = html("span", { class: "meter-label" });
  #value = html("span", { class: "meter-value" });
  #frame = 0;

  /**
   * @param {string} kind
   * @param {() => void} [click]
   */
  constructor(kind, click) {
    const attributes = { class: `meter ${kind}`, click };
    this.element = html(click ? "button" : "div", attributes, this.#label, this.#value);
  }

  /**
   * @param {string} label
   * @param {number | string} value
   */
  show(label, value) {
    refill(this.#label, label);
    cancelAnimationFrame(this.#frame);
    refill(this.#value, typeof value === "number" ? figure(value) : value);
  }

  /**
   * @param {number} from
   * @param {number} to
   * @param {{after: number, over: number}} milliseconds
   */
  count(from, to, { after, over }) {
    const start = performance.now() + after;
    const step = () => {
      const share = Math.min(Math.max((performance.now() - start) / over, 0), 1);
      refill(this.#value, figure(Math.floor(from + (to - from) * share)));
      if (share < 1) this.#frame = requestAnimationFrame(step);
    };
    cancelAnimationFrame(this.#frame);
    step();
  }
}

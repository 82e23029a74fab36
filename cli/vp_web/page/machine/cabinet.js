/** The machine, which play, drills and the replay all use. It only draws. */

import { screenSignal } from "../address.js";
import { fill, html, refill, toggleClasses, withVariables } from "../dom.js";
import { isAnimated } from "../settings.js";
import { playSound } from "../sound.js";
import { Felt } from "./felt.js";
import { Glass } from "./glass.js";
import { Meter } from "./meter.js";
import { Talk } from "./talk.js";

/** @import { Display } from "../types.js" */
/** @import { Marks } from "./felt.js" */
/** @typedef {{label: string, press?: (() => void) | false, name?: string, kind?: string}} Button */

const FEW_ROWS = 11;
const SHORT = matchMedia("(orientation: portrait) and (max-height: 620px)");
const SIDEWAYS = matchMedia("(orientation: landscape) and (max-height: 540px)");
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
  #rows = 0;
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
    if (how.isNewHand)
      this.element.dispatchEvent(new CustomEvent("hand", { detail: display, bubbles: true }));
    this.#glass.show(display, bet);
    const wait = this.#felt.show(view, marks, how);
    const rows = view.game.pays.length;
    withVariables(this.element, { rows, "half-rows": Math.ceil(rows / 2) });
    this.#isCrowded = view.lines.length > 1 || view.seats.length > 1;
    this.#rows = rows;
    this.#arrange();
    toggleClasses(this.element, {
      "many-lines": view.lines.length > 1,
      "few-lines": view.lines.length <= 3,
      "many-rows": rows > FEW_ROWS,
      "many-seats": view.seats.length > 1,
      "no-glass": !view.game.pays.length,
      won: view.outcome?.amount,
      "big-win": display.is_big_win,
      suspense: wait,
    });
    clearTimeout(this.#timer);
    if (!isNews) return 0;
    playSound(how.isNewHand ? "deal" : "draw");
    this.#timer = setTimeout(() => {
      this.element.classList.remove("suspense");
      if (display.result_sound) playSound(display.result_sound);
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
   * Label the buttons. One with nothing to press is dimmed. Elements are kept, and so is the focus.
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
    buttons.forEach(({ label, press, name, kind }, index) => {
      const element = this.#buttons.children[index];
      refill(element, label);
      element.className = kind ?? "";
      element.ariaLabel = name ?? null;
      element.ariaDisabled = String(!press);
    });
  }

  #arrange() {
    const isShort = SIDEWAYS.matches || (this.#rows > FEW_ROWS && SHORT.matches);
    this.element.classList.toggle("compact", this.#isCrowded || isShort);
  }

  /** @param {number} index */
  #press(index) {
    const { press } = this.#shownButtons[index];
    if (press) press();
  }
}

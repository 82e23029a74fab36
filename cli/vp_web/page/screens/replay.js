/** Stepping through past hands, on the machine. */

import { page } from "../controls.js";
import { askNumber } from "../dialog.js";
import { fill, html } from "../dom.js";
import { figure } from "../figures.js";
import { Cabinet } from "../machine/cabinet.js";
import { Inputs } from "../machine/inputs.js";
import { ask } from "../server.js";
import { holdsTable } from "./holds.js";

/** @import { Display, Message, Screen } from "../types.js" */
/** @import { Hold } from "./holds.js" */
/**
 * @typedef {object} Step
 * @property {Display} display
 * @property {Message[]} messages
 * @property {number[] | null} best_hold
 * @property {Hold[] | null} holds
 */
/** @typedef {{hand?: number, find?: "mistake" | "big win", backwards?: boolean}} Query */

const AUTO_MS = 1200;

/**
 * @param {string} start A hand's number, "mistake" for the latest one, or nothing for the last hand.
 * @returns {Screen}
 */
export function replay(start) {
  return new Replay(
    start === "mistake" ? { find: start, backwards: true } : { hand: Number(start) || undefined },
  );
}

class Replay {
  element = html("div", { class: "whole" });
  #inputs = new Inputs((failure) => this.#fail(failure));
  #cabinet = new Cabinet("Past hands", { onFirstMeter: () => this.onKey("g") });
  #hand = 0;
  #hands = 0;
  /** @type {Step[]} */
  #steps = [];
  #step = 0;
  #timer = 0;

  /** @param {Query} query */
  constructor(query) {
    fill(this.element, page("Past hands", html("p", { class: "working" }, "Reading the log…")));
    this.#inputs.take(() => this.#fetch(query));
  }

  /** @param {string} key */
  onKey(key) {
    const wasPlaying = this.#timer !== 0;
    /** @type {Record<string, () => unknown>} */
    const actions = {
      " ": () => this.#move(1),
      Enter: () => this.#move(1),
      ArrowRight: () => this.#move(1),
      ArrowLeft: () => this.#move(-1),
      ArrowDown: () => this.#goTo(this.#hand + 1),
      ArrowUp: () => this.#goTo(this.#hand - 1),
      Home: () => this.#goTo(1),
      End: () => this.#goTo(this.#hands),
      g: () => this.#askHand(),
      n: () => this.#fetch({ hand: this.#hand, find: "mistake" }),
      b: () => this.#fetch({ hand: this.#hand, find: "mistake", backwards: true }),
      w: () => this.#fetch({ hand: this.#hand, find: "big win" }, true),
      a: () => wasPlaying || this.#playOn(),
      e: () => this.#cabinet.talk.expand(),
    };
    if (!this.#hand || !Object.hasOwn(actions, key)) return false;
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#inputs.take(actions[key]);
    return true;
  }

  #playOn() {
    this.#timer = setTimeout(() => {
      if (!this.element.isConnected) return;
      this.#playOn();
      this.#inputs.take(() => this.#move(1));
    }, AUTO_MS);
  }

  async #askHand() {
    const label = `From 1 to ${figure(this.#hands)}`;
    const hand = await askNumber("Go to a hand", label, { min: 1, max: this.#hands });
    if (hand !== null) await this.#goTo(hand);
  }

  /** @param {number} way */
  #move(way) {
    if (!this.#steps[this.#step + way]) return this.#goTo(this.#hand + way, way < 0);
    this.#step += way;
    this.#draw(way > 0);
  }

  /** @param {number} hand */
  #goTo(hand, atEnd = false) {
    if (hand >= 1 && hand <= this.#hands) return this.#fetch({ hand }, atEnd);
  }

  /** @param {Query} query */
  async #fetch(query, atEnd = false) {
    const { hand, hands, steps } = await ask("replay", query);
    [this.#hand, this.#hands, this.#steps] = [hand, hands, steps];
    this.#step = atEnd ? steps.length - 1 : 0;
    if (this.element.isConnected) history.replaceState(null, "", `#replay/${hand}`);
    if (!this.#cabinet.element.parentNode) fill(this.element, this.#cabinet.element);
    this.#draw(false);
  }

  /** @param {boolean} isNews */
  #draw(isNews) {
    const { display, messages, best_hold, holds } = this.#steps[this.#step];
    const wait = this.#cabinet.show(display, { best: best_hold, isNews });
    const place = `${figure(this.#hand)}/${figure(this.#hands)}`;
    this.#cabinet.showMoney(display, ["Hand", place], isNews ? wait : null);
    this.#cabinet.talk.show(messages, holds ? async () => holdsTable(holds) : undefined);
    /** @param {string} key */
    const pressing = (key) => () => this.onKey(key);
    const isFirst = this.#hand === 1 && this.#step === 0;
    const isLast = this.#hand === this.#hands && this.#step === this.#steps.length - 1;
    this.#cabinet.showButtons([
      { label: "Earlier mistake", kind: "quiet small", press: pressing("b") },
      { label: "Later mistake", kind: "quiet small", press: pressing("n") },
      { label: "Back", press: !isFirst && pressing("ArrowLeft") },
      { label: "Next", kind: "primary small", press: !isLast && pressing("ArrowRight") },
    ]);
  }

  /** @param {Error} failure */
  #fail(failure) {
    if (this.#hand) this.#cabinet.talk.showFailure(failure);
    else fill(this.element, page("Past hands", html("p", { role: "alert" }, failure.message)));
  }
}

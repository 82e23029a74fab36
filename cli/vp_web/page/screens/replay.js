/** Stepping through past hands, on the machine. */

import { rewriteAddress, screenSignal } from "../address.js";
import { awaited } from "../controls.js";
import { askNumber } from "../dialog.js";
import { figure } from "../dom.js";
import { Cabinet } from "../machine/cabinet.js";
import { plainMessage } from "../machine/talk.js";
import { expectFailure, insist } from "../transport.js";

/** @import { Params } from "../address.js" */
/** @import { Screen } from "../main.js" */
/** @import { PastHand, Routes } from "../types.js" */
/** @typedef {Routes["past"]["request"]} Search */

const AUTO_MS = 1200;

/**
 * @param {Params} params A hand, or `mistakes` for the latest one, or nothing for the last hand.
 * @returns {Screen}
 */
export function replay({ hand, drill, step, mistakes }) {
  /** @type {Search} */
  const search = mistakes
    ? { find: "mistake", backwards: true }
    : { hand: hand ? Number(hand) : null, drill: Number(drill ?? 0) };
  /** @type {ReplayScreen | undefined} */
  let opened;
  const element = awaited(async (watch) => {
    opened = new ReplayScreen(await insist("past", search, watch), Number(step) || 0);
    return opened.cabinet.element;
  });
  return { element, onKey: (key) => opened?.onKey(key) ?? false };
}

class ReplayScreen {
  cabinet = new Cabinet("Past hands", { onFirstMeter: () => this.#askHand() });
  #signal = screenSignal();
  #searching = new AbortController();
  #timer = 0;
  #past;
  #step;

  /**
   * @param {PastHand} past
   * @param {number} step
   */
  constructor(past, step) {
    this.#past = past;
    this.#step = past.steps[step] ? step : 0;
    this.#draw(false);
  }

  /** @param {string} key */
  onKey(key) {
    const { hand, drill, hands } = this.#past;
    const wasPlaying = this.#timer !== 0;
    /** @type {Record<string, () => unknown>} */
    const actions = {
      " ": () => this.#move(1),
      Enter: () => this.#move(1),
      ArrowRight: () => this.#move(1),
      ArrowLeft: () => this.#move(-1),
      ArrowDown: () => this.#goTo(hand + 1),
      ArrowUp: () => this.#goTo(hand - 1),
      Home: () => this.#goTo(1),
      End: () => this.#goTo(hands),
      g: () => this.#askHand(),
      n: () => this.#fetch({ hand, drill, find: "mistake" }),
      b: () => this.#fetch({ hand, drill, find: "mistake", backwards: true }),
      w: () => this.#fetch({ hand, drill, find: "big win" }, true),
      v: () => this.#fetch({ hand, drill, find: "big win", backwards: true }, true),
      a: () => wasPlaying || this.#playOn(),
    };
    if (!Object.hasOwn(actions, key)) return this.cabinet.onKey(key);
    clearTimeout(this.#timer);
    this.#timer = 0;
    actions[key]();
    return true;
  }

  #playOn() {
    this.#timer = setTimeout(() => {
      if (this.#signal.aborted) return;
      this.#playOn();
      this.#move(1);
    }, AUTO_MS);
  }

  async #askHand() {
    const { hands } = this.#past;
    const hand = await askNumber("Go to a hand", `From 1 to ${figure(hands)}`, {
      min: 1,
      max: hands,
    });
    if (hand !== null) this.#goTo(hand);
  }

  /** @param {number} way */
  #move(way) {
    const { steps, hand, drill } = this.#past;
    if (!steps[this.#step + way]) return this.#goTo(drill && way < 0 ? hand : hand + way, way < 0);
    this.#step += way;
    this.#draw(way > 0);
  }

  /** @param {number} hand */
  #goTo(hand, atEnd = false) {
    // A salvaged log lacks some hands, and a step back must pass over them.
    const backwards = hand === this.#past.hand - 1;
    if (hand >= 1 && hand <= this.#past.hands) this.#fetch({ hand, backwards }, atEnd);
  }

  /** @param {Search} search */
  async #fetch(search, atEnd = false) {
    this.#searching.abort();
    this.#searching = new AbortController();
    const signal = AbortSignal.any([this.#searching.signal, this.#signal]);
    try {
      this.#past = await insist("past", search, { signal });
      this.#step = atEnd ? this.#past.steps.length - 1 : 0;
      this.#draw(false);
    } catch (error) {
      this.cabinet.talk.showFailure(expectFailure(error));
    }
  }

  /** @param {boolean} isNews */
  #draw(isNews) {
    const { hand, drill, hands, title, steps } = this.#past;
    const { display, messages, best_hold, holds } = steps[this.#step];
    rewriteAddress({ hand: String(hand), drill, step: this.#step });
    const wait = this.cabinet.show(display, { best: best_hold, isNews, hand: `${hand}.${drill}` });
    const place = drill ? "Drill" : `${figure(hand)}/${figure(hands)}`;
    this.cabinet.showMoney(display, ["Hand", place], isNews ? wait : null);
    this.cabinet.talk.show(drill ? [...messages, plainMessage("note", title)] : messages, holds);
    /** @param {string} key */
    const pressing = (key) => () => this.onKey(key);
    const isFirst = hand + drill <= 1 && this.#step === 0;
    const isLast = hand === hands && this.#step === steps.length - 1;
    this.cabinet.showButtons([
      { label: "Earlier mistake", kind: "quiet small", press: pressing("b") },
      { label: "Later mistake", kind: "quiet small", press: pressing("n") },
      { label: "Big win", kind: "quiet small", name: "Big win before this", press: pressing("v") },
      { label: "Back", kind: "small", press: !isFirst && pressing("ArrowLeft") },
      { label: "Next", kind: "primary small", press: !isLast && pressing("ArrowRight") },
    ]);
  }
}

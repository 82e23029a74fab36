/** Drills and tests, on the machine. The address names the run, which vp keeps. */

import { address, rewriteAddress, screenSignal } from "../address.js";
import { withChips } from "../cards/card.js";
import { awaited, page } from "../controls.js";
import { fill, html } from "../dom.js";
import { game } from "../game.js";
import { Cabinet } from "../machine/cabinet.js";
import { Cursor, toggled } from "../machine/felt.js";
import { plainMessage } from "../machine/talk.js";
import { playSound } from "../sound.js";
import { settle } from "../taps.js";
import { call, expectFailure, insist } from "../transport.js";
import { Turns } from "../turns.js";

/** @import { Params } from "../address.js" */
/** @import { Screen } from "../main.js" */
/** @import { DrillReply, DrillUpdate, Routes } from "../types.js" */
/** @typedef {Routes["drills"]["request"]} Run */
/** @typedef {NonNullable<Run["intent"]>} Intent */

const CHARTS = /** @type {const} */ (["simple", "basic"]);

/**
 * @param {Params} params
 * @returns {Screen}
 */
export function drill({ machine = game.reply.display?.machine ?? "", ...options }) {
  rewriteAddress({ machine, ...options });
  const { test, bet, focus, tolerance } = options;
  const chart = CHARTS.find((level) => level === options.chart);
  /** @type {Run} */
  const run = {
    machine,
    options: { chart, focus, tolerance, test: Number(test) || null, bet: Number(bet) || null },
  };
  /** @type {DrillScreen | undefined} */
  let opened;
  const element = awaited(async (watch) => {
    opened = new DrillScreen(run, await insist("drills", run, watch));
    return opened.element;
  });
  return { element, onKey: (key) => opened?.onKey(key) ?? false };
}

class DrillScreen {
  #cabinet = new Cabinet("Drills", { onHold: (position) => this.#hold(position) });
  element = html("div", { class: "whole" }, this.#cabinet.element);
  #cursor = new Cursor();
  #signal = screenSignal();
  #run;
  /** @type {Turns<DrillReply, Intent>} */
  #turns;

  /**
   * @param {Run} run
   * @param {DrillReply} first
   */
  constructor(run, first) {
    this.#run = run;
    /** @type {(turn: DrillReply["turn"], intent: Intent) => Promise<DrillReply>} */
    const send = (turn, intent) => call("drills", { ...run, turn, intent });
    this.#turns = new Turns(first, send, (isOwn) => this.#show(isOwn));
    this.#show(true);
  }

  /** @param {string} key */
  onKey(key) {
    const { update, display } = this.#turns.reply;
    if (update.step === "done") return false;
    if (this.#cabinet.onKey(key === "Enter" ? " " : key)) return true;
    if (!/^([0-9]|Arrow.*)$/.test(key)) return false;
    this.#hold(this.#cursor.onKey(key, display.view.seats[0].cards.length));
    this.#draw(false);
    return true;
  }

  get #held() {
    const { choice, reply } = this.#turns;
    return choice?.type === "select" ? choice.positions : reply.update.held;
  }

  /** @param {number} position */
  #hold(position) {
    if (!position || this.#turns.isMoving || this.#turns.reply.update.step !== "hold") return;
    this.#turns.choose({ type: "select", positions: toggled(this.#held, position) });
    this.#cabinet.wake();
    this.#draw(false);
  }

  /** @param {Intent} intent */
  async #move(intent) {
    if (this.#turns.isMoving) return;
    this.#cabinet.rest();
    try {
      await this.#turns.move(intent);
    } catch (error) {
      // An answer was lost on its way here, another tab has played, or vp has restarted.
      const reopen = () => insist("drills", this.#run, { signal: this.#signal });
      await this.#turns.hear(reopen).catch(expectFailure);
      this.#cabinet.rest(0);
      this.#cabinet.talk.showFailure(expectFailure(error));
    }
  }

  /** @param {boolean} isOwn */
  #show(isOwn) {
    const { update } = this.#turns.reply;
    if (this.#signal.aborted) return;
    if (update.step === "done") {
      settle();
      return fill(this.element, summary(update, this.#run.machine ?? ""));
    }
    const wait = this.#draw(isOwn && update.step === "hold");
    if (isOwn) this.#cabinet.rest(wait);
    if (isOwn && update.is_right !== null) playSound(update.is_right ? "small" : "refuse");
    this.#cabinet.talk.show(messagesOf(update));
  }

  /** @param {boolean} isNews */
  #draw(isNews) {
    const { display, update } = this.#turns.reply;
    const { step, best_hold, accuracy, progress, button } = update;
    const positions = this.#held;
    const marks =
      step === "hold" ? { held: positions, cursor: this.#cursor.position } : { best: best_hold };
    const wait = this.#cabinet.show(display, { ...marks, isNews, hand: progress });
    const [right, wrong, place] = this.#cabinet.meters;
    right.show("Right", accuracy.right);
    wrong.show("Wrong", accuracy.decisions - accuracy.right);
    const [noun, ...count] = progress.split(" ");
    place.show(noun, count.join(" "));
    const goOn = () =>
      this.#move(step === "hold" ? { type: "hold", positions } : { type: "proceed" });
    this.#cabinet.showButtons([
      { label: "Stop", key: "q", press: () => this.#move({ type: "finish" }) },
      { label: button, key: " ", kind: "primary", isMove: true, press: goOn },
    ]);
    return wait;
  }
}

/** @param {DrillUpdate} update */
function messagesOf({ messages, is_right, refusal }) {
  if (refusal) return [plainMessage("warning", refusal)];
  if (!messages.length) return [plainMessage("note", "Which cards would you hold?")];
  const [topic, mark] = is_right ? ["right", "✓ "] : ["wrong", "✗ "];
  return messages.map((message) =>
    message.topic === "coach" ? { ...message, topic, text: [mark, ...message.text] } : message,
  );
}

/**
 * @param {DrillUpdate} update
 * @param {string} machine
 */
function summary({ summary: [score = [], ...lines] }, machine) {
  const paragraphs = lines.map((text) =>
    html("p", { class: String(text[0]).startsWith(" ") && "item" }, withChips(text)),
  );
  const waysOn = html(
    "div",
    { class: "row controls" },
    html("a", { class: "button", href: address("train", { machine }) }, "Practise"),
    html("a", { class: "button primary", href: "#play" }, "Play"),
  );
  const told = html("section", { class: "panel" }, html("h2", {}, score.join("")), paragraphs);
  return page("How it went", waysOn, told);
}

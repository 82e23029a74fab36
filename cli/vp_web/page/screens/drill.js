/** Drills and tests, on the machine. */

import { withChips } from "../cards/card.js";
import { errorNotice, page, panel } from "../controls.js";
import { fill, html } from "../dom.js";
import { Cabinet } from "../machine/cabinet.js";
import { Holding } from "../machine/holding.js";
import { Inputs } from "../machine/inputs.js";
import { plainMessage } from "../machine/talk.js";
import { call, OutOfTouch } from "../server.js";
import { playSound } from "../sound.js";

/** @import { DrillUpdate, Message, Screen } from "../types.js" */

/**
 * @param {string} options As in a query: "test=20&chart=simple".
 * @returns {Screen}
 */
export function drill(options) {
  return new Drill(options);
}

class Drill {
  element = html("div", { class: "whole" });
  #inputs = new Inputs((failure) => this.#fail(failure));
  #holding = new Holding("drill-hold");
  #cabinet = new Cabinet("Drills", {
    onHold: (position) => this.#inputs.take(() => this.#choose(String(position))),
  });
  /** @type {DrillUpdate | undefined} */
  #update;
  #options;

  /** @param {string} options */
  constructor(options) {
    this.#options = options;
    fill(this.element, page("Drills", html("p", { class: "working" }, "Finding hard hands…")));
    this.#inputs.take(() => this.#open());
  }

  /** @param {string} key */
  onKey(key) {
    if (!this.#cabinet.element.isConnected) return false;
    if (key === " " || key === "Enter") this.#inputs.advance(() => this.#goOn());
    else if (key === "q") this.#inputs.take(() => this.#send({ type: "finish" }));
    else if (key === "e") this.#cabinet.talk.expand();
    else if (/^([0-9]|Arrow.*)$/.test(key)) this.#inputs.take(() => this.#choose(key));
    else return false;
    return true;
  }

  /** Start, or carry on with the same drills after a reload. */
  async #open() {
    const options = Object.fromEntries(new URLSearchParams(this.#options));
    const test = options.test ? Number(options.test) : null;
    const run = history.state?.run ?? null;
    const update = await call("drills", { options: { ...options, test }, run });
    if (this.element.isConnected) history.replaceState({ run: update.run }, "");
    fill(this.element, this.#cabinet.element);
    this.#show(update);
  }

  /** @param {string} key */
  #choose(key) {
    if (this.#update?.step === "hold" && this.#holding.onKey(key)) this.#draw(this.#update, false);
  }

  #goOn() {
    const hold = { type: "hold", positions: this.#holding.positions };
    return this.#send(this.#update?.step === "hold" ? hold : { type: "proceed" });
  }

  /** @param {object} intent */
  async #send(intent) {
    try {
      this.#show(await call("drill", { answers: this.#update?.number, intent }));
    } catch (error) {
      if (error instanceof OutOfTouch) throw error;
      await this.#open(); // An answer was lost on its way here, or vp has restarted.
    }
  }

  /** @param {DrillUpdate} update */
  #show(update) {
    this.#update = update;
    if (update.step === "done") return fill(this.element, summary(update));
    const isNew = update.step === "hold";
    if (isNew) this.#holding.begin(update.progress, update.display.view.seats[0].cards);
    else playSound(update.is_right ? "small" : "refuse");
    this.#inputs.pause(this.#draw(update, isNew));
    this.#cabinet.talk.show(messagesOf(update));
  }

  /**
   * @param {DrillUpdate} update
   * @param {boolean} isNews
   */
  #draw({ display, step, best_hold, accuracy, progress, button }, isNews) {
    const { held, cursor } = this.#holding;
    const marks = step === "hold" ? { held, cursor } : { best: best_hold };
    const wait = this.#cabinet.show(display, { ...marks, isNews, hand: progress });
    const [right, wrong, place] = this.#cabinet.meters;
    right.show("Right", accuracy.right);
    wrong.show("Wrong", accuracy.decisions - accuracy.right);
    const [noun, ...count] = progress.split(" ");
    place.show(noun, count.join(" "));
    this.#cabinet.showButtons([
      { label: "Stop", press: () => this.onKey("q") },
      { label: button, kind: "primary", press: () => this.onKey(" ") },
    ]);
    return wait;
  }

  /** @param {Error} failure */
  #fail(failure) {
    if (this.#update) return this.#cabinet.talk.showFailure(failure);
    fill(this.element, page("Drills", errorNotice(failure.message), waysOn()));
  }
}

/**
 * @param {DrillUpdate} update
 * @returns {Message[]}
 */
function messagesOf({ messages, is_right, refusal }) {
  if (refusal) return [plainMessage("warning", refusal)];
  if (!messages.length) return [plainMessage("note", "Which cards would you hold?")];
  const [topic, mark] = is_right ? ["right", "✓ "] : ["wrong", "✗ "];
  return messages.map((message) =>
    message.topic === "coach" ? { ...message, topic, text: [mark, ...message.text] } : message,
  );
}

/** @param {DrillUpdate} update */
function summary({ summary }) {
  const [score, ...lines] = summary;
  const paragraphs = lines.map((text) =>
    html("p", { class: String(text[0]).startsWith(" ") && "item" }, withChips(text)),
  );
  return page("How it went", waysOn(), panel(score.join(""), paragraphs));
}

function waysOn() {
  return html(
    "div",
    { class: "row controls" },
    html("a", { class: "button", href: "#train" }, "Practise"),
    html("a", { class: "button primary", href: "#play" }, "Play"),
  );
}

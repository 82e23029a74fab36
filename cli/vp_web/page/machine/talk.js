/** What vp and the coach say. A phone shows the headlines, and the rest one tap away. */

import { screenSignal } from "../address.js";
import { withChips } from "../cards/card.js";
import { showDialog } from "../dialog.js";
import { fill, html } from "../dom.js";
import { OutOfTouch } from "../server.js";

/** @import { Message, Text } from "../types.js" */

export class Talk {
  #messages = html("div", { class: "messages", "aria-live": "polite" });
  #extra = html("div", { class: "extra" });
  #more = html("button", { class: "more", click: () => this.expand() }, "More");
  element = html("section", { class: "talk", "aria-label": "Messages", tabindex: 0 }, [
    this.#messages,
    this.#extra,
    this.#more,
  ]);
  #said = "";
  #hasMore = false;

  constructor() {
    addEventListener("resize", () => this.#fit(), { signal: screenSignal() });
  }

  /**
   * @param {Message[]} messages
   * @param {() => Promise<Node>} [explain] Fetches a table to go with them.
   */
  show(messages, explain) {
    const said = JSON.stringify(messages);
    if (said === this.#said) return;
    this.#said = said;
    fill(this.#messages, messages.map(paragraphs));
    fill(this.#extra);
    this.#hasMore = Boolean(explain) || messages.some(({ details }) => details.length);
    requestAnimationFrame(() => this.#fit());
    explain?.().then(
      (table) => said === this.#said && fill(this.#extra, table),
      () => {}, // The advice stands without its table.
    );
  }

  /** @param {Error} failure Being out of touch has a notice of its own, which ends with it. */
  showFailure(failure) {
    if (!(failure instanceof OutOfTouch)) this.show([plainMessage("warning", failure.message)]);
  }

  /** Show it all, by lending the same elements to a dialog. */
  async expand() {
    await showDialog("The coach", this.#messages, this.#extra);
    this.element.prepend(this.#messages, this.#extra);
  }

  /** Show as many whole sentences as there is room for, and make room for the first. */
  #fit() {
    const sentences = [...this.#messages.querySelectorAll(":not(.detail) > .sentence")];
    const overflows = () => this.#messages.offsetHeight > this.element.offsetHeight;
    for (const sentence of sentences) sentence.classList.remove("spare");
    this.element.classList.remove("tight", "grown");
    this.#more.hidden = !this.#hasMore;
    if (overflows()) this.element.classList.add("tight");
    while (overflows() && sentences.length > 1) {
      sentences.pop()?.classList.add("spare");
      this.#more.hidden = false;
    }
    this.element.classList.toggle("grown", overflows());
  }
}

/**
 * @param {string} topic
 * @param {string} words
 * @returns {Message}
 */
export function plainMessage(topic, words) {
  return { topic, text: [words], details: [] };
}

/** @param {Message} message */
export function paragraphs({ topic, text, details }) {
  return html(
    "div",
    { class: `message ${topic}` },
    html("p", {}, sentences(text)),
    details.map((detail) => html("p", { class: "detail" }, withChips(detail))),
  );
}

/** @param {Text} text */
function sentences(text) {
  const found = [html("span", { class: "sentence" })];
  for (const part of withChips(text)) {
    const [first, ...others] = typeof part === "string" ? part.split(/(?<=[.!?] )(?=[A-Z])/) : [part];
    found.at(-1)?.append(first);
    found.push(...others.map((words) => html("span", { class: "sentence" }, words)));
  }
  return found;
}

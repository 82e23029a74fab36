/** What vp and the coach say. A phone shows the headlines, and the rest one tap away. */

import { withChips } from "../cards/card.js";
import { showDialog } from "../dialog.js";
import { fill, html } from "../dom.js";
import { OutOfTouch } from "../server.js";

/** @import { Message } from "../types.js" */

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
    new ResizeObserver(() => this.#offerMore()).observe(this.element);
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
    requestAnimationFrame(() => this.#offerMore());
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

  #offerMore() {
    this.#more.hidden = !this.#hasMore;
    // The button takes room from the words, so they are measured without it.
    if (this.#messages.scrollHeight > this.#messages.clientHeight + 2) this.#more.hidden = false;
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
    html("p", {}, withChips(text)),
    details.map((detail) => html("p", { class: "detail" }, withChips(detail))),
  );
}

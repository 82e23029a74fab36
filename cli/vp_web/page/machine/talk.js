/** What vp and the coach say. A phone shows the headlines, and the rest one tap away. */

import { screenSignal } from "../address.js";
import { cardChip, withChips } from "../cards/card.js";
import { table } from "../controls.js";
import { showDialog } from "../dialog.js";
import { figure, fill, html } from "../dom.js";

/** @import { Text } from "../cards/card.js" */
/** @import { Failure } from "../transport.js" */
/** @import { HoldValue } from "../types.js" */
/** @typedef {{topic: string, text: Text, details: Text[], is_mistake?: boolean}} Message */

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
   * @param {HoldValue[] | null} [holds] Every way to play the hand, best first.
   */
  show(messages, holds) {
    const said = JSON.stringify([messages, holds]);
    if (said === this.#said) return;
    this.#said = said;
    fill(this.#messages, messages.map(paragraphs));
    fill(this.#extra, holds?.length ? holdsTable(holds) : null);
    this.#hasMore = Boolean(holds?.length) || messages.some(({ details }) => details.length);
    requestAnimationFrame(() => this.#fit());
  }

  /** @param {Failure} failure */
  showFailure(failure) {
    if (failure.message && !failure.isAway) this.show([plainMessage("warning", failure.message)]);
  }

  /** Show it all, by lending the same elements to a dialog. */
  async expand() {
    await showDialog("The coach", this.#messages, this.#extra);
    this.element.prepend(this.#messages, this.#extra);
    this.#fit();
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
export function paragraphs({ topic, text, details, is_mistake }) {
  return html(
    "div",
    { class: `message ${topic}${is_mistake ? " wrong" : ""}` },
    html("p", {}, sentences(text)),
    details.map((detail) => html("p", { class: "detail" }, withChips(detail))),
  );
}

/** @param {Text} text */
function sentences(text) {
  const found = [html("span", { class: "sentence" })];
  for (const part of withChips(text)) {
    const [first, ...others] =
      typeof part === "string" ? part.split(/(?<=[.!?] )(?=[A-Z])/) : [part];
    found.at(-1)?.append(first);
    found.push(...others.map((words) => html("span", { class: "sentence" }, words)));
  }
  return found;
}

/** @param {HoldValue[]} holds */
function holdsTable(holds) {
  const rows = holds.map(({ cards, coins, behind }) => [
    cards.length ? cards.map(cardChip) : "Nothing",
    figure(coins, 2),
    behind
      ? html("span", { class: "soft" }, figure(-behind, behind < 0.01 ? 4 : 2))
      : html("b", { class: "good" }, "Best"),
  ]);
  return table(["Hold", "Worth", "Cost"], rows);
}

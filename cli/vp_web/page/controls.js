/** Parts that the screens of reading and choosing share. */

import { fill, html } from "./dom.js";
import { Failure, OutOfTouch, RETRY_MS } from "./server.js";

/** @import { Child } from "./dom.js" */

let groups = 0;

/**
 * @param {string} title
 * @param {(Child | Child[])[]} content
 */
export function page(title, ...content) {
  return html("div", { class: "page" }, html("h1", {}, title), ...content);
}

/**
 * @param {string} heading
 * @param {(Child | Child[])[]} content
 */
export function panel(heading, ...content) {
  return html("section", { class: "panel" }, html("h2", {}, heading), ...content);
}

/** @param {string} [message] Without one, it waits to be filled. */
export function errorNotice(message) {
  return html("p", { class: "bad", role: "alert" }, message);
}

/**
 * A set of radio buttons.
 * @param {string} legend
 * @param {Record<string, Child | Child[]> | [string, Child | Child[]][]} labels By value.
 * @param {string} chosen
 * @param {(value: string) => void} onChoice
 */
export function choices(legend, labels, chosen, onChoice) {
  const name = `choices-${++groups}`;
  const keys = (Array.isArray(labels) ? labels : Object.entries(labels)).map(([value, label]) => {
    const radio = { type: "radio", name, checked: value === chosen, change: () => onChoice(value) };
    return html("label", {}, html("input", radio), label);
  });
  return html("fieldset", { class: "choices" }, html("legend", {}, legend), keys);
}

/**
 * A table whose first column names its rows.
 * @param {string[]} headings
 * @param {(Child | Child[])[][]} rows
 */
export function table(headings, rows) {
  const head = html(
    "tr",
    {},
    headings.map((text) => html(text ? "th" : "td", {}, text)),
  );
  const body = rows.map(([name, ...cells]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, name),
      cells.map((cell) => html("td", {}, cell)),
    ),
  );
  return html("table", {}, html("thead", {}, head), html("tbody", {}, body));
}

/** A place for what vp is asked to work out. Only the answer to the latest question is shown. */
export class Answer {
  element = html("div", { class: "answer" });
  #asked = 0;

  /**
   * @param {string} meanwhile
   * @param {() => Promise<Child | Child[]>} work
   */
  async show(meanwhile, work) {
    const asked = ++this.#asked;
    const working = html("p", { class: "working", role: "status" }, meanwhile);
    fill(this.element, working);
    const content = await work().catch((error) => {
      if (!(error instanceof Failure)) throw error;
      if (!(error instanceof OutOfTouch)) return errorNotice(error.message);
      const isWanted = () => asked === this.#asked && this.element.isConnected;
      setTimeout(() => isWanted() && this.show(meanwhile, work), RETRY_MS);
      return working;
    });
    if (asked === this.#asked) fill(this.element, content);
  }

  clear() {
    this.#asked += 1;
    fill(this.element);
  }
}

/**
 * An element that fills once vp has answered.
 * @param {string} meanwhile
 * @param {() => Promise<Child | Child[]>} work
 */
export function awaited(meanwhile, work) {
  const answer = new Answer();
  answer.show(meanwhile, work);
  return answer.element;
}

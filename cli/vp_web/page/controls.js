/** Parts that the screens of reading and choosing share. */

import { returnToPlace, screenSignal } from "./address.js";
import { fill, html } from "./dom.js";
import { expectFailure } from "./transport.js";

/** @import { Child } from "./dom.js" */
/** @import { Watch } from "./transport.js" */

const SAVING_MS = 60_000;

let groups = 0;

/**
 * @param {string} title
 * @param {(Child | Child[])[]} content
 */
export function page(title, ...content) {
  return html("div", { class: "page" }, html("h1", {}, title), ...content);
}

/** @param {string} [message] Without one, it waits to be filled. */
export function errorNotice(message) {
  return html("p", { class: "bad", role: "alert" }, message);
}

/**
 * A set of radio buttons.
 * @param {string} legend
 * @param {[value: string, label: Child | Child[]][]} labels
 * @param {string} chosen
 * @param {(value: string) => void} onChoice
 */
export function choices(legend, labels, chosen, onChoice) {
  const name = `choices-${++groups}`;
  const keys = labels.map(([value, label]) => {
    const radio = {
      type: "radio",
      name,
      value,
      checked: value === chosen,
      change: () => onChoice(value),
    };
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
  return html("table", {}, headings.length > 0 && html("thead", {}, head), html("tbody", {}, body));
}

/**
 * Hand a file to the browser, to save as it does any download.
 * @param {Blob} blob
 * @param {string} name
 */
export function saveFile(blob, name) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}

/** A place for what vp is asked to work out. Only the answer to the latest request is shown. */
export class Answer {
  element = html("div", { class: "answer" });
  #asking = new AbortController();
  #isFirst = true;

  /** @param {(watch: Required<Watch>) => Promise<Child | Child[]>} work */
  async show(work) {
    this.clear();
    const signal = AbortSignal.any([this.#asking.signal, screenSignal()]);
    const bar = html("progress", { "aria-label": "Working it out" });
    const again = html("button", { click: () => this.show(work) }, "Work it out");
    const cancel = html("button", { click: () => this.clear(again) }, "Cancel");
    fill(this.element, html("div", { class: "working" }, bar, cancel));
    /** @param {number | null} share */
    const onProgress = (share) => share && bar.setAttribute("value", String(share));
    const content = await work({ signal, onProgress }).catch((error) =>
      errorNotice(expectFailure(error).message),
    );
    if (signal.aborted) return;
    fill(this.element, content);
    if (this.#isFirst) returnToPlace();
    this.#isFirst = false;
  }

  /** @param {Child} [instead] */
  clear(instead) {
    this.#asking.abort();
    this.#asking = new AbortController();
    fill(this.element, instead);
  }
}

/**
 * An element that fills once vp has answered.
 * @param {Parameters<Answer["show"]>[0]} work
 */
export function awaited(work) {
  const answer = new Answer();
  answer.show(work);
  return answer.element;
}

/** Draws the set-up in progress: a game's pay table or other options, its lines and its feature. */

import { rewriteAddress, screenSignal } from "../address.js";
import { awaited, choices, errorNotice, page } from "../controls.js";
import { fill, html, refill } from "../dom.js";
import { expectFailure, insist } from "../transport.js";
import { playMachine } from "./games.js";

/** @import { Params } from "../address.js" */
/** @import { Screen } from "../main.js" */
/** @import { SetupForm } from "../types.js" */
/**
 * @typedef {object} Purpose
 * @property {AbortSignal} signal Says when the set-up is no longer on show.
 * @property {string} action
 * @property {(machine: string) => void} onChosen
 * @property {(machine: string) => void} [onChange]
 */

/**
 * @param {Params} params
 * @returns {Screen}
 */
export function setup({ machine }) {
  const element = awaited(async (watch) => {
    const form = await insist("setup", machine ? { machine } : {}, watch);
    /** @type {Purpose} */
    const toPlay = {
      signal: screenSignal(),
      action: "Play",
      onChosen: playMachine,
      onChange: (machine) => rewriteAddress({ machine }),
    };
    return page("Set up a machine", new Setup(form, toPlay).element);
  });
  return { element };
}

export class Setup {
  #title = html("h2");
  #groups = html("div", { class: "stack" });
  #fields = html("div", { class: "stack" });
  #notice = errorNotice();
  #return = html("b");
  #cost = html("small");
  #button = html("button", { class: "primary", click: () => this.#choose() });
  #purpose;
  #queue = Promise.resolve();
  #fieldsFor = "";
  #pricing = new AbortController();
  #form;
  element = html(
    "div",
    { class: "stack setup" },
    this.#title,
    this.#groups,
    this.#fields,
    html(
      "div",
      { class: "last" },
      this.#notice,
      html("p", { class: "terms", role: "status" }, this.#return, this.#cost),
      this.#button,
    ),
  );

  /**
   * @param {SetupForm} form
   * @param {Purpose} purpose
   */
  constructor(form, purpose) {
    this.#purpose = purpose;
    fill(this.#button, purpose.action);
    this.#form = form;
    this.#show(form);
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  #change(name, value, isTyped = false) {
    this.#queue = this.#queue.then(async () => {
      try {
        this.#show(await insist("setup", { change: { [name]: value } }, this.#purpose), isTyped);
      } catch (error) {
        fill(this.#notice, expectFailure(error).message);
      }
    });
  }

  async #choose() {
    await this.#queue;
    if (this.#purpose.signal.aborted) return;
    if (this.#form.machine) return this.#purpose.onChosen(this.#form.machine);
    fill(this.#notice, this.#form.refusal);
    const boxes = [...this.#fields.querySelectorAll("input")];
    (boxes.find((box) => !box.value) ?? boxes[0])?.focus();
  }

  /**
   * @param {SetupForm} form
   * @param {boolean} isTyped Whether it answers typing, whose boxes must then stay as they are.
   */
  #show(form, isTyped = false) {
    this.#form = form;
    this.#purpose.onChange?.(form.machine);
    refill(this.#title, form.title);
    const focused = this.#groups.querySelector(":focus")?.closest("fieldset")?.name;
    if (!isTyped)
      fill(
        this.#groups,
        form.groups.map((group) => this.#group(group)),
      );
    /** @type {HTMLElement | null} */ (
      this.#groups.querySelector(`[name="${focused}"] :checked`)
    )?.focus();
    const fieldsFor = JSON.stringify(form.fields);
    if (!isTyped && fieldsFor !== this.#fieldsFor)
      fill(
        this.#fields,
        form.fields.map((each) => this.#field(each)),
      );
    this.#fieldsFor = fieldsFor;
    fill(this.#notice, !form.fields.length && form.refusal);
    refill(this.#cost, [form.cost, form.waiting].filter(Boolean).join(" · "));
    this.#showReturn(form.machine);
  }

  /** @param {string} machine */
  async #showReturn(machine) {
    this.#pricing.abort();
    this.#pricing = new AbortController();
    const signal = AbortSignal.any([this.#pricing.signal, this.#purpose.signal]);
    fill(this.#return, machine && "…");
    if (!machine) return;
    const found = await insist("returns", { machines: [machine] }, { signal }).catch(expectFailure);
    if (!signal.aborted)
      fill(this.#return, Array.isArray(found) && found[0] && `Returns ${found[0]}`);
  }

  /** @param {SetupForm["groups"][0]} group */
  #group({ name, legend, choices: offered }) {
    const chosen = offered.find((each) => each.chosen);
    /** @type {Parameters<typeof choices>[1]} */
    const labels = offered.map(({ value, label, needs_typing, offer }) => [
      value,
      [
        label,
        !offer && html("small", {}, needs_typing ? "needs typing" : "not available"),
        offer?.waiting && html("small", { class: "waits" }, "waiting"),
      ],
    ]);
    const keys = choices(legend, labels, chosen?.value ?? "", (value) => this.#change(name, value));
    keys.name = name;
    return html("div", {}, keys, html("small", { class: "soft" }, chosen?.note));
  }

  /** @param {SetupForm["fields"][0]} field */
  #field({ name, question, labels, typed, usual, example, separator }) {
    const areStreaks = separator === "/";
    /** @param {string} figures */
    const numbersIn = (figures) => figures.split(areStreaks ? /[/;]/ : /[-\s]+/);
    const input = () =>
      this.#change(
        name,
        boxes
          .map((box) => box.value)
          .join(areStreaks ? separator : " ")
          .replace(/^[\s/]+$/, "")
          .trim(),
        true,
      );
    const boxes = labels.map((_, index) => {
      const value = numbersIn(typed || usual)[index];
      return html("input", {
        inputmode: areStreaks ? "text" : "decimal",
        value,
        placeholder: numbersIn(example)[index],
        input,
      });
    });
    const numbers = labels.map((label, index) => html("label", {}, label, boxes[index]));
    const restore = () => {
      this.#fieldsFor = "";
      this.#change(name, "");
    };
    return html(
      "details",
      { open: Boolean(typed || !usual) },
      html("summary", {}, usual ? "This machine's figures" : "vp needs this machine's figures"),
      html("p", {}, question),
      html("div", { class: "numbers" }, numbers),
      usual && html("p", {}, html("button", { click: restore }, "Use the usual figures")),
    );
  }
}

/** "What is this machine?": its name and return, from the pays on its glass. */

import { Answer, errorNotice, page, panel, table } from "../controls.js";
import { html } from "../dom.js";
import { capitalised, figure, percent } from "../figures.js";
import { ask } from "../server.js";
import { playMachine } from "./setup.js";

/** @import { Screen } from "../types.js" */
/**
 * @typedef {object} Fit
 * @property {string} variant
 * @property {string} name
 * @property {string} paytable
 * @property {number} return
 * @property {{label: string, pay: number}[]} rows
 * @property {string} read
 * @property {string} check
 * @property {string[]} warnings
 * @property {number} rank
 * @property {number} tables
 * @property {string} best
 * @property {number} shortfall
 */

/** @returns {Screen} */
export function identify() {
  const answer = new Answer();
  const example = "250 50 25 9 6 4 3 2 1";
  const glass = html("textarea", {
    rows: 4,
    required: true,
    placeholder: example,
    spellcheck: "false",
  });
  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    answer.show("Reading the glass…", async () => {
      /** @type {Fit[]} */
      const fits = await ask("identify", { text: glass.value });
      return fits.map(describe);
    });
  }
  const form = html(
    "form",
    { class: "stack", submit },
    html("label", {}, "Type or paste the pay table: any column, with or without the names.", glass),
    html("button", { class: "primary" }, "Name it"),
  );
  return {
    element: page("What is this machine?", html("div", { class: "halves" }, form, answer.element)),
  };
}

/**
 * @param {Fit} fit
 * @param {number} index
 */
function describe(fit, index) {
  const notice = errorNotice();
  const click = () =>
    playMachine(fit.variant, { paytable: fit.paytable, lines: "1", feature: "none" }, notice);
  const rows = fit.rows.map(({ label, pay }) => [
    label,
    figure(pay, Number.isInteger(pay) ? 0 : 1),
  ]);
  return panel(
    index ? `Or: ${fit.name}` : fit.name,
    html(
      "div",
      { class: "row" },
      html("p", { class: "highlight" }, html("b", {}, percent(fit.return)), "with perfect play"),
      html("button", { class: index === 0 && "primary", click }, "Play it"),
    ),
    notice,
    fit.warnings.map((warning) => html("p", { class: "message coach" }, warning)),
    html("p", {}, standing(fit)),
    html("p", { class: "soft" }, fit.check),
    html(
      "details",
      {},
      html("summary", {}, "How vp read it"),
      html("p", {}, capitalised(fit.read)),
      table(["Hand", "Pay a coin"], rows),
    ),
  );
}

/** @param {Fit} fit */
function standing({ rank, tables, best, shortfall }) {
  if (tables === 1) return "";
  if (rank === 1) return `It is the best of ${tables} tables for this game.`;
  return `It ranks ${rank} of ${tables} tables for this game; ${best} returns ${percent(shortfall)} more.`;
}

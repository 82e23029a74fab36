/** The fields that are typed in, each with the keyboard that it needs. */

import { html } from "../dom.js";

/** @import { Parameter } from "../types.js" */
/** @typedef {(value: string) => void} OnInput */

// Where a phone's number pad has a comma for its point, it could not type 0.25.
const DECIMAL = (0.5).toLocaleString().includes(",") ? undefined : "decimal";
/** @type {Record<string, string | undefined>} */
const KEYBOARDS = {
  count: "numeric",
  number: DECIMAL,
  hours: DECIMAL,
  percent: DECIMAL,
  dollars: DECIMAL,
};

/**
 * @param {Parameter} parameter
 * @param {string} value
 * @param {OnInput} onInput
 */
export function typedField(parameter, value, onInput) {
  const { kind, label, help, suggestions } = parameter;
  const box = typedBox(parameter, value, (typed) => {
    showChosen();
    onInput(typed);
  });
  const keys = suggestions.map((text) => {
    function click() {
      box.value = text;
      box.dispatchEvent(new Event("input"));
    }
    return html("button", { type: "button", click }, text);
  });
  function showChosen() {
    const now = box.value || parameter.default;
    for (const key of keys) key.ariaPressed = String(key.textContent === now);
  }
  showChosen();
  const isShort = kind in KEYBOARDS && !parameter.repeats;
  return html(
    "div",
    { class: isShort ? "field short" : "field" },
    html("label", {}, html("span", {}, label, kind === "percent" && " (%)"), box),
    keys.length
      ? html("div", { class: "suggestions" }, keys)
      : help && html("small", { class: "soft" }, help),
  );
}

/**
 * An amount for any of a pay table's rows, each as a line ROW=AMOUNT. The top row's is on show.
 * @param {Parameter} parameter
 * @param {string} value
 * @param {OnInput} onInput
 */
export function amountsByRow(parameter, value, onInput) {
  const { label, choices: rows } = parameter;
  const [typed, usual] = [value, parameter.default].map((text) => amountsIn(text, rows[0]));
  const fields = rows.map((row, index) => {
    const example = index ? "" : parameter.example;
    const own = { ...parameter, repeats: false, default: usual[row] ?? "", example };
    const box = typedBox(own, typed[row] ?? "", (amount) => {
      typed[row] = amount.trim();
      // A row that is left empty keeps the amount that its box shows.
      const all = Object.keys({ ...usual, ...typed }).map((at) => [at, typed[at] || usual[at]]);
      onInput(all.flatMap(([at, each]) => (each ? `${at}=${each}` : [])).join("\n"));
    });
    const name = `${row} ${label.toLowerCase()}`;
    return html("div", { class: "field short" }, html("label", {}, name, box));
  });
  const others = html(
    "details",
    { open: rows.slice(1).some((row) => typed[row] || usual[row]) },
    html("summary", {}, `Other ${label.toLowerCase()}s`),
    html("div", { class: "stack" }, fields.slice(1)),
  );
  return html("div", {}, fields[0], others);
}

/**
 * @param {string} text
 * @param {string} top The row of an amount that names none.
 * @returns {Record<string, string>}
 */
function amountsIn(text, top) {
  const lines = text.split("\n").filter(Boolean);
  return Object.fromEntries(lines.map((line) => [top, ...line.split("=")].slice(-2)));
}

/**
 * @param {Parameter} parameter
 * @param {string} value
 * @param {OnInput} onInput
 */
function typedBox({ kind, repeats, example, default: usual }, value, onInput) {
  // Its label has the sign, which a number pad lacks.
  const signed = () => (kind === "percent" ? box.value.replace(/\d\s*$/, "$&%") : box.value);
  const box = html(repeats || kind === "glass" ? "textarea" : "input", {
    rows: 3,
    class: usual ? "has-default" : undefined,
    placeholder: usual || (example && `e.g. ${example}`),
    inputmode: KEYBOARDS[kind],
    enterkeyhint: repeats || kind === "glass" ? undefined : "go",
    spellcheck: "false",
    autocomplete: "off",
    autocapitalize: "off",
    input: () => onInput(signed()),
  });
  box.value = value;
  return box;
}

/** Builds a form from any question's parameters. Every value is text, which vp reads. */

import { cardChip } from "../cards/card.js";
import { choices } from "../controls.js";
import { capitalised, html, withVariables } from "../dom.js";
import { CardRow } from "../machine/row.js";
import { settle } from "../taps.js";
import { multiplierPad } from "./multipliers.js";
import { machineList } from "./picker.js";
import { amountsByRow, typedField } from "./typed.js";

/** @import { Params } from "../address.js" */
/** @import { Parameter } from "../types.js" */
/** @typedef {(value: string, isSettled: boolean) => void} OnChange Typing is not yet settled. */

/** @type {[string, string][]} */
const SWITCH = [
  ["no", "No"],
  ["yes", "Yes"],
];

/**
 * A question's main fields come first, and the rest are folded away.
 * @param {Parameter[]} parameters
 * @param {Params} values
 * @param {(name: string, value: string, isSettled: boolean) => void} onChange
 * @param {() => void} onSubmit
 */
export function buildForm(parameters, values, onChange, onSubmit, action = "Work it out") {
  const front = parameters.filter((each) => each.is_main);
  const folded = parameters.filter((each) => !front.includes(each));
  /** @param {Parameter[]} group */
  const fields = (group) =>
    group.map((each) => field(each, values[each.name] ?? "", onChange.bind(null, each.name)));
  const button = parameters.some(isTyped) && html("button", { class: "primary" }, action);
  const isInFront = front.some(isTyped);
  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    onSubmit();
  }
  const more = html(
    "details",
    {
      open: folded.some(
        ({ name, start, default: usual }) => ![start, usual].includes(values[name] ?? start),
      ),
    },
    html("summary", {}, folded.map(({ label }) => label).join(" · ")),
    html("div", { class: "stack" }, fields(folded), !isInFront && button),
  );
  return html(
    "form",
    { class: "stack controls", submit },
    fields(front),
    folded.length > 0 && more,
    isInFront && button,
  );
}

/**
 * Whether there is enough to ask the question with.
 * @param {Parameter[]} parameters
 * @param {Params} values
 */
export function isComplete(parameters, values) {
  return parameters.filter(isNeeded).every(({ name, kind, least }) => {
    const words = values[name]?.match(/\S+/g)?.length ?? 0;
    return words >= (kind === "cards" ? (least ?? 1) : 1);
  });
}

/** @param {Parameter} parameter */
function isNeeded({ is_required, is_argument }) {
  return is_required || is_argument;
}

/** @param {Parameter} parameter */
function isTyped(parameter) {
  return parameter.kind === "dollars" || (parameter.kind !== "switch" && !parameter.choices.length);
}

/**
 * @param {Parameter} parameter
 * @param {string} value
 * @param {OnChange} onChange
 */
function field(parameter, value, onChange) {
  const { kind, label, labels } = parameter;
  const onInput = (/** @type {string} */ text) => onChange(text, false);
  if (kind === "machines") return machineList(parameter, value, onInput);
  if (kind === "dollars" && parameter.choices.length)
    return amountsByRow(parameter, value, onInput);
  if (kind === "multipliers" && !isTyped(parameter))
    return multiplierPad(parameter, value, onChange);
  if (kind === "cards" && !isTyped(parameter)) return keypad(parameter, value, onChange);
  if (!isTyped(parameter)) {
    /** @type {[string, string][]} */
    const keys = parameter.choices.map((each, index) => [each, labels[index] ?? capitalised(each)]);
    const offered = kind === "switch" ? SWITCH : keys;
    const chosen = value || parameter.default || offered[0][0];
    return choices(label, offered, chosen, (choice) => onChange(choice, true));
  }
  return typedField(parameter, value, onInput);
}

/**
 * A deck to tap cards from. It may hold the same card twice, as two jokers.
 * @param {Parameter} parameter
 * @param {string} value
 * @param {OnChange} onChange
 */
function keypad({ label, choices: deck, most }, value, onChange) {
  /** @type {number[]} */
  let picked = [];
  for (const card of value.split(" ")) {
    const index = deck.findIndex((each, at) => each === card && !picked.includes(at));
    if (index >= 0) picked.push(index);
  }
  const row = new CardRow((position) => position <= picked.length && toggle(picked[position - 1]));
  const keys = deck.map((card, index) =>
    html("button", { type: "button", click: () => toggle(index) }, cardChip(card)),
  );
  const suits = [...new Set(deck.map((card) => card[1]))].map((suit) =>
    html(
      "div",
      {},
      keys.filter((_, index) => deck[index][1] === suit),
    ),
  );
  const pad = html("div", { class: "keypad", role: "group", "aria-label": label }, suits);
  const clear = html("button", { type: "button", click: () => pick([]) }, "Clear");

  /** @param {number} index */
  function toggle(index) {
    if (picked.includes(index)) pick(picked.filter((each) => each !== index));
    else if (picked.length !== most) pick([...picked, index]);
  }

  /** @param {number[]} indices */
  function pick(indices) {
    picked = indices;
    draw();
    onChange(picked.map((index) => deck[index]).join(" "), true);
  }

  function draw() {
    const length = most ?? picked.length;
    const cards = Array.from({ length }, (_, at) => ({ card: deck[picked[at]] ?? null }));
    row.show(cards, { canPress: true });
    for (const [index, key] of keys.entries()) key.ariaPressed = String(picked.includes(index));
    if (pad.isConnected && picked.length === most) settle();
    pad.classList.toggle("full", picked.length === most);
  }

  draw();
  const entered = withVariables(html("div", { class: "entered" }, row.element, clear), {
    most: most ?? 5,
  });
  return html("div", { class: "stack entry" }, entered, pad);
}

/** Any hand, entered by tapping cards, and its best hold on the machine in play. */

import { cardChip } from "../cards/card.js";
import { Answer, choices, page } from "../controls.js";
import { html } from "../dom.js";
import { CardRow } from "../machine/row.js";
import { paragraphs } from "../machine/talk.js";
import { ask } from "../server.js";
import { currentUpdate } from "../table.js";
import { holdsTable } from "./holds.js";

/** @import { Display, Screen } from "../types.js" */

const HAND_SIZE = 5;

/** @returns {Screen} */
export function hand() {
  const { view } = /** @type {Display} */ (currentUpdate().display);
  const { deck, wild } = view.game;
  /** @type {number[]} Indices in the deck, since two jokers look alike. */
  let picked = [];
  /** @type {{stage?: number, multipliers?: number, roll?: string}} */
  const situation = {};
  const answer = new Answer();
  const row = new CardRow((position) => position <= picked.length && toggle(picked[position - 1]));
  const keys = deck.map((card, index) =>
    html("button", { click: () => toggle(index) }, cardChip(card)),
  );
  const keypad = html(
    "div",
    { class: "keypad", role: "group", "aria-label": "The deck" },
    bySuit(deck, keys),
  );

  /** @param {number} index */
  function toggle(index) {
    if (picked.includes(index)) picked = picked.filter((each) => each !== index);
    else if (picked.length < HAND_SIZE) picked.push(index);
    update();
  }

  /** @param {number[]} best */
  function draw(best = []) {
    const cards = Array.from({ length: HAND_SIZE }, (_, index) => {
      const card = deck[picked[index]] ?? null;
      return { card, wild: wild.includes(card), best: best.includes(index + 1) };
    });
    row.show(cards, { canPress: true });
    keys.forEach((key, index) => {
      key.ariaPressed = String(picked.includes(index));
    });
    keypad.classList.toggle("full", picked.length === HAND_SIZE);
  }

  function update() {
    draw();
    if (picked.length < HAND_SIZE) return answer.clear();
    const cards = picked.map((index) => deck[index]);
    answer.show("Weighing every hold…", async () => {
      const { message, best_hold, holds, rolls, roll } = await ask("hand", { cards, ...situation });
      if (String(cards) === String(picked.map((index) => deck[index]))) draw(best_hold);
      return [
        rolls.length > 1 && choices("With the deal", rolls, roll, (roll) => change({ roll })),
        paragraphs(message),
        holdsTable(holds),
      ];
    });
  }

  /** @param {typeof situation} values A roll lasts until something else changes. */
  function change(values) {
    Object.assign(situation, { roll: undefined }, values);
    update();
  }

  function clear() {
    picked = [];
    change({});
  }

  const stages = view.ladder.map(({ label }, index) => [String(index + 1), label]);
  const sum = html("input", {
    type: "number",
    inputmode: "numeric",
    placeholder: view.lines.length,
    change: () => change({ multipliers: sum.valueAsNumber || undefined }),
  });
  const entry = html(
    "div",
    { class: "stack entry" },
    html("div", { class: "entered" }, row.element),
    keypad,
    stages.length > 0 &&
      choices("Stage", Object.fromEntries(stages), "1", (stage) =>
        change({ stage: Number(stage) }),
      ),
    view.earns.length > 0 &&
      html("label", {}, "Sum of the multipliers in play; a line with none counts 1", sum),
  );
  draw();
  return {
    element: page(
      "Tap five cards",
      html("button", { class: "beside-title", click: clear }, "Clear"),
      html("div", { class: "halves" }, entry, answer.element),
    ),
  };
}

/**
 * @param {string[]} deck
 * @param {HTMLElement[]} keys
 */
function bySuit(deck, keys) {
  const suits = [...new Set(deck.map((card) => card[1]))];
  return suits.map((suit) =>
    html(
      "div",
      {},
      keys.filter((_, index) => deck[index][1] === suit),
    ),
  );
}

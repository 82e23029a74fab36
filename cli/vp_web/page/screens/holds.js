/** Every way to play a hand, best first. */

import { cardChip } from "../cards/card.js";
import { table } from "../controls.js";
import { html } from "../dom.js";
import { figure, signed } from "../figures.js";

/** @typedef {{cards: string[], coins: number, behind: number}} Hold */

/** @param {Hold[]} holds */
export function holdsTable(holds) {
  const rows = holds.map(({ cards, coins, behind }) => [
    cards.length ? cards.map(cardChip) : "Nothing",
    figure(coins, 2),
    behind ? html("span", { class: "soft" }, lost(behind)) : html("b", { class: "good" }, "Best"),
  ]);
  return table(["Hold", "Worth", "Cost"], rows);
}

/** @param {number} coins */
function lost(coins) {
  return signed(-coins, coins < 0.01 ? 4 : 2);
}

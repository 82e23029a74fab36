/** The rules of the game in play, the hands, and the keys. */

import { cardChip } from "../cards/card.js";
import { awaited, page, panel, table } from "../controls.js";
import { html } from "../dom.js";
import { call } from "../server.js";

/** @import { Screen } from "../types.js" */

const KEYS = [
  ["Space, Enter", "Deal, draw, or do what the yellow button says"],
  ["1 to 5", "Hold a card, or let it go; so do the arrows"],
  ["+ −", "Change the bet; or type it, or press B"],
  ["X", "Bet the most"],
  ["H, E", "Get a hint; read the coach in full"],
  ["G, D, R", "Games; drills; the review"],
  ["C, S, O", "The coach's mode; sound; options"],
  ["?, Esc", "Help; back to the machine"],
  ["← → ↑ ↓", "In past hands: a step, or a whole hand"],
  ["B, N", "In past hands: an earlier mistake, or a later one"],
  ["W, A, G", "In past hands: the next big win; play by itself; go to a hand"],
];

/** @returns {Screen} */
export function help() {
  const rules = awaited("Fetching the rules…", async () => {
    /** @type {{rules: string[], hands: [string, string[]][], aces: string}} */
    const { rules, hands, aces } = await call("help");
    const examples = hands.map(([name, cards]) => [name, cards.map(cardChip)]);
    return [
      panel(
        "Rules",
        rules.map((text) => html("p", {}, text)),
      ),
      panel("Hands, best first", table(["Hand", "Example"], examples), html("p", {}, aces)),
    ];
  });
  const playing = panel(
    "Playing",
    html("p", {}, "Deal, tap the cards to hold, and draw. Tap the bet to type any amount."),
    html(
      "p",
      {},
      "Hint shows the best hold and what every other is worth. In Options, the coach can also comment after each hand, or stop you before a mistake.",
    ),
    html(
      "p",
      {},
      "Every move is saved before you see it. Close the page whenever you like: the same cards will be waiting, here or in the terminal.",
    ),
  );
  const keys = panel("Keys", table(["Key", "Does"], KEYS));
  keys.classList.add("prose");
  return { element: page("Help", html("div", { class: "panels" }, playing, rules, keys)) };
}

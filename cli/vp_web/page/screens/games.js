/** The list of games. */

import { awaited, page } from "../controls.js";
import { html } from "../dom.js";
import { call } from "../server.js";
import { currentUpdate } from "../table.js";
import { setUp } from "./setup.js";

/** @import { Screen } from "../types.js" */
/** @typedef {{name: string, title: string, summary: string, family: string}} Game */

/** @returns {Screen} */
export function games() {
  const list = awaited("Fetching the games…", async () => {
    /** @type {Game[]} */
    const games = await call("games");
    return [...new Set(games.map((game) => game.family))].map((family) => {
      const tiles = games.filter((game) => game.family === family).map(tile);
      return html("section", {}, html("h2", {}, family), html("div", { class: "tiles" }, tiles));
    });
  });
  const current = currentUpdate().display?.view.game;
  const change =
    current &&
    html(
      "button",
      { class: "primary", click: () => setUp(current.variant, current.title) },
      "Change table, lines or feature",
    );
  return { element: page("Choose a game", change, list) };
}

/** @param {Game} game */
function tile({ name, title, summary }) {
  const isCurrent = currentUpdate().display?.view.game.variant === name;
  const attributes = {
    class: "tile",
    "aria-current": isCurrent && "true",
    click: () => setUp(name, title),
  };
  return html("button", attributes, html("b", {}, title), html("small", {}, summary));
}

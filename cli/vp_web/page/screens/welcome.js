/** A new log's first screen: a name, and one tap to the cards. */

import { currentAddress } from "../address.js";
import { errorNotice } from "../controls.js";
import { html } from "../dom.js";
import { catchUp, game, isAnimated } from "../game.js";
import { CardRow } from "../machine/row.js";
import { expectFailure } from "../transport.js";

/** @import { Screen } from "../main.js" */

const ROYAL = ["Th", "Jh", "Qh", "Kh", "Ah"].map((card) => ({ card }));

/** @returns {Screen} */
export function welcome() {
  // Drills need a log, so a link to them leads here first.
  const drills = currentAddress().screen === "drill" && location.hash.slice(1);
  const refusal = errorNotice();
  const name = html("input", { autofocus: true, autocomplete: "given-name", enterkeyhint: "go" });
  const isDue = (/** @type {string} */ step) => game.reply.update.prompt.step === step;

  /** @param {string} screen Where to go, once vp has the name. */
  async function start(screen) {
    if (game.isMoving) return;
    history.replaceState(null, "", `#${screen}`);
    try {
      if (isDue("name")) await game.move({ type: "name", name: name.value });
      if (isDue("name")) return refusal.replaceChildren(game.reply.update.refusal);
      if (screen === drills && isDue("game")) await game.move({ type: "proceed" });
      if (screen !== "play") return dispatchEvent(new Event("hashchange"));
      if (isDue("game")) await game.move({ type: "proceed" });
      if (isDue("bet")) await game.move({ type: "bet" });
      else if (isDue("deal")) await game.move({ type: "proceed" });
    } catch (error) {
      const failure = expectFailure(error);
      if (!failure.isAway) refusal.replaceChildren(failure.message);
      catchUp();
    }
  }

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    start(drills || "play");
  }

  const cards = new CardRow();
  cards.show(ROYAL, { turn: isAnimated() });
  const form = html(
    "form",
    { class: "stack", submit },
    isDue("name") && html("label", {}, "Your name", name),
    refusal,
    html("button", { class: "primary" }, drills ? "Start drills" : "Deal me in"),
    html("button", { type: "button", click: () => start("games") }, "Choose a game first"),
  );
  const greeting = html(
    "div",
    {},
    cards.element,
    html("h1", {}, "Video poker"),
    html("p", {}, "Play money, real odds, and a coach who knows every best hold."),
  );
  return { element: html("div", { class: "welcome" }, greeting, form) };
}

/** A new log's first screen: a name, and one tap to the cards. */

import { errorNotice } from "../controls.js";
import { html } from "../dom.js";
import { Inputs } from "../machine/inputs.js";
import { CardRow } from "../machine/row.js";
import { isAnimated } from "../settings.js";
import { currentUpdate, send } from "../table.js";

/** @import { Screen } from "../types.js" */

const ROYAL = ["Th", "Jh", "Qh", "Kh", "Ah"].map((card) => ({ card }));

/** @returns {Screen} */
export function welcome() {
  const refusal = errorNotice();
  const inputs = new Inputs((failure) => refusal.replaceChildren(failure.message));
  const name = html("input", { autofocus: true, autocomplete: "given-name", enterkeyhint: "go" });
  const isDue = (/** @type {string} */ step) => currentUpdate().prompt.step === step;

  /** @param {() => unknown} then */
  const afterName = (then) =>
    inputs.advance(async () => {
      if (isDue("name")) await send({ type: "name", name: name.value });
      if (isDue("name")) refusal.replaceChildren(currentUpdate().refusal);
      else await then();
    });

  async function deal() {
    if (isDue("game")) await send({ type: "proceed" });
    if (isDue("bet")) await send({ type: "bet" });
    else if (isDue("deal")) await send({ type: "proceed" });
  }

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    afterName(deal);
  }

  const chooseGame = () => afterName(() => location.assign("#games"));
  const cards = new CardRow();
  cards.show(ROYAL, { turn: isAnimated() });
  const form = html(
    "form",
    { class: "stack", submit },
    isDue("name") && html("label", {}, "Your name", name),
    refusal,
    html("button", { class: "primary" }, "Deal me in"),
    html("button", { type: "button", click: chooseGame }, "Choose a game first"),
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

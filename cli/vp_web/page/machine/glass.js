/** The pay table, with the bet's column and the winning rows lit. */

import { fill, html, refill, toggleClasses } from "../dom.js";
import { figure } from "../figures.js";

/** @import { Display } from "../types.js" */

export class Glass {
  element = html("section", { class: "glass", "aria-label": "Pay table", tabindex: 0 });
  #priced = "";
  /** @type {HTMLElement[]} */
  #rows = [];

  /**
   * @param {Display} display
   * @param {number} bet
   */
  show({ view, rates }, bet) {
    const { pays } = view.game;
    const priced = JSON.stringify([pays, view.earns, bet]);
    if (priced !== this.#priced) {
      this.#priced = priced;
      this.#rows = pays.map((pay, index) => row(pay.label, rates[index], bet, view.earns[index]));
      fill(this.element, html("ul", {}, this.#rows));
    }
    this.element.hidden = !pays.length;
    pays.forEach((pay, index) => {
      const lines =
        view.lines.length > 1 && view.tally.find((each) => each.pay.row === pay.row)?.lines;
      const element = this.#rows[index];
      toggleClasses(element, { lit: lines || pay.row === view.lit });
      refill(element.children[0].children[1], lines ? `${lines} ×` : "");
    });
  }
}

/**
 * @param {string} label
 * @param {number[]} rates The pay for a coin at each small bet. The last serves any larger one.
 * @param {number} bet
 * @param {number | undefined} earns
 */
function row(label, rates, bet, earns) {
  const columns = rates.map((rate, index) => {
    const coins = index === rates.length - 1 ? Math.max(bet, rates.length) : index + 1;
    const kind = coins === bet ? { class: "pay bet" } : { class: "pay", "aria-hidden": "true" };
    return html("span", kind, figure(rate * coins));
  });
  return html(
    "li",
    {},
    html("div", {}, html("span", { class: "label" }, label), html("span", { class: "hits" })),
    columns,
    earns !== undefined && html("span", { class: "earns" }, `${earns}×`),
  );
}

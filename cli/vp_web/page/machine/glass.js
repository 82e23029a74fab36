/** The pay table, with the bet's column and the winning rows lit. */

import { figure, fill, html, refill, toggleClasses } from "../dom.js";
import { withTimesSign } from "./badges.js";

/** @import { Display, PayRow } from "../types.js" */

const FULL_BET = 5;

export class Glass {
  element = html("section", { class: "glass", "aria-label": "Pay table", tabindex: 0 });
  #priced = "";
  /** @type {Row[]} */
  #rows = [];

  /**
   * @param {Display} display
   * @param {number} bet
   */
  show({ view, pays }, bet) {
    const priced = JSON.stringify([pays, bet]);
    if (priced !== this.#priced) {
      this.#priced = priced;
      const hasEarnings = pays.some(({ earns }) => earns);
      this.#rows = pays.map((pay) => new Row(pay, bet, hasEarnings));
      const elements = this.#rows.map((row) => row.element);
      fill(this.element, html("ul", {}, elements));
    }
    this.element.hidden = !pays.length;
    const tally = bet === view.won_at ? view.tally : [];
    pays.forEach(({ row }, index) => {
      const won = tally.find(({ pay }) => pay.row === row);
      this.#rows[index].light(Boolean(won) || (!view.tally.length && row === view.lit), won);
    });
  }
}

class Row {
  #hits = html("span", { class: "hits" });
  #won = html("span", { class: "pay bet paid" });

  /**
   * @param {PayRow} pay The fifth column grows with a larger bet. A sixth is the one in play.
   * @param {number} bet
   * @param {boolean} hasEarnings
   */
  constructor({ label, coins, is_changed, earns, earns_in_brief }, bet, hasEarnings) {
    const played = coins.length > FULL_BET ? coins.length : bet;
    const columns = coins.flatMap((paid, index) => {
      const column = index === coins.length - 1 ? Math.max(played, coins.length) : index + 1;
      const pay = figure(Math.floor((paid * column) / (index + 1)));
      if (column === played) return [html("span", { class: "pay bet price" }, pay), this.#won];
      return html("span", { class: "pay", "aria-hidden": "true" }, pay);
    });
    const earnings = Object.entries({ full: earns, brief: earns_in_brief }).map(([kind, words]) =>
      html("i", { class: kind }, withTimesSign(words)),
    );
    this.element = html(
      "li",
      { class: is_changed && "changed" },
      html("div", {}, html("span", { class: "label" }, label), this.#hits),
      columns,
      hasEarnings && html("span", { class: "earns" }, earnings),
    );
  }

  /**
   * @param {boolean} lit
   * @param {{lines: number, payout: number}} [won] It stands in for the price, so that the lit rows
   *   add up to the win.
   */
  light(lit, won) {
    toggleClasses(this.element, { lit, tallied: won });
    refill(this.#hits, won && won.lines > 1 && `(${won.lines})`);
    refill(this.#won, won && figure(won.payout));
  }
}

/** The pay table, with the bet's column and the winning rows lit. */

import { figure, fill, html, refill, toggleClasses } from "../dom.js";

/** @import { Display } from "../types.js" */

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
    const priced = JSON.stringify([pays, view.earns, bet]);
    if (priced !== this.#priced) {
      this.#priced = priced;
      this.#rows = pays.map(({ label, coins }, at) => new Row(label, coins, bet, view.earns[at]));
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
   * @param {string} label
   * @param {number[]} coins The pay at each small bet. The last column grows with a larger one.
   * @param {number} bet
   * @param {number | undefined} earns
   */
  constructor(label, coins, bet, earns) {
    const columns = coins.flatMap((paid, index) => {
      const column = index === coins.length - 1 ? Math.max(bet, coins.length) : index + 1;
      const pay = figure(Math.floor((paid * column) / (index + 1)));
      if (column === bet) return [html("span", { class: "pay bet price" }, pay), this.#won];
      return html("span", { class: "pay", "aria-hidden": "true" }, pay);
    });
    this.element = html(
      "li",
      {},
      html("div", {}, html("span", { class: "label" }, label), this.#hits),
      columns,
      earns !== undefined && html("span", { class: "earns" }, `${earns}×`),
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

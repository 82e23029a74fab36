/** The hold that the player is choosing. vp hears of it only at the draw. */

import { playSound } from "../sound.js";

export class Holding {
  /** @type {Set<number>} */
  held = new Set();
  cursor = 0;
  #deal = "";
  #size = 0;
  #store;

  /** @param {string} store A name under which the hold outlasts a reload. */
  constructor(store) {
    this.#store = store;
  }

  get positions() {
    return [...this.held];
  }

  /**
   * Start afresh, unless these are the cards that were already being chosen from.
   * @param {number | string} hand
   * @param {{card: string | null}[]} cards
   */
  begin(hand, cards) {
    const deal = `${hand} ${cards.map(({ card }) => card)}`;
    if (deal === this.#deal) return;
    const saved = JSON.parse(sessionStorage.getItem(this.#store) ?? "{}");
    this.held = new Set(saved.deal === deal ? saved.positions : []);
    this.cursor = 0;
    this.#deal = deal;
    this.#size = cards.length;
  }

  /** @param {number} position */
  toggle(position) {
    if (!this.held.delete(position)) this.held.add(position);
    playSound(this.held.has(position) ? "hold" : "release");
    const saved = { deal: this.#deal, positions: this.positions };
    sessionStorage.setItem(this.#store, JSON.stringify(saved));
  }

  /**
   * Take a digit or an arrow, and say whether the key was one.
   * @param {string} key
   */
  onKey(key) {
    const size = this.#size;
    if (Number(key) >= 1 && Number(key) <= size) this.toggle(Number(key));
    else if (key === "ArrowRight") this.cursor = (this.cursor % size) + 1;
    else if (key === "ArrowLeft") this.cursor = this.cursor > 1 ? this.cursor - 1 : size;
    else if (this.cursor && (key === "ArrowUp" || key === "ArrowDown")) this.toggle(this.cursor);
    else return false;
    return true;
  }
}

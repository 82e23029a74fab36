/** A row of cards with their marks. Nothing is told by colour alone. */

import { cardChip, cardName, cardPicture } from "../cards/card.js";
import { fill, html, refill, toggleClasses, withVariables } from "../dom.js";
import { onTouchDown } from "../taps.js";

/** @import { CardView } from "../types.js" */
/** @typedef {Partial<CardView> & {card: string | null, best?: boolean, cursor?: boolean, passed?: boolean}} MarkedCard */

export class CardRow {
  element = html("div", { class: "cards" });
  /** @type {Place[]} */
  #places = [];
  #onPress;

  /** @param {(position: number) => void} [onPress] Makes the cards into buttons. */
  constructor(onPress) {
    this.#onPress = onPress;
  }

  /**
   * Show some cards, and return how many of them turned over.
   * @param {MarkedCard[]} cards
   * @param {{isNewHand?: boolean, turn?: boolean, canPress?: boolean}} how
   */
  show(cards, { isNewHand = false, turn = false, canPress = false } = {}) {
    if (cards.length !== this.#places.length) {
      const onPress = this.#onPress;
      this.#places = cards.map((_, index) => new Place(onPress && (() => onPress(index + 1))));
      fill(
        this.element,
        this.#places.map((place) => place.element),
      );
    }
    let turned = 0;
    cards.forEach((card, index) => {
      const place = this.#places[index];
      const isNew = isNewHand || place.card !== card.card;
      if (isNew) place.lay(card.card, turn && card.card ? turned++ : null);
      place.mark(card, canPress);
    });
    return turned;
  }
}

class Place {
  /** @type {string | null | undefined} */
  card;
  #face = html("span", { class: "face" });
  #marks = html("span", { class: "marks" });

  /** @param {(() => void) | undefined} onPress */
  constructor(onPress) {
    const attributes = {
      class: "place",
      ...(onPress ? { type: "button", ...onTouchDown(onPress) } : { role: "img" }),
    };
    this.element = html(onPress ? "button" : "span", attributes, this.#face, this.#marks);
  }

  /**
   * @param {string | null} card
   * @param {number | null} order Its place among the cards that turn over, if it does.
   */
  lay(card, order) {
    this.card = card;
    if (order === null) return fill(this.#face, cardPicture(card));
    const turning = html("span", { class: "turning" }, cardPicture(card), cardPicture(null));
    fill(this.#face, withVariables(turning, { order }));
  }

  /**
   * @param {MarkedCard} marked
   * @param {boolean} canPress
   */
  mark({ card, held, wild, stands_for, winning, idle, best, cursor, passed }, canPress) {
    toggleClasses(this.element, { held, winning, idle, best, cursor, passed });
    refill(
      this.#marks,
      held && html("span", { class: "held-mark" }, "Held"),
      wild && html("span", { class: "wild-mark" }, "Wild", stands_for && cardChip(stands_for)),
      winning && html("span", { class: "win-mark" }, "★"),
      idle && html("span", { class: "idle-mark" }, "Unused"),
      best && html("span", { class: "best-mark" }, "✓ Best"),
    );
    const marks = Object.entries({ held, wild, winning, unused: idle, best });
    const words = marks.filter(([, isSo]) => isSo).map(([word]) => word);
    this.element.ariaLabel = [cardName(card), ...words].join(", ");
    if (this.element instanceof HTMLButtonElement) {
      this.element.ariaPressed = String(Boolean(held));
      this.element.ariaDisabled = String(!canPress);
    }
  }
}

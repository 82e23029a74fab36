/** How this visit is going, for a desktop's spare room. */

import { fill, html } from "../dom.js";
import { figure } from "../figures.js";
import { coachChoices } from "../options.js";
import { linePlot } from "../reports/plots.js";

/** @import { Update } from "../types.js" */

const PLOTTED_HANDS = 100;

/** @type {Map<number, number>} The credits after each hand that this page has seen end. */
const credits = new Map();

export class Visit {
  #plot = html("div");
  #score = html("p", { class: "soft" });
  #coach = html("div");
  #mode = "";
  elements = [this.#plot, this.#score, this.#coach];

  /** @param {Update} update */
  show({ display, accuracy: { right, decisions }, coach }) {
    if (coach !== this.#mode) fill(this.#coach, coachChoices());
    this.#mode = coach;
    this.#score.textContent = decisions
      ? `Best holds, unaided: ${figure(right)} of ${figure(decisions)}`
      : "";
    if (!display?.view.outcome) return;
    credits.set(display.view.hand_number, display.view.balance);
    credits.delete(display.view.hand_number - PLOTTED_HANDS);
    const series = [
      { xs: [...credits.keys()], ys: [...credits.values()], label: "Credits, by hand" },
    ];
    fill(this.#plot, credits.size > 1 && linePlot({ title: "Credits after each hand", series }));
  }
}

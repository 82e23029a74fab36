/** The game: taps and keys become intents, and updates are drawn on the machine. */

import { askNumber, closeDialog, confirm } from "../dialog.js";
import { capitalised, figure } from "../figures.js";
import { Cabinet } from "../machine/cabinet.js";
import { Holding } from "../machine/holding.js";
import { Inputs } from "../machine/inputs.js";
import { paragraphs } from "../machine/talk.js";
import { call } from "../server.js";
import { playSound } from "../sound.js";
import { currentUpdate, send } from "../table.js";
import { holdsTable } from "./holds.js";
import { messagesOf } from "./play-messages.js";
import { Visit } from "./visit.js";

/** @import { Button } from "../machine/cabinet.js" */
/** @import { Screen, Update } from "../types.js" */

const BIG_WIN_PAUSE_MS = 800;
const LONGEST_TYPED_BET = 10;

/** @returns {Screen} */
export function play() {
  return new Play();
}

class Play {
  #inputs = new Inputs((failure) => this.#cabinet.talk.showFailure(failure));
  #holding = new Holding("hold");
  #cabinet = new Cabinet("Play", {
    onHold: (position) => this.#inputs.take(() => this.#hold(position)),
    onFirstMeter: () => this.#inputs.take(() => this.#askBet()),
  });
  element = this.#cabinet.element;
  #visit = new Visit();
  #update = currentUpdate();
  /** The index in `bets` that the player has moved to. */
  #bet = 0;
  /** The bet that has just won. It prices the pay table until the player picks another. */
  #wonAt = 0;
  #typedBet = "";
  #action = 0;
  #asking = "";

  constructor() {
    this.#cabinet.aside.append(...this.#visit.elements);
    this.onUpdate(this.#update, false);
  }

  /**
   * @param {Update} update
   * @param {boolean} isFresh
   */
  onUpdate(update, isFresh) {
    const { display, prompt, bets, happened } = update;
    if (!display) return;
    const chosen = happened.length ? undefined : this.#update.bets[this.#bet]?.amount;
    const isKept = isFresh && bets.some(({ amount }) => amount === chosen);
    this.#bet = bets.findIndex(({ amount }) => amount === (isKept ? chosen : prompt.wager?.offer));
    this.#update = update;
    this.#typedBet = "";
    this.#action = 0;
    const { view } = display;
    if (!isKept) this.#wonAt = view.won_at;
    if (prompt.step === "hold") {
      this.#holding.begin(view.hand_number, view.seats.at(-1)?.cards ?? []);
    }
    const isNews = isFresh && update.has_new_cards;
    const wait = this.#draw(isNews);
    if (isNews) this.#inputs.pause(wait + (display.is_big_win ? BIG_WIN_PAUSE_MS : 0));
    if (isFresh && update.refusal) playSound("refuse");
    const explain = update.best_hold && prompt.step === "hold" ? fetchHolds : undefined;
    this.#cabinet.talk.show(messagesOf(update), explain);
    this.#visit.show(update);
    this.#ask(update);
  }

  /** @param {string} key */
  onKey(key) {
    if (key === " " || key === "Enter") this.#inputs.advance(() => this.#goOn());
    else if (key === "x") this.#inputs.advance(() => this.#betMax());
    else if (key === "h") this.#inputs.take(() => send({ type: "hint" }));
    else if (key === "b") this.#inputs.take(() => this.#askBet());
    else if (key === "e") this.#cabinet.talk.expand();
    else if (!/^([0-9+=-]|Arrow.*|Backspace|Escape)$/.test(key)) return false;
    else this.#inputs.take(() => this.#choose(key));
    return true;
  }

  /** @param {string} key */
  #choose(key) {
    const { step, actions } = this.#update.prompt;
    const way = ["+", "=", "ArrowUp", "ArrowRight"].includes(key) ? 1 : -1;
    const isStep = /^([+=-]|Arrow.*)$/.test(key);
    if (step === "hold") this.#holding.onKey(key);
    else if (step === "action" && isStep) {
      this.#action = (this.#action + way + actions.length) % actions.length;
    } else if (step === "action" && actions[Number(key) - 1]) return this.#act(Number(key) - 1);
    else if (step === "bet" && isStep) return this.#stepBet(way);
    else if (step === "bet") this.#typedBet = edited(this.#typedBet, key);
    this.#draw();
  }

  /** @param {number} position */
  #hold(position) {
    if (this.#update.prompt.step !== "hold") return;
    this.#holding.toggle(position);
    this.#draw();
  }

  /** @param {number} way */
  #stepBet(way) {
    if (!this.#update.bets[this.#bet + way]) return;
    this.#bet += way;
    this.#wonAt = 0;
    this.#typedBet = "";
    playSound("bet");
    this.#draw();
  }

  async #askBet() {
    const { prompt, number } = this.#update;
    if (prompt.step !== "bet" || !prompt.wager || prompt.wager.least === prompt.wager.most) return;
    const { least, most } = prompt.wager;
    const label = `Coins, from ${figure(least)} to ${figure(most)}`;
    const amount = await askNumber("Bet and deal", label, { min: least, max: most });
    if (amount !== null && this.#update.number === number) await send({ type: "bet", amount });
  }

  #betMax() {
    return this.#update.prompt.step === "bet" && send({ type: "bet_max" });
  }

  /** @param {number} index */
  #act(index) {
    const action = this.#update.prompt.actions[index];
    return action && send({ type: "act", name: action.name });
  }

  #goOn() {
    const { prompt, bets } = this.#update;
    switch (prompt.step) {
      case "hold":
        return send({ type: "hold", positions: this.#holding.positions });
      case "action":
        return this.#act(this.#action);
      case "confirm":
        return this.#ask(this.#update);
      case "game":
        return location.assign("#games");
      case "bet":
        if (this.#typedBet)
          return send({ type: "bet", amount: Number(this.#typedBet), check: true });
        return send({ type: "bet", amount: bets[this.#bet].amount });
      default:
        return send({ type: "proceed" });
    }
  }

  /** @param {Update} update */
  async #ask({ prompt, number, messages }) {
    if (this.#asking === number) return;
    if (this.#asking) closeDialog();
    this.#asking = prompt.step === "confirm" ? number : "";
    if (!this.#asking) return;
    const yes = await confirm(
      capitalised(prompt.button),
      prompt.question,
      messages.map(paragraphs),
    );
    if (this.#asking !== number) return;
    this.#asking = "";
    this.#inputs.take(() => send({ type: "confirm", yes }));
  }

  #draw(isNews = false) {
    const { display, prompt, bets, best_hold } = this.#update;
    if (!display) return 0;
    const chosen = bets[this.#bet];
    const { held, cursor } = this.#holding;
    const marks = prompt.step === "hold" ? { held, cursor, best: best_hold } : {};
    const priced = this.#wonAt || chosen?.amount;
    const wait = this.#cabinet.show(display, { ...marks, bet: priced, isNews });
    const { lines, bet, is_open, stake, next_stake } = display.view;
    const shown = chosen ?? { amount: bet, stake: is_open ? stake : next_stake };
    const meter = betMeter(shown, lines.length, this.#typedBet);
    this.#cabinet.showMoney(display, meter, isNews ? wait : null);
    this.#cabinet.showButtons(this.#buttons());
    return wait;
  }

  /** @returns {Button[]} */
  #buttons() {
    const { prompt, bets } = this.#update;
    /** @param {string} key */
    const pressing = (key) => () => this.onKey(key);
    const hint = { label: "Hint", press: prompt.has_hint && pressing("h"), kind: "quiet" };
    if (prompt.step === "action") {
      const actions = prompt.actions.map(({ name, stake }, index) => ({
        label: stake ? `${name} ${figure(stake)}` : name,
        press: () => this.#inputs.advance(() => this.#act(index)),
        kind: index === this.#action ? "primary" : "wide",
      }));
      return prompt.has_hint ? [hint, ...actions] : actions;
    }
    const most = bets.length > 1 && bets.at(-1);
    return [
      hint,
      { label: most ? `Max ${figure(most.amount)}` : "Max", press: most && pressing("x") },
      { label: "−", name: "Bet less", kind: "sign", press: this.#bet > 0 && pressing("-") },
      { label: "+", name: "Bet more", kind: "sign", press: bets[this.#bet + 1] && pressing("+") },
      { label: prompt.button, kind: "primary", press: pressing(" ") },
    ];
  }
}

/**
 * @param {Update["bets"][0]} bet
 * @param {number} lines
 * @param {string} typed
 * @returns {[label: string, value: number | string]}
 */
function betMeter({ amount, stake }, lines, typed) {
  if (typed) return ["Bet", `${typed}_`];
  if (lines > 1 && stake === amount * lines) return [`Bet ${figure(amount)} × ${lines}`, stake];
  return ["Bet", lines && !stake ? "Paid" : stake];
}

async function fetchHolds() {
  return holdsTable(await call("holds"));
}

/**
 * @param {string} digits
 * @param {string} key
 */
function edited(digits, key) {
  if (key === "Escape") return "";
  if (key === "Backspace") return digits.slice(0, -1);
  return (digits + key).replace(/^0+/, "").slice(0, LONGEST_TYPED_BET);
}

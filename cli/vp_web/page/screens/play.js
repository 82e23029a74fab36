/** The game: taps and keys become intents, and vp's replies are drawn on the machine. */

import { screenSignal } from "../address.js";
import { linePlot } from "../answers/plots.js";
import { coachChoices } from "../bar.js";
import { askNumber, closeDialog, confirm } from "../dialog.js";
import { capitalised, figure, fill, html, refill } from "../dom.js";
import { catchUp, game } from "../game.js";
import { Cabinet } from "../machine/cabinet.js";
import { Cursor, toggled } from "../machine/felt.js";
import { paragraphs, plainMessage } from "../machine/talk.js";
import { playSound } from "../sound.js";
import { call, expectFailure } from "../transport.js";

/** @import { Intent } from "../game.js" */
/** @import { Button } from "../machine/cabinet.js" */
/** @import { Message } from "../machine/talk.js" */
/** @import { Screen } from "../main.js" */
/** @import { Update } from "../types.js" */

const BIG_WIN_MS = 1100;
const WARNING_MS = 900;
const LONGEST_TYPED_BET = 10;
const PLOTTED_HANDS = 100;

/** The cards already tell these. */
const PICTURED = ["draw", "roll", "hand"];
/** The topics that come before all others, the most urgent last. */
const URGENT = ["question", "cheer", "coach", "warning"];
/** The steps whose buttons do not say enough. */
const ASKED = ["action", "buy_in", "shuffle", "game"];
/** @type {Record<string, string>} */
const GUIDES = { hold: "Pick the cards to hold, then draw.", bet: "Place your bet." };

/** @type {Map<number, number>} The credits after each hand that this page has seen end. */
const credits = new Map();

/** @returns {Screen} */
export function play() {
  return new PlayScreen();
}

class PlayScreen {
  #cabinet = new Cabinet("Play", {
    onHold: (position) => this.#hold(position),
    onFirstMeter: () => this.#askBet(),
  });
  element = this.#cabinet.element;
  #plot = html("div");
  #score = html("p", { class: "soft" });
  #cursor = new Cursor();
  #turn = game.reply.turn;
  /** The bet that has just won. It prices the pay table until the player picks another. */
  #wonAt = game.reply.display?.view.won_at ?? 0;
  #typedBet = "";
  #action = 0;
  /** @type {unknown} The turn whose question is open. */
  #asking = null;

  constructor() {
    this.#cabinet.aside.append(this.#plot, this.#score, coachChoices(screenSignal()));
    this.onReply(false);
  }

  /** @param {boolean} isOwn */
  onReply(isOwn) {
    const { update, display, turn } = game.reply;
    if (!display) return;
    const isNewTurn = turn !== this.#turn;
    if (isNewTurn || isOwn) {
      [this.#turn, this.#wonAt, this.#typedBet, this.#action] = [turn, display.view.won_at, "", 0];
      if (update.has_new_cards) this.#cursor.position = 0;
    }
    const isNews = isOwn && update.has_new_cards;
    const wait = this.#draw(isNews);
    const isWarned = update.messages.some(({ topic }) => topic === "warning");
    const reading = isWarned ? WARNING_MS : isNews && display.is_big_win ? BIG_WIN_MS : 0;
    if (isNewTurn || isOwn) this.#cabinet.rest(wait + reading);
    if (isOwn && update.refusal) playSound("refuse");
    this.#cabinet.talk.show(messagesOf(update), update.holds);
    this.#showVisit();
    this.#ask();
  }

  /** @param {string} key */
  onKey(key) {
    if (this.#cabinet.onKey(key === "Enter" ? " " : key)) return true;
    if (key === "b") this.#askBet();
    else if (/^([0-9+=-]|Arrow.*|Backspace|Escape)$/.test(key)) this.#choose(key);
    else return false;
    return true;
  }

  get #held() {
    return game.choice?.type === "select" ? game.choice.positions : game.reply.update.held;
  }

  /** The index in the prompt's bets of the one on show. */
  get #bet() {
    const { bets, wager } = game.reply.update.prompt;
    const amount = game.choice?.type === "set_bet" ? game.choice.amount : wager?.offer;
    return bets.findIndex((bet) => bet.amount === amount);
  }

  /** @param {string} key */
  #choose(key) {
    if (game.isMoving) return;
    const { step, actions } = game.reply.update.prompt;
    const way = ["+", "=", "ArrowUp", "ArrowRight"].includes(key) ? 1 : -1;
    const isStep = /^([+=-]|Arrow.*)$/.test(key);
    const size = game.reply.display?.view.seats.at(-1)?.cards.length ?? 0;
    if (step === "hold") this.#hold(this.#cursor.onKey(key, size));
    else if (step === "action" && isStep)
      this.#action = (this.#action + way + actions.length) % actions.length;
    else if (step === "action") this.#cabinet.onKey(Number(key) === this.#action + 1 ? " " : key);
    else if (step === "bet" && isStep) this.#stepBet(way);
    else if (step === "bet") this.#typedBet = edited(this.#typedBet, key);
    if (this.#typedBet) this.#cabinet.wake();
    this.#draw();
  }

  /** @param {number} position */
  #hold(position) {
    if (!position || game.isMoving || game.reply.update.prompt.step !== "hold") return;
    game.choose({ type: "select", positions: toggled(this.#held, position) });
    this.#cabinet.wake();
    this.#draw();
  }

  /** @param {number} way */
  #stepBet(way) {
    const bet = game.reply.update.prompt.bets[this.#bet + way];
    if (!bet || game.isMoving) return;
    game.choose({ type: "set_bet", amount: bet.amount });
    [this.#wonAt, this.#typedBet] = [0, ""];
    playSound("bet");
    this.#cabinet.wake();
    this.#draw();
  }

  async #askBet() {
    const { turn, update } = game.reply;
    const { least = 0, most = 0, stake_without_fee } = update.prompt.wager ?? {};
    // Between two bets, a tap is the whole choice.
    if (stake_without_fee) return this.#stepBet(this.#bet ? -1 : 1);
    if (game.isMoving || update.prompt.step !== "bet" || least === most) return;
    const label = `Coins, from ${figure(least)} to ${figure(most)}`;
    const amount = await askNumber("Bet and deal", label, { min: least, max: most });
    if (amount !== null && game.reply.turn === turn) this.#move({ type: "bet", amount });
  }

  /** @param {Intent} intent */
  async #move(intent) {
    if (game.isMoving) return;
    this.#cabinet.rest();
    await game.move(intent).catch((error) => this.#fail(error));
  }

  async #hint() {
    const { turn } = game.reply;
    if (game.isMoving) return;
    const hint = async () =>
      game.isMoving ? null : call("move", { turn, intent: { type: "hint" } });
    await game.hear(hint).catch((error) => this.#fail(error));
  }

  /** @param {unknown} error */
  async #fail(error) {
    const failure = expectFailure(error);
    this.#cabinet.rest(0);
    await catchUp();
    this.#cabinet.talk.showFailure(failure);
  }

  #goOn() {
    const { step, bets } = game.reply.update.prompt;
    const typed = Number(this.#typedBet);
    if (step === "hold") this.#move({ type: "hold", positions: this.#held });
    else if (step === "confirm") this.#ask();
    else if (step === "game") location.assign("#games");
    else if (step !== "bet") this.#move({ type: "proceed" });
    else this.#move({ type: "bet", amount: typed || bets[this.#bet].amount, check: typed > 0 });
  }

  /** Put vp's question in a dialog, which lasts as long as its turn. */
  async #ask() {
    const { turn, update } = game.reply;
    if (this.#asking === turn) return;
    if (this.#asking !== null) closeDialog();
    this.#asking = update.prompt.step === "confirm" ? turn : null;
    if (this.#asking === null) return;
    const { button, question, reason } = update.prompt;
    const remarks = [...update.messages.map(paragraphs), reason && html("p", {}, reason)];
    const yes = await confirm(capitalised(button), question, remarks);
    if (this.#asking !== turn) return;
    this.#asking = null;
    this.#move({ type: "confirm", yes });
  }

  #draw(isNews = false) {
    const { display, update } = game.reply;
    if (!display) return 0;
    const chosen = update.prompt.bets[this.#bet];
    const marks = { held: this.#held, cursor: this.#cursor.position, best: update.best_hold };
    const isFixed = typeof update.prompt.wager?.fixed_stake === "number";
    const how = { bet: isFixed ? undefined : this.#wonAt || chosen?.amount, isNews };
    const wait = this.#cabinet.show(
      display,
      update.prompt.step === "hold" ? { ...marks, ...how } : how,
    );
    const { lines, bet, is_open, stake, next_stake } = display.view;
    const shown = chosen ?? { amount: bet, stake: is_open ? stake : next_stake };
    const meter = betMeter(shown, lines.length, this.#typedBet);
    this.#cabinet.showMoney(display, meter, isNews ? wait : null);
    this.#cabinet.showButtons(this.#buttons());
    return wait;
  }

  /** @returns {Button[]} */
  #buttons() {
    const { step, button, actions, bets, max_bet, has_hint, wager } = game.reply.update.prompt;
    const hint = {
      label: "Hint",
      key: "h",
      kind: "quiet",
      press: has_hint && (() => this.#hint()),
    };
    if (step === "action") {
      const buttons = actions.map(({ name, stake }, index) => ({
        label: stake ? `${name} ${figure(stake)}` : name,
        kind: index === this.#action ? "primary" : "wide",
        key: index === this.#action ? " " : String(index + 1),
        isMove: true,
        press: () => this.#move({ type: "act", name }),
      }));
      return has_hint ? [hint, ...buttons] : buttons;
    }
    const most = bets.length > 1 && max_bet;
    /** @param {number} way */
    const stepping = (way) => Boolean(bets[this.#bet + way]) && (() => this.#stepBet(way));
    const betMax = Boolean(most) && (() => this.#move({ type: "bet_max" }));
    /** @type {(sign: string, name: string, fee: string, way: number) => Button} */
    const stepper = (sign, name, fee, way) => {
      const press = stepping(way);
      if (wager?.stake_without_fee)
        return { label: fee, kind: press ? "small" : "small chosen", press };
      return { label: sign, name, kind: "sign", press };
    };
    return [
      hint,
      { label: most ? `Max ${figure(most)}` : "Max", key: "x", isMove: true, press: betMax },
      stepper("−", "Bet less", "No fee", -1),
      stepper("+", "Bet more", "With fee", 1),
      { label: button, kind: "primary", key: " ", isMove: true, press: () => this.#goOn() },
    ];
  }

  /** How this visit is going, for a desktop's spare room. */
  #showVisit() {
    const { display, update } = game.reply;
    const { right, decisions } = update.accuracy;
    refill(
      this.#score,
      decisions > 0 && `Best holds, unaided: ${figure(right)} of ${figure(decisions)}`,
    );
    if (!display?.view.outcome) return;
    credits.set(display.view.hand_number, display.view.balance);
    credits.delete(display.view.hand_number - PLOTTED_HANDS);
    const curves = [{ xs: [...credits.keys()], ys: [...credits.values()], label: "" }];
    const plot = {
      caption: "Credits after each hand",
      curves,
      x_label: "",
      x_tick: "{}",
      y_tick: "{}",
    };
    fill(this.#plot, credits.size > 1 && linePlot(plot));
  }
}

/**
 * Choose the messages to show. A phone has room for only the first few lines.
 * @param {Update} update
 */
function messagesOf({ messages, prompt, refusal }) {
  /** @type {Message[]} */
  const all = messages.filter(({ topic }) => !PICTURED.includes(topic));
  if (prompt.step !== "confirm" && all.some(({ topic }) => topic === "warning"))
    all.push(plainMessage("note", `To go ahead, ${prompt.button} again.`));
  if (refusal) all.push(plainMessage("warning", refusal));
  const asked = [prompt.reason, ASKED.includes(prompt.step) && prompt.question].filter(Boolean);
  if (asked.length) all.push(plainMessage("question", asked.join(" ")));
  if (!all.length && prompt.step in GUIDES) all.push(plainMessage("note", GUIDES[prompt.step]));
  return all.sort((first, second) => URGENT.indexOf(second.topic) - URGENT.indexOf(first.topic));
}

/**
 * @param {{amount: number, stake: number}} bet
 * @param {number} lines
 * @param {string} typed
 * @returns {[label: string, value: number | string]}
 */
function betMeter({ amount, stake }, lines, typed) {
  if (typed) return ["Bet", `${typed}_`];
  if (lines > 1 && stake === amount * lines) return [`Bet ${figure(amount)} × ${lines}`, stake];
  return ["Bet", lines && !stake ? "Paid" : stake];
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

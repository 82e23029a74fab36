/** Starts the page, shows the screen that the address names, and hands out the keys. */

import { currentAddress, leaveScreen, markPlace } from "./address.js";
import { Bar } from "./bar.js";
import { closeDialog, openDialog } from "./dialog.js";
import { fill } from "./dom.js";
import { game, watchGame } from "./game.js";
import { drill } from "./screens/drill.js";
import { games } from "./screens/games.js";
import { own, plan } from "./screens/plan.js";
import { play } from "./screens/play.js";
import { question } from "./screens/question.js";
import { replay } from "./screens/replay.js";
import { setup } from "./screens/setup.js";
import { train } from "./screens/train.js";
import { welcome } from "./screens/welcome.js";
import { wakeSound } from "./sound.js";
import { settle, watchTaps } from "./taps.js";
import { host } from "./transport.js";

/** @import { Params } from "./address.js" */
/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {(key: string) => boolean} [onKey] Returns whether the key was the screen's.
 * @property {(isOwn: boolean) => void} [onReply] Hears of each change to the game.
 */

/** @type {Record<string, (params: Params) => Screen>} Any other name is a question's. */
const SCREENS = { play, games, setup, train, drill, replay, plan, own, welcome };

const main = /** @type {HTMLElement} */ (document.getElementById("screen"));
let shown = "";
/** @type {Screen} */
let screen;

await watchGame(onReply);
const bar = new Bar(/** @type {HTMLElement} */ (document.getElementById("bar")));
watchTaps();
addEventListener("hashchange", showScreen);
addEventListener("keydown", onKey);
addEventListener("click", wakeSound, { capture: true });
addEventListener("click", markPlace, { capture: true });
addEventListener("mousedown", keepFocus);
showScreen();

/** Name the screen to show. The machine has none until a new log's game has begun. */
function screenDue() {
  const name = currentAddress().screen || "play";
  const { display, update } = game.reply;
  if (display) return name === "welcome" ? "play" : name;
  const needsName = update.prompt.step === "name" && Object.hasOwn(SCREENS, name);
  return needsName || ["play", "train", "drill", "replay"].includes(name) ? "welcome" : name;
}

function showScreen() {
  const { params } = currentAddress();
  closeDialog();
  leaveScreen();
  if (shown) settle();
  shown = screenDue();
  bar.show(shown);
  const screens = { ...SCREENS, ...host.screens };
  screen = Object.hasOwn(screens, shown) ? screens[shown](params) : question(shown, params);
  fill(main, screen.element);
  main.scrollTop = 0;
  /** @type {HTMLElement} */ (main.querySelector("[autofocus]") ?? main).focus();
}

/** @param {boolean} isOwn */
function onReply(isOwn) {
  if (screenDue() !== shown) return showScreen();
  if (shown !== "drill" && shown !== "replay") bar.show(shown);
  screen.onReply?.(isOwn);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  wakeSound();
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || openDialog()) return;
  const isPress = key === " " || key === "Enter";
  const ownKeys = `input, textarea, select${isPress ? ", button, a, summary" : ""}`;
  if (target instanceof Element && target.matches(ownKeys)) return;
  // A key that is held down may run the bet up, but never deals or holds again.
  if (event.repeat && screen.onKey && !/^([+=-]|Arrow.*)$/.test(key)) return event.preventDefault();
  const name = key.length === 1 ? key.toLowerCase() : key;
  if (screen.onKey?.(name) || bar.onKey(name)) event.preventDefault();
}

/**
 * A click on the machine leaves the focus alone, so that Space goes on meaning "deal".
 * @param {MouseEvent} event
 */
function keepFocus(event) {
  if (
    event.target instanceof Element &&
    event.target.closest(".cabinet :is(button, input), #bar")
  ) {
    event.preventDefault();
    main.focus();
  }
}

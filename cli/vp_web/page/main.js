/** Starts the page, shows the screen that the address names, and hands out the keys. */

import { Bar } from "./bar.js";
import { closeDialog, openDialog } from "./dialog.js";
import { fill, html } from "./dom.js";
import { leaveScreen } from "./address.js";
import { chart } from "./screens/chart.js";
import { drill } from "./screens/drill.js";
import { games } from "./screens/games.js";
import { hand } from "./screens/hand.js";
import { help } from "./screens/help.js";
import { identify } from "./screens/identify.js";
import { play } from "./screens/play.js";
import { replay } from "./screens/replay.js";
import { review } from "./screens/review.js";
import { train } from "./screens/train.js";
import { welcome } from "./screens/welcome.js";
import { Failure, OutOfTouch, RETRY_MS } from "./server.js";
import { loadSettings } from "./settings.js";
import { wakeSound } from "./sound.js";
import { settle, watchTaps } from "./taps.js";
import { currentUpdate, watchTable } from "./table.js";

/** @import { Screen, Update } from "./types.js" */

/** @type {Record<string, (argument: string) => Screen>} */
const SCREENS = { play, games, train, drill, review, replay, chart, identify, hand, help, welcome };

const main = /** @type {HTMLElement} */ (document.getElementById("screen"));
/** @type {Bar} */
let bar;
/** @type {Screen} */
let screen;
let shown = "";

async function start() {
  try {
    await loadSettings();
    await watchTable(onUpdate);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    fill(main, html("p", { class: "page" }, error.message));
    setTimeout(start, RETRY_MS);
    return;
  }
  bar = new Bar(/** @type {HTMLElement} */ (document.getElementById("bar")));
  watchTaps();
  addEventListener("hashchange", showScreen);
  addEventListener("keydown", onKey);
  addEventListener("click", wakeSound, { capture: true });
  addEventListener("mousedown", keepFocus);
  addEventListener("unhandledrejection", (event) => {
    if (event.reason instanceof OutOfTouch) event.preventDefault();
  });
  showScreen();
}

/** Name the screen to show, and its argument. A new log has few until its game has begun. */
function route() {
  const [asked, argument = ""] = location.hash.slice(1).split("/");
  const { display, prompt } = currentUpdate();
  const early = prompt.step === "name" ? ["help"] : ["help", "games", "identify"];
  if (!display && !early.includes(asked)) return ["welcome", ""];
  return [Object.hasOwn(SCREENS, asked) && asked !== "welcome" ? asked : "play", argument];
}

function showScreen() {
  const [name, argument] = route();
  closeDialog();
  leaveScreen();
  if (shown) settle();
  shown = name;
  screen = SCREENS[name](argument);
  bar.show(currentUpdate(), name);
  fill(main, screen.element);
  main.scrollTop = 0;
  /** @type {HTMLElement} */ (main.querySelector("[autofocus]") ?? main).focus();
}

/**
 * @param {Update} update
 * @param {boolean} isFresh
 */
function onUpdate(update, isFresh) {
  bar.show(update);
  if (route()[0] !== shown) showScreen();
  else screen.onUpdate?.(update, isFresh);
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

start();

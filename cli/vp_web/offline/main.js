/** Starts vp in this tab, unless another has it, and then the page. */

import { closeDialog, openDialog } from "../page/dialog.js";
import { fill, html } from "../page/dom.js";
import { catchUp, game } from "../page/game.js";
import { host } from "../page/transport.js";
import { logScreen, save, tryAgain } from "./log-screen.js";
import {
  coverWith,
  freeze,
  iPhoneAdvice,
  LAW,
  NO_STORAGE,
  NOT_LASTING,
  notify,
} from "./notices.js";
import { readStashes } from "./stashes.js";
import { applyUpdate, hasUpdate, install } from "./updates.js";
import { Vp } from "./vp.js";

/** @import { Exchanged } from "./vp.js" */

const LOCK = "vp.log";
/** After a reload, the page that has gone may hold the lock for a moment. */
const LOCK_MS = 1000;
const LOOK_MS = 1000;
/** An update waits until the player has had this long to see how a hand ended. */
const PAUSE_MS = 3000;
const LAST_SHOWN = "vp.last-shown";
const WAS_WARNED = "vp.was-warned";

const loading = /** @type {HTMLProgressElement} */ (document.getElementById("loading"));
const footer = /** @type {HTMLElement} */ (document.getElementById("small-print"));
/** @type {Vp} */
let vp;
/** @type {"starting" | "playing" | "over"} */
let stage = "starting";
let lastTouch = 0;
let hasMoved = false;
let wasWarned = Boolean(remembered(WAS_WARNED));
let toldFailure = "";
/** @type {Promise<boolean> | undefined} */
let isLasting;
/** @type {Exchanged | null} What was on show last time. It is drawn while Python starts. */
let lastShown = JSON.parse(remembered(LAST_SHOWN) ?? "null");

start().catch(() =>
  giveUp("vp could not start. Check the network; a browser from before 2024 may be too old."),
);
host.exchange = exchange;
host.places.push({
  name: "log",
  title: "Your log",
  summary: "Save it, load one, or install the app.",
  in_menu: true,
});
host.screens.log = () => logScreen(vp, showLoaded);

async function start() {
  const smallPrint = [iPhoneAdvice(), LAW].map((words) => words && html("p", {}, words));
  fill(footer, smallPrint);
  if (!(await takeLock())) return yieldToOtherTab();
  vp = new Vp();
  vp.python.on.fetched = (bytes) => {
    loading.value += bytes;
    if (loading.value >= loading.max) loading.removeAttribute("value");
  };
  vp.addEventListener("ended", () => game?.reply.update.is_thinking && catchUp());
  // On a first visit NumPy waits, so that play has the network to itself.
  if (navigator.serviceWorker?.controller) vp.jobs.warmUp();
  if (lastShown) drawLastShown();
  await readStashes();
  const notices = await vp.open();
  if (vp.place === "taken") return giveUp("Another tab holds your log. Close it, and try again.");

  stage = "playing";
  loading.remove();
  vp.jobs.warmUp();
  install();
  const { failure } = await vp.status();
  if (failure && !game) return showFailure();
  if (game) await catchUpFromLastShown();
  await import("../page/main.js");
  coverWith();
  if (vp.place === "memory") notify(NO_STORAGE);
  for (const notice of notices) notify(notice);
  for (const event of ["pointerdown", "keydown"]) addEventListener(event, noteTouch, true);
  addEventListener("pagehide", rememberShown);
  setInterval(() => stage === "playing" && lookAround().catch(() => {}), LOOK_MS);
}

/** The log's own handle is the true lock. This one tells at once, and can be taken away. */
function takeLock() {
  const waiting = new AbortController();
  setTimeout(() => waiting.abort(), LOCK_MS);
  return new Promise((resolve) => {
    if (!navigator.locks) return resolve(true);
    const hold = () => new Promise(() => resolve(true));
    navigator.locks.request(LOCK, { signal: waiting.signal }, hold).catch(({ name }) => {
      if (name === "AbortError" && vp) yieldToOtherTab();
      resolve(name !== "AbortError");
    });
  });
}

function yieldToOtherTab() {
  const click = () => navigator.locks.request(LOCK, { steal: true }, () => location.reload());
  const takeOver = html("button", { class: "primary", click }, "Play here instead");
  giveUp("vp is open in another tab, and only one can write your log.", takeOver);
}

/**
 * @param {string} why
 * @param {HTMLElement} button
 */
function giveUp(why, button = tryAgain()) {
  if (stage === "over") return;
  stage = "over";
  vp?.stop();
  loading.remove();
  closeDialog();
  coverWith(html("h1", {}, "Video poker"), html("p", { role: "alert" }, why), button);
}

function drawLastShown() {
  coverWith();
  freeze(true);
  import("../page/main.js");
}

/** The page asks again in a moment anyway, but no tap may be taken for the state that has gone. */
async function catchUpFromLastShown() {
  await game.hear(async () => {
    const { status, reply } = await vp.exchange("play", {});
    return status === 200 ? reply : null;
  });
}

/** The log cannot be opened, so there is no game to show. */
function showFailure() {
  coverWith(logScreen(vp, () => location.reload()).element);
}

async function showLoaded() {
  await catchUp();
  location.hash = "play";
}

/** @type {typeof host.exchange} */
async function exchange(route, body) {
  const early = route === "play" && stage === "starting" && lastShown;
  if (early) {
    lastShown = null;
    return early;
  }
  hasMoved ||= route === "move" || route === "drills";
  try {
    return await vp.exchange(route, body);
  } catch (error) {
    giveUp(`vp has stopped, and every hand that you saw is safe. ${error}`);
    return new Promise(() => {});
  }
}

function noteTouch() {
  lastTouch = performance.now();
}

/** Do whatever waits for a pause between hands. */
async function lookAround() {
  const { failure, is_between_hands, is_backup_due } = await vp.status();
  const toLog = () => location.assign("#log");
  if (failure && failure !== toldFailure) notify("Play has stopped.", { "Your log": toLog });
  toldFailure = failure;
  if (hasMoved) {
    hasMoved = false;
    rememberShown();
    isLasting ??= navigator.storage?.persist?.().catch(() => false) ?? Promise.resolve(false);
  }
  if (!is_between_hands || game.isMoving || openDialog()) return;
  const isAtMachine = ["", "#play"].includes(location.hash);
  const isPause = isAtMachine && performance.now() - lastTouch > PAUSE_MS;
  if (hasUpdate() && isPause && vp.place === "storage") return update();
  const isSafe = vp.place === "storage" && (await Promise.race([isLasting, null]));
  const isNews = isSafe === false && vp.place === "storage" && !wasWarned;
  if (isSafe === false && (isNews || is_backup_due)) {
    wasWarned = true;
    remember(WAS_WARNED, "yes");
    if (is_backup_due) vp.python.call("note_offer");
    const words = vp.place === "storage" ? NOT_LASTING : NO_STORAGE;
    notify(words, { "Save a backup": () => save(vp, true) });
  }
}

function update() {
  stage = "over";
  coverWith(html("p", { role: "status" }, "Changing to a new version of vp…"));
  applyUpdate();
}

function rememberShown() {
  if (stage !== "playing" || vp.place !== "storage" || !game.reply.display) return;
  const update = { ...game.reply.update, happened: [], has_new_cards: false, is_thinking: false };
  remember(LAST_SHOWN, JSON.stringify({ status: 200, reply: { ...game.reply, update } }));
}

/**
 * Another version may draw its replies differently, so what it remembered is not used.
 * @param {string} name
 */
function remembered(name) {
  try {
    const [folder, value] = JSON.parse(localStorage.getItem(name) ?? "[]");
    return folder === import.meta.url ? /** @type {string} */ (value) : null;
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
function remember(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify([import.meta.url, value]));
  } catch {}
}

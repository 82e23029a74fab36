/** The screen for saving and loading the log, and for what this browser does to keep it. */

import { screenSignal } from "../page/address.js";
import { errorNotice, page, saveFile } from "../page/controls.js";
import { closeDialog, confirm, showDialog } from "../page/dialog.js";
import { fill, html } from "../page/dom.js";
import { iPhoneAdvice, LAW, NO_STORAGE, NOT_LASTING } from "./notices.js";
import { isInstalled } from "./updates.js";

/** @import { Vp } from "./vp.js" */

/** @type {(Event & {prompt?: () => unknown}) | undefined} */
let installOffer;
addEventListener("beforeinstallprompt", (event) => {
  installOffer = event;
});

/**
 * @param {Vp} vp
 * @param {boolean} isBackup Whether the settings go too, in a zip.
 */
export async function save(vp, isBackup) {
  const day = new Date().toLocaleDateString("sv"); // Sweden writes the year first.
  saveFile(await vp.python.call("save", isBackup), `vp-${day}.${isBackup ? "zip" : "log"}`);
}

/**
 * @param {Vp} vp
 * @param {() => void} onLoaded
 */
export function logScreen(vp, onLoaded) {
  const body = html("div", { class: "keeping" });
  const refusal = errorNotice();
  const picker = html("input", { type: "file", hidden: true, change: pick });

  function pick() {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (file) load(file);
  }

  /** @param {File} file */
  async function load(file) {
    fill(refusal);
    const failure = await offer(vp, file);
    if (failure === "") return onLoaded();
    fill(refusal, failure);
    draw();
  }

  /** @param {string} name */
  function copy(name) {
    const read = () => vp.python.call("read_copy", name);
    const remove = async () => {
      if (!(await confirm("Delete a copy", `Delete ${name} for good?`, []))) return;
      await vp.python.call("remove", name);
      draw();
    };
    const buttons = [
      button("Save", async () => saveFile(await read(), name)),
      button("Load", async () => load(new File([await read()], name))),
      button("Delete", remove),
    ];
    return html("div", { role: "group", "aria-label": name }, name, row(buttons));
  }

  async function draw() {
    await vp.opened;
    const [{ game, failure }, copies] = await Promise.all([vp.status(), vp.python.call("copies")]);
    const salvage = async () => load(new File([await vp.log()], "vp.log"));
    fill(
      body,
      failure ? errorNotice(failure) : words(game ? `${game}.` : "No game has begun."),
      failure && row([game ? tryAgain() : button("Salvage my log", salvage)]),
      words(await storageWords(vp)),
      (game || failure) &&
        row([
          button("Save my log", () => save(vp, false)),
          button("Save a backup", () => save(vp, true)),
        ]),
      row([button("Load a log", () => picker.click())]),
      refusal,
      words(
        "A log plays on with vp resume on a computer, or in this app anywhere. A backup is a " +
          "zip of the log, your settings and your machines. Either can be loaded, up to 250 MB.",
      ),
      copies.length > 0 && html("h2", {}, "Kept from before a load"),
      copies.map(copy),
      html("h2", {}, "This app"),
      words(
        (await isInstalled())
          ? "It is all on this device, and works with no network. Nothing is sent anywhere."
          : "It is not all on this device yet, and needs the network. Nothing is sent anywhere.",
      ),
      installOffer && row([button("Install vp", () => installOffer?.prompt?.())]),
      words(iPhoneAdvice()),
      words(LAW),
    );
  }

  draw();
  navigator.serviceWorker?.addEventListener("controllerchange", draw, { signal: screenSignal() });
  return { element: page("Your log", body, picker) };
}

export function tryAgain() {
  return button("Try again", () => location.reload());
}

/**
 * Check a file, ask, and load it.
 * @param {Vp} vp
 * @param {File} file
 * @returns {Promise<string | null>} Why it was not loaded; null if the player thought better of it.
 */
async function offer(vp, file) {
  const checking = new AbortController();
  const bar = html("progress", { "aria-label": "Checking" });
  const onProgress = (/** @type {number} */ share) => bar.setAttribute("value", String(share));
  const cancel = button("Cancel", closeDialog);
  const closed = showDialog("Checking every hand", html("div", { class: "working" }, bar, cancel));
  closed.then(() => checking.abort());
  const verdict = await vp.examine(file, { signal: checking.signal, onProgress });
  if (checking.signal.aborted) return null;
  closeDialog();
  await closed;
  if (verdict.kind === "refused") return verdict.words.join(" ");

  const { game, failure } = await vp.status();
  const isDamaged = verdict.kind === "damaged";
  const kept = `It takes the place of the log here${game && `, in which ${game}`}. A copy of that is kept.`;
  const remarks = [...verdict.words, Boolean(game || failure) && kept].map(words);
  const question = isDamaged ? "Salvage it, and play on from there?" : "Load it?";
  if (!(await confirm(file.name, question, remarks))) return null;
  bar.removeAttribute("value");
  showDialog("Loading", html("div", { class: "working" }, bar));
  return vp.load(file, isDamaged, onProgress).finally(closeDialog);
}

/** @param {Vp} vp */
async function storageWords(vp) {
  if (vp.place === "memory") return NO_STORAGE;
  const isLasting = await navigator.storage.persisted?.();
  return isLasting ? "This browser keeps it until you clear this site's data." : NOT_LASTING;
}

/** @type {(label: string, click: () => unknown) => HTMLElement} */
const button = (label, click) => html("button", { click }, label);
/** @type {(buttons: HTMLElement[]) => HTMLElement} */
const row = (buttons) => html("div", { class: "row" }, buttons);
/** @param {string | false} text */
const words = (text) => text && html("p", {}, text);

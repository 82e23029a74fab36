/** A panel over the screen. One is open at a time. */

import { html } from "./dom.js";
import { settle } from "./taps.js";

/** @import { Child } from "./dom.js" */

/**
 * Show a dialog, and wait for it to close. The result is the value of the button that closed it.
 * @param {string} title
 * @param {(Child | Child[])[]} content
 * @returns {Promise<string>}
 */
export function showDialog(title, ...content) {
  closeDialog();
  const close = html("button", { class: "plain", "aria-label": "Close", click: closeDialog }, "✕");
  const body = html("div", { class: "dialog-body", tabindex: 0 }, ...content);
  // Only the backdrop is the dialog itself. `closedby` would let the tap through to the machine.
  let isOnBackdrop = false;
  const backdrop = {
    pointerdown: (/** @type {Event} */ event) => {
      isOnBackdrop = event.target === dialog;
    },
    click: (/** @type {Event} */ event) => isOnBackdrop && event.target === dialog && closeDialog(),
  };
  const dialog = html(
    "dialog",
    { "aria-label": title, ...backdrop },
    html("div", { class: "dialog-title" }, html("h2", {}, title), close),
    body,
  );
  document.body.append(dialog);
  if (!dialog.querySelector("[autofocus]")) body.autofocus = true;
  dialog.showModal();
  settle();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      settle();
      resolve(dialog.returnValue);
    });
  });
}

export function closeDialog() {
  openDialog()?.close();
}

/** @returns {HTMLDialogElement | null} */
export function openDialog() {
  return document.querySelector("dialog[open]");
}

/**
 * Ask a question. No has the focus, so a repeat of the deal key cannot say yes.
 * @param {string} title
 * @param {string} question
 * @param {Child[]} remarks
 */
export async function confirm(title, question, remarks) {
  const no = html("button", { value: "no", autofocus: true }, "No");
  const yes = html("button", { value: "yes", class: "primary" }, "Yes");
  /** @param {KeyboardEvent} event */
  const keydown = (event) => ({ y: yes, n: no })[event.key]?.click();
  const answers = html("form", { method: "dialog", class: "row", keydown }, no, yes);
  return (await showDialog(title, remarks, html("p", {}, question), answers)) === "yes";
}

/**
 * Ask for a whole number; null if the player thinks better of it.
 * @param {string} title
 * @param {string} label
 * @param {{min: number, max: number}} range
 */
export async function askNumber(title, label, range) {
  const kind = { type: "number", inputmode: "numeric", required: true, autofocus: true };
  const input = html("input", { ...kind, ...range });
  const form = html(
    "form",
    { method: "dialog", class: "row" },
    html("label", {}, label, input),
    html("button", { value: "ok", class: "primary" }, "OK"),
  );
  return (await showDialog(title, form)) === "ok" ? input.valueAsNumber : null;
}

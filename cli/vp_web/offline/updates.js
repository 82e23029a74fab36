/** Keeping the app on the device, and changing to a new version that has arrived whole. */

import { ownScript } from "./python.js";

/** @type {ServiceWorkerRegistration | undefined} */
let registration;

/** Fetch whatever is missing, and look again each time that the app or the network comes back. */
export function install() {
  const look = async () => {
    try {
      registration = await navigator.serviceWorker.register(ownScript("../../service-worker.js"));
      await registration.update();
    } catch {} // There is no network, or this browser keeps no sites.
  };
  document.addEventListener("visibilitychange", () => document.hidden || look());
  addEventListener("online", look);
  look();
}

export async function isInstalled() {
  return Boolean((await navigator.serviceWorker?.getRegistration().catch(() => null))?.active);
}

export function hasUpdate() {
  return Boolean(registration?.active && registration.waiting);
}

export function applyUpdate() {
  const waiting = registration?.waiting;
  waiting?.addEventListener("statechange", () => location.reload());
  waiting?.postMessage("take over");
}

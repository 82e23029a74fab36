/** The settings, the player's machines and caches. No failure to keep one stops a game. */

import { notify } from "./notices.js";

const STORE = "stashes";
/** The worker for jobs holds every cache, so only the latest are kept. */
const CACHED_BYTES = 10e6;
const NOT_SAVED =
  "This browser could not save your settings and machines; its storage may be full. " +
  "A change lasts until this tab closes, and goes in a backup.";

/** @type {Map<string, Uint8Array>} In the order in which they were written. */
export const stashes = new Map();
/** @type {IDBDatabase | undefined} */
let database;

export async function readStashes() {
  try {
    const opening = indexedDB.open("vp");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "name" });
    database = await resultOf(opening);
    const saved = await resultOf(database.transaction(STORE).objectStore(STORE).getAll());
    for (const { name, data } of saved.sort((a, b) => a.time - b.time)) stashes.set(name, data);
  } catch {}
}

/** @param {string} name */
export function isCache(name) {
  return name.startsWith("cache/");
}

/**
 * @param {string} name
 * @param {Uint8Array} data
 */
export function writeStash(name, data) {
  stashes.delete(name);
  stashes.set(name, data);
  let size = 0;
  const stale = [...stashes].reverse().filter(([each, { length }]) => {
    size += isCache(each) ? length : 0;
    return isCache(each) && each !== name && size > CACHED_BYTES;
  });
  for (const [each] of stale) stashes.delete(each);
  // A name with a folder is a cache's, or holds what is on show.
  const onFailure = () => name.includes("/") || notify(NOT_SAVED);
  try {
    const transaction = /** @type {IDBDatabase} */ (database).transaction(STORE, "readwrite");
    transaction.onabort = onFailure;
    const store = transaction.objectStore(STORE);
    for (const [each] of stale) store.delete(each);
    store.put({ name, data, time: Date.now() });
    transaction.commit(); // Now, in case the tab is about to close.
  } catch {
    onFailure();
  }
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

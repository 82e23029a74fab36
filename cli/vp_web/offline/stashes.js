/** The settings and caches. They are no part of a game, so no failure to keep one is fatal. */

const STORE = "stashes";

/** @type {Map<string, Uint8Array>} */
export const stashes = new Map();
/** @type {IDBDatabase | undefined} */
let database;

export async function readStashes() {
  try {
    const opening = indexedDB.open("vp");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "name" });
    database = await resultOf(opening);
    const saved = await resultOf(database.transaction(STORE).objectStore(STORE).getAll());
    for (const { name, data } of saved) stashes.set(name, data);
  } catch {}
}

/**
 * @param {string} name
 * @param {Uint8Array} data
 */
export function writeStash(name, data) {
  stashes.set(name, data);
  try {
    const transaction = database?.transaction(STORE, "readwrite");
    transaction?.objectStore(STORE).put({ name, data });
    transaction?.commit(); // Now, in case the tab is about to close.
  } catch {}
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

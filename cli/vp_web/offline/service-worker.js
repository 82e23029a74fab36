/**
 * Keeps one whole version of the site, and answers from it.
 * The site's builder puts `RELEASE` at the top of this file, so each version is a new worker.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Other sites may share this origin, and so its caches. */
const OURS = `vp ${scope} `;
const CACHE = OURS + RELEASE.version;

worker.addEventListener("install", (event) => event.waitUntil(fetchAll()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOthers()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  const path = event.request.url.split(/[?#]/)[0].slice(scope.length) || "index.html";
  if (event.request.url.startsWith(scope) && Object.hasOwn(RELEASE.hashes, path))
    event.respondWith(answer(path));
});

/** If any file fails or differs from its hash, this version is not installed. */
async function fetchAll() {
  const cache = await caches.open(CACHE);
  await Promise.all(
    Object.keys(RELEASE.hashes).map(async (path) => cache.put(keyOf(path), await answer(path))),
  );
  if (!(await caches.has(CACHE))) throw new Error("A version that took over meanwhile dropped it.");
}

async function dropOthers() {
  for (const name of await caches.keys())
    if (name.startsWith(OURS) && name !== CACHE) await caches.delete(name);
  await worker.clients.claim();
}

/**
 * A file is kept under its hash, so one that an update leaves alone is not fetched again.
 * @param {string} path
 */
function keyOf(path) {
  return `${scope}${encodeURIComponent(RELEASE.hashes[path])}`;
}

/** @param {string} path */
async function answer(path) {
  const kept = await caches.match(keyOf(path));
  if (kept) return kept;
  const integrity = RELEASE.hashes[path];
  const response = await fetch(scope + path, { integrity, cache: "no-cache" });
  // A static host sends no policy, and a page's own does not reach its workers.
  const type = path.endsWith(".wasm") ? "application/wasm" : response.headers.get("Content-Type");
  const headers = { "Content-Type": type ?? "", "Content-Security-Policy": RELEASE.policy };
  return new Response(await response.blob(), { headers });
}

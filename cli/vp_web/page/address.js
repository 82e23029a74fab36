/** The address names what is on show, as in "#replay?hand=12", so Back and a bookmark find it. */

/** @typedef {Record<string, string>} Params */

let leaving = new AbortController();

/**
 * @param {string} screen
 * @param {Record<string, unknown>} params Those that are empty are left out.
 */
export function address(screen, params = {}) {
  const query = new URLSearchParams(
    Object.entries(params).flatMap(([name, value]) => (value ? [[name, String(value)]] : [])),
  );
  return `#${screen}${query.size ? "?" : ""}${query}`.replaceAll("%3A", ":");
}

export function currentAddress() {
  const [screen, ...query] = location.hash.slice(1).split("?");
  return { screen, params: Object.fromEntries(new URLSearchParams(query.join("?"))) };
}

/**
 * Keep the address up with the screen, without adding a step for Back.
 * @param {Record<string, unknown>} params
 */
export function rewriteAddress(params) {
  const now = address(currentAddress().screen, params);
  try {
    if (now !== location.hash) history.replaceState(history.state, "", now);
  } catch {
    // Safari refuses a fast run of changes. The next one catches up.
  }
}

/** Note how far the screen is scrolled, for when Back returns to it. */
export function markPlace() {
  const top = document.querySelector("main")?.scrollTop ?? 0;
  if (top !== (history.state?.top ?? 0)) history.replaceState({ top }, "");
}

export function returnToPlace() {
  if (history.state?.top) document.querySelector("main")?.scrollTo(0, history.state.top);
}

/** A signal for whatever must stop when the screen on show is left. */
export function screenSignal() {
  return leaving.signal;
}

export function leaveScreen() {
  leaving.abort();
  leaving = new AbortController();
}

/** A signal for whatever must stop when the screen on show is left. */

let screen = new AbortController();

export function screenSignal() {
  return screen.signal;
}

export function leaveScreen() {
  screen.abort();
  screen = new AbortController();
}

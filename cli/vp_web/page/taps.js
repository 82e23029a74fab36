/** Telling a tap that is meant from one that was aimed at what has just gone. */

/** Longer than a double tap, and shorter than it takes to read anything new. */
export const MOMENT_MS = 500;

let settledAt = 0;
let timer = 0;
let isSlip = false;

/** Take no tap for a moment, since something else is now under the finger. */
export function settle() {
  settledAt = performance.now() + MOMENT_MS;
  document.body.classList.add("settling");
  clearTimeout(timer);
  timer = setTimeout(() => document.body.classList.remove("settling"), MOMENT_MS);
}

/** The style sheet stops most slips. This stops one that began in the moment and ends after it. */
export function watchTaps() {
  /** @param {MouseEvent} event A click that a key made has no `detail`. */
  const judge = (event) => {
    if (event.type === "pointerdown") isSlip = event.timeStamp < settledAt;
    if (!isSlip || (event.type === "click" && !event.detail)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("pointerdown", judge, { capture: true });
  addEventListener("click", judge, { capture: true });
}

/**
 * Listeners that act as the finger lands, as a machine does: two thumbs can then hold at once.
 * @param {() => void} onPress
 */
export function onTouchDown(onPress) {
  let isDone = false;
  return {
    /** @param {PointerEvent} event */
    pointerdown(event) {
      isDone = event.button === 0;
      if (isDone) onPress();
    },
    keydown() {
      isDone = false;
    },
    click() {
      if (!isDone) onPress();
      isDone = false;
    },
  };
}

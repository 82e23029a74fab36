/** Numbers and words, written as the rest of vp writes them. */

/**
 * @param {number} number
 * @param {number} places
 */
export function figure(number, places = 0) {
  return places ? number.toLocaleString("en-US", digits(places)) : WHOLE.format(number);
}

/**
 * @param {number} number
 * @param {number} places
 */
export function signed(number, places = 0) {
  return number.toLocaleString("en-US", { ...digits(places), signDisplay: "exceptZero" });
}

/**
 * @param {number} share
 * @param {number} places
 */
export function percent(share, places = 2) {
  return `${figure(share * 100, places)}%`;
}

/** @param {string} words */
export function capitalised(words) {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

const WHOLE = new Intl.NumberFormat("en-US", digits(0));

/** @param {number} places */
function digits(places) {
  return { minimumFractionDigits: places, maximumFractionDigits: places };
}

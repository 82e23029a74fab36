/** The plots of a report. */

import { html, svg, withVariables } from "../dom.js";
import { figure, percent, signed } from "../figures.js";

/** @typedef {{xs: number[], ys: number[], label: string}} Series */

const WIDTH = 400;
const HEIGHT = 230;
const MARGIN = { left: 48, right: 14, top: 10, bottom: 24 };

/** @param {{title: string, series: Series[]}} block */
export function linePlot({ title, series }) {
  const x = scale(
    series.flatMap(({ xs }) => xs),
    MARGIN.left,
    WIDTH - MARGIN.right,
  );
  const y = scale(
    series.flatMap(({ ys }) => ys),
    HEIGHT - MARGIN.bottom,
    MARGIN.top,
  );
  const grid = y.ticks.flatMap((tick) => [
    svg("path", { class: "grid", d: `M${MARGIN.left} ${y.at(tick)}H${WIDTH - MARGIN.right}` }),
    svg("text", { x: MARGIN.left - 6, y: y.at(tick) + 4, "text-anchor": "end" }, figure(tick)),
  ]);
  const hands = x.ticks.map((tick) =>
    svg("text", { x: x.at(tick), y: HEIGHT - 6, "text-anchor": "middle" }, figure(tick)),
  );
  const curves = series.map(({ xs, ys }, index) => {
    const points = xs.map((each, at) => `${x.at(each)},${y.at(ys[at])}`).join(" ");
    return svg("polyline", { class: `series-${index}`, points });
  });
  const key = series.map(({ label }, index) => {
    const sample = svg("polyline", { class: `series-${index}`, points: "0,5 24,5" });
    return html(
      "span",
      {},
      svg("svg", { viewBox: "0 0 24 10", "aria-hidden": "true" }, sample),
      label,
    );
  });
  const attributes = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title };
  return html(
    "figure",
    { class: "plot" },
    svg("svg", attributes, grid, hands, curves.toReversed()),
    html("figcaption", {}, key),
  );
}

/**
 * Gains and losses, each starting where the last one ended.
 * @param {{title: string, steps: [string, number][], total: string}} block
 */
export function stepBars({ title, steps, total }) {
  let sum = 0;
  const spans = steps.map(([label, coins]) => {
    sum += coins;
    return { label, from: sum - coins, to: sum };
  });
  spans.push({ label: total, from: 0, to: sum });
  const { at } = scale([0, ...spans.map(({ to }) => to)], 0, 1);
  const rows = spans.map(({ label, from, to }) =>
    bar(label, at(Math.min(from, to)), at(Math.max(from, to)), signed(to - from), to < from),
  );
  return html("div", { class: "bars", role: "img", "aria-label": title }, rows.flat());
}

/** @param {{title: string, shares: [string, number][]}} block */
export function shareBars({ title, shares }) {
  const rows = shares.map(([label, share]) => bar(label, 0, share, percent(share, 0), false));
  return html("div", { class: "bars", role: "img", "aria-label": title }, rows.flat());
}

/**
 * @param {string} label
 * @param {number} from
 * @param {number} to
 * @param {string} value
 * @param {boolean} isLoss
 */
function bar(label, from, to, value, isLoss) {
  const length = withVariables(html("span", { class: isLoss ? "bad" : "good" }), { from, to });
  return [html("span", {}, label), html("span", { class: "track" }, length), html("b", {}, value)];
}

/**
 * Map values onto a span, with a few whole, round numbers to mark on it.
 * @param {number[]} values
 * @param {number} start
 * @param {number} end
 */
function scale(values, start, end) {
  const least = Math.min(...values);
  const range = Math.max(Math.max(...values) - least, 1);
  const power = 10 ** Math.max(Math.floor(Math.log10(range / 5)), 0);
  const step = power * ([1, 2, 5].find((each) => range / (each * power) <= 5) ?? 10);
  const ticks = [];
  for (let tick = Math.ceil(least / step) * step; tick <= least + range; tick += step)
    ticks.push(tick);
  return {
    ticks,
    at: (/** @type {number} */ value) => start + ((value - least) / range) * (end - start),
  };
}

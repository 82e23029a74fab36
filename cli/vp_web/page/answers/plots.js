/** The plots of a document. */

import { figure, html, signed, svg, withVariables } from "../dom.js";

/** @import { Plot, Shares, Steps } from "../types.js" */

const WIDTH = 300;
const HEIGHT = 180;
const MARGIN = { left: 52, right: 22, top: 10, bottom: 24 };

/** @param {Omit<Plot, "type">} block */
export function linePlot({ caption, curves: series, x_label, x_tick, y_tick }) {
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
    svg(
      "text",
      { x: MARGIN.left - 6, y: y.at(tick) + 4, "text-anchor": "end" },
      y.name(tick, y_tick),
    ),
  ]);
  const hands = x.ticks.map((tick) =>
    svg("text", { x: x.at(tick), y: HEIGHT - 6, "text-anchor": "middle" }, x.name(tick, x_tick)),
  );
  const curves = series.map(({ xs, ys }, index) => {
    const points = xs.map((each, at) => `${x.at(each)},${y.at(ys[at])}`).join(" ");
    return svg("polyline", { class: `series-${index}`, points });
  });
  const key = series.map(({ label }, index) => {
    const sample = svg("polyline", { class: `series-${index}`, points: "0,5 24,5" });
    return (
      label &&
      html("span", {}, svg("svg", { viewBox: "0 0 24 10", "aria-hidden": "true" }, sample), label)
    );
  });
  const attributes = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": caption };
  return html(
    "figure",
    { class: "plot" },
    html("figcaption", {}, caption),
    svg("svg", attributes, grid, hands, curves.toReversed()),
    html("div", { class: "key" }, x_label && html("span", { class: "axis" }, x_label), key),
  );
}

/**
 * Gains and losses, each starting where the last one ended.
 * @param {Steps} block
 */
export function stepBars({ caption, steps, total }) {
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
  return bars(caption, rows);
}

/** @param {Shares} block */
export function shareBars({ caption, shares }) {
  const rows = shares.map(([label, share]) =>
    bar(label, 0, share, `${figure(share * 100)}%`, false),
  );
  return bars(caption, rows);
}

/**
 * @param {string} caption
 * @param {HTMLElement[][]} rows
 */
function bars(caption, rows) {
  const body = html("div", { class: "bars" }, rows.flat());
  return html("figure", { class: "plot" }, html("figcaption", {}, caption), body);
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
    /** @type {(tick: number, pattern: string) => string} */
    name: (tick, pattern) => (tick < 0 ? "-" : "") + pattern.replace("{}", figure(Math.abs(tick))),
    at: (/** @type {number} */ value) => start + ((value - least) / range) * (end - start),
  };
}

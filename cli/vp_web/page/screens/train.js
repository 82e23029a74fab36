/** Starting drills or a test, and progress so far. */

import { awaited, choices, page } from "../controls.js";
import { html } from "../dom.js";
import { report } from "../reports/report.js";
import { ask } from "../server.js";

/** @import { Screen } from "../types.js" */

/** @type {[string, string][]} */
const JUDGES = [
  ["", "Perfect"],
  ["basic", "Basic chart"],
  ["simple", "Simple chart"],
];
/** @type {[string, string][]} */
const TOLERANCES = [
  ["", "Nothing"],
  ["0.01", "0.01"],
  ["0.05", "0.05"],
  ["0.25", "0.25"],
];
const TESTS = [10, 20, 50];

/** @returns {Screen} */
export function train() {
  const options = new URLSearchParams(localStorage.getItem("drills") ?? "");
  /**
   * @param {string} legend
   * @param {string} name
   * @param {[string, string][]} labels
   */
  const option = (legend, name, labels) =>
    choices(legend, labels, options.get(name) ?? "", (value) => {
      if (value) options.set(name, value);
      else options.delete(name);
      localStorage.setItem("drills", String(options));
    });
  const start = (more = "") => location.assign(`#drill/${options}${more}`);
  const tests = TESTS.map((hands) =>
    html("button", { click: () => start(`&test=${hands}`) }, `Test of ${hands}`),
  );
  const controls = html(
    "div",
    { class: "stack" },
    html("p", {}, "Hard hands and your own mistakes, on this machine. No coins are at stake."),
    html("button", { class: "primary", click: () => start() }, "Start drills"),
    html("div", { class: "row tests" }, tests),
    option("Judge by", "chart", JUDGES),
    option("Coins to forgive", "tolerance", TOLERANCES),
  );
  const progress = awaited("Reading your progress…", async () => report(await ask("progress")));
  return { element: page("Practise", html("div", { class: "halves" }, controls, progress)) };
}

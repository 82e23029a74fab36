/** The strategy chart for the machine in play, to read or to print. */

import { cardChip } from "../cards/card.js";
import { Answer, choices, page } from "../controls.js";
import { html } from "../dom.js";
import { ask } from "../server.js";

/** @import { Screen } from "../types.js" */
/**
 * @typedef {object} Line
 * @property {string} section
 * @property {number | null} number None for an exception.
 * @property {string} text
 * @property {string[]} [notes]
 * @property {string[]} example
 * @property {string[]} hold
 */
/** @typedef {{title: string, pays: string, guide: string[], lines: Line[], summary: string, when?: string}} Chart */

const LEVELS = { simple: "Simple", basic: "Basic", perfect: "Perfect" };

/** @returns {Screen} */
export function chart() {
  const answer = new Answer();
  /** @param {string} level */
  function show(level) {
    localStorage.setItem("chart", level);
    answer.show("Working out the chart…", async () => {
      /** @type {Chart[]} */
      const charts = await ask("chart", { level });
      const sheets = charts.map((each) => sheet(each, level));
      return [charts.length > 1 && stageChoices(charts, sheets), ...sheets];
    });
  }
  const level = localStorage.getItem("chart") ?? "simple";
  show(level);
  const controls = [
    html("button", { class: "beside-title", click: () => print() }, "Print"),
    html("div", { class: "controls" }, choices("Detail", LEVELS, level, show)),
  ];
  return { element: page("Strategy chart", controls, answer.element) };
}

/**
 * Show one stage's chart at a time. All of them are printed.
 * @param {Chart[]} charts
 * @param {HTMLElement[]} sheets
 */
function stageChoices(charts, sheets) {
  /** @param {string} chosen */
  function show(chosen) {
    for (const [index, each] of sheets.entries())
      each.classList.toggle("other", index !== Number(chosen));
  }
  show("0");
  const stages = Object.fromEntries(charts.map(({ when }, index) => [index, when]));
  return html("div", { class: "controls" }, choices("Stage", stages, "0", show));
}

/**
 * @param {Chart} chart
 * @param {string} level
 */
function sheet({ title, pays, guide, lines, summary }, level) {
  const howToRead = [...guide, pays].map((text) => html("p", {}, text));
  const sections = [...new Set(lines.map((line) => line.section))].flatMap((section) => [
    section && html("h3", {}, section),
    html(
      "ol",
      {},
      lines.filter((line) => line.section === section).map((line) => item(line, level)),
    ),
  ]);
  return html(
    "section",
    { class: "panel sheet" },
    html("h2", {}, title),
    html(
      "details",
      {},
      html("summary", {}, "Play the first line that fits. How to read it…"),
      howToRead,
    ),
    html("div", { class: "chart-lines" }, sections),
    html("p", {}, summary),
  );
}

/**
 * @param {Line} line
 * @param {string} level
 */
function item({ number, text, notes = [], example, hold }, level) {
  const cards = example.map((card, index) => {
    const chip = cardChip(card);
    chip.classList.add(index < hold.length ? "kept" : "thrown");
    return chip;
  });
  const canDrill = number !== null && level !== "perfect";
  const drill = { href: `#drill/chart=${level}&focus=${number}`, title: "Drill this line" };
  return html(
    "li",
    { class: number === null && "exception" },
    html("b", {}, number === null ? "*" : String(number)),
    canDrill ? html("a", drill, text) : html("span", {}, text),
    html("span", { class: "example" }, cards),
    notes.map((note) => html("small", {}, note)),
  );
}

addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("details")) details.open = true;
});

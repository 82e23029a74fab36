/** Lays out a report that vp has already put into words, tables and plots. */

import { withChips } from "../cards/card.js";
import { panel, table } from "../controls.js";
import { html, toggleClasses } from "../dom.js";
import { linePlot, shareBars, stepBars } from "./plots.js";

/** @import { Text } from "../types.js" */
/**
 * @typedef {object} Report
 * @property {string} [chart] The level of the chart whose lines it names.
 * @property {string} opening
 * @property {[string, string][]} highlights
 * @property {{heading: string, blocks: any[]}[]} sections
 */
/**
 * @typedef {object} Table
 * @property {string[]} header
 * @property {Text[]} rows
 * @property {string} align
 * @property {boolean} ends_in_total
 * @property {number[]} hands The hand that each row is about, if they are about hands.
 * @property {string[]} focus Or the line of a chart.
 */

/** @type {Record<string, (block: any, chart?: string) => Element>} */
const BLOCKS = { Table: figures, Lines: linePlot, Steps: stepBars, Shares: shareBars };

/** @param {Report} report */
export function report({ opening, highlights, sections, chart }) {
  const tiles = highlights.map(([value, caption]) =>
    html("p", { class: "highlight" }, html("b", {}, value), caption),
  );
  const panels = sections.map(({ heading, blocks }) =>
    panel(
      heading,
      blocks.map((block) =>
        typeof block === "string" ? html("p", {}, block) : BLOCKS[block.type](block, chart),
      ),
    ),
  );
  return [
    html("p", {}, opening),
    html("div", { class: "highlights" }, tiles),
    html("div", { class: "panels" }, panels),
  ];
}

/**
 * @param {Table} block
 * @param {string} [chart]
 */
function figures({ header, rows, align, ends_in_total, hands, focus }, chart) {
  const cells = rows.map((row, index) =>
    row.map((cell, column) => {
      const content = withChips([cell]);
      const line = focus[index] && `#drill/focus=${focus[index]}${chart ? `&chart=${chart}` : ""}`;
      const href = hands[index] ? `#replay/${hands[index]}` : line;
      return column === 0 && href ? html("a", { href }, content) : content;
    }),
  );
  const element = table(header, cells);
  toggleClasses(element, { totalled: ends_in_total, wraps: hands.length });
  for (const row of element.rows) {
    for (const cell of row.cells) {
      cell.classList.toggle("left", align[cell.cellIndex] === "<");
      cell.dataset.heading = header[cell.cellIndex] ?? "";
    }
  }
  return html("div", { class: "scrolls", tabindex: 0 }, element);
}

/** Draws any document. vp has already put it into words, grids and plots. */

import { address } from "../address.js";
import { cardChip, withChips } from "../cards/card.js";
import { saveFile, table } from "../controls.js";
import { html, toggleClasses } from "../dom.js";
import { preferences } from "../game.js";
import { playMachine } from "../screens/games.js";
import { linePlot, shareBars, stepBars } from "./plots.js";

/** @import { Child } from "../dom.js" */
/** @import { ChartRow, Document, Grid, Link } from "../types.js" */
/** @typedef {Document["blocks"][0]} Block */

/** A grid that needs more characters across than this wraps on a phone. */
const PHONE_CHARACTERS = 42;

/**
 * @param {Document} told
 * @param {boolean} leadsOn Whether to offer what can be done next with it, and with its machine.
 */
export function drawDocument({ title, notes, blocks, links, paper }, leadsOn = false) {
  const remarks = notes.map((note) => html("p", { class: "soft small" }, note));
  const drawn = drawBlocks(blocks);
  const keeping = paper && [
    html("button", { click: () => print() }, "Print"),
    html("button", { click: () => save(title, paper) }, "Save"),
  ];
  const steps = [...links.map((to) => link(to, "button", to.label)), ...(keeping || [])];
  // The answer at a glance stays first. A long one must not put these out of reach.
  const place = blocks[0]?.type === "Figures" ? 1 : paper ? 0 : drawn.length;
  if (leadsOn && steps.length) drawn.splice(place, 0, html("div", { class: "row links" }, steps));
  return html("article", {}, title && html("h2", {}, title), remarks, drawn);
}

/**
 * @param {string} title
 * @param {string} paper
 */
function save(title, paper) {
  const name = title.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  saveFile(new Blob([paper], { type: "text/html" }), `${name.join("-").slice(0, 80)}.html`);
}

/**
 * Sections that follow one another stand side by side where there is room.
 * @param {Block[]} blocks
 * @returns {Element[]}
 */
function drawBlocks(blocks) {
  /** @type {Element[]} */
  const drawn = [];
  for (const block of blocks) {
    const isPanel = block.type === "Section" && !block.is_sheet;
    if (isPanel && !drawn.at(-1)?.matches(".panels")) drawn.push(html("div", { class: "panels" }));
    if (isPanel) drawn.at(-1)?.append(drawBlock(block));
    else drawn.push(drawBlock(block));
  }
  return drawn;
}

/**
 * @param {Block} block
 * @returns {Element}
 */
function drawBlock(block) {
  switch (block.type) {
    case "Paragraph":
      return html("p", { class: `tone-${block.tone}` }, withChips(block.text));
    case "Figures": {
      const tiles = block.figures.map((each) =>
        html("p", {}, html("b", {}, each.value), each.caption),
      );
      return html("div", { class: "figures" }, tiles);
    }
    case "Grid":
      return grid(block);
    case "Plot":
      return linePlot(block);
    case "Steps":
      return stepBars(block);
    case "Shares":
      return shareBars(block);
    case "ChartLines":
      return chartLines(block.rows);
    case "Items": {
      const lines = block.items.map((item) => item.map((line) => html("p", {}, withChips(line))));
      return html(
        "ul",
        { class: "items" },
        lines.map((item) => html("li", {}, item)),
      );
    }
    case "Links":
      return html(
        "div",
        { class: "row links" },
        block.links.map((to) => link(to, "button", to.label)),
      );
    case "Details": {
      const folded = html(
        "details",
        {},
        html("summary", {}, block.summary),
        drawBlocks(block.blocks),
      );
      return html("div", { class: "folds" }, html("div", {}, drawBlocks(block.brief)), folded);
    }
    case "Section": {
      const kind = { class: block.is_sheet ? "panel sheet" : "panel" };
      return html(
        "section",
        kind,
        block.heading && html("h3", {}, block.heading),
        drawBlocks(block.blocks),
      );
    }
  }
}

/**
 * @param {Link} to
 * @param {string} kind
 * @param {Child | Child[]} content
 */
function link({ label, action, machine, values }, kind, content) {
  if (action === "play")
    return html("button", { class: "primary", click: () => playMachine(machine) }, content);
  const { judge, tolerance } = preferences();
  const usual = action === "drill" && { chart: judge, tolerance };
  const screen = action === "keep" ? "own" : action;
  const href = address(screen, { machine, ...usual, ...values });
  return html("a", { href, class: kind, title: label }, content);
}

/** @param {Grid} block */
function grid({ header, rows, align, ends_in_total, links }) {
  const cells = rows.map((row, index) => {
    const [first, ...rest] = row.map((cell) => withChips([cell]));
    const to = links[index];
    // A link that changes the machine must say so, and so is a button of its own.
    if (to?.action === "play") return [first, ...rest, link(to, "", to.label)];
    return [to ? link(to, "", first) : first, ...rest];
  });
  const element = table(header, cells);
  toggleClasses(element, {
    totalled: ends_in_total,
    wraps: header.length && widthOf(rows, align) > PHONE_CHARACTERS,
  });
  for (const cell of [...element.rows].flatMap((row) => [...row.cells])) {
    cell.classList.toggle("left", align[cell.cellIndex] === "<");
    cell.dataset.heading = header[cell.cellIndex] ?? "";
  }
  return html("div", { class: "scrolls", tabindex: 0 }, element);
}

/**
 * Estimate a grid's least width, in characters. Only words on the left may break.
 * @param {Grid["rows"]} rows
 * @param {string} align
 */
function widthOf(rows, align) {
  const widths = [...align].map((side, column) =>
    rows.map(({ [column]: cell = "" }) => {
      if (typeof cell !== "string") return cell.length * 4;
      return side === "<" ? Math.min(cell.length, 12) : cell.length;
    }),
  );
  return widths.reduce((sum, column) => sum + Math.max(...column) + 1, 0);
}

/** @param {ChartRow[]} rows */
function chartLines(rows) {
  const lines = rows.flatMap((row, index) => [
    row.section && row.section !== rows[index - 1]?.section && html("h4", {}, row.section),
    chartLine(row),
  ]);
  return html("div", { class: "chart-lines" }, lines);
}

/** @param {ChartRow} row */
function chartLine({ mark, text, example, kept, notes, is_exception, link: to }) {
  const cards = example.map(cardChip);
  for (const [index, chip] of cards.entries()) chip.classList.add(index < kept ? "kept" : "thrown");
  const kind = is_exception ? "chart-line exception" : "chart-line";
  const parts = [
    html("b", {}, mark),
    html("span", { class: "name" }, text),
    html("span", { class: "example" }, cards),
    ...notes.map((note) => html("small", {}, note)),
  ];
  return to ? link(to, kind, parts) : html("div", { class: kind }, parts);
}

addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("details")) details.open = true;
});

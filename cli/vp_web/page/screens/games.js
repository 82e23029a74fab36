/** Choosing a machine: one of the player's own, or a game and then one of its machines. */

import { address } from "../address.js";
import { awaited, errorNotice, page } from "../controls.js";
import { showDialog } from "../dialog.js";
import { fill, html } from "../dom.js";
import { catchUp, game } from "../game.js";
import { expectFailure, insist } from "../transport.js";

/** @import { Params } from "../address.js" */
/** @import { Child } from "../dom.js" */
/** @import { Screen } from "../main.js" */
/** @import { Watch } from "../transport.js" */
/** @import { Offer } from "../types.js" */

/**
 * @param {Params} params
 * @returns {Screen}
 */
export function games({ game: variant }) {
  const list = awaited(async (watch) => {
    const { yours, families } = await insist("games", {}, watch);
    const chosen = families.flatMap(({ games }) => games).find(({ name }) => name === variant);
    if (chosen) {
      const groups = await insist("machines", { variant }, watch);
      const summary = html("p", { class: "soft" }, chosen.summary);
      return page(
        chosen.title,
        summary,
        shelves(groups, watch, true),
        setUpLink(groups[0]?.offers[0]),
      );
    }
    const tiles = families.map(({ title, games }) =>
      shelf(
        title,
        games.map(({ name, title, summary, waiting }) =>
          html(
            "a",
            { class: "tile button", href: address("games", { game: name }) },
            label(title, summary, waiting ? "Something waits here" : ""),
          ),
        ),
      ),
    );
    const { machines } = await insist("own", {}, watch);
    const groups = [
      { title: "My machines", offers: machines.map(({ shown }) => shown.offer) },
      { title: "Played lately", offers: yours },
    ].filter(({ offers }) => offers.length);
    return page("Choose a machine", shelves(groups, watch), setUpLink(yours[0]), tiles);
  });
  return { element: list };
}

/** @param {string} machine If vp takes it, the page goes there. */
export async function playMachine(machine) {
  if (game.isMoving) return;
  let refusal;
  try {
    refusal = (await game.move({ type: "machine", machine })).update.refusal;
  } catch (error) {
    refusal = expectFailure(error).message;
    catchUp();
  }
  if (refusal) showDialog("That did not start", errorNotice(refusal));
  else location.assign("#play");
}

/**
 * Machines can be chosen at once. Their returns follow, a shelf at a time.
 * @param {{title: string, offers: Offer[]}[]} groups
 * @param {Watch} watch
 * @param {boolean} isOfOneGame
 */
function shelves(groups, { signal }, isOfOneGame = false) {
  let queue = Promise.resolve();
  return groups.map(({ title, offers }) => {
    const returns = offers.map(() => html("b", { class: "return" }, "…"));
    const machines = offers.map(({ machine }) => machine);
    queue = queue.then(async () => {
      const found = await insist("returns", { machines }, { signal }).catch(expectFailure);
      for (const [index, each] of returns.entries())
        fill(each, Array.isArray(found) && found[index]);
    });
    const tiles = offers.map(({ machine, title, detail, note, cost, waiting, is_current }, index) =>
      html(
        "button",
        { class: "tile", "aria-current": is_current && "true", click: () => playMachine(machine) },
        isOfOneGame ? label(detail || title, note, waiting) : label(title, detail, waiting),
        html("span", { class: "terms" }, returns[index], html("small", {}, cost)),
      ),
    );
    return shelf(title, tiles);
  });
}

/**
 * @param {string} title
 * @param {Child[]} tiles
 */
export function shelf(title, tiles) {
  const heading = html("h2", {}, title);
  return tiles.length > 0 && html("section", {}, heading, html("div", { class: "tiles" }, tiles));
}

/**
 * @param {string} title
 * @param {string} detail
 * @param {string} waiting
 */
export function label(title, detail, waiting, note = "") {
  const lines = [detail, note].map((line) => line && html("small", {}, line));
  const mark = waiting && html("small", { class: "waits" }, waiting);
  return html("span", {}, html("b", {}, title), lines, mark);
}

/** @param {Offer | undefined} offer One with no cost a hand, such as stud, has no lines either. */
function setUpLink(offer) {
  const link = { class: "button", href: address("setup", { machine: offer?.machine }) };
  const words = offer?.cost ? "Change table, lines or feature" : "Change its options";
  return offer && html("p", {}, html("a", link, words));
}

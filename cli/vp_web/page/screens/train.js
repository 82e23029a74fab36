/** Starting drills or a test, carrying on with one that waits, and progress so far. */

import { address, rewriteAddress } from "../address.js";
import { drawDocument } from "../answers/document.js";
import { machineButton } from "../answers/picker.js";
import { Answer, choices, page } from "../controls.js";
import { confirm } from "../dialog.js";
import { fill, html } from "../dom.js";
import { catchUp, changePreferences, game, preferences } from "../game.js";
import { insist } from "../transport.js";

/** @import { Params } from "../address.js" */
/** @import { Preferences } from "../game.js" */
/** @import { Screen } from "../main.js" */
/** @import { WaitingTest } from "../types.js" */

/** @type {[string, string][]} */
const JUDGES = [
  ["simple", "Simple chart"],
  ["basic", "Basic chart"],
  ["perfect", "Perfect"],
];
/** @type {[string, string][]} */
const TOLERANCES = [
  ["0", "Nothing"],
  ["0.01", "0.01"],
  ["0.05", "0.05"],
  ["0.25", "0.25"],
];
const TESTS = ["10", "20", "50"];

/**
 * @param {Params} params
 * @returns {Screen}
 */
export function train({ machine = game.reply.display?.machine ?? "" }) {
  rewriteAddress({ machine });
  const [progress, waiting] = [new Answer(), html("div", { class: "stack" })];
  let listed = "";

  function showProgress() {
    const asked = { name: "progress", machine, values: { chart: preferences().judge } };
    progress.show(async (watch) => {
      const [shown] = machine ? await insist("shown", { machines: [machine] }, watch) : [];
      starting.hidden = shown?.offer.cost === ""; // Only draw poker has a cost a hand.
      if (!starting.hidden) return drawDocument(await insist("ask", asked, watch));
      const instead = "Change to a draw poker machine to practise; in this game, ask for a hint.";
      return html("p", {}, `There are no drills for ${shown.offer.title}. ${instead}`);
    });
  }

  function onReply() {
    const { tests } = game.reply;
    if (JSON.stringify(tests) !== listed) fill(waiting, tests.map(waitingTest));
    listed = JSON.stringify(tests);
  }

  function start(test = "") {
    const { judge, tolerance } = preferences();
    location.assign(address("drill", { machine, chart: judge, tolerance, test }));
  }

  const starting = html(
    "div",
    { class: "stack" },
    html("p", {}, "Hard draw poker hands, and your own mistakes. No coins are at stake."),
    html("button", { class: "primary", click: () => start() }, "Start drills"),
    html(
      "div",
      { class: "row tests" },
      TESTS.map((hands) => html("button", { click: () => start(hands) }, `Test of ${hands}`)),
    ),
    choices("Judge by", JUDGES, preferences().judge, (judge) => {
      changePreferences({ judge: /** @type {Preferences["judge"]} */ (judge) });
      showProgress();
    }),
    choices("Coins to forgive", TOLERANCES, String(preferences().tolerance), (tolerance) =>
      changePreferences({ tolerance: Number(tolerance) }),
    ),
  );
  const picker = machineButton(machine, () => ({}));
  const controls = html("div", { class: "stack" }, waiting, picker, starting);
  showProgress();
  onReply();
  catchUp();
  const element = page("Practise", html("div", { class: "halves" }, controls, progress.element));
  return { element, onReply };
}

/** @param {WaitingTest} test */
function waitingTest({ machine, title, options, progress }) {
  async function giveUp() {
    if (!(await confirm("Give up", "Give up this test? It will have no score.", []))) return;
    const { turn } = await insist("drills", { machine, options });
    await insist("drills", { machine, options, turn, intent: { type: "give_up" } });
    catchUp();
  }
  const carryOn = html(
    "a",
    {
      class: "button primary",
      href: address("drill", { machine, ...options, tolerance: Number(options.tolerance) || "" }),
    },
    "Carry on",
  );
  return html(
    "section",
    { class: "panel" },
    html("h2", {}, "A test is waiting"),
    html("p", {}, `${title}: ${progress}`),
    html("div", { class: "row" }, html("button", { click: giveUp }, "Give up"), carryOn),
  );
}

/** Picking a machine for a form: one of the player's own, any game's, or one typed from its glass. */

import { address, currentAddress } from "../address.js";
import { Answer, errorNotice } from "../controls.js";
import { closeDialog, showDialog } from "../dialog.js";
import { fill, html } from "../dom.js";
import { label, shelf } from "../screens/games.js";
import { Setup } from "../screens/setup.js";
import { expectFailure, insist } from "../transport.js";

/** @import { Params } from "../address.js" */
/** @import { Child } from "../dom.js" */
/** @import { GameEntry, Offer, Parameter, Shown } from "../types.js" */

/** Ask which machine. The answer is "" if the player thinks better of it. */
export async function pickMachine() {
  const step = new Answer();
  let picked = "";

  /** @param {string} machine */
  function pick(machine) {
    picked = machine;
    closeDialog();
  }

  /** @type {(title: string, detail: string, click: () => void, note?: string) => HTMLElement} */
  const tile = (title, detail, click, note) =>
    html("button", { class: "tile", click }, label(title, detail, "", note));
  /** @type {(offer: Offer, note?: string) => HTMLElement} */
  const machineTile = (offer, note) =>
    tile(offer.title, offer.detail, () => pick(offer.machine), note);
  /** @type {(words: string, click: () => void) => HTMLElement} */
  const button = (words, click) => html("button", { click }, words);

  function showGames() {
    step.show(async (watch) => {
      const { machines } = await insist("own", {}, watch);
      const { yours, families } = await insist("games", {}, watch);
      const own = machines.map(({ shown }) => machineTile(shown.offer, shown.terms));
      const lately = yours.map((offer) => machineTile(offer));
      const games = families.map(({ title, games }) =>
        shelf(
          title,
          games.map((game) => tile(game.title, "", () => showGame(game))),
        ),
      );
      return [shelf("My machines", own), byItsGlass(), shelf("Played lately", lately), ...games];
    });
  }

  /** @param {GameEntry} game */
  function showGame({ name: variant, title: gameTitle }) {
    step.show(async (watch) => {
      const groups = await insist("machines", { variant }, watch);
      const shelves = groups.map(({ title, offers }) =>
        shelf(
          title,
          offers.map((it) => tile(it.detail || it.title, it.pays, () => pick(it.machine))),
        ),
      );
      const setUp = button("Lines or feature", () => showSetup(groups[0].offers[0].machine));
      const others = html("div", { class: "row" }, button("All games", showGames), setUp);
      return [html("h2", {}, gameTitle), others, ...shelves];
    });
  }

  /** @param {string} machine */
  function showSetup(machine) {
    step.show(async ({ signal }) => {
      const form = await insist("setup", { machine }, { signal });
      return new Setup(form, { signal, action: "Choose", onChosen: pick }).element;
    });
  }

  function byItsGlass() {
    const fits = new Answer();
    const box = html("input", { placeholder: "e.g. 8/5 bonus", autocapitalize: "off" });
    /** @param {SubmitEvent} event */
    function submit(event) {
      event.preventDefault();
      if (!box.value.trim()) return box.focus();
      fits.show(async (watch) => {
        const offers = await insist("fitting", { text: box.value }, watch);
        return shelf(
          "It may be",
          offers.map((offer) => machineTile(offer, offer.note)),
        );
      });
    }
    const typed = html("label", {}, "Its name or pays", box);
    const form = html("form", { class: "row", submit }, typed, html("button", {}, "Find"));
    return html("section", {}, form, fits.element);
  }

  showGames();
  await showDialog("Choose a machine", html("div", { class: "page picker" }, step.element));
  step.clear();
  return picked;
}

/**
 * Show a screen's machine. A tap picks another, and opens the screen again on that.
 * @param {string} machine
 * @param {(machine: string) => Params | Promise<Params>} paramsFor All else that its address holds.
 */
export function machineButton(machine, paramsFor) {
  const notice = errorNotice();
  async function click() {
    const { screen } = currentAddress();
    const picked = await pickMachine();
    if (!picked) return;
    try {
      const params = { ...(await paramsFor(picked)), machine: picked };
      if (screen === currentAddress().screen) location.replace(address(screen, params));
    } catch (error) {
      fill(notice, expectFailure(error).message);
    }
  }
  const [name, change] = [html("span", {}, "…"), html("small", { class: "change" }, "Change")];
  if (machine) describe([machine], ([shown]) => name.replaceWith(labelOf(shown, false)));
  else fill(name, html("b", {}, "Choose a machine"));
  const button = html("button", { class: "tile picked", click }, name, machine && change);
  return html("div", { class: "stack controls" }, button, notice);
}

/**
 * The values that go on to another machine: those whose fields are just the same there.
 * @param {Params} values
 * @param {Parameter[]} before
 * @param {{parameters: Parameter[]}} after
 */
export function carriedOver(values, before, after) {
  const same = new Set(after.parameters.map((each) => JSON.stringify(each)));
  const changed = before.filter((each) => !same.has(JSON.stringify(each))).map(({ name }) => name);
  return Object.fromEntries(Object.entries(values).filter(([name]) => !changed.includes(name)));
}

/**
 * A field for several machines, one on each line of its value.
 * @param {Parameter} parameter
 * @param {string} value
 * @param {(value: string) => void} onChange
 */
export function machineList({ label: legend, help }, value, onChange) {
  let machines = value.split("\n").filter((line) => line.trim());
  const rows = html("div", { class: "stack" });

  /** @param {string[]} now */
  function change(now) {
    machines = now;
    onChange(now.join("\n"));
    draw();
  }

  function draw() {
    const drawn = machines;
    describe(drawn, (shown) => drawn === machines && fill(rows, shown.map(row)));
  }

  /** @type {(shown: Shown) => Child} */
  function row(shown) {
    const { machine, title } = shown.offer;
    const others = () => machines.filter((each) => each !== machine);
    /** @type {(words: string, mark: string, click: () => void) => HTMLElement} */
    const key = (words, mark, click) =>
      html("button", { type: "button", class: "plain", "aria-label": words, click }, mark);
    return html(
      "div",
      { class: "tile listed" },
      labelOf(shown, true),
      machine !== machines[0] &&
        key(`Put first: ${title}`, "↑", () => change([machine, ...others()])),
      key(`Leave out: ${title}`, "✕", () => change(others())),
    );
  }

  async function add() {
    const picked = await pickMachine();
    if (picked && !machines.includes(picked)) change([...machines, picked]);
  }

  draw();
  return html(
    "div",
    { class: "stack", role: "group", "aria-label": legend },
    rows,
    html("button", { type: "button", click: add }, "Add a machine"),
    html("small", { class: "soft" }, help),
  );
}

/**
 * @param {string[]} machines
 * @param {(shown: Shown[]) => void} then
 */
function describe(machines, then) {
  insist("shown", { machines }).then(then, expectFailure);
}

/**
 * @param {Shown} shown
 * @param {boolean} withTerms
 */
function labelOf({ offer, terms }, withTerms) {
  return label(offer.title, offer.detail, "", withTerms ? terms : "");
}

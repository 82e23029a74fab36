/** The planner's questions, and the player's own machines: their list, and the form of one. */

import { address, rewriteAddress, screenSignal } from "../address.js";
import { buildForm } from "../answers/form.js";
import { carriedOver, machineButton } from "../answers/picker.js";
import { Answer, awaited, errorNotice, page } from "../controls.js";
import { confirm, showDialog } from "../dialog.js";
import { fill, html } from "../dom.js";
import { call, expectFailure, insist } from "../transport.js";
import { label, shelf } from "./games.js";

/** @import { Params } from "../address.js" */
/** @import { Screen } from "../main.js" */
/** @import { Watch } from "../transport.js" */

/** @returns {Screen} */
export function plan() {
  const list = new Answer();

  /** @param {Watch} watch */
  async function draw(watch) {
    const questions = (await insist("questions", {}, watch)).filter((each) => each.in_planner);
    const { machines, trouble, is_damaged } = await insist("own", {}, watch);
    const tiles = machines.map(({ shown: { offer, terms }, machine, values }) =>
      link(
        address("own", { was: values.name, machine, ...values }),
        offer.title,
        offer.detail,
        terms,
      ),
    );
    const next = trouble
      ? is_damaged && html("button", { click: setAside }, "Start a new list")
      : html("a", { class: "button", href: "#own" }, "Add a machine");
    const why = "Keep the machines that you play, each with its coin, cash back and meters.";
    return page(
      "Plan a trip",
      html(
        "div",
        { class: "tiles questions" },
        questions.map(({ name, title, summary }) => link(`#${name}`, title, summary)),
      ),
      shelf("My machines", tiles) || [
        html("h2", {}, "My machines"),
        trouble ? errorNotice(trouble) : html("p", { class: "soft" }, why),
      ],
      html("p", {}, next),
    );
  }

  async function setAside() {
    if (!(await confirm("Start a new list", "Set the damaged list aside, and start again?", [])))
      return;
    await insist("set_aside", {}).catch((error) =>
      showDialog("Nothing has changed", errorNotice(expectFailure(error).message)),
    );
    list.show(draw);
  }

  list.show(draw);
  return { element: list.element };
}

/**
 * @param {Params} params `was` is the name of the machine to edit, if it is not a new one.
 * @returns {Screen}
 */
export function own({ was = "", machine = "", ...values }) {
  const [notice, signal] = [errorNotice(), screenSignal()];
  const formOn = (/** @type {string} */ machine) => insist("own_form", { machine }, { signal });

  /** @param {() => Promise<unknown>} change */
  async function save(change) {
    fill(notice);
    try {
      await change();
      if (!signal.aborted) location.replace("#plan");
    } catch (error) {
      fill(notice, expectFailure(error).message);
      notice.scrollIntoView({ block: "nearest" });
    }
  }

  async function remove() {
    if (await confirm("Remove", `Take “${was}” off your list?`, []))
      save(() => call("forget", { name: was }));
  }

  const element = awaited(async () => {
    // A machine whose plugin has gone has no form, but can be changed or removed.
    const form = await formOn(machine).catch((error) => fill(notice, expectFailure(error).message));
    const parameters = form?.parameters ?? [];
    machine = form?.machine ?? machine;
    const fields = buildForm(
      parameters,
      values,
      (name, value) => {
        values[name] = value;
        rewriteAddress({ was, machine, ...values });
      },
      () => save(() => call("keep", { was, machine, values })),
      "Save",
    );
    const picker = machineButton(machine, async (other) => ({
      was,
      ...carriedOver(values, parameters, await formOn(other)),
    }));
    const parts = [picker, fields, notice, was && html("button", { click: remove }, "Remove")];
    const title = was ? "Edit a machine" : "Add a machine";
    return page(title, html("div", { class: "stack controls" }, parts));
  });
  return { element };
}

/** @type {(href: string, title: string, detail: string, note?: string) => HTMLElement} */
function link(href, title, detail, note) {
  return html("a", { class: "tile button", href }, label(title, detail, "", note));
}

/** Any question: its form, and its answer. The address holds the machine and all that was entered. */

import { rewriteAddress } from "../address.js";
import { drawDocument } from "../answers/document.js";
import { buildForm, isComplete } from "../answers/form.js";
import { carriedOver, machineButton } from "../answers/picker.js";
import { Answer, awaited, errorNotice, page } from "../controls.js";
import { fill, html } from "../dom.js";
import { game, isAnimated } from "../game.js";
import { expectFailure, insist } from "../transport.js";

/** @import { Params } from "../address.js" */
/** @import { Screen } from "../main.js" */
/** @import { Watch } from "../transport.js" */
/** @import { Form } from "../types.js" */

/**
 * @param {string} name
 * @param {Params} params
 * @returns {Screen}
 */
export function question(name, { machine, ...values }) {
  const element = awaited(async (watch) => {
    try {
      const about = machine ?? game.reply.display?.machine;
      return questionPage(await insist("form", { name, machine: about }, watch), values, watch);
    } catch (error) {
      if (!machine) throw error;
      const why = errorNotice(expectFailure(error).message);
      return page(
        "Choose another machine",
        why,
        machineButton("", () => values),
      );
    }
  });
  return { element };
}

/**
 * @param {Form} form
 * @param {Params} values
 * @param {Watch} watch
 */
function questionPage({ name, title, machine, parameters }, values, { signal }) {
  const [form, answer] = [html("div"), new Answer()];
  const drawForm = () => fill(form, buildForm(parameters, values, onChange, submit));
  const remember = () => rewriteAddress({ machine, ...values });

  async function ask() {
    remember();
    if (!isComplete(parameters, values)) return answer.clear();
    const asked = { name, machine, values };
    await answer.show(async (watch) => drawDocument(await insist("ask", asked, watch), true));
  }

  /** On a phone, the answer is below the form and the keyboard. */
  async function submit() {
    if (matchMedia("(pointer: coarse)").matches) document.querySelector("main")?.focus();
    const answered = ask();
    answer.element.scrollIntoView({ block: "nearest" });
    await answered;
    if (answer.element.offsetTop > form.offsetTop + 1)
      answer.element.scrollIntoView({ behavior: isAnimated() ? "smooth" : "instant" });
  }

  /** @type {Parameters<typeof buildForm>[2]} */
  function onChange(key, value, isSettled) {
    values[key] = value;
    // A choice with no default may rest on such a one before it, as a roll does on the stage.
    const loose = parameters
      .filter((each) => each.kind === "choice" && !each.default)
      .map((each) => each.name);
    const stale = loose.includes(key)
      ? loose.slice(loose.indexOf(key) + 1).filter((each) => values[each])
      : [];
    for (const each of stale) delete values[each];
    if (stale.length) drawForm();
    remember();
    if (isSettled) ask();
    else answer.clear(); // It is no longer the answer to what the form shows.
  }

  const isNew = !Object.keys(values).length;
  // The address names the choices that were on show, as the usual ones may change.
  for (const each of parameters) {
    if (isNew && each.start) values[each.name] = each.start;
    if (each.kind === "choice") values[each.name] ??= each.default;
  }
  // A long list of machines is slow, and the player may want to leave some out first.
  if (isNew && parameters.some(({ kind }) => kind === "machines")) remember();
  else ask();
  drawForm();
  const picker =
    machine &&
    machineButton(machine, async (other) =>
      carriedOver(values, parameters, await insist("form", { name, machine: other }, { signal })),
    );
  const controls = html("div", { class: "stack asked" }, picker, form);
  return page(title, html("div", { class: "question" }, controls, answer.element));
}

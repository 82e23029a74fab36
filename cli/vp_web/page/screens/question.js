/** Any question: its form, and its answer. The address holds the machine and all that was entered. */

import { rewriteAddress } from "../address.js";
import { drawDocument } from "../answers/document.js";
import { buildForm, isComplete } from "../answers/form.js";
import { Answer, awaited, page } from "../controls.js";
import { html } from "../dom.js";
import { game } from "../game.js";
import { insist } from "../transport.js";

/** @import { Params } from "../address.js" */
/** @import { Screen } from "../main.js" */

/**
 * @param {string} name
 * @param {Params} params
 * @returns {Screen}
 */
export function question(name, { machine = game.reply.display?.machine ?? "", ...values }) {
  const element = awaited(async (watch) => {
    const { title, parameters, takes_machine } = await insist("form", { name, machine }, watch);
    const answer = new Answer();
    const remember = () => rewriteAddress({ machine: takes_machine ? machine : "", ...values });

    function ask() {
      remember();
      if (!isComplete(parameters, values)) return answer.clear();
      const asked = { name, machine, values };
      answer.show(async (watch) => drawDocument(await insist("ask", asked, watch)));
    }

    /** @type {Parameters<typeof buildForm>[2]} */
    function onChange(key, value, isSettled) {
      values[key] = value;
      if (isSettled) ask();
      else remember();
    }

    // The address names the choices that were on show, as the usual ones may change.
    for (const each of parameters) if (each.kind === "choice") values[each.name] ??= each.default;
    ask();
    const form = parameters.length > 0 && buildForm(parameters, values, onChange, ask);
    const printing = html("button", { class: "beside-title", click: () => print() }, "Print");
    return page(title, printing, html("div", { class: "question" }, form, answer.element));
  });
  return { element };
}

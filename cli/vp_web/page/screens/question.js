/** Any question: its form, and its answer. The address holds the machine and all that was entered. */

import { rewriteAddress } from "../address.js";
import { drawDocument } from "../answers/document.js";
import { buildForm, isComplete } from "../answers/form.js";
import { Answer, awaited, page } from "../controls.js";
import { fill, html } from "../dom.js";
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
    const [form, answer] = [html("div"), new Answer()];
    const drawForm = () => fill(form, buildForm(parameters, values, onChange, ask));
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
      // A choice with no default may rest on such a one before it, as a roll does on the stage.
      const loose = parameters
        .filter((each) => each.kind === "choice" && !each.default)
        .map((each) => each.name);
      const stale = loose.includes(key)
        ? loose.slice(loose.indexOf(key) + 1).filter((each) => values[each])
        : [];
      for (const each of stale) delete values[each];
      if (stale.length) drawForm();
      if (isSettled) ask();
      else remember();
    }

    // The address names the choices that were on show, as the usual ones may change.
    for (const each of parameters) if (each.kind === "choice") values[each.name] ??= each.default;
    ask();
    drawForm();
    const printing = html("button", { class: "beside-title", click: () => print() }, "Print");
    return page(title, printing, html("div", { class: "question" }, form, answer.element));
  });
  return { element };
}

/** The review of the whole log. */

import { awaited, page } from "../controls.js";
import { html } from "../dom.js";
import { report } from "../reports/report.js";
import { ask } from "../server.js";

/** @import { Screen } from "../types.js" */

/** @returns {Screen} */
export function review() {
  const links = html(
    "div",
    { class: "row controls" },
    html("a", { class: "button", href: "#replay" }, "Past hands"),
    html("a", { class: "button", href: "#replay/mistake" }, "Mistakes"),
  );
  const content = awaited("Weighing every hand…", async () => report(await ask("review")));
  return { element: page("Review", links, content) };
}

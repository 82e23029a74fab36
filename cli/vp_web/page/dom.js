/** Making elements and their text. A string is always text: nothing is parsed as markup. */

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Attributes */

/**
 * Make an HTML element. An attribute whose value is a function listens for that event.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replace an element's children, leaving out those that are empty.
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodesOf(children));
}

/**
 * Fill an element, unless it would look the same: then nothing is laid out, painted or read aloud
 * again. The children must have no listeners, as they may be dropped.
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function refill(element, ...children) {
  const [nodes, old] = [nodesOf(children), element.childNodes];
  if (nodes.length !== old.length || nodes.some((node, index) => !node.isEqualNode(old[index])))
    element.replaceChildren(...nodes);
}

/**
 * Set custom properties. The content security policy forbids a `style` attribute.
 * @template {HTMLElement} Styled
 * @param {Styled} element
 * @param {Record<string, string | number>} values
 */
export function withVariables(element, values) {
  for (const [name, value] of Object.entries(values)) {
    element.style.setProperty(`--${name}`, String(value));
  }
  return element;
}

/**
 * @param {Element} element
 * @param {Record<string, unknown>} classes
 */
export function toggleClasses(element, classes) {
  for (const [name, isOn] of Object.entries(classes)) element.classList.toggle(name, Boolean(isOn));
}

/** @param {(Child | Child[])[]} children */
function nodesOf(children) {
  return children
    .flat()
    .flatMap((child) => child || [])
    .map((child) => (typeof child === "string" ? document.createTextNode(child) : child));
}

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

const WHOLE = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

/**
 * Write a number as the rest of vp does.
 * @param {number} number
 */
export function figure(number, places = 0) {
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
  return places ? number.toLocaleString("en-US", digits) : WHOLE.format(number);
}

/** @param {number} number */
export function signed(number) {
  return `${number >= 0.5 ? "+" : ""}${figure(Math.round(number) || 0)}`;
}

/** @param {string} words */
export function capitalised(words) {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

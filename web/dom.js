/** Finding and making elements, for the player and the workbench. Whatever is given as a child becomes text, never markup. */

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> & Record<`${"aria" | "data"}-${string}`, string | number>} properties
 *   A name with a hyphen in it is an attribute.
 * @param {Child[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-")) element.setAttribute(name, String(value));
    else Object.assign(element, { [name]: value });
  }
  if (children.length) fill(element, ...children);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (element);
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * An element of workbench.html.
 * @template {keyof HTMLElementTagNameMap} [Tag="div"]
 * @param {string} id
 * @param {Tag} [tag]
 */
export function byId(id, tag) {
  const element = document.getElementById(id);
  if (!element || (tag && element.localName !== tag)) throw new Error(`the page has no ${tag ?? "element"} #${id}`);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (element);
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {"" | "primary" | "quiet"} look
 */
export function button(label, onclick, look = "") {
  return make("button", { type: "button", className: `button ${look}`.trim(), onclick }, label);
}

/**
 * One that takes its look from what it is in, as the player's do.
 * @param {string} text
 * @param {() => unknown} onclick
 * @param {string} name if the text is only a sign
 */
export function plainButton(text, onclick, name = "") {
  return make("button", { type: "button", onclick, ...(name && { ariaLabel: name, title: name }) }, text);
}

/**
 * Leaves the class on these parts of `within`, and on no others.
 * @param {Element} within
 * @param {string} name
 * @param {(Element | null | undefined)[]} parts
 */
export function markOnly(within, name, ...parts) {
  for (const part of within.querySelectorAll(`.${name}`)) part.classList.remove(name);
  for (const part of parts) part?.classList.add(name);
}

/** @param {string} name one of the symbols at the top of workbench.html */
export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const use = document.createElementNS("http://www.w3.org/2000/svg", "use");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  use.setAttribute("href", `#icon-${name}`);
  svg.append(use);
  return svg;
}

/**
 * A message as a sentence, with what it has between backticks set as code.
 * @param {string} message
 */
export function sentence(message) {
  const pieces = message.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()).split(/`([^`]+)`/);
  return make("span", {}, ...pieces.map((piece, index) => (index % 2 ? make("code", {}, piece) : piece)));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Resolves once the page has been painted, or soon in a tab that is in the background and has no frames. */
export function nextFrame() {
  const LONGEST_WAIT = 500;
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, LONGEST_WAIT);
  });
}

/** One chart on the page. A key changes few of its symbols, so only those are drawn again. */

import { fill, make } from "../../dom.js";

/** @import { Chart } from "../engine/types.js" */

export class Figure {
  #picture = make("div", { className: "chart-picture" });
  #sentences = make("ul", { className: "chart-words" });
  #markup = "";
  /** @type {Element[]} the picture's parts as they came, before the page lit or numbered any */
  #parts = [];

  /** @param {string} name */
  constructor(name) {
    this.element = make("figure", { "data-chart": name }, make("figcaption", {}, name), this.#picture, this.#sentences);
  }

  /** @param {Chart["svg"]} markup in which the engine has escaped the user's words */
  draw(markup) {
    if (markup === this.#markup) return;
    const next = /** @type {Element} */ (make("template", { innerHTML: markup }).content.firstElementChild);
    const svg = this.#picture.querySelector("svg") ?? this.#picture.appendChild(document.importNode(next));
    for (const { name, value } of next.attributes) if (svg.getAttribute(name) !== value) svg.setAttribute(name, value);
    const [shown, parts] = [[...svg.children], [...next.children]];
    parts.forEach((part, index) => {
      if (index >= shown.length) svg.append(part.cloneNode(true));
      else if (!part.isEqualNode(this.#parts[index])) shown[index].replaceWith(part.cloneNode(true));
    });
    for (const part of shown.slice(parts.length)) part.remove();
    this.#markup = markup;
    this.#parts = parts;
  }

  /** @param {string[]} sentences */
  describe(sentences) {
    const items = [...this.#sentences.children];
    if (items.length !== sentences.length) return fill(this.#sentences, ...sentences.map((words) => make("li", {}, words)));
    items.forEach((item, index) => {
      if (item.textContent !== sentences[index]) item.textContent = sentences[index];
    });
  }
}

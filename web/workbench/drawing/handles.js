/** The buttons that lie over a chart: a + on each arrow, and a clear one on each symbol. They share one tab stop. */

import { make } from "../../dom.js";

/** @import { ChartPane } from "../chart/chart-pane.js" */
/** @import { Handle, Shown } from "./types.js" */

const STEPS = /** @type {Record<string, number>} */ ({
  ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity,
});

export class Handles {
  /** @type {Map<HTMLElement, Handle>} */
  #all = new Map();
  /** The key of the one that is the tab stop. */
  #current = 0;
  #pane;

  /** @param {ChartPane} pane */
  constructor(pane) {
    this.#pane = pane;
    pane.view.addEventListener("keydown", (event) => this.#onKey(event));
    pane.view.addEventListener("focusin", ({ target }) => this.#makeCurrent(this.buttonAt(target)));
  }

  get buttons() {
    return [...this.#all.keys()];
  }

  /** @param {EventTarget | null} target */
  buttonAt(target) {
    const button = target instanceof Element ? target.closest("button") : null;
    return button && this.#all.has(button) ? button : undefined;
  }

  /** @param {HTMLElement} button */
  of(button) {
    return /** @type {Handle} */ (this.#all.get(button));
  }

  /**
   * The button with that key or, if there is none, the last before it.
   * @param {number} key
   * @returns {HTMLElement | undefined}
   */
  nearest(key) {
    const keys = [...this.#all.values()].map((handle) => handle.key);
    const best = Math.max(...keys.filter((own) => own <= key));
    return this.buttons.find((button) => this.of(button).key === best) ?? this.buttons[0];
  }

  /**
   * An edit replaces every button, and may change its words or its key.
   * @param {HTMLElement} button
   * @returns {() => HTMLElement | undefined} to call after the edit, for the button that has taken its place
   */
  follow(button) {
    const { is, key, words } = this.of(button);
    const where = (/** @type {(handle: Handle) => boolean} */ fits) => this.buttons.filter((own) => fits(this.of(own)));
    const alike = () => where((handle) => handle.is === is && handle.words === words);
    const withItsKey = () => where((handle) => handle.key === key);
    const lastKey = () => Math.max(...[...this.#all.values()].map((handle) => handle.key));
    const before = { alike: alike(), withItsKey: withItsKey(), lastKey: lastKey() };
    return () => {
      const [now, index] = [alike(), before.alike.indexOf(button)];
      if (now.length === before.alike.length) return now[index];
      if (lastKey() === before.lastKey) return withItsKey()[before.withItsKey.indexOf(button)];
      // One like it has come or gone, at the current button, so count from the end that is clear of that.
      return now[key < this.#current ? index : index + now.length - before.alike.length];
    };
  }

  /** @param {Record<string, Handle[]>} byChart none, to take them all away */
  lay(byChart) {
    const hadFocus = this.#pane.view.contains(document.activeElement);
    this.#all.clear();
    for (const figure of this.#pane.view.querySelectorAll("figure")) {
      figure.querySelector(".handles")?.remove();
      const [svg, name] = [figure.querySelector("svg"), figure.dataset.chart ?? ""];
      if (!svg || !Object.hasOwn(byChart, name)) continue;
      const picture = /** @type {HTMLElement} */ (svg.parentElement);
      const { x, y, width } = svg.viewBox.baseVal;
      setNumbers(picture, { left: x, top: y, across: width });
      const layer = make("div", { className: "handles", role: "toolbar", ariaOrientation: "vertical" });
      layer.ariaLabel = `Edit ${name}. The arrow keys move, and Enter chooses`;
      layer.inert = !this.#pane.isCurrent;
      layer.append(...byChart[name].map((handle) => this.#buttonFor(handle)));
      picture.append(layer);
    }
    const current = this.nearest(this.#current);
    this.#makeCurrent(current);
    if (hadFocus) ((this.#pane.isCurrent && current) || this.#pane.view).focus({ preventScroll: true });
  }

  /**
   * Tints all that goes with a symbol.
   * @param {Shown | null} chosen
   */
  tint(chosen) {
    const [low, high] = chosen?.within ?? [0, -1];
    for (const [button, handle] of this.#all) {
      const isWithin = chosen?.isAPart ? handle.key === chosen.key : low <= handle.key && handle.key <= high;
      button.classList.toggle("chosen", handle.is !== "gap" && isWithin);
    }
  }

  /** @param {HTMLElement} button */
  visit(button) {
    button.focus({ preventScroll: true });
    this.#pane.reveal(button);
  }

  /** @param {Handle} handle */
  #buttonFor(handle) {
    const button = make("button", { type: "button", tabIndex: -1 });
    if (handle.is === "gap") {
      button.className = "plus";
      button.ariaLabel = `Add ${handle.words}`;
      setNumbers(button, { x: handle.x, y: handle.y });
    } else {
      button.className = `over ${handle.shape}`;
      button.ariaLabel = `Change ${handle.words}`;
      if (handle.shape === "jump") button.textContent = handle.words.split(" ")[0];
      setNumbers(button, { x: handle.x, y: handle.y, w: handle.width, h: handle.height });
    }
    this.#all.set(button, handle);
    return button;
  }

  /** @param {HTMLElement | undefined} current */
  #makeCurrent(current) {
    if (!current) return;
    this.#current = this.of(current).key;
    for (const button of this.#all.keys()) button.tabIndex = button === current ? 0 : -1;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const from = this.buttonAt(event.target);
    if (!from || !Object.hasOwn(STEPS, event.key) || event.altKey) return;
    event.preventDefault();
    const stops = this.buttons.filter((button) => button === from || !button.inert);
    const to = stops.indexOf(from) + STEPS[event.key];
    this.visit(stops[Math.max(0, Math.min(to, stops.length - 1))]);
  }
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, number>} numbers in the chart's units, for the style sheet to scale
 */
function setNumbers(element, numbers) {
  for (const [name, number] of Object.entries(numbers)) element.style.setProperty(`--${name}`, String(number));
}

/** The blanks of one symbol. As they are filled in, it shows the pseudocode that they would become. */

import { button, fill, make, sentence } from "../../dom.js";

/** @import { Blank, Outcome } from "./types.js" */
/** @typedef {Record<string, string>} Answers */

/**
 * @typedef {object} FormSettings
 * @property {Blank[]} blanks
 * @property {string[]} names  To offer as keys.
 * @property {boolean} isRewording  Its blanks begin with a symbol's words.
 * @property {string} submitLabel
 * @property {(answers: Answers) => Promise<Outcome>} preview
 * @property {(answers: Answers, isAsTyped: boolean) => Promise<Outcome>} submit
 */

const PAUSE_BEFORE_PREVIEW = 350;
const MOST_NAMES = 12;
const UNAIDED = { autocomplete: /** @type {const} */ ("off"), autocapitalize: "off", spellcheck: false };
const WITHOUT_NAMES = ["question", "name", "counter"];

export class Form {
  element = make("form", { noValidate: true });
  #outcome = make("div", { className: "outcome", role: "status" });
  #reminder = make("p", { className: "reminder" }, "These words aren't in the program yet. Finish them, or cancel.");
  #keys = make("div", { className: "keys" });
  /** @type {Map<Blank, HTMLInputElement | HTMLSelectElement>} */
  #controls = new Map();
  #timer = 0;
  #settings;

  /**
   * @param {FormSettings} settings
   * @param {HTMLElement[]} others buttons to stand beside its own
   */
  constructor(settings, ...others) {
    this.#settings = settings;
    const { blanks, isRewording, submitLabel } = settings;
    this.isRewording = isRewording;
    const boxes = make("div", { className: blanks.length > 3 ? "blanks pairs" : "blanks" }, ...blanks.map((blank) => this.#box(blank)));
    const submit = make("button", { className: "button primary" }, submitLabel);
    fill(this.element, boxes, this.#keys, make("footer", {}, ...others, submit), this.#outcome); // so that the buttons stay put
    this.#offerKeys(this.#first);
    this.element.oninput = () => this.#previewSoon();
    this.element.onsubmit = (event) => {
      event.preventDefault();
      this.submit();
    };
  }

  get isChanged() {
    return this.typed.length > 0;
  }

  /** The words in each blank that has been changed. */
  get typed() {
    const changed = [...this.#controls].filter(([blank, control]) => !blank.choices.length && control.value.trim() !== blank.value);
    return changed.map(([, control]) => control.value.trim());
  }

  /** The blank to begin with: the first that is empty, or else the first. */
  get #first() {
    const typed = this.#settings.blanks.filter(({ choices }) => !choices.length);
    return typed.find(({ value, isOptional }) => !value && (!isOptional || !typed[0].value)) ?? typed[0];
  }

  get #answers() {
    return Object.fromEntries([...this.#controls].map(([{ name }, control]) => [name, control.value]));
  }

  get #missing() {
    return [...this.#controls].find(([blank, control]) => !blank.isOptional && !control.value.trim())?.[1];
  }

  focus() {
    const control = /** @type {HTMLInputElement} */ (this.#controls.get(this.#first));
    control.focus({ preventScroll: true });
    control.setSelectionRange(control.value.length, control.value.length);
  }

  /**
   * With a blank still to fill, Enter goes on to it.
   * @param {boolean} isAsTyped even if it looks like a message that lacks its quotes
   */
  async submit(isAsTyped = false) {
    clearTimeout(this.#timer);
    const missing = this.#missing;
    if (missing && missing !== document.activeElement) return missing.focus();
    this.show(await this.#settings.submit(this.#answers, isAsTyped), true);
    this.#outcome.querySelector("button")?.focus();
  }

  /** Says why a press somewhere else has done nothing. */
  insist() {
    this.#outcome.append(this.#reminder);
    const isInPlace = this.element.querySelector(":is(input, .outcome button):focus");
    if (!isInPlace) this.focus();
  }

  /**
   * @param {Outcome} outcome
   * @param {boolean} isFinal before then, words that don't parse may only be half typed
   */
  show({ made, remark, inQuotes }, isFinal) {
    this.#outcome.className = `outcome ${made || !isFinal || inQuotes ? "" : "refused"}`;
    if (inQuotes) {
      const ways = [button("Put in quotes", () => this.#fillWith(inQuotes), "primary"), made && button("Leave as typed", () => this.submit(true))];
      const why = make("p", {}, "To show these very words, they need quotes: ", make("code", {}, Object.values(inQuotes)[0]));
      return fill(this.#outcome, why, make("div", { className: "row" }, ...ways));
    }
    const words = remark && make("p", {}, sentence(remark.message), /[.?]$/.test(remark.message) ? " " : ". ", sentence(remark.hint));
    fill(this.#outcome, made?.lines.length ? make("pre", {}, made.lines.join("\n")) : null, words);
  }

  /** @param {Answers} answers */
  #fillWith(answers) {
    for (const [{ name }, control] of this.#controls) control.value = answers[name] ?? control.value;
    this.submit(true);
  }

  #previewSoon() {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(async () => {
      const answers = this.#answers;
      if (!this.element.isConnected) return;
      if (this.#missing) return this.#outcome.replaceChildren();
      const outcome = await this.#settings.preview(answers);
      if (JSON.stringify(answers) === JSON.stringify(this.#answers)) this.show(outcome, false);
    }, PAUSE_BEFORE_PREVIEW);
  }

  /** @param {Blank} blank */
  #box(blank) {
    const { label, value, example, isOptional, choices } = blank;
    const control = choices.length
      ? make("select", {}, ...choices.map((choice) => make("option", { selected: choice === value }, choice)))
      : make("input", { ...UNAIDED, value, placeholder: example && `like ${example}`, enterKeyHint: "go" });
    control.setAttribute("autocorrect", "off");
    control.onfocus = () => this.#offerKeys(blank);
    this.#controls.set(blank, control);
    return make("label", { className: "field" }, make("span", {}, label, isOptional && make("small", {}, " (optional)")), control);
  }

  /**
   * The program's names, and the signs that a phone's keyboard hides. Someone with real keys has no need to tab to them.
   * @param {Blank} blank
   */
  #offerKeys(blank) {
    const input = this.#controls.get(blank);
    if (!(input instanceof HTMLInputElement)) return;
    const names = WITHOUT_NAMES.includes(blank.name) ? [] : this.#settings.names.slice(-MOST_NAMES);
    const keys = [...names, ...blank.signs].map((words) => {
      const className = names.includes(words) ? "name" : "sign";
      const key = make("button", { type: "button", className, tabIndex: -1, onclick: () => this.#type(input, words) }, words);
      key.onmousedown = (event) => event.preventDefault(); // so that a phone's keyboard stays up
      return key;
    });
    fill(this.#keys, ...keys);
  }

  /**
   * @param {HTMLInputElement} input
   * @param {string} words
   */
  #type(input, words) {
    const [start, end] = [input.selectionStart ?? 0, input.selectionEnd ?? 0];
    const isTight = /^["(),]$/.test(words) || /(^|[\s(])$/.test(input.value.slice(0, start));
    const isOperator = /^([-+*/<>=!]+|AND|OR|,)$/.test(words);
    input.setRangeText((isTight ? "" : " ") + words + (isOperator ? " " : ""), start, end, "end");
    input.focus({ preventScroll: true });
    this.#previewSoon();
  }
}

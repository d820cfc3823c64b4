/** The browser's storage, which may be full or switched off. What it refuses is held until the tab closes. */

/** @typedef {"" | "full" | "off"} Trouble */

/** Several courses' sites can share one host, and so one storage. */
export const SITE_FOLDER = location.pathname.replace(/[^/]*$/, "");

/** @param {string} name */
const keyForTab = (name) => `flowdeck:${SITE_FOLDER}:${name}`;

/**
 * A tab has storage of its own, which outlasts a reload, and a phone's putting the tab to sleep.
 * @param {string} name
 * @returns {any} null, if nothing was kept
 */
export function keptForTab(name) {
  try {
    return JSON.parse(sessionStorage.getItem(keyForTab(name)) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} data
 */
export function keepForTab(name, data) {
  try {
    sessionStorage.removeItem(keyForTab(name)); // so that a failure leaves nothing out of date
    sessionStorage.setItem(keyForTab(name), JSON.stringify(data));
  } catch {
    // It then lasts as long as the page.
  }
}

export class SafeStorage {
  /**
   * What is yet to be written, in order, each with the stored value that it is meant to replace.
   * @type {Map<string, {value: string, replaces: string | null}>}
   */
  #refused = new Map(keptForTab("unsaved"));
  /** @type {Trouble} */
  #lastTrouble = "";

  /** Why something is not saved. */
  get trouble() {
    if (!this.#isOn()) return "off";
    return this.#refused.size ? this.#lastTrouble : "";
  }

  get holdsUnsaved() {
    return this.#refused.size > 0;
  }

  /** @param {string} key */
  isUnsaved(key) {
    return this.#refused.has(key);
  }

  keys() {
    const saved = this.#isOn() ? Object.keys(localStorage) : [];
    return [...new Set([...saved, ...this.#refused.keys()])];
  }

  /** @param {string} key */
  get(key) {
    return this.#refused.get(key)?.value ?? this.#stored(key);
  }

  /** What other tabs have stored under keys for which this one still holds a value. */
  overtaken() {
    return [...this.#refused].flatMap(([key, { value, replaces }]) => {
      const theirs = this.#stored(key);
      return theirs === null || theirs === replaces || theirs === value ? [] : [{ key, ours: value, theirs }];
    });
  }

  /**
   * Puts a value last in line for `flush`, to replace what is stored now.
   * @param {string} key
   * @param {string} value
   */
  hold(key, value) {
    this.#refused.delete(key);
    this.#refused.set(key, { value, replaces: this.#stored(key) });
  }

  /** @param {string} key */
  remove(key) {
    this.#refused.delete(key);
    if (this.#isOn()) localStorage.removeItem(key);
  }

  /** In order, and no further than the first refusal, so that nothing is overwritten before its copy is safe. */
  flush() {
    try {
      for (const [key, { value }] of this.#refused) {
        localStorage.setItem(key, value);
        this.#refused.delete(key);
      }
    } catch (error) {
      this.#lastTrouble = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "off";
    }
    keepForTab("unsaved", [...this.#refused]);
  }

  /** @param {string} key */
  #stored(key) {
    return this.#isOn() ? localStorage.getItem(key) : null;
  }

  #isOn() {
    try {
      return Boolean(localStorage);
    } catch {
      return false;
    }
  }
}

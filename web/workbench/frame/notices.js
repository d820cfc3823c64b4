/** Messages across the top of the page. Each topic has at most one. */

import { button, byId, icon, make, sentence } from "../../dom.js";

/**
 * @typedef {object} NoticeOptions
 * @property {boolean} [isTrouble]
 * @property {boolean} [stays] whether only its cause's going can take it away
 * @property {Record<string, () => unknown>} [actions] buttons, by label
 */

/** @type {Map<string, {element: HTMLElement, message: string}>} */
const shown = new Map();

/**
 * @param {string} topic
 * @param {string} message
 * @param {NoticeOptions} options
 */
export function notify(topic, message, { isTrouble = false, stays = false, actions = {} } = {}) {
  if (stays && shown.get(topic)?.message === message) return; // or a screen reader would say it at every key
  withdraw(topic);
  const close = { className: "button quiet", ariaLabel: "Close this message", onclick: () => withdraw(topic) };
  const element = make(
    "div",
    { className: isTrouble ? "notice trouble" : "notice", role: isTrouble ? "alert" : "status" },
    make("p", {}, sentence(message)),
    ...Object.entries(actions).map(([label, action]) => button(label, action)),
    !stays && make("button", close, icon("close")),
  );
  shown.set(topic, { element, message });
  byId("notices").append(element);
}

/** @param {string} topic */
export function withdraw(topic) {
  shown.get(topic)?.element.remove();
  shown.delete(topic);
}

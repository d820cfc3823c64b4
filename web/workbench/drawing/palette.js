/** The choice of what to add on an arrow, each with a picture of its shape. */

import { make } from "../../dom.js";

/** @import { Addition } from "./types.js" */

const DIAMOND = (/** @type {number} */ y) => `<path class="decision" d="M22 ${y - 6}l11 6-11 6-11-6z"/>`;
const PICTURES = /** @type {Record<string, string>} */ ({
  input: '<path class="io" d="M9 8h32l-6 16H3z"/><path d="M15 16h13m-4-4 4 4-4 4"/>',
  output: '<path class="io" d="M9 8h32l-6 16H3z"/><path d="M15 14h15M14 18h10"/>',
  step: '<path class="step" d="M5 8h34v16H5z"/><path d="M18 14h8m-8 4h8"/>',
  decision: '<path class="decision" d="M22 5l19 11-19 11L3 16z"/>',
  while: `<path d="M22 14v6m0 8v3H5V8h6m22 0h7v23"/>${DIAMOND(8)}<path class="step" d="M13 19h18v8H13z"/>`,
  do: `<path d="M22 12v6M11 24H5V1h17v3"/>${DIAMOND(24)}<path class="step" d="M13 4h18v8H13z"/>`,
  for: `<path d="M22 14v6m0 8v3H5V8h6m22 0h7v23"/>${DIAMOND(8)}<path class="step" d="M12 18h20v10H12z"/><path d="M16 23h5m-2.5-2.5v5M25 21.5l2-1v5.5"/>`,
  call: '<path class="step" d="M5 8h34v16H5z"/><path d="M10 8v16M34 8v16"/>',
  return: '<rect class="terminal" x="5" y="8" width="34" height="16" rx="8"/>',
});
const COLUMNS = 2;
const STEPS = /** @type {Record<string, number>} */ ({ ArrowRight: 1, ArrowLeft: -1, ArrowDown: COLUMNS, ArrowUp: -COLUMNS });

/**
 * The arrow keys move among its buttons, and a letter goes to the next that starts with it.
 * @param {Addition[]} additions
 * @param {(addition: Addition) => void} choose
 */
export function paletteOf(additions, choose) {
  const tiles = additions.map((addition) => {
    const picture = make("span", { innerHTML: `<svg viewBox="0 0 44 32" aria-hidden="true">${PICTURES[addition.kind]}</svg>` });
    const words = make("span", {}, make("b", {}, addition.title), " ", make("small", {}, addition.purpose));
    return make("button", { type: "button", onclick: () => choose(addition) }, picture, words);
  });
  const palette = make("div", { className: "palette" }, ...tiles);
  palette.onkeydown = (event) => {
    const from = tiles.findIndex((tile) => tile === event.target);
    const later = [...tiles.slice(from + 1), ...tiles];
    const isLetter = /^[a-z]$/i.test(event.key) && !event.ctrlKey && !event.metaKey;
    const byLetter = isLetter && later.find((tile) => tile.textContent?.toLowerCase().startsWith(event.key.toLowerCase()));
    const next = byLetter || tiles[from + STEPS[event.key]];
    if (!next) return;
    event.preventDefault();
    next.focus();
  };
  return palette;
}

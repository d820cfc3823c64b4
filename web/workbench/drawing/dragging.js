/** Carrying a symbol with the mouse's button held down. A finger's drag scrolls the chart, so it is left alone. */

import { byId, make } from "../../dom.js";

/** @import { Carrying } from "./carrying.js" */
/** @import { Handles } from "./handles.js" */

const LEAST_DRAG = 6;
const REACH = 60; // a drop goes to the nearest + within this many pixels
const SCROLLING_EDGE = 36;
const SCROLLING_SPEED = 0.02; // pixels a millisecond, for each pixel into the edge

/**
 * @param {PointerEvent} press
 * @param {Handles} handles
 * @param {Carrying} carrying
 */
export function watchForDrag(press, handles, carrying) {
  const from = handles.buttonAt(press.target);
  if (!from || carrying.load || press.pointerType === "touch" || press.button || handles.of(from).is !== "symbol") return;
  const [view, dragging, { words }] = [byId("charts"), new AbortController(), handles.of(from)];
  const ghost = make("div", { id: "dragged" });
  let { x, y } = press;
  let lastFrame = 0;
  /** @type {HTMLElement | undefined} */
  let aim;

  /** @param {PointerEvent | KeyboardEvent} event */
  const carry = ({ ctrlKey, altKey, metaKey }) => {
    const action = ctrlKey || altKey || metaKey ? "copy" : "move";
    if (action !== carrying.load?.action) carrying.pickUp(action, from);
    ghost.textContent = action === "copy" ? `Copy: ${words}` : words;
  };

  const takeAim = () => {
    aim?.classList.remove("aimed-at");
    aim = carrying.load ? nearestTo(x, y, carrying.targets) : undefined;
    aim?.classList.add("aimed-at");
  };

  /**
   * At every frame, since a mouse that rests at the edge sends no events.
   * @param {number} now
   */
  const scroll = (now) => {
    if (!ghost.isConnected) return;
    const { left, right, top, bottom } = view.getBoundingClientRect();
    const pace = carrying.load ? SCROLLING_SPEED * (now - (lastFrame || now)) : 0;
    lastFrame = now;
    view.scrollBy(pace * intoEdge(x, left, right), pace * intoEdge(y, top, bottom));
    takeAim();
    requestAnimationFrame(scroll);
  };

  /** @param {PointerEvent} event */
  const follow = (event) => {
    ({ x, y } = event);
    ghost.style.translate = `${x + 12}px ${y + 12}px`;
    if (carrying.load) return carry(event);
    if (ghost.isConnected || !from.isConnected || Math.hypot(x - press.x, y - press.y) < LEAST_DRAG) return;
    carry(event);
    document.body.append(ghost);
    requestAnimationFrame(scroll);
  };

  /** @param {PointerEvent} event */
  const release = ({ type }) => {
    dragging.abort();
    if (!ghost.isConnected) return;
    ghost.remove();
    // The click that ends a drag chooses nothing.
    addEventListener("click", (click) => click.stopPropagation(), { capture: true, signal: AbortSignal.timeout(0) });
    takeAim();
    if (aim && type === "pointerup") carrying.dropOn(aim);
    else carrying.cancel();
  };

  const { signal } = dragging;
  addEventListener("pointermove", follow, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", release, { signal });
  addEventListener("keydown", (event) => carrying.load && carry(event), { signal });
  addEventListener("keyup", (event) => carrying.load && carry(event), { signal });
}

/**
 * How far a place is into the edge at either end; at the low end, it is negative.
 * @param {number} place
 * @param {number} low
 * @param {number} high
 */
function intoEdge(place, low, high) {
  const depth = Math.min(0, place - low - SCROLLING_EDGE) + Math.max(0, place - high + SCROLLING_EDGE);
  return Math.max(-2 * SCROLLING_EDGE, Math.min(depth, 2 * SCROLLING_EDGE));
}

/**
 * @param {number} x
 * @param {number} y
 * @param {HTMLElement[]} buttons
 */
function nearestTo(x, y, buttons) {
  const distances = buttons.map((own) => {
    const box = own.getBoundingClientRect();
    return Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y);
  });
  const least = Math.min(...distances);
  return least <= REACH ? buttons[distances.indexOf(least)] : undefined;
}

// The buttons, the slider and the keys.

import { make, plainButton } from "../dom.js";

/** @typedef {"restart" | "back" | "forward" | "over" | "out" | "skip" | "talk" | "symbol" | "play" | "end"} Command */

/** @type {[Command, text: string, key: string][]} */
const BUTTONS = [
  ["restart", "Restart", "Home"],
  ["back", "Back", "←"],
  ["forward", "Forward", "→"],
  ["play", "Play", "Space"],
  ["over", "Step over", "O"],
  ["out", "Step out", "U"],
  ["talk", "Next input or output", "I"],
  ["symbol", "Run to symbol", "R"],
];
/** @type {Record<string, Command | undefined>} */
const KEYS = {
  home: "restart",
  arrowleft: "back",
  arrowright: "forward",
  " ": "play",
  p: "play",
  o: "over",
  u: "out",
  s: "skip",
  i: "talk",
  r: "symbol",
  end: "end",
};
const SPEEDS = [0.5, 1, 2, 5, 20, 100];
const STEPS_A_SECOND = 1.6;

/** @param {KeyboardEvent} event */
function isPlainKey({ ctrlKey, metaKey, altKey }) {
  return !(ctrlKey || metaKey || altKey);
}

/** A box keeps all its keys. So does a menu, but for ← and →, since it has ↑ and ↓. @param {KeyboardEvent} event */
function commandFor(event) {
  const target = /** @type {Element} */ (event.target);
  const command = isPlainKey(event) && !target.closest("form") ? KEYS[event.key.toLowerCase()] : undefined;
  return target.closest("select") && command !== "back" && command !== "forward" ? undefined : command;
}

export class Controls {
  whole = make("div", { className: "player-controls" });
  slider = make("input", { type: "range", min: "0", max: "0", "aria-label": "Step number", autocomplete: "off" });
  #speed = make("select", { "aria-label": "Speed of Play", title: "Speed of Play", autocomplete: "off" });
  /** @type {Map<Command, HTMLButtonElement>} */
  #buttons = new Map();

  /**
   * @param {HTMLElement} root  Where the keys work.
   * @param {{onCommand(command: Command): void, onSlide(position: number): void}} listeners
   */
  constructor(root, { onCommand, onSlide }) {
    for (const [command, text, key] of BUTTONS) {
      const made = plainButton(text, () => onCommand(command));
      made.title = `${text} (${key})`;
      made.dataset.command = command;
      this.#buttons.set(command, made);
      this.whole.append(made);
    }
    this.#speed.append(...SPEEDS.map((speed) => new Option(`${speed}×`, String(speed), speed === 1, speed === 1)));
    this.#buttons.get("play")?.after(this.#speed);
    this.slider.addEventListener("input", () => onSlide(this.slider.valueAsNumber));

    root.addEventListener("keydown", (event) => {
      // The site's theme has shortcuts of one character, some of which go to another page.
      if (isPlainKey(event) && event.key.length === 1) event.stopPropagation();
      const command = commandFor(event);
      if (!command) return;
      event.preventDefault();
      if (!(event.repeat && command === "play")) onCommand(command);
    });
    // Firefox presses the focused button when Space comes up.
    root.addEventListener("keyup", (event) => commandFor(event) === "play" && event.preventDefault());
  }

  get stepsASecond() {
    return Number(this.#speed.value) * STEPS_A_SECOND;
  }

  /** @param {number} position @param {number} last */
  showPosition(position, last) {
    this.slider.max = String(last);
    this.slider.value = String(position);
    this.slider.setAttribute("aria-valuetext", `Step ${position + 1}`);
  }

  /**
   * A button that is `disabled` would lose the focus, and the keys with it.
   * @param {(command: Command) => boolean} isPossible
   */
  enable(isPossible) {
    for (const [command, made] of this.#buttons) made.setAttribute("aria-disabled", String(!isPossible(command)));
  }

  /** @param {boolean} isPlaying */
  showPlaying(isPlaying) {
    this.#buttons.get("play")?.replaceChildren(isPlaying ? "Pause" : "Play");
  }
}

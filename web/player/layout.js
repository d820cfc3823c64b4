// Which panes there is room for. Those that don't fit together take turns, by a row of tabs.

import { make, plainButton } from "../dom.js";

/** @typedef {"wide" | "medium" | "narrow"} Room  For all the panes, for the chart and one other, or for one. */
/** @typedef {"all" | "chart" | "code" | "variables" | "console" | "table"} Turn */

/** @type {Record<Turn, string>} */
const TITLES = { all: "All", chart: "Chart", code: "Code", variables: "Variables", console: "Console", table: "Table" };
/** @type {Record<Room, Turn>} */
const FIRST_TURNS = { wide: "all", medium: "code", narrow: "chart" };

/** @param {number} width @param {number} height @returns {Room} */
function roomIn(width, height) {
  if (width >= 880 && height >= 440) return "wide";
  return width >= 600 ? "medium" : "narrow";
}

export class Layout {
  tabs = make("div", { className: "player-tabs", role: "group", "aria-label": "Panes shown" });
  /** @type {Room} */
  #room = "wide";
  /** @type {Turn} */
  #turn = "all";
  #hasTable = false;
  /** @type {Map<Turn, HTMLButtonElement>} */
  #buttons = new Map();
  #root;

  /** @param {HTMLElement} root @param {() => void} onChange */
  constructor(root, onChange) {
    this.#root = root;
    for (const turn of /** @type {Turn[]} */ (Object.keys(TITLES))) {
      const tab = plainButton(TITLES[turn], () => {
        this.#turn = turn;
        this.#apply();
        onChange();
      });
      this.#buttons.set(turn, tab);
      this.tabs.append(tab);
    }
    new ResizeObserver(() => {
      this.measure();
      onChange();
    }).observe(root);
  }

  measure() {
    const { clientWidth, clientHeight } = this.#root;
    if (clientWidth) this.#room = roomIn(clientWidth, clientHeight);
    this.#apply();
  }

  /** @param {{hasPython: boolean, hasTable: boolean}} contents */
  hold({ hasPython, hasTable }) {
    this.#root.toggleAttribute("data-python", hasPython);
    this.#hasTable = hasTable;
    this.measure();
  }

  showConsole() {
    if (this.#turn !== "all") this.#turn = "console";
    this.#apply();
  }

  /** Marks the tabs of the panes that the step changed. @param {Turn[]} turns */
  markNews(turns) {
    for (const [turn, tab] of this.#buttons) tab.classList.toggle("news", turns.includes(turn));
  }

  /** @param {Turn} turn */
  #isOffered(turn) {
    if (turn === "all" || turn === "chart") return turn === FIRST_TURNS[this.#room];
    return turn !== "table" || this.#hasTable;
  }

  #apply() {
    if (!this.#isOffered(this.#turn)) this.#turn = FIRST_TURNS[this.#room];
    Object.assign(this.#root.dataset, { room: this.#room, turn: this.#turn });
    for (const [turn, tab] of this.#buttons) {
      tab.hidden = !this.#isOffered(turn);
      tab.setAttribute("aria-pressed", String(turn === this.#turn));
    }
  }
}

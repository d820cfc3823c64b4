// The player on a program's page, with a menu of its worked examples.

import { Player } from "../player.js";
import { Bookmark } from "./bookmark.js";
import { recorded } from "./recordings.js";
import { headerBottom } from "./window.js";

export class ExamplePlayer {
  #loads = 0;
  #root;
  #menu;
  #bookmark;
  #player;

  /** @param {HTMLElement} root @param {HTMLSelectElement} menu */
  constructor(root, menu) {
    this.#root = root;
    this.#menu = menu;
    this.#bookmark = new Bookmark(root.dataset.program ?? "");
    this.#player = new Player(root, {
      heading: menu,
      onStep: () => this.#bookmark.keep({ example: menu.value, position: this.#player.position }),
      onCommand: () => this.#bringIntoWindow(),
    });
    menu.hidden = false;
    menu.addEventListener("change", () => this.#load(0));
    addEventListener("hashchange", () => this.#takeKeysIfLinkedTo());
    addEventListener("load", () => this.#takeKeysIfLinkedTo());

    const { place } = this.#bookmark;
    const wasLeftHere = place && [...menu.options].some((option) => option.value === place.example);
    if (wasLeftHere) menu.value = place.example;
    // A recording can be long, so none is loaded until the player is near the window.
    const watcher = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        watcher.disconnect();
        if (!this.#loads) this.#load(wasLeftHere ? place.position : 0);
      },
      { rootMargin: "300px" },
    );
    watcher.observe(root);
  }

  /** @param {number} position */
  async #load(position) {
    const load = ++this.#loads;
    const title = this.#menu.selectedOptions[0].text;
    this.#player.showLoading(`Loading “${title}”…`);
    try {
      const addresses = [this.#root.dataset.charts ?? "", this.#menu.value];
      const [program, run] = await Promise.all(addresses.map(recorded));
      if (load === this.#loads) this.#player.load(program, run, { at: position });
    } catch {
      const retry = () => this.#load(position);
      if (load === this.#loads) this.#player.showError(`“${title}” could not be loaded.`, retry);
    }
  }

  /** A link leads to the heading above it. */
  #takeKeysIfLinkedTo() {
    if (this.#root.matches(":target + *")) this.#root.focus({ preventScroll: true });
  }

  /** The page moves only if part of a pane or of the buttons is out of the window, and then once. */
  #bringIntoWindow() {
    const panes = this.#root.querySelector(".player-panes")?.getBoundingClientRect();
    const { top, bottom } = this.#root.getBoundingClientRect();
    if (!panes || (panes.top >= headerBottom() && bottom <= innerHeight)) return;
    scrollBy(0, (top + bottom - headerBottom() - innerHeight) / 2);
  }
}

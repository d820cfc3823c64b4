/** A run in the player, over the whole window. */

import { Player } from "../../player/player.js";
import { byId } from "../../dom.js";
import { EngineError } from "../engine/engine.js";
import { isSameProgram } from "../work/program.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Program, RunSettings, Trace } from "../engine/types.js" */
/** @import { Desk } from "../work/desk.js" */
/** @typedef {{program: Program, settings: RunSettings, title: string, about?: string}} Replay */

const IN_PLAYER = "player";

export class Stepper {
  #dialog = byId("stepper", "dialog");
  /** @type {Replay | null} */
  #replay = null;
  /** @type {Player | undefined} */
  #player;
  /** @type {Trace["program"]} The player keeps its scroll for as long as it is given the same object. */
  #charts;
  #isRecording = false;
  #desk;
  #engine;

  /**
   * @param {Desk} desk
   * @param {Engine} engine
   */
  constructor(desk, engine) {
    this.#desk = desk;
    this.#engine = engine;
    addEventListener("popstate", () => this.#dialog.close());
    desk.addEventListener("edit", () => this.#sayIfOld()); // as another tab can
  }

  #sayIfOld() {
    byId("replay-is-old").hidden = !this.#replay || isSameProgram(this.#replay.program, this.#desk.program);
  }

  /**
   * Entries that are typed in the player are added to the settings.
   * @param {Replay} replay
   * @returns {Promise<void>} when it is closed
   */
  async show(replay) {
    this.#replay = replay;
    byId("stepper-heading").textContent = replay.title;
    byId("stepper-about").textContent = replay.about ?? "";
    this.#sayIfOld();
    // It looks like a page of its own, so Back leaves it, and does no more.
    history.pushState(IN_PLAYER, "");
    this.#dialog.showModal();
    this.#player ??= new Player(byId("player"), { onEntry: (entry) => this.#enter(entry) });
    this.#begin(replay);
    await new Promise((resolve) => this.#dialog.addEventListener("close", resolve, { once: true }));
    if (history.state === IN_PLAYER) history.back();
    if (this.#isRecording) this.#engine.stop();
    this.#player.pause();
    this.#replay = null;
  }

  /** @param {Replay} replay */
  #begin(replay) {
    this.#player?.showLoading("Recording the run…");
    byId("player").focus();
    this.#record(replay, "start");
  }

  /** @param {string} entry */
  #enter(entry) {
    if (!this.#replay || this.#isRecording) return;
    this.#replay.settings.entries.push(entry);
    this.#record(this.#replay, "end");
  }

  /**
   * @param {Replay} replay
   * @param {"start" | "end"} at
   */
  async #record(replay, at) {
    this.#isRecording = true;
    try {
      const { program, run, table } = await this.#engine.trace(replay.program, replay.settings);
      if (replay !== this.#replay) return;
      if (at === "start") this.#charts = program;
      this.#player?.load(this.#charts, run, { at, table });
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      const retry = error.kind === "refused" ? undefined : () => this.#begin(replay);
      if (replay === this.#replay) this.#player?.showError(`${error.message} ${error.hint}`, retry);
    } finally {
      this.#isRecording = false;
    }
  }
}

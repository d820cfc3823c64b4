// Replays a run that the real runner recorded. Nothing here works out what a program does.

import { Autoplay } from "./autoplay.js";
import { Controls } from "./controls.js";
import { make, plainButton } from "../dom.js";
import { Layout } from "./layout.js";
import { Panes } from "./panes/panes.js";
import { statusAt, whyNoVisit } from "./run/status.js";
import { isInputOrOutput, Timeline } from "./run/timeline.js";

/** @import { Command } from "./controls.js" */
/** @import { Turn } from "./layout.js" */
/** @import { Program, Run, Stop, TraceTable } from "./types.js" */

/**
 * @typedef {object} PlayerOptions
 * @property {(entry: string) => void} [onEntry]  Typed for a run that is waiting. Load a run that has it.
 * @property {(stop: Stop) => void} [onStep]  A step was loaded, or moved to.
 * @property {() => void} [onCommand]  The reader used a button, a key or the slider.
 * @property {HTMLElement} [heading]  Goes at the top, such as a menu of examples.
 */

/** It fills the element that it is given, which needs a height. */
export class Player {
  position = 0;
  /** @type {Timeline | undefined} None while a run is loading, or could not be loaded. */
  #timeline;
  #status = make("div", { className: "player-status", role: "status" });
  #notice = make("div", { className: "player-notice" });
  #root;
  #options;
  #panes;
  #controls;
  #layout;
  #autoplay;

  /** @param {HTMLElement} root @param {PlayerOptions} options */
  constructor(root, options = {}) {
    this.#root = root;
    this.#options = options;
    this.#panes = new Panes({
      onChoose: () => this.pause(),
      onRunTo: () => this.#obey("symbol"),
      onSkip: () => this.#obey("skip"),
      onRow: (position) => this.#moveTo(position),
      onEntry: options.onEntry,
    });
    this.#controls = new Controls(root, {
      onCommand: (command) => this.#obey(command),
      onSlide: (position) => {
        this.#moveTo(position);
        options.onCommand?.();
      },
    });
    this.#layout = new Layout(root, () => this.#draw());
    this.#autoplay = new Autoplay(
      () => this.#controls.stepsASecond,
      (steps) => this.#goTo(this.position + steps),
    );
    const top = make("div", { className: "player-top" }, options.heading ?? "", this.#controls.slider);
    const foot = make("div", { className: "player-foot" }, this.#status, this.#controls.whole);
    root.classList.add("player");
    root.tabIndex = -1; // Safari doesn't focus a button that is clicked, and the keys need the focus in here
    root.replaceChildren(top, this.#layout.tabs, this.#panes.whole, this.#notice, foot);
    document.fonts.addEventListener("loadingdone", () => this.#draw());
    this.#layout.measure();
    this.showLoading();
  }

  /**
   * @param {Program} program @param {Run} run
   * @param {{at?: "start" | "end" | number, table?: TraceTable}} settings
   */
  load(program, run, { at = "start", table } = {}) {
    this.pause();
    const timeline = (this.#timeline = new Timeline(run));
    this.#setState("ready");
    this.#layout.hold({ hasPython: program.python.length > 0, hasTable: table !== undefined });
    this.#panes.load(program, timeline, table);
    if (at === "end") this.#layout.showConsole();
    this.#goTo(typeof at === "number" ? at : { start: 0, end: timeline.last }[at]);
    if (at === "end") this.#panes.console.focusEntry();
  }

  showLoading(message = "Loading…") {
    this.#unload("loading", message);
  }

  /** @param {string} message @param {() => void} [retry] */
  showError(message, retry) {
    this.#unload("error", message);
    if (retry) this.#notice.append(plainButton("Try again", retry));
  }

  pause() {
    this.#autoplay.stop();
    this.#showPlaying();
  }

  /** @param {"loading" | "error"} state @param {string} message */
  #unload(state, message) {
    this.pause();
    this.#timeline = undefined;
    this.position = 0;
    this.#setState(state);
    this.#notice.append(make("div", { "aria-hidden": "true" }, message));
    this.#status.textContent = message;
    this.#controls.showPosition(0, 0);
    this.#controls.enable(() => false);
    this.#layout.markNews([]);
  }

  /** @param {"loading" | "error" | "ready"} state */
  #setState(state) {
    const losesFocus = state !== "ready" && this.#panes.whole.matches(":focus-within");
    if (losesFocus || this.#notice.matches(":focus-within")) this.#root.focus({ preventScroll: true });
    this.#root.dataset.state = state;
    this.#notice.replaceChildren();
  }

  /** @param {Command} command */
  #isPossible(command) {
    const timeline = this.#timeline;
    if (!timeline?.last) return false;
    if (command === "play" || command === "symbol") return true;
    if (command === "restart" || command === "back") return this.position > 0;
    return this.position < timeline.last && (command !== "out" || timeline.depthAt(this.position) > 0);
  }

  /** @param {Command} command */
  #obey(command) {
    const timeline = this.#timeline;
    if (!timeline || !this.#isPossible(command)) return;
    const { position } = this;
    const actions = {
      restart: () => this.#moveTo(0),
      back: () => this.#moveTo(position - 1),
      forward: () => this.#moveTo(position + 1),
      over: () => this.#moveTo(timeline.pastCall(position)),
      out: () => this.#moveTo(timeline.outOfCall(position)),
      skip: () => this.#goTo(timeline.longQuietCall(position)?.end ?? position),
      talk: () => this.#moveTo(timeline.nextInputOrOutput(position)),
      end: () => this.#moveTo(timeline.last),
      symbol: () => this.#runToSymbol(timeline),
      play: () => this.#togglePlay(timeline),
    };
    actions[command]();
    this.#options.onCommand?.();
  }

  /** @param {Timeline} timeline */
  #runToSymbol(timeline) {
    const { chosen } = this.#panes.chart;
    const visit = chosen && timeline.nextVisit(this.position, chosen);
    this.pause();
    if (visit === undefined) this.#status.textContent = whyNoVisit(timeline, chosen);
    else this.#goTo(visit);
  }

  /** @param {Timeline} timeline */
  #togglePlay(timeline) {
    if (this.#autoplay.isOn) return this.pause();
    this.#autoplay.start();
    this.#showPlaying();
    if (this.position === timeline.last) this.#goTo(0);
  }

  #showPlaying() {
    this.#controls.showPlaying(this.#autoplay.isOn);
    this.#status.setAttribute("aria-live", this.#autoplay.isOn ? "off" : "polite");
  }

  /** At the reader's own word, which ends Play. @param {number} position */
  #moveTo(position) {
    this.pause();
    this.#goTo(position);
  }

  /** @param {number} position */
  #goTo(position) {
    const timeline = this.#timeline;
    if (!timeline) return;
    this.position = Math.max(0, Math.min(timeline.last, position));
    if (this.position === timeline.last) this.pause();
    this.#status.textContent = statusAt(timeline, this.position);
    this.#controls.showPosition(this.position, timeline.last);
    this.#controls.enable((command) => this.#isPossible(command));
    this.#layout.markNews(newsAt(timeline, this.position));
    this.#draw();
    const stop = timeline.stopAt(this.position);
    if (stop) this.#options.onStep?.(stop);
  }

  #draw() {
    if (this.#timeline) this.#panes.show(this.#timeline, this.position);
  }
}

/** The panes that a step changes. @param {Timeline} timeline @param {number} position @returns {Turn[]} */
function newsAt(timeline, position) {
  const step = timeline.steps.at(position);
  /** @type {Turn[]} */
  const turns = step?.edits ? ["variables"] : [];
  if (step && isInputOrOutput(step)) turns.push("console");
  return turns;
}

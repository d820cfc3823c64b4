// A recorded run's steps, and where each control leads from any of them.

/** @import { ChosenSymbol, Run, Step } from "../types.js" */

/** @typedef {{chart: string, scope: number, caller: Call | undefined}} Call */

const FEWEST_WORTH_SKIPPING = 50; // steps

/** @param {Step} step */
export function isInputOrOutput(step) {
  return step.output !== undefined || step.entry !== undefined;
}

export class Timeline {
  /** @type {Call[]} For each step. */
  #calls = [];

  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    this.steps = run.steps;
    this.last = Math.max(0, run.steps.length - 1);
    /** @type {Call[]} */
    const open = [];
    for (const { stop, depth, scope } of run.steps) {
      if (scope) open[depth] = { chart: run.stops[stop].chart, scope, caller: open[depth - 1] };
      this.#calls.push(open[depth]);
    }
  }

  /** @param {number} position */
  stopAt(position) {
    const step = this.steps.at(position);
    return step && this.run.stops[step.stop];
  }

  /** The unfinished calls, the latest first. @param {number} position */
  callsAt(position) {
    const calls = [];
    for (let call = this.#calls.at(position); call; call = call.caller) calls.push(call);
    return calls;
  }

  /** @param {number} position */
  depthAt(position) {
    return this.steps.at(position)?.depth ?? 0;
  }

  /** Of the steps up to this one. @param {number} position */
  latestPythonLine(position) {
    for (let earlier = position; earlier >= 0; earlier--) {
      const line = this.stopAt(earlier)?.python;
      if (line) return line;
    }
    return null;
  }

  /** @param {number} position */
  pastCall(position) {
    return this.#next(position, (step) => step.depth <= this.depthAt(position)) ?? this.last;
  }

  /** @param {number} position */
  outOfCall(position) {
    return this.#next(position, (step) => step.depth < this.depthAt(position)) ?? this.last;
  }

  /** @param {number} position */
  nextInputOrOutput(position) {
    return this.#next(position, isInputOrOutput) ?? this.last;
  }

  /**
   * The outermost call that the next step is in which has far to go, and reads and shows nothing on the way.
   * @param {number} position
   * @returns {{chart: string, end: number} | undefined}
   */
  longQuietCall(position) {
    const next = position + 1;
    let [depth, end] = [this.depthAt(next), position];
    for (let later = next; later <= this.last && depth > 0; later++) {
      if (this.steps[later].depth < depth) [depth, end] = [this.steps[later].depth, later];
      if (isInputOrOutput(this.steps[later])) break;
    }
    if (end - position < FEWEST_WORTH_SKIPPING) return undefined;
    return { chart: this.callsAt(next)[this.depthAt(next) - depth - 1].chart, end };
  }

  /** When the run next arrives at a symbol, if it does. @param {number} position @param {ChosenSymbol} chosen */
  nextVisit(position, { chart, symbol }) {
    return this.#next(position, (step) => {
      const stop = this.run.stops[step.stop];
      return stop.chart === chart && stop.symbol === symbol && !stop.resumed;
    });
  }

  /** @param {number} position @param {(step: Step) => boolean} isWanted */
  #next(position, isWanted) {
    for (let later = position + 1; later < this.steps.length; later++) {
      if (isWanted(this.steps[later])) return later;
    }
    return undefined;
  }
}

// A step in words.

/** @import { ChosenSymbol } from "../types.js" */
/** @import { Timeline } from "./timeline.js" */

const ENDINGS = {
  finished: "The run ends here.",
  waiting: "It is waiting for an entry.",
  failed: "The run fails here.",
  stopped: "The run was stopped here.",
};

/** @param {Timeline} timeline @param {number} position */
export function statusAt(timeline, position) {
  const stop = timeline.stopAt(position);
  if (!stop) return "The run got no further than its declarations.";
  const place = stop.lineInWords ? `${stop.lineInWords} in ${stop.chart}` : `In ${stop.chart}`;
  const outcome = stop.decision ? `: ${stop.decision}` : stop.resumed ? ", back from a call" : "";
  const ending = position === timeline.last ? ` ${ENDINGS[timeline.run.ending.kind]}` : "";
  return `Step ${position + 1} of ${timeline.steps.length}. ${place}${outcome}.${ending}`;
}

/** Why Run to symbol has nowhere to go. @param {Timeline} timeline @param {ChosenSymbol | undefined} chosen */
export function whyNoVisit(timeline, chosen) {
  if (!chosen) return "Choose a symbol first: click it in the chart, or press Lines.";
  const isEverReached = timeline.nextVisit(-1, chosen) !== undefined;
  return isEverReached ? "This run doesn't come to that symbol again." : "This run never comes to that symbol.";
}

/** Says that the engine is on its way, could not be fetched, or has been replaced by a newer one. */

import { byId } from "../../dom.js";
import { notify, withdraw } from "./notices.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Status } from "../engine/types.js" */

/**
 * @param {Status} status
 * @param {string} what
 */
export function loadingWords({ fraction, megabytes }, what) {
  if (fraction >= 1) return `Starting ${what}…`;
  return `Fetching ${what}: ${(fraction * megabytes).toFixed(1)} of ${megabytes.toFixed(1)} MB`;
}

/** @param {Engine} engine */
export function reportOnEngine(engine) {
  engine.addEventListener("status", () => {
    const status = engine.status("engine");
    document.body.dataset.engine = status.state;
    byId("loading").hidden = status.state !== "loading";
    byId("loaded", "progress").value = status.fraction;
    byId("loading-words").textContent = loadingWords(status, "the workbench");
    if (status.state !== "failed") return withdraw("engine");
    const message = `${status.message} Until then you can write, but not chart, run or check.`;
    notify("engine", message, { isTrouble: true, stays: true, actions: { "Try again": () => engine.retry() } });
  });
  engine.addEventListener("update", () => {
    notify("update", "This site has been updated.", { actions: { Reload: () => location.reload() } });
  });
}

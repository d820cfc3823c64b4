// Each draft's last analysis, so that its chart can show while Python starts. It is kept with the workbench's own files,
// where it takes no room from drafts, and goes when a newer site replaces them.

import { isSameProgram } from "../work/program.js";
import { version } from "./built.js";
import { inStore } from "./downloads.js";

/** @import { Analysis, Program } from "./types.js" */

/** @param {string} draftId */
const addressOf = (draftId) => `workbench/analyses/${version}/${draftId}`;

/**
 * @param {string} draftId
 * @param {Program} program
 * @param {Analysis} analysis
 */
export function keepAnalysis(draftId, program, analysis) {
  inStore((store) => store.put(addressOf(draftId), Response.json({ program, analysis })));
}

/**
 * Only one that this version of the workbench made of this very program.
 * @param {string} draftId
 * @param {Program} program
 * @returns {Promise<Analysis | null>}
 */
export async function keptAnalysis(draftId, program) {
  try {
    // Without opening the store first, so that the answer comes ahead of the packs.
    const kept = await (await caches.match(addressOf(draftId)))?.json();
    return kept && isSameProgram(kept.program, program) ? kept.analysis : null;
  } catch {
    return null; // the store is off
  }
}

/** @param {string} draftId */
export function forgetAnalysis(draftId) {
  inStore((store) => store.delete(addressOf(draftId)));
}

// Each draft's last analysis, so that its chart can show while Python starts. It is kept with the workbench's own files,
// where it takes no room from drafts, and goes when a newer site replaces them.

import { isSameProgram } from "../work/program.js";
import { version } from "./built.js";
import { inStore } from "./downloads.js";

/** @import { Analysis, Program } from "./types.js" */
/** @typedef {{program: Program, analysis: Analysis}} Kept */

const LONGEST_WAIT = 200;

/** @type {{draftId: string, kept: Promise<Kept | undefined>} | null} */
let ahead = null;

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
 * Of the draft that is about to open, if it comes at once. `keptAnalysis` then needn't wait for it.
 * @param {string} draftId
 * @param {Program} program
 * @returns {Promise<Analysis | null>}
 */
export function readAhead(draftId, program) {
  ahead = { draftId, kept: read(draftId) };
  const analysis = ahead.kept.then((kept) => analysisOf(program, kept));
  return Promise.race([analysis, new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT, null))]);
}

/**
 * Only one that this version of the workbench made of this very program.
 * @param {string} draftId
 * @param {Program} program
 */
export async function keptAnalysis(draftId, program) {
  const reading = ahead?.draftId === draftId ? ahead.kept : read(draftId);
  ahead = null;
  return analysisOf(program, await reading);
}

/**
 * @param {Program} program
 * @param {Kept | undefined} kept
 */
const analysisOf = (program, kept) => (kept && isSameProgram(kept.program, program) ? kept.analysis : null);

/**
 * @param {string} draftId
 * @returns {Promise<Kept | undefined>}
 */
async function read(draftId) {
  try {
    // Without opening the store first, so that the answer comes ahead of the packs.
    return await (await caches.match(addressOf(draftId)))?.json();
  } catch {
    return undefined; // the store is off
  }
}

/** @param {string} draftId */
export function forgetAnalysis(draftId) {
  inStore((store) => store.delete(addressOf(draftId)));
}

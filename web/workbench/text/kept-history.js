/** The open draft's undo histories, kept over a reload. They are in the tab's storage, so they take no room from drafts. */

import { historyField } from "@codemirror/commands";
import { EditorState } from "@codemirror/state";
import { keepForTab, keptForTab } from "../work/storage.js";

/** @import { Extension } from "@codemirror/state" */
/** @import { Desk } from "../work/desk.js" */

const FIELDS = { history: historyField };
const MOST_CHARACTERS = 1_000_000; // which leaves room there for work that could not be saved

/**
 * @param {Desk} desk
 * @param {Map<string, EditorState>} states by path
 */
export function keepHistories({ draftId }, states) {
  if (!draftId) return;
  const files = [...states].map(([path, state]) => [path, state.toJSON(FIELDS)]);
  keepForTab("undo", JSON.stringify(files).length <= MOST_CHARACTERS ? { draftId, files } : null);
}

/**
 * Those of the files whose text is still as it was.
 * @param {Desk} desk
 * @param {(path: string) => Extension} extensionsOf
 * @returns {Map<string, EditorState>}
 */
export function recallHistories({ draftId, program }, extensionsOf) {
  /** @type {{draftId: string, files: [string, {doc: string}][]} | null} */
  const kept = keptForTab("undo");
  const files = kept?.draftId === draftId ? kept.files.filter(([path, { doc }]) => doc === program.files[path]) : [];
  return new Map(files.map(([path, state]) => [path, EditorState.fromJSON(state, { extensions: extensionsOf(path) }, FIELDS)]));
}

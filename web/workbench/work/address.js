/**
 * The address says what is open, so that each tab reloads to its own work and Back goes to the last.
 * Its forms are listed in docs/guides/workbench.md. Opening one changes no draft.
 */

import { findPart, partsOf } from "../course.js";
import { catalog, loadSolution } from "../engine/engine.js";
import { notify, withdraw } from "../frame/notices.js";
import { partDraftId, partOfDraft } from "./drafts.js";
import { sharedWork } from "./links.js";
import { recall, remember } from "./preferences.js";
import { languageNamed, programOf } from "./program.js";

/** @import { CoursePart } from "../course.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Drafts } from "./drafts.js" */
/** @import { Work } from "./program.js" */
/** @typedef {{work: Work, draftId?: string}} Found */

const fragment = () => new URLSearchParams(location.hash.slice(1));

/** In another page's frame, where a solution is played. */
export const isEmbedded = fragment().has("embed") && fragment().has("solution");

/**
 * @param {string} kind
 * @param {string} name
 */
export const addressOf = (kind, name) => `#${kind}=${encodeURIComponent(name).replaceAll("%2F", "/")}`;

/** @param {string} id */
export const addressOfDraft = (id) => (partOfDraft(id) ? addressOf("part", partOfDraft(id)) : addressOf("draft", id));

/** The draft that was open last, unless the address asks for other work. */
export function resumedDraftId() {
  const id = recall("last-draft") ?? "";
  return !location.hash || location.hash === addressOfDraft(id) ? id : "";
}

/** @type {Record<string, (name: string, drafts: Drafts) => Found | Promise<Found>>} */
const FINDERS = {
  part(name, drafts) {
    // A draft outlives a part that the course has dropped.
    const part = findPart(name);
    return part ? draftOfPart(part, drafts) : FINDERS.draft(partDraftId(name), drafts);
  },
  assignment(name, drafts) {
    const assignment = catalog.assignments.find((each) => each.name === name) ?? missing("assignment");
    return draftOfPart(partsOf(assignment)[0], drafts);
  },
  draft(id, drafts) {
    const work = drafts.open(id);
    if (work) return { work, draftId: id };
    throw new Error("That work isn't in this browser. To send a program to another, use Share.");
  },
  example(name) {
    const { title, program } = catalog.examples.find((each) => each.name === name) ?? missing("example");
    return { work: { title, part: "", program } };
  },
  async solution(name) {
    const part = findPart(name) ?? missing("solution");
    const program = await loadSolution(part.id);
    return { work: { title: `${part.fullTitle} (solution)`, part: part.id, program, isSolution: true } };
  },
  share: async (data) => ({ work: await sharedWork(data) }),
  new: (language) => ({ work: blankWork(languageNamed(language)) }),
};

/** @param {import("./program.js").Language} language */
const blankWork = (language) => ({ title: "My program", part: "", program: programOf("program", language) });

/**
 * @param {string} kind
 * @returns {never}
 */
function missing(kind) {
  throw new Error(`This link names ${kind === "solution" ? "a" : "an"} ${kind} that this site doesn't have.`);
}

/**
 * @param {CoursePart} part
 * @param {Drafts} drafts
 */
function draftOfPart(part, drafts) {
  const draftId = partDraftId(part.id);
  const program = drafts.open(draftId)?.program ?? programOf(part.name, part.language);
  return { work: { title: part.fullTitle, part: part.id, program }, draftId };
}

/**
 * Opens work that has no address yet, as a draft of its own.
 * @param {Desk} desk
 * @param {Work} work
 */
export function openAsDraft(desk, work) {
  history.pushState(null, "", location.href);
  desk.open(work);
  desk.describe({ title: work.title });
}

/**
 * @param {Desk} desk
 * @param {{run: () => void, browse: () => void}} actions
 */
export function followAddress(desk, { run, browse }) {
  let visits = 0;

  function openLastOrFirst() {
    const draftId = recall("last-draft") ?? "";
    const work = desk.drafts.open(draftId);
    if (work) return desk.open(work, draftId);
    const [example] = catalog.examples;
    desk.open(example ? { title: example.title, part: "", program: example.program } : blankWork("pseudocode"));
    const actions = { "Start an assignment": browse };
    notify("welcome", "This is an example.", { actions });
  }

  async function visit() {
    const [own, asked] = [++visits, fragment()];
    const kind = Object.keys(FINDERS).find((each) => asked.has(each));
    withdraw("address");
    if (!kind) return openLastOrFirst();
    try {
      const { work, draftId } = await FINDERS[kind](asked.get(kind) ?? "", desk.drafts);
      if (own !== visits) return;
      desk.open(work, draftId);
      // Only the site's own programs may start by themselves.
      if (kind === "solution" && (asked.has("run") || isEmbedded)) run();
    } catch (error) {
      if (own !== visits) return;
      const failed = location.hash;
      if (!desk.work.title && !isEmbedded) openLastOrFirst();
      else nameDraft();
      withdraw("welcome");
      const { message, kind: cause } = /** @type {Error & {kind?: string}} */ (error);
      const again = () => (location.hash === failed ? visit() : location.assign(failed));
      notify("address", message, { isTrouble: true, actions: cause === "download" ? { "Try again": again } : {} });
    }
  }

  function nameDraft() {
    withdraw("welcome");
    if (!desk.draftId) return;
    const address = addressOfDraft(desk.draftId);
    if (location.hash !== address) history.replaceState(null, "", address);
    if (recall("last-draft") !== desk.draftId && desk.drafts.peek(desk.draftId)) remember("last-draft", desk.draftId);
  }

  desk.addEventListener("open", nameDraft);
  desk.addEventListener("save", nameDraft);
  addEventListener("hashchange", visit);
  visit();
}

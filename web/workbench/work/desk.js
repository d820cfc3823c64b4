/** The work that is open. Every change to it passes through here, and is saved at once. */

import { newDraftId, partDraftId, partOfDraft } from "./drafts.js";
import { isBlank, isSameProgram, programOf } from "./program.js";

/** @import { Draft, Drafts } from "./drafts.js" */
/** @import { Program, Work } from "./program.js" */

/**
 * Events:
 * - `open`: it is another piece of work.
 * - `edit`: its program has changed, here or in another tab.
 * - `discard`: a draft has been deleted, which is the event's `detail`.
 * - `save`: it has been saved, or could not be; its title, part or draft may have changed.
 */
export class Desk extends EventTarget {
  /** @type {Work} */
  work = { title: "", part: "", program: programOf("program", "pseudocode") };
  /**
   * An example, a link or a solution has no draft until it is changed, and then gets a new one.
   * @type {string | null}
   */
  draftId = null;

  /** @param {Drafts} drafts */
  constructor(drafts) {
    super();
    this.drafts = drafts;
    // A tab that was asleep has missed the storage events.
    addEventListener("storage", () => this.#followOtherTabs());
    addEventListener("pageshow", () => this.#followOtherTabs());
    document.addEventListener("visibilitychange", () => this.#followOtherTabs());
  }

  get program() {
    return this.work.program;
  }

  /** The part whose own draft is open, or "". */
  get ownPart() {
    return partOfDraft(this.draftId);
  }

  /**
   * @param {Work} work
   * @param {string | null} draftId
   */
  open(work, draftId = null) {
    this.work = work;
    this.draftId = draftId;
    this.dispatchEvent(new Event("open"));
  }

  /** @param {Program} program */
  edit(program) {
    if (isSameProgram(program, this.program)) return;
    this.#save({ ...this.work, program });
    this.dispatchEvent(new Event("edit"));
  }

  /** @param {{title?: string, part?: string}} details */
  describe(details) {
    const work = { ...this.work, ...details };
    if (this.draftId || details.title) this.#save(work);
    else this.work = work;
  }

  /**
   * Makes the open program a part's draft. What the part had is kept as a draft of its own.
   * @param {string} part
   * @param {string} title
   */
  useAsPart(part, title) {
    const id = partDraftId(part);
    const earlier = this.drafts.open(id);
    const isWorthKeeping = earlier && !isBlank(earlier.program) && !isSameProgram(earlier.program, this.program);
    const kept = isWorthKeeping ? this.drafts.keepCopy(id, "earlier draft") : null;
    this.draftId = id;
    this.#save({ title, part, program: this.program });
    return kept;
  }

  /**
   * Deletes a draft. If it is the open one, its text stays in view, and is saved again only if it is changed.
   * @param {Draft} draft
   */
  discard(draft) {
    this.drafts.remove(draft);
    this.dispatchEvent(new CustomEvent("discard", { detail: draft }));
    this.dispatchEvent(new Event("save"));
  }

  /** @param {Work} work */
  #save(work) {
    this.work = work;
    this.draftId ??= newDraftId();
    this.drafts.save(this.draftId, work);
    this.dispatchEvent(new Event("save"));
  }

  #followOtherTabs() {
    if (this.drafts.storage.holdsUnsaved) {
      this.drafts.retry(); // one of them may have made room
      this.dispatchEvent(new Event("save"));
    }
    const id = this.draftId;
    if (!id || !this.drafts.hasChangedElsewhere(id) || !this.drafts.peek(id)) return;
    const { title, part, program } = /** @type {Draft} */ (this.drafts.open(id));
    this.work = { title, part, program };
    this.dispatchEvent(new Event("edit"));
    this.dispatchEvent(new Event("save"));
  }
}

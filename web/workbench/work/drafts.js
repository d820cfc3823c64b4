/**
 * Drafts in the browser's storage, which every later release must open.
 *
 * The key is `flowdeck-draft:FOLDER:ID`, where ID is `part/ASSIGNMENT/NAME` for an assignment's part and `own/RANDOM` for
 * any other program. The value is the JSON of `workAsData`, with `version` and `savedAt` (milliseconds since 1970).
 */

import { workAsData, workFromData } from "./program.js";
import { SITE_FOLDER } from "./storage.js";

/** @import { Work } from "./program.js" */
/** @import { SafeStorage } from "./storage.js" */
/** @typedef {Work & {id: string, folder: string, savedAt: number}} Draft */

const VERSION = 1;
const KEY = /^flowdeck-draft:(.*\/):((?:part|own)\/.+)$/;

/** @param {string} part */
export const partDraftId = (part) => `part/${part}`;

/** @param {string | null} id */
export const partOfDraft = (id) => (id?.startsWith("part/") ? id.slice("part/".length) : "");

export const newDraftId = () => `own/${crypto.getRandomValues(new Uint32Array(2)).join("")}`;

/** @param {string} id */
const keyOf = (id, folder = SITE_FOLDER) => `flowdeck-draft:${folder}:${id}`;

/** Its event is `clash`: another tab's version was kept as a draft of its own, which is the event's `detail`. */
export class Drafts extends EventTarget {
  /**
   * Each draft as this tab last opened or wrote it.
   * @type {Map<string, string | null>}
   */
  #seen = new Map();

  /** @param {SafeStorage} storage */
  constructor(storage) {
    super();
    this.storage = storage;
  }

  /** The newest first, with those of other sites on this host, in case a site has moved. */
  all() {
    const drafts = this.storage.keys().flatMap((key) => {
      const [, folder, id] = KEY.exec(key) ?? [];
      return (id && this.peek(id, folder)) || [];
    });
    return drafts.sort((one, other) => other.savedAt - one.savedAt);
  }

  /**
   * @param {string} id
   * @returns {Draft | null}
   */
  peek(id, folder = SITE_FOLDER) {
    const data = parsed(this.storage.get(keyOf(id, folder)));
    const work = workIn(data);
    return work && { ...work, id, folder, savedAt: Number(data.savedAt) || 0 };
  }

  /**
   * Reads a draft in order to change it.
   * @param {string} id
   */
  open(id) {
    const draft = this.peek(id);
    this.#seen.set(id, draft && this.storage.get(keyOf(id)));
    return draft;
  }

  /** @param {string} id */
  hasChangedElsewhere(id) {
    const stored = this.storage.get(keyOf(id));
    return stored !== null && stored !== this.#seen.get(id);
  }

  /** @param {string} id */
  isUnsaved(id) {
    return this.storage.isUnsaved(keyOf(id));
  }

  /**
   * Never writes over what this tab hasn't seen, or can't read: that is first kept as a draft of its own.
   * @param {string} id
   * @param {Work} work
   */
  save(id, work) {
    this.#keepOvertaken();
    if (this.hasChangedElsewhere(id)) this.#keepRival(this.storage.get(keyOf(id)) ?? "");
    const value = JSON.stringify({ version: VERSION, ...workAsData(work), savedAt: Date.now() });
    this.storage.hold(keyOf(id), value);
    this.#seen.set(id, value);
    this.storage.flush();
  }

  /** Saves what the browser refused before, if it now has room. */
  retry() {
    this.#keepOvertaken();
    this.storage.flush();
  }

  /**
   * @param {string} id
   * @param {string} remark to tell the copy by
   */
  keepCopy(id, remark) {
    const stored = this.storage.get(keyOf(id));
    const copy = stored === null ? null : this.#holdCopy(stored, remark);
    this.retry();
    return copy;
  }

  /** @param {Draft} draft */
  remove({ id, folder }) {
    this.storage.remove(keyOf(id, folder));
    this.retry();
  }

  /** While this tab's version waited for room, another tab may have saved its own. */
  #keepOvertaken() {
    for (const { key, ours, theirs } of this.storage.overtaken()) {
      this.#keepRival(theirs);
      this.storage.hold(key, ours);
    }
  }

  /** @param {string} stored */
  #keepRival(stored) {
    const detail = this.#holdCopy(stored, "from another tab");
    if (detail) this.dispatchEvent(new CustomEvent("clash", { detail }));
  }

  /**
   * @param {string} stored
   * @param {string} remark
   */
  #holdCopy(stored, remark) {
    const [id, data] = [newDraftId(), parsed(stored)];
    const work = workIn(data);
    this.storage.hold(keyOf(id), work ? JSON.stringify({ ...data, title: `${work.title} (${remark})` }) : stored);
    return this.peek(id);
  }
}

/** @param {any} data */
const workIn = (data) => (data?.version === VERSION ? workFromData(data) : null);

/** @param {string | null} json */
function parsed(json) {
  try {
    return JSON.parse(json ?? "null");
  } catch {
    return null;
  }
}

/** The open work's name, and whether it is safe. */

import { findPart } from "../course.js";
import { saveOwnText } from "../dialogs/saving-files.js";
import { byId } from "../../dom.js";
import { catalog } from "../engine/engine.js";
import { addressOfDraft } from "../work/address.js";
import { recall, remember } from "../work/preferences.js";
import { notify, withdraw } from "./notices.js";

/** @import { Desk } from "../work/desk.js" */

const TROUBLES = {
  full: "This browser's storage is full, so your latest changes are not saved. Download your text before you close this tab, or delete old drafts under Open.",
  off: "This browser's storage is switched off, so your work is not saved. Download your text before you close this tab.",
};

const AT_RISK = "This browser has not promised to keep your drafts. Safari may delete them after 7 days without a visit, so keep a copy.";

/** @param {Desk} desk */
export function reportOnSaving(desk) {
  const { storage } = desk.drafts;
  const title = byId("title", "input");

  function report() {
    // A part's own title comes first, since a phone has room for little more.
    const part = findPart(desk.ownPart);
    const assignment = part && part.title !== part.fullTitle ? `${part.assignment.title} · ` : "";
    if (document.activeElement !== title) title.value = part?.title ?? desk.work.title;
    title.readOnly = Boolean(desk.ownPart);
    document.title = `${desk.work.title} - Workbench - ${catalog.site}`;
    const isUnsaved = desk.draftId !== null && desk.drafts.isUnsaved(desk.draftId);
    byId("saved").textContent = isUnsaved ? "Not saved" : assignment + savedWords(desk);
    byId("saved").classList.toggle("trouble", isUnsaved);
    if (!storage.trouble) return withdraw("storage");
    const actions = { "Download my text": () => saveOwnText(desk) };
    notify("storage", TROUBLES[storage.trouble], { isTrouble: true, stays: true, actions });
  }

  title.oninput = () => title.value.trim() && desk.describe({ title: title.value.trim() });
  title.onblur = report;
  title.addEventListener("keydown", ({ key }) => key === "Enter" && title.blur());
  desk.addEventListener("open", () => {
    title.blur();
    report();
  });
  desk.addEventListener("save", report);
  desk.addEventListener("save", () => storage.trouble || askToPersist(desk), { once: true });
  desk.drafts.addEventListener("clash", (event) => {
    const { id, title } = /** @type {CustomEvent} */ (event).detail;
    const actions = { "Open it": () => location.assign(addressOfDraft(id)) };
    notify("clash", `This draft was also changed in another tab. That version is kept as “${title}”.`, { actions });
  });
  navigator.storage?.persisted().then(sayIfAtRisk);
  // iOS has no such event. There the notice is the only warning.
  addEventListener("beforeunload", (event) => storage.holdsUnsaved && event.preventDefault());
}

/**
 * Without it a browser may clear a site's storage unasked. Plain HTTP can't have it.
 * @param {Desk} desk
 */
async function askToPersist(desk) {
  const isGranted = Boolean(await navigator.storage?.persist());
  sayIfAtRisk(isGranted);
  if (isGranted || recall("told-of-risk")) return;
  remember("told-of-risk", "yes");
  notify("risk", AT_RISK, { actions: { "Download a copy": () => saveOwnText(desk) } });
}

/** @param {boolean} isPersistent */
function sayIfAtRisk(isPersistent) {
  byId("not-persistent").textContent = isPersistent ? "" : AT_RISK;
  byId("not-persistent").hidden = isPersistent;
}

/** @param {Desk} desk */
function savedWords({ draftId, drafts }) {
  if (draftId && drafts.peek(draftId)) return "Saved in this browser";
  return drafts.storage.trouble ? "Not saved" : "Saves as you type";
}

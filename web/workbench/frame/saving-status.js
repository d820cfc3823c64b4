/** The open work's name, and whether it is safe. */

import { findPart } from "../course.js";
import { saveOwnText } from "../dialogs/saving-files.js";
import { byId } from "../../dom.js";
import { catalog } from "../engine/engine.js";
import { addressOfDraft } from "../work/address.js";
import { notify, withdraw } from "./notices.js";

/** @import { Desk } from "../work/desk.js" */

const TROUBLES = {
  full: "This browser's storage is full, so your latest changes are not saved. Download your text, or delete old drafts under Open.",
  off: "This browser's storage is switched off, so your work is not saved. Download your text before you close this tab.",
};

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
    const actions = { "Download my text": () => saveOwnText(desk.program) };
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
  desk.addEventListener("clash", (event) => {
    const { id, title } = /** @type {CustomEvent} */ (event).detail;
    const actions = { "Open it": () => location.assign(addressOfDraft(id)) };
    notify("clash", `This draft was also changed in another tab. That version is kept as “${title}”.`, { actions });
  });
  addEventListener("beforeunload", (event) => storage.holdsUnsaved && event.preventDefault());
}

/** @param {Desk} desk */
function savedWords({ draftId, drafts }) {
  if (draftId && drafts.peek(draftId)) return "Saved in this browser";
  return drafts.storage.trouble ? "Not saved" : "Saves as you type";
}

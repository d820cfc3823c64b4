/** The dialog that gives a link to the open program. */

import { byId } from "../../dom.js";
import { shareLink } from "../work/links.js";

/** @import { Desk } from "../work/desk.js" */

const SAFE_LENGTH = 2000;
const LONG = "This link is long, and some mail and chat programs will cut it short. If so, send a download.";

/** @param {Desk} desk */
export function offerSharing(desk) {
  const [link, status] = [byId("link", "input"), byId("link-status")];
  byId("share").onclick = async () => {
    link.value = await shareLink(desk.work);
    status.textContent = link.value.length > SAFE_LENGTH ? LONG : "";
    byId("sharing", "dialog").showModal();
  };
  link.onfocus = () => link.select();
  byId("copy-link").onclick = async () => {
    try {
      await navigator.clipboard.writeText(link.value);
      status.textContent = "Copied.";
    } catch {
      link.focus();
      status.textContent = "The browser wouldn't copy it. It is selected, for you to copy.";
    }
  };
}

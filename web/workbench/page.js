/** Puts the page together. The parts meet at the desk, which holds the open work, and at the engine. */

import { followText } from "./chart/following.js";
import { CheckPane } from "./check/check-pane.js";
import { DownloadDialog } from "./dialogs/download-dialog.js";
import { Library } from "./dialogs/library.js";
import { offerSharing } from "./dialogs/sharing.js";
import { byId } from "../dom.js";
import { mountDrawing } from "./drawing/drawing.js";
import { Engine } from "./engine/engine.js";
import { reportOnEngine } from "./frame/engine-status.js";
import { notify } from "./frame/notices.js";
import { reportOnSaving } from "./frame/saving-status.js";
import { RunPane } from "./run/run-pane.js";
import { Stepper } from "./run/stepper.js";
import { Editor } from "./text/editor.js";
import { LanguageChoice } from "./text/language-choice.js";
import { OtherForm } from "./text/other-form.js";
import { TextPane } from "./text/text-pane.js";
import { followAddress, isEmbedded } from "./work/address.js";

/** @import { ChartPane } from "./chart/chart-pane.js" */
/** @import { Desk } from "./work/desk.js" */

/**
 * @param {Desk} desk
 * @param {ChartPane} chartPane
 */
export function assemble(desk, chartPane) {
  const engine = new Engine();
  reportOnEngine(engine);

  const editor = new Editor(byId("editor"), desk);
  const language = new LanguageChoice(desk, editor, engine);
  const textPane = new TextPane(desk, editor, new OtherForm(desk, engine), language);
  const stepper = new Stepper(desk, engine);
  const runPane = new RunPane({ desk, engine, textPane, language, stepper });
  const downloads = new DownloadDialog(desk, engine);
  const library = new Library(desk, engine);
  new CheckPane({ desk, engine, textPane, language, stepper, downloads });
  offerSharing(desk);
  if (!isEmbedded) {
    followText({ desk, engine, editor, textPane, chartPane });
    mountDrawing({ desk, engine, editor, chartPane });
    reportOnSaving(desk);
  }

  addEventListener("keydown", (event) => takeShortcut(event, runPane), { capture: true });
  followAddress(desk, { run: () => runPane.start(), browse: () => library.show() });
  engine.start();
}

/**
 * @param {KeyboardEvent} event
 * @param {RunPane} runPane
 */
function takeShortcut(event, runPane) {
  if (!(event.ctrlKey || event.metaKey) || document.querySelector("dialog:modal")) return;
  if (event.key === "Enter") runPane.start();
  else if (event.key === "s") notify("habit", "Your work is saved as you type. For a file of it, choose Download.");
  else return;
  event.preventDefault();
  event.stopPropagation();
}

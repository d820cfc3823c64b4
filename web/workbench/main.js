/** Starts the page. A draft's chart that was kept from last time is painted first, since the editor is slow to set up. */

import "./styles/workbench.css";
import { ChartPane } from "./chart/chart-pane.js";
import { byId, nextFrame } from "../dom.js";
import { readAhead } from "./engine/kept-analyses.js";
import { arrangePage } from "./frame/layout.js";
import { followTheme } from "./frame/theme.js";
import { isEmbedded, resumedDraftId } from "./work/address.js";
import { Desk } from "./work/desk.js";
import { Drafts } from "./work/drafts.js";
import { SafeStorage } from "./work/storage.js";

async function start() {
  const desk = new Desk(new Drafts(new SafeStorage()));
  const draft = desk.drafts.peek(resumedDraftId());
  const kept = draft && (await readAhead(draft.id, draft.program));
  arrangePage(isEmbedded);
  const chartPane = new ChartPane();
  if (kept?.charts?.length && draft) {
    chartPane.draw(kept, draft.program);
    await nextFrame();
    await nextFrame(); // by when the first has reached the screen
  }
  (await import("./page.js")).assemble(desk, chartPane);
}

followTheme(byId("theme", "button"));
byId("not-started").remove();
if (location.protocol === "file:") byId("from-disk").hidden = false;
else start();

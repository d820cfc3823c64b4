/** Check my work: the open program against a part of an assignment. */

import { findPart, partsOf, shortTitle } from "../course.js";
import { button, byId, fill, make } from "../../dom.js";
import { EngineError, catalog } from "../engine/engine.js";
import { closeResult, isInView, showPane } from "../frame/layout.js";
import { failure, problemItem, realPythonOffer, remark, waiting } from "../frame/messages.js";
import { notify } from "../frame/notices.js";
import { addressOf } from "../work/address.js";
import { isBlank, isSameProgram } from "../work/program.js";
import { sectionsOf, summaryOf } from "./report.js";

/** @import { CoursePart } from "../course.js" */
/** @import { DownloadDialog } from "../dialogs/download-dialog.js" */
/** @import { Child } from "../../dom.js" */
/** @import { Engine } from "../engine/engine.js" */
/** @import { CheckReport, CheckResult, Program } from "../engine/types.js" */
/** @import { Stepper } from "../run/stepper.js" */
/** @import { LanguageChoice } from "../text/language-choice.js" */
/** @import { TextPane } from "../text/text-pane.js" */
/** @import { Desk } from "../work/desk.js" */
/** @typedef {{program: Program, part: CoursePart, hasReport?: boolean}} Check */

export class CheckPane {
  /** @type {Check | null} */
  #check = null;
  #against = byId("against", "select");
  #page;

  /** @param {{desk: Desk, engine: Engine, textPane: TextPane, language: LanguageChoice, stepper: Stepper, downloads: DownloadDialog}} page */
  constructor(page) {
    this.#page = page;
    const { desk, engine } = page;
    const groups = catalog.assignments.map((assignment) =>
      make("optgroup", { label: assignment.title }, ...partsOf(assignment).map((part) => new Option(part.fullTitle, part.id))),
    );
    fill(this.#against, new Option("Choose a part…", ""), ...groups);
    this.#against.onchange = () => {
      if (!desk.ownPart) desk.describe({ part: this.#against.value });
      this.#start();
    };
    byId("check").onclick = () => this.#open();
    byId("check-again").onclick = () => this.#start();
    byId("stop-check").onclick = () => {
      this.#check = null;
      engine.stop();
      this.#show(remark("Stopped."));
    };
    desk.addEventListener("edit", () => (byId("check-is-old").hidden = !this.#check || this.#isCurrent()));
    desk.addEventListener("open", () => {
      this.#check = null;
      this.#against.value = findPart(desk.work.part)?.id ?? "";
      closeResult("check");
    });
  }

  #isCurrent() {
    return this.#check !== null && isSameProgram(this.#check.program, this.#page.desk.program);
  }

  #open() {
    const isReturning = !isInView("check") && this.#isCurrent() && this.#check?.hasReport;
    showPane("check");
    (this.#against.value ? byId("check-heading") : this.#against).focus();
    if (!isReturning) this.#start();
  }

  /** @returns {Promise<void>} */
  async #start(realPython = false) {
    const { desk, engine, textPane, language } = this.#page;
    const [{ program }, part] = [desk, findPart(this.#against.value)];
    this.#check = null;
    byId("check-is-old").hidden = true;
    if (!part) return this.#show(remark("Choose the part that this program answers. It will be tried with that part's entries."));
    if (isBlank(program)) return this.#show(remark("There is nothing to check yet. Write your answer first."));
    const check = (this.#check = { program, part });
    engine.stop();
    this.#show(waiting(realPython ? "Checking in real Python…" : "Checking…"), [], true);
    const settled = await language.settle(program);
    if (check !== this.#check) return;
    if (!settled) return this.#show(language.question(() => this.#start()));
    check.program = settled;
    byId("check-is-old").hidden = this.#isCurrent();
    try {
      const report = await engine.check(settled, part.id, { realPython });
      if (check === this.#check) this.#showReport(report, check, realPython);
    } catch (error) {
      if (check !== this.#check) return;
      const ways = { retry: () => this.#start(realPython), goTo: textPane.goTo, usualFile: settled.main };
      this.#show(failure(error, ways), [error instanceof EngineError && error.needsRealPython && this.#offerRealPython()]);
    }
  }

  /**
   * @param {Child} outcome
   * @param {Child[]} details
   */
  #show(outcome, details = [], isBusy = false) {
    const focused = document.activeElement;
    fill(byId("check-outcome"), outcome);
    fill(byId("report"), ...details);
    byId("stop-check").hidden = !isBusy;
    byId("check-again").hidden = isBusy || !this.#against.value;
    if (focused instanceof HTMLButtonElement && !focused.offsetParent) byId("check-heading").focus();
  }

  /**
   * @param {CheckReport} report
   * @param {Check} check
   * @param {boolean} wasRealPython
   */
  #showReport(report, check, wasRealPython) {
    check.hasReport = true;
    const errors = report.errors.map((error) => problemItem(error, this.#page.textPane.goTo, check.program.main));
    this.#show(summaryOf(report), [
      errors.length > 0 && make("ul", { className: "problems" }, ...errors),
      report.needsRealPython && !wasRealPython && this.#offerRealPython(),
      report.passed && !this.#page.desk.work.isSolution && this.#nextSteps(check.part),
      ...sectionsOf(report, (result) => this.#replay(result, check.program)),
    ]);
  }

  #offerRealPython() {
    return realPythonOffer("Check it in real Python", () => this.#start(true));
  }

  /** @param {CoursePart} part */
  #nextSteps(part) {
    const { desk, downloads } = this.#page;
    const row = make("div", { className: "row" });
    const parts = partsOf(part.assignment);
    const next = parts[parts.indexOf(part) + 1];
    const keep = () => {
      const kept = desk.useAsPart(part.id, part.fullTitle);
      if (kept) notify("kept", `What you had before is kept under Open, as “${kept.title}”.`);
      row.replaceWith(this.#nextSteps(part));
      byId("check-heading").focus();
    };
    if (desk.ownPart !== part.id) fill(row, button(`Keep this as my ${shortTitle(part)}`, keep));
    else if (next) fill(row, make("a", { className: "button", href: addressOf("part", next.id) }, `Go on to ${shortTitle(next)}`));
    else fill(row, button("Download what to hand in", () => downloads.show()));
    return row;
  }

  /**
   * @param {CheckResult} result
   * @param {Program} program
   */
  #replay({ replay, text, details }, program) {
    const about = details.filter(([label]) => label !== "Hint").map(([label, words]) => `${label}: ${words}`);
    if (!replay) return;
    this.#page.stepper.show({ program, settings: structuredClone(replay), title: `Not met: ${text}`, about: about.join(" · ") });
  }
}

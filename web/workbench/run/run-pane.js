/** Running the program. A worker can't wait for an entry, so each entry runs it again from the start, with the same seed. */

import { findPart } from "../course.js";
import { saveText } from "../dialogs/saving-files.js";
import { button, byId, fill, make } from "../../dom.js";
import { EngineError } from "../engine/engine.js";
import { closeResult, isInView, showPane, showsOnePane } from "../frame/layout.js";
import { failure, problemItem, realPythonOffer, remark, waiting } from "../frame/messages.js";
import { isEmbedded } from "../work/address.js";
import { isBlank, isSameProgram, languageOf } from "../work/program.js";
import { showTranscript } from "./transcript.js";

/** @import { Child } from "../../dom.js" */
/** @import { Engine } from "../engine/engine.js" */
/** @import { Program, RunResult, RunSettings } from "../engine/types.js" */
/** @import { LanguageChoice } from "../text/language-choice.js" */
/** @import { TextPane } from "../text/text-pane.js" */
/** @import { Desk } from "../work/desk.js" */
/** @import { Stepper } from "./stepper.js" */

/**
 * @typedef {object} Run
 * @property {Program} program as it was when the run began
 * @property {RunSettings} settings
 * @property {boolean} isRealPython
 * @property {"running" | "waiting" | "over"} state
 */

const STEPS_OF_A_BEGINNING = 20_000;

export class RunPane {
  /** @type {Run | null} */
  #run = null;
  #entry = byId("entry", "input");
  #options = byId("options", "input");
  #page;

  /** @param {{desk: Desk, engine: Engine, textPane: TextPane, language: LanguageChoice, stepper: Stepper}} page */
  constructor(page) {
    this.#page = page;
    const { desk } = page;
    byId("run").onclick = () => (this.#canResume() ? this.#resume() : this.start());
    byId("run-again").onclick = () => this.start();
    byId("stop").onclick = () => this.#stop();
    byId("step").onclick = () => this.#stepThrough();
    byId("entry-form").onsubmit = (event) => {
      event.preventDefault();
      this.#enter();
    };
    byId("options-form").onsubmit = (event) => {
      event.preventDefault();
      this.start();
    };
    desk.addEventListener("edit", () => (byId("run-is-old").hidden = !this.#run || this.#isCurrent()));
    desk.addEventListener("open", () => {
      this.#abandon();
      this.#options.value = "";
      if (!isEmbedded) closeResult("run");
    });
    byId("whole-workbench").hidden = !isEmbedded;
    byId("whole-workbench", "a").href = location.hash.replace(/&?\bembed\b[^&]*/, "");
  }

  start(isRealPython = false) {
    const { program } = this.#page.desk;
    const options = this.#options.value.split(/\s+/).filter(Boolean);
    const settings = { entries: [], seed: Math.floor(Math.random() * 1e6), options };
    this.#abandon();
    this.#page.engine.stop();
    this.#run = { program, settings, isRealPython, state: "running" };
    showPane("run");
    byId("run-is-old").hidden = true;
    byId("transcript").replaceChildren();
    byId("run-heading").focus();
    if (isBlank(program)) this.#end(this.#run, remark("There is nothing to run yet. Write a step or two first."));
    else this.#begin(this.#run);
  }

  /** @param {Run} run */
  async #begin(run) {
    const { language } = this.#page;
    this.#setState(run, "running", waiting("Running…"));
    byId("step").hidden = true;
    const settled = await language.settle(run.program);
    if (run !== this.#run) return;
    if (settled) {
      run.program = settled;
      byId("run-is-old").hidden = this.#isCurrent();
      this.#offerOptions();
      return this.#advance(run);
    }
    this.#end(run, language.question(() => this.start()));
    byId("step").hidden = true;
    this.#run = null;
  }

  #isCurrent() {
    return this.#run !== null && isSameProgram(this.#run.program, this.#page.desk.program);
  }

  /** On a phone, Run is also the way back to a run from the other panes. */
  #canResume() {
    return !isInView("run") && this.#isCurrent() && (showsOnePane() || this.#run?.state !== "over");
  }

  #resume() {
    showPane("run");
    (byId("entry-form").hidden ? byId("terminal") : this.#entry).focus();
    byId("terminal").scrollTop = byId("terminal").scrollHeight;
  }

  #abandon() {
    if (this.#run?.state === "running") this.#page.engine.stop();
    this.#run = null;
    this.#entry.value = "";
    byId("entry-form").hidden = true;
  }

  #stop() {
    if (!this.#run) return;
    const stopped = { ...this.#run };
    this.#abandon();
    this.#run = stopped;
    this.#end(stopped, remark("Stopped."));
  }

  #enter() {
    const run = this.#run;
    if (!run || run.state === "over") return;
    run.settings.entries.push(this.#entry.value);
    this.#entry.value = "";
    if (run.state === "waiting") this.#advance(run);
  }

  /** @param {Run} run */
  async #advance(run) {
    const { engine, textPane } = this.#page;
    this.#setState(run, "running", waiting(run.isRealPython ? "Running in real Python…" : "Running…"));
    const settings = structuredClone(run.settings);
    try {
      const result = await (run.isRealPython ? engine.runPython(run.program, settings) : this.#runInOurRunner(run, settings));
      if (run !== this.#run) return;
      showTranscript(byId("transcript"), result.transcript);
      const { error } = result;
      if (error?.line && !isEmbedded && this.#hasFocus() && this.#isCurrent()) textPane.point(error.file, error.line);
      if (result.state !== "waiting") this.#end(run, ...this.#outcomeOf(result, run));
      else if (run.settings.entries.length > settings.entries.length) this.#advance(run); // typed ahead
      else this.#ask(run);
    } catch (error) {
      if (run === this.#run) this.#fail(run, error);
    }
  }

  /**
   * A long run shows how it begins while it goes on, so that Stop leaves an endless loop's output to look at.
   * @param {Run} run
   * @param {RunSettings} settings
   */
  async #runInOurRunner(run, settings) {
    const { engine } = this.#page;
    const beginning = await engine.run(run.program, { ...settings, mostSteps: STEPS_OF_A_BEGINNING });
    if (beginning.state !== "stopped" || run !== this.#run) return beginning;
    if (beginning.transcript.filter((piece) => "entry" in piece).length === settings.entries.length) {
      showTranscript(byId("transcript"), beginning.transcript);
      byId("terminal").scrollTop = byId("terminal").scrollHeight;
    }
    return engine.run(run.program, settings);
  }

  /** @param {Run} run */
  #ask(run) {
    byId("entry-form").hidden = false;
    if (this.#hasFocus()) this.#entry.focus();
    this.#setState(run, "waiting");
  }

  /**
   * @param {Run} run
   * @param {unknown} error
   */
  #fail(run, error) {
    const ways = { retry: () => this.start(run.isRealPython), goTo: this.#page.textPane.goTo, usualFile: run.program.main };
    const isOffered = error instanceof EngineError && error.needsRealPython && !run.isRealPython;
    this.#end(run, failure(error, ways), isOffered && realPythonOffer("Run it in real Python", () => this.start(true)));
    byId("step").hidden = true;
    byId("terminal").scrollTop = isOffered ? byId("terminal").scrollHeight : 0;
  }

  /**
   * @param {Run} run
   * @param {Child[]} outcome
   */
  #end(run, ...outcome) {
    const hadFocus = this.#hasFocus();
    byId("entry-form").hidden = true;
    this.#setState(run, "over", ...outcome);
    // Not a button, which one Enter too many would press.
    if (hadFocus) byId("terminal").focus();
  }

  #hasFocus() {
    return byId("run-pane").contains(document.activeElement);
  }

  /**
   * @param {Run} run
   * @param {Run["state"]} state
   * @param {Child[]} outcome
   */
  #setState(run, state, ...outcome) {
    run.state = state;
    byId("run-pane").dataset.state = state;
    byId("stop").hidden = state === "over";
    byId("run-again").hidden = state !== "over";
    byId("step").hidden = run.isRealPython || isEmbedded || isBlank(run.program);
    fill(byId("run-outcome"), ...outcome);
    byId("terminal").scrollTop = byId("terminal").scrollHeight;
  }

  /**
   * @param {RunResult} result
   * @param {Run} run
   */
  #outcomeOf({ error, written }, { program }) {
    const goTo = isEmbedded ? undefined : this.#page.textPane.goTo;
    const ending = error
      ? make("ul", { className: "problems" }, problemItem(error, goTo, program.main))
      : remark("The program has finished.");
    const files = Object.entries(written).map(([name, text]) =>
      make(
        "details",
        { className: "written" },
        make("summary", {}, `It wrote ${name}`),
        make("pre", {}, text),
        button("Download", () => saveText(name, text)),
      ),
    );
    return [ending, ...files];
  }

  #offerOptions() {
    const { work, program } = this.#page.desk;
    const options = findPart(work.part)?.options ?? [];
    const readsOptions = languageOf(program) === "python" && Object.values(program.files).some((text) => /argparse|argv/.test(text));
    byId("options-form").hidden = !options.length && !readsOptions && !this.#options.value;
    this.#options.placeholder = options.length ? `such as --${options[0].name} ${options[0].most}` : "";
  }

  async #stepThrough() {
    if (this.#run?.state === "running") this.#stop();
    const run = this.#run;
    if (!run) return;
    const known = run.settings.entries.length;
    await this.#page.stepper.show({ program: run.program, settings: run.settings, title: "Step through this run" });
    // Entries typed in the player belong to this run too.
    if (run === this.#run && run.settings.entries.length > known) this.#advance(run);
  }
}

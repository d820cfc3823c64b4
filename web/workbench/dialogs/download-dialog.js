/** Downloads: the open program's chart and pseudocode, and all that an assignment asks for. */

import { findPart, partsOf, shortTitle } from "../course.js";
import { button, byId, counted, fill, icon, make, sentence } from "../../dom.js";
import { catalog } from "../engine/engine.js";
import { loadingWords } from "../frame/engine-status.js";
import { failure, remark, waiting } from "../frame/messages.js";
import { addressOf } from "../work/address.js";
import { partDraftId } from "../work/drafts.js";
import { recall, remember } from "../work/preferences.js";
import { isBlank } from "../work/program.js";
import { describeDraft } from "./library.js";
import { saveFile, saveFiles, saveOwnText } from "./saving-files.js";

/** @import { CoursePart } from "../course.js" */
/** @import { Child } from "../../dom.js" */
/** @import { Engine } from "../engine/engine.js" */
/** @import { Download, Heading, Program } from "../engine/types.js" */
/** @import { Desk } from "../work/desk.js" */

const MAKING = "Making the files…";

export class DownloadDialog {
  #dialog = byId("downloads", "dialog");
  #assignment = byId("hand-in-assignment", "select");
  #fields = { name: byId("student-name", "input"), course: byId("course-name", "input"), paper: byId("paper", "select") };
  #requests = 0;
  #desk;
  #engine;

  /**
   * @param {Desk} desk
   * @param {Engine} engine
   */
  constructor(desk, engine) {
    this.#desk = desk;
    this.#engine = engine;
    byId("download").onclick = () => this.show();
    this.#rememberFields();
    this.#offerSingleFiles();
    const assignments = catalog.assignments.filter(({ handsIn }) => handsIn.length);
    byId("hand-in").hidden = !assignments.length;
    fill(this.#assignment, ...assignments.map(({ title, name }) => new Option(title, name)));
    this.#assignment.onchange = () => this.#listParts();
    byId("make-hand-in").onclick = () => this.#makeHandIn();
    engine.addEventListener("status", () => {
      const [status, words] = [engine.status("documents"), byId("made").querySelector(".waiting")];
      if (words) words.textContent = status.state === "loading" ? loadingWords(status, "the PDF maker") : MAKING;
    });
  }

  show() {
    const assignment = findPart(this.#desk.work.part)?.assignment;
    if (assignment?.handsIn.length) this.#assignment.value = assignment.name;
    this.#listParts();
    this.#dialog.showModal();
  }

  #rememberFields() {
    const usual = { name: "", course: catalog.course, paper: catalog.paper };
    for (const key of /** @type {const} */ (["name", "course", "paper"])) {
      const field = this.#fields[key];
      field.value = recall(key) ?? usual[key];
      field.oninput = () => {
        remember(key, field.value);
        this.#forgetFiles();
      };
    }
  }

  /** They may have been made with another heading, or from another text. */
  #forgetFiles() {
    this.#requests += 1;
    byId("made").replaceChildren();
  }

  /** @returns {Heading} */
  #heading() {
    const { name, course, paper } = this.#fields;
    return { name: name.value.trim(), course: course.value.trim(), paper: paper.value === "a4" ? "a4" : "letter" };
  }

  #offerSingleFiles() {
    const [desk, engine] = [this.#desk, this.#engine];
    const heading = () => ({ ...this.#heading(), title: desk.work.title });
    /** @param {"pdf" | "png" | "svg"} kind */
    const chart = (kind) => () => this.#make(() => engine.exportChart(desk.program, kind, heading()));
    /** @param {"pdf" | "txt"} kind */
    const pseudocode = (kind) => () => this.#make(() => engine.exportPseudocode(desk.program, kind, heading()));
    const choices = {
      Flowchart: { PDF: chart("pdf"), PNG: chart("png"), SVG: chart("svg") },
      Pseudocode: { PDF: pseudocode("pdf"), Text: pseudocode("txt") },
      "What I typed": { File: () => saveOwnText(desk.program) },
    };
    const rows = Object.entries(choices).map(([what, formats]) => {
      const buttons = Object.entries(formats).map(([format, save]) =>
        Object.assign(button(format, save), { ariaLabel: `${what} as ${format}` }),
      );
      return make("div", { className: "row" }, make("span", {}, what), ...buttons);
    });
    fill(byId("single-downloads"), ...rows);
  }

  #parts() {
    const assignment = catalog.assignments.find(({ name }) => name === this.#assignment.value);
    return assignment ? partsOf(assignment) : [];
  }

  #listParts() {
    this.#forgetFiles();
    fill(byId("hand-in-parts"), ...this.#parts().map((part) => this.#partItem(part)));
  }

  /** @param {CoursePart} part */
  #partItem(part) {
    const desk = this.#desk;
    const draft = desk.drafts.peek(partDraftId(part.id));
    const isEmpty = !draft || isBlank(draft.program);
    const isLoose = !desk.ownPart && !desk.work.isSolution && !isBlank(desk.program);
    const canTakeOpenWork = isLoose && (desk.work.part === part.id || (isEmpty && desk.draftId !== null));
    const take = () => {
      const kept = desk.useAsPart(part.id, part.fullTitle);
      this.#listParts();
      if (kept) this.#say(remark(`What you had before is kept under Open, as “${kept.title}”.`));
      byId("make-hand-in").focus();
    };
    return make(
      "li",
      {},
      make("a", { href: addressOf("part", part.id), onclick: () => this.#dialog.close() }, shortTitle(part)),
      make("small", {}, describeDraft(draft)),
      canTakeOpenWork && button("Use the open program", take),
    );
  }

  #makeHandIn() {
    /** @type {Record<string, Program>} */
    const programs = {};
    for (const part of this.#parts()) {
      const program = this.#desk.drafts.peek(partDraftId(part.id))?.program;
      if (!program || isBlank(program)) return this.#say(remark(`You haven't started ${shortTitle(part)}. Choose it above to write it.`));
      programs[part.name] = program;
    }
    this.#make(() => this.#engine.handIn(this.#assignment.value, programs, this.#heading()));
  }

  /** @param {() => Promise<Download>} request */
  async #make(request) {
    const own = ++this.#requests;
    this.#say(waiting(MAKING));
    try {
      const download = await request();
      if (own === this.#requests) this.#deliver(download);
    } catch (error) {
      if (own === this.#requests) this.#say(failure(error, { retry: () => this.#make(request) }));
    }
  }

  /**
   * One file is saved at once. A hand-in waits, so that what the checks say of it is seen first.
   * @param {Download} download
   */
  #deliver({ files, zip, warnings, reports }) {
    const titleOf = (/** @type {string} */ name) => this.#parts().find((part) => part.name === name)?.title ?? name;
    const unmet = Object.entries(reports ?? {}).filter(([, report]) => !report.passed);
    const cautions = [...unmet.map(([name, { summary }]) => `${titleOf(name)}. ${summary}`), ...warnings];
    if (reports && !this.#heading().name) cautions.push("Your name is not on these files.");
    const items = cautions.map((words) => make("li", { className: "warning" }, icon("warning"), make("div", {}, sentence(words))));
    const cautionList = make("ul", { className: "problems" }, ...items);
    if (files.length === 1 && !reports) {
      saveFile(files[0]);
      return this.#say(remark(`Downloaded ${files[0].name}.`), cautionList);
    }
    const all = button(`Download ${counted(files.length, "file")}`, () => saveFiles(files), "primary");
    const inOrder = files.toSorted((one, other) => one.name.localeCompare(other.name));
    const each = inOrder.map((file) => make("li", {}, make("button", { className: "place", onclick: () => saveFile(file) }, file.name)));
    this.#say(
      cautionList,
      make("div", { className: "row" }, all, zip && button("Download as one zip", () => saveFile(zip))),
      files.length > 1 && make("p", { className: "aside" }, "If your browser asks, allow several downloads. Or take them one by one:"),
      make("ul", { className: "made-files" }, ...each),
    );
    all.focus();
  }

  /** @param {Child[]} children */
  #say(...children) {
    fill(byId("made"), ...children);
    byId("made").scrollIntoView({ block: "nearest" });
  }
}

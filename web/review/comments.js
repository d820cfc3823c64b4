/** The comment box. Each change is sent at once, and the browser keeps it until the server has it. */

import { button, byId, fill, make, sentence } from "../dom.js";
import { closeOverlay, overlay } from "./overlay.js";
import { post, Refusal } from "./server.js";

/** @import { Desk } from "./desk.js" */
/** @typedef {{student: string, who: string, work: string, was: string, text: string}} Draft  `was` is the saved text that it began from. */

const RETRY_MILLISECONDS = 3000;

export class Comments {
  box = byId("comment", "textarea");
  /** @type {Map<string, Draft>} Those not yet saved, by student. */
  #drafts = new Map();
  /** @type {{id: string, who: string, work: string, saved: string} | undefined} */
  #student;
  /** No student is shown. What is typed meanwhile is for the one who comes next. */
  #isBetween = false;
  /** Since `settled`, so that a student who was fetched meanwhile may have an older comment than the box has. */
  #hasChanged = false;
  /** @type {Promise<void> | undefined} */
  #sending;
  #desk;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    this.box.addEventListener("input", () => this.#changed());
    addEventListener("beforeunload", (event) => this.#drafts.size && event.preventDefault());
    setInterval(() => this.save(), RETRY_MILLISECONDS);
  }

  /** Takes up what a closed tab couldn't save. */
  recover() {
    for (const key of Object.keys(localStorage).filter((own) => own.startsWith(this.#keyOf("")))) {
      const draft = JSON.parse(localStorage[key]);
      this.#drafts.set(draft.student, draft);
    }
    return this.save();
  }

  /** @param {string} student */
  #keyOf(student) {
    return `comment ${this.#desk.list.folder} ${student}`;
  }

  /** @param {{id: string, who: string, work: string, comment: string, oldComment: string}} student */
  show({ id, who, work, comment, oldComment }) {
    const saved = this.#student?.id === id && this.#student.work === work && this.#hasChanged ? this.#student.saved : comment;
    this.#student = { id, who, work, saved };
    byId("old-comment").hidden = !oldComment;
    byId("old-text").textContent = oldComment;
    if (!this.#isBetween && this.box.value !== this.#text) this.box.value = this.#text;
  }

  /** Waits for what can be saved, before a student is fetched. */
  async settled() {
    await this.save();
    this.#hasChanged = false;
  }

  get #text() {
    return this.#student ? (this.#drafts.get(this.#student.id)?.text ?? this.#student.saved) : "";
  }

  leave() {
    this.#isBetween = true;
    this.box.value = "";
  }

  arrive() {
    this.#isBetween = false;
    const typed = this.box.value;
    this.box.value = this.#text;
    if (typed) this.add(typed);
  }

  /** @param {string} line */
  add(line) {
    this.box.value = [this.box.value.trimEnd(), line].filter(Boolean).join("\n");
    this.#changed();
  }

  /** @param {string[]} lines that other students were given. A number key picks one of the first nine. */
  choose(lines) {
    if (!lines.length) return this.#desk.say("Each line that you write for one student is offered here for the others.");
    const choices = lines.map((line, place) => {
      const choice = button("", () => {
        closeOverlay();
        this.add(line);
      });
      choice.className = "level";
      choice.append(make("kbd", {}, place < 9 ? String(place + 1) : " "), make("span", {}, line));
      return choice;
    });
    const list = make("div", { className: "choices", tabIndex: -1 }, ...choices);
    list.onkeydown = (event) => {
      if (!/^[1-9]$/.test(event.key)) return;
      event.stopPropagation(); // or it would give a level too
      choices[Number(event.key) - 1]?.click();
    };
    overlay("Reuse a comment", list);
    list.focus();
  }

  #changed() {
    if (!this.#student || this.#isBetween) return;
    const { id, who, work, saved } = this.#student;
    const draft = this.#drafts.get(id) ?? { student: id, who, work, was: saved, text: "" };
    draft.text = this.box.value;
    this.#drafts.set(id, draft);
    this.#hasChanged = true;
    this.save();
    localStorage.setItem(this.#keyOf(id), JSON.stringify(draft));
  }

  save() {
    this.#sending ??= this.#sendAll().finally(() => (this.#sending = undefined));
    return this.#sending;
  }

  async #sendAll() {
    let problem = "";
    for (const draft of this.#drafts.values()) {
      try {
        while (this.#drafts.has(draft.student)) await this.#send(draft);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        problem = error.message;
      }
    }
    this.#showUnsaved(problem);
  }

  /** @param {Draft} draft */
  async #send(draft) {
    const sent = draft.text;
    const { text: saved } = await post("comment", draft);
    if (saved !== sent) {
      this.#desk.say(`The comment for ${draft.who} was changed in another tab too. Both texts are kept.`, "doubt");
      if (draft.text !== sent && saved.endsWith(sent)) draft.text = saved.slice(0, saved.length - sent.length) + draft.text;
    }
    draft.was = saved;
    if (draft.text === sent) {
      this.#drafts.delete(draft.student);
      localStorage.removeItem(this.#keyOf(draft.student));
    }
    if (this.#student?.id !== draft.student) return;
    if (this.#student.work === draft.work) this.#student.saved = saved;
    this.#hasChanged = true;
    if (!this.#isBetween && this.box.value !== this.#text) this.box.value = this.#text;
  }

  /** @param {string} problem */
  #showUnsaved(problem) {
    const drafts = [...this.#drafts.values()].map(({ who, text }) => make("pre", {}, `${who}: ${text}`));
    const notice = make("div", {}, sentence(`${problem} These comments are not saved yet:`), ...drafts);
    byId("unsaved").hidden = !problem;
    if (notice.textContent !== byId("unsaved").textContent) fill(byId("unsaved"), problem && notice);
  }
}

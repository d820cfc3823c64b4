/** One student at a time: their files, the checks and the rubric. */

import { byId, fill, make, plainButton } from "../dom.js";
import { checksOf } from "./checks.js";
import { Comments } from "./comments.js";
import { fetchAhead, fileView, MOST_OPEN } from "./files.js";
import { restFocus } from "./keys.js";
import { levelKeys } from "./level-keys.js";
import { closeOverlay } from "./overlay.js";
import { stepThrough } from "./replay.js";
import { levelsOf, pointBoxesOf, proposalOf, whyEnterStops } from "./rubric.js";
import { get, post, Refusal } from "./server.js";

/** @import { Desk } from "./desk.js" */
/** @import { Entry, Student } from "./types.js" */

/** @param {Entry} entry */
export function stateInWords({ state, mark, proposal }) {
  return { marked: mark, "clear-cut": `${proposal} proposed`, "needs eyes": proposal, changed: `was ${mark}; look again` }[state];
}

export class StudentView {
  /** @type {Student} It is set before any key can use it. */
  #student = /** @type {Student} */ ({});
  #offers = 0; // counted, so that a slow answer can't replace a later one
  /** @type {Map<string, string>} What each part was last drawn from. It is left alone, with its scroll, until that changes. */
  #drawn = new Map();
  #menu = byId("who", "select");
  #desk;
  comments;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    this.comments = new Comments(desk);
    byId("previous").onclick = () => this.#step(-1);
    byId("following").onclick = () => this.#step(1);
    byId("skip").onclick = () => this.#move(() => this.#toUnmarked());
    byId("take").onclick = () => this.#takeAndMoveOn(true);
    byId("reuse").onclick = () => this.#reuse();
    byId("take").onmousedown = (event) => event.preventDefault(); // or leaving a box would change the button under the click
    byId("keep").onclick = () => this.#keepOldComment();
    byId("rubric").oninput = () => this.#showOffer();
    for (const type of ["focusin", "focusout"]) byId("rubric").addEventListener(type, () => this.#showOffer());
    this.#menu.onchange = () => {
      const { value } = this.#menu;
      restFocus();
      this.#move(() => desk.go("student", value));
    };
  }

  keys() {
    const { rows } = this.#desk.list.rubric;
    return {
      ...levelKeys(this.#desk, (mark) => this.#giveLevel(mark)),
      ...Object.fromEntries(rows.map(({ key }, row) => [key, () => this.#editPoints(row)])),
      enter: () => this.#takeAndMoveOn(false),
      "shift+enter": () => this.#takeAndMoveOn(true),
      n: () => this.#move(() => this.#toUnmarked()),
      arrowleft: () => this.#step(-1),
      arrowright: () => this.#step(1),
      x: () => this.#giveLevel(null),
      c: () => this.comments.box.focus(),
      r: () => this.#reuse(),
      k: () => this.#keepOldComment(),
      f: () => this.#toNextFile(),
      p: () => this.#play(),
    };
  }

  /** At once, so that the student who is left can't be taken for the one that the next key is for. */
  leave() {
    if (this.#activeBox) restFocus(); // which saves what was typed there
    closeOverlay();
    byId("student-view").ariaBusy = "true";
    this.#showMenu();
    this.comments.leave();
  }

  arrive() {
    byId("student-view").ariaBusy = null;
    this.#showMenu();
    this.comments.arrive();
  }

  /** Whether a key may act. If not, the marker is told. */
  #isShown() {
    if (this.#desk.isMoving) this.#desk.ignoreKey();
    return !this.#desk.isMoving;
  }

  /** @param {string} id with none, the student who was last shown, or the first without a mark */
  async show(id) {
    const { students, rubric } = this.#desk.list;
    id ||= this.#student.id ?? (this.#nextUnmarked() ?? students[0]).id;
    this.#desk.nameSubject(id);
    await this.comments.settled();
    const student = (this.#student = await get("student", { student: id }));
    this.#showMenu();
    fill(byId("flags"), student.flags.join(", "));
    fill(byId("proposal"), ...proposalOf(student, rubric));
    this.#showRubric();
    this.comments.show(student);
    if (document.activeElement?.matches("body, main")) restFocus();
    this.#redraw("files", student.files, () => this.#showFiles());
    const { questions, forms, notes, reports } = student;
    this.#redraw("checks", [questions, forms, notes, reports], () => fill(byId("checks"), ...checksOf(this.#desk, student)));
  }

  /** @param {string} id @param {unknown} data @param {() => unknown} draw */
  #redraw(id, data, draw) {
    const source = JSON.stringify([this.#student.id, data]);
    if (this.#drawn.get(id) === source) return;
    this.#drawn.set(id, source);
    draw();
    byId(id).scrollTop = 0;
  }

  /** Only what has changed, since a large class's menu is slow to make again. */
  #showMenu() {
    const { students } = this.#desk.list;
    this.#menu.length = students.length;
    for (const [place, option] of [...this.#menu.options].entries()) {
      const [value, textContent] = [students[place].id, `${students[place].who}: ${stateInWords(students[place])}`];
      if (option.value !== value || option.textContent !== textContent) Object.assign(option, { value, textContent });
    }
    if (byId("student-view").ariaBusy) this.#menu.add(Object.assign(new Option("Loading…", "", false, true), { disabled: true }));
    else this.#menu.value = this.#student.id;
  }

  #showRubric() {
    const [student, { rubric }] = [this.#student, this.#desk.list];
    if (rubric.levels.length) fill(byId("rubric"), ...levelsOf(student, rubric, (mark) => this.#giveLevel(mark)));
    else this.#redraw("rubric", rubric, () => this.#makeBoxes());
    for (const [row, box] of this.#boxes.entries()) {
      if (box === document.activeElement && box.value !== box.defaultValue) continue; // it is being typed in
      box.value = box.defaultValue = String(student.points[row]);
      if (box === document.activeElement) box.select();
    }
    this.#showOffer();
  }

  /** What is typed is given when its box is left, unless by Esc. */
  #makeBoxes() {
    fill(byId("rubric"), ...pointBoxesOf(this.#desk.list.rubric));
    for (const box of this.#boxes) {
      box.onblur = () => box.value !== box.defaultValue && this.#givePoints(box);
      box.onkeydown = ({ key }) => {
        if (key === "Escape") box.value = box.defaultValue;
        if (key === "Enter" && this.#student.state !== "marked") this.#givePoints(box); // even if it is as proposed
      };
    }
  }

  /** The button says what it and its key would give now, which with points is what the boxes add up to. */
  async #showOffer() {
    const [{ id, points, total, proposedLevel }, boxes, offer] = [this.#student, this.#boxes, ++this.#offers];
    const typed = boxes.map((box) => box.valueAsNumber);
    if (typed.every((own, row) => own === points[row]) || boxes.some((box) => !box.validity.valid)) {
      return this.#drawOffer(boxes.length ? total : proposedLevel);
    }
    const answer = await post("total", { student: id, points: typed }).catch(() => ({ total: "these points" }));
    if (offer === this.#offers) this.#drawOffer(answer.total);
  }

  /** @param {number | string} mark */
  #drawOffer(mark) {
    const [{ state, proposedLevel }, boxes, active] = [this.#student, this.#boxes, this.#activeBox];
    const verb = state === "clear-cut" && mark === proposedLevel ? "Accept" : "Give";
    const key = make("kbd", {}, state === "clear-cut" || active ? "Enter" : "⇧Enter");
    const [take, wrong] = [byId("take", "button"), boxes.find((box) => !box.validity.valid)];
    fill(take, ...(wrong ? [`Type 0 to ${wrong.max}`] : [`${verb} ${mark} `, key]));
    take.disabled = Boolean(wrong);
    take.hidden = state === "marked" && active?.value === active?.defaultValue;
  }

  get #activeBox() {
    return this.#boxes.find((box) => box === document.activeElement);
  }

  get #boxes() {
    return [...byId("rubric").querySelectorAll("input")];
  }

  async #showFiles() {
    const { id, files } = this.#student;
    const views = files.map((file, place) => fileView(id, file, place < MOST_OPEN));
    fill(byId("files"), ...views.map(({ element }) => element), !files.length && make("p", { className: "remark" }, "There are no files."));
    const links = files.map(({ name, tone }, place) => {
      const link = plainButton(name.split("/").at(-1) ?? name, () => views[place].element.scrollIntoView());
      return Object.assign(link, { className: tone ?? "" });
    });
    fill(byId("file-links"), ...links);
    await views[0]?.load(); // by itself, since it is the one in sight
    if (this.#student.id !== id) return;
    await Promise.all(views.map(({ load }) => load()));
    const next = this.#nextUnmarked();
    if (!next || this.#student.id !== id) return;
    const ahead = await get("student", { student: next.id }).catch(() => undefined);
    if (ahead) fetchAhead(ahead.id, ahead.files);
  }

  #toNextFile() {
    const files = [...byId("files").children];
    const { top } = byId("files").getBoundingClientRect();
    const before = byId("files").scrollTop;
    files.find((file) => file.getBoundingClientRect().top > top + 4)?.scrollIntoView();
    if (byId("files").scrollTop === before) byId("files").scrollTop = 0;
  }

  #reuse() {
    if (this.#isShown()) this.comments.choose(this.#student.reusable);
  }

  #keepOldComment() {
    const { id, oldComment } = this.#student;
    if (!this.#isShown() || !oldComment) return;
    this.#desk.run(async () => {
      await this.comments.settled();
      await this.#decide(id, "old-comment");
      await this.#desk.refresh();
    });
  }

  #play() {
    if (!this.#isShown()) return;
    const forms = this.#student.forms.filter(({ place }) => place);
    const form = forms.find(({ runs }) => runs.length) ?? forms[0];
    if (form) stepThrough(this.#student, form);
    else this.#desk.say("None of their files can be run.");
  }

  /** @param {string} id of the student who was shown when the key was pressed @param {string} action @param {object} details */
  async #decide(id, action, details = {}) {
    await this.comments.save(); // since the reply may quote the comment
    if (id !== this.#student.id) throw new Refusal("The page changed before your last key was saved, so it did nothing.");
    return this.#desk.decide(action, { student: id, version: this.#student.version, ...details });
  }

  /** @param {number | null} mark */
  #giveLevel(mark) {
    const { id } = this.#student;
    if (this.#isShown()) this.#desk.run(() => this.#decide(id, "level", { mark }).then(() => this.#desk.refresh()));
  }

  /** @param {number} row */
  #editPoints(row) {
    if (!this.#isShown()) return;
    this.#boxes[row].focus();
    this.#boxes[row].select();
  }

  /** @param {HTMLInputElement} box */
  #givePoints(box) {
    const [{ id }, row, value] = [this.#student, this.#boxes.indexOf(box), box.value ? box.valueAsNumber : -1];
    box.defaultValue = box.value;
    this.#desk.run(async () => {
      await this.#decide(id, "points", { points: this.#student.points.with(row, value) });
      await this.#desk.refresh();
    });
  }

  /** @param {boolean} isSure that they have looked at whatever needs eyes */
  #takeAndMoveOn(isSure) {
    if (!this.#isShown()) return;
    const { id } = this.#student;
    this.#move(async () => {
      const [why, how] = whyEnterStops(this.#student);
      if (why && !isSure) return this.#desk.say(`${why} ${how} Or press a number, or N to pass by.`, "doubt");
      const done = this.#student.state === "marked" ? undefined : await this.#decide(id, "proposal");
      await this.#toUnmarked();
      if (done?.warning) this.#desk.report(done); // again, since the move may have had its say
    });
  }

  /** Moves may follow one another, but not past a student for whom a comment is begun. @param {() => unknown} task */
  #move(task) {
    if (!this.comments.box.value || this.#isShown()) this.#desk.move(task);
  }

  /** @param {number} by */
  #step(by) {
    this.#move(() => {
      const { students } = this.#desk.list;
      const place = students.findIndex(({ id }) => id === this.#student.id);
      return this.#desk.go("student", students.at((place + by) % students.length)?.id);
    });
  }

  #nextUnmarked() {
    const { students } = this.#desk.list;
    const place = students.findIndex(({ id }) => id === this.#student.id);
    return [...students.slice(place + 1), ...students.slice(0, Math.max(0, place))].find(({ state }) => state !== "marked");
  }

  async #toUnmarked() {
    await this.#desk.readList();
    const next = this.#nextUnmarked();
    if (next) return this.#desk.go("student", next.id);
    if (this.#desk.list.students.some(({ state }) => state !== "marked")) return this.#desk.say("This is the last without a mark.");
    await this.#desk.go("class");
    this.#desk.say("Everyone has a mark. Open Gradebook to send them back.");
  }
}

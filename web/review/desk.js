/** What the views share: the class, the status line, undo, and the queue that keeps quick keys in order. */

import { byId, counted, fill, make, sentence } from "../dom.js";
import { get, post, Refusal } from "./server.js";

/** @import { ClassList, Done } from "./types.js" */
/** @typedef {{show(subject: string): Promise<void>, keys?: () => Record<string, () => unknown>, leave?(): void, arrive?(): void}} View */

export class Desk {
  /** @type {ClassList} */
  list = { title: "", folder: "", rubric: { top: "", note: "", levels: [], rows: [] }, students: [] };
  /** @type {Record<string, View>} */
  views = {};
  #queue = Promise.resolve();
  #refusals = 0;
  #moves = 0;
  #shownHash = "";
  /** Whether a key has been ignored since the moves began. */
  #wasTooSoon = false;
  /** @type {number[]} This tab's own, to undo. They outlast a reload. */
  #actions = JSON.parse(sessionStorage.getItem(location.pathname) ?? "[]");

  /** The address is `#VIEW` or `#VIEW=SUBJECT`. */
  get #place() {
    const [name, subject] = [...new URLSearchParams(location.hash.slice(1))][0] ?? [];
    return name && Object.hasOwn(this.views, name) ? { name, subject } : { name: "class", subject: "" };
  }

  get view() {
    return this.views[this.#place.name];
  }

  /**
   * After all that was asked for before it. A refusal is shown, with how things now stand, and cancels what is waiting.
   * @param {() => unknown} task
   */
  run(task) {
    const refusals = this.#refusals;
    this.#queue = this.#queue.then(async () => {
      try {
        if (refusals === this.#refusals) await task();
      } catch (error) {
        const cause = await this.refresh().then(() => error, (later) => (later instanceof Refusal ? later : error));
        this.#refusals++;
        this.say(cause instanceof Refusal ? cause.message : `The page failed: ${cause}`, "fault");
      }
    });
    return this.#queue;
  }

  /**
   * A task that may show someone else. Until it ends, no key may act on what is shown, or on what is to come.
   * @param {() => unknown} task
   */
  async move(task) {
    const [views, refusals] = [Object.values(this.views), this.#refusals];
    if (!this.#moves) for (const view of views) view.leave?.();
    this.#moves++;
    await this.run(task);
    if (--this.#moves) return;
    for (const view of views) view.arrive?.();
    if (this.#wasTooSoon && refusals === this.#refusals) this.ignoreKey(); // again, since the move may have had its say
    this.#wasTooSoon = false;
  }

  get isMoving() {
    return this.#moves > 0;
  }

  ignoreKey() {
    this.#wasTooSoon = true;
    this.say("A key came before the page had changed, so it did nothing.", "doubt");
  }

  /** @param {string} message @param {"" | "fault" | "doubt"} tone */
  say(message, tone = "") {
    fill(byId("status"), sentence(message));
    byId("status").className = tone;
  }

  /** @param {Done} done */
  report({ message, warning }) {
    this.say(`${message} ${warning}`.trim(), warning ? "doubt" : "");
  }

  /** Saves a decision. The caller shows what follows from it. @param {string} action @param {object} details */
  async decide(action, details) {
    /** @type {Done} */
    const done = await post(`decide/${action}`, details);
    if (done.action) this.#actions.push(done.action);
    this.report(done);
    return done;
  }

  async undo() {
    const action = this.#actions.at(-1);
    if (!action) return this.say("There is nothing to undo in this tab.");
    const { student } = await this.decide("undo", { action });
    this.#actions.pop();
    await this.readList();
    await (student && this.#place.name === "student" ? this.go("student", student) : this.#show());
  }

  /** With the list as it was last read. A link that was clicked meanwhile wins. @param {string} name @param {string} subject */
  async go(name, subject = "") {
    if (location.hash === this.#shownHash && location.hash !== hashOf(name, subject)) history.pushState(null, "", hashOf(name, subject));
    await this.#show();
  }

  /** Puts in the address a subject that the view chose for itself. @param {string} subject */
  nameSubject(subject) {
    history.replaceState(null, "", hashOf(this.#place.name, subject));
    this.#shownHash = location.hash;
  }

  async readList() {
    this.list = await get("class");
    const { title, students } = this.list;
    const marked = students.filter(({ state }) => state === "marked").length;
    document.title = `${title}: marking`;
    byId("title").textContent = title;
    const bar = make("progress", { max: students.length, value: marked, "aria-hidden": "true" });
    fill(byId("progress"), bar, `${marked} of ${counted(students.length, "student")} marked`);
    sessionStorage.setItem(location.pathname, JSON.stringify(this.#actions));
    byId("undo").ariaDisabled = String(!this.#actions.length);
  }

  async refresh() {
    await this.readList();
    await this.#show();
  }

  async #show() {
    const { name, subject } = this.#place;
    this.#shownHash = location.hash;
    for (const other of Object.keys(this.views)) byId(`${other}-view`).hidden = other !== name;
    for (const link of byId("top").querySelectorAll("a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
    await this.views[name].show(subject);
  }
}

/** @param {string} name @param {string} subject */
export function hashOf(name, subject = "") {
  return subject ? `#${new URLSearchParams({ [name]: subject })}` : `#${name}`;
}

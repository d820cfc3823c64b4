/** Students with the same fault, or the same thing to be looked at: one decision and one comment for them all. */

import { button, byId, counted, fill, make, sentence } from "../dom.js";
import { hashOf } from "./desk.js";
import { levelKeys } from "./level-keys.js";
import { get } from "./server.js";
import { stateInWords } from "./student-view.js";

/** @import { Desk } from "./desk.js" */
/** @import { Group, GroupHeading, Member } from "./types.js" */
/** @typedef {{value: number | null, comment: string, ticks: Record<string, boolean>}} Choice  Not yet applied. */

export class GroupsView {
  /** @type {Group | undefined} */
  #group;
  /** @type {Choice} */
  #choice = { value: null, comment: "", ticks: {} };
  #comment = make("textarea", { rows: 2, maxLength: 20000, "aria-label": "Comment", placeholder: "A comment for them all (C to write, Esc to leave)" });
  #points = make("input", { type: "number", min: "0", step: "any" });
  #scale = make("div", { className: "row" });
  #members = make("tbody");
  #apply = button("", () => this.#save(), "primary");
  #desk;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    this.#comment.oninput = () => this.#choose({ comment: this.#comment.value });
    this.#points.oninput = () => this.#chooseValue(this.#points.value ? this.#points.valueAsNumber : null);
  }

  keys() {
    return { ...levelKeys(this.#desk, (mark) => this.#chooseValue(mark)), c: () => this.#comment.focus(), enter: () => this.#save() };
  }

  /** @param {string} id */
  async show(id) {
    /** @type {GroupHeading[]} */
    const groups = await get("groups");
    const chosen = groups.find((own) => own.id === (id || this.#group?.id)) ?? groups.find((own) => !own.needsEyes) ?? groups[0];
    fill(byId("group-list"), ...linksTo(groups, chosen));
    if (!chosen) return fill(byId("group"), make("p", {}, "No student has a fault, or anything to be looked at."));
    const isAnother = chosen.id !== this.#group?.id;
    const kept = isAnother && localStorage.getItem(this.#keyOf(chosen));
    const choice = kept ? JSON.parse(kept) : isAnother ? { value: null, comment: "", ticks: {} } : this.#choice;
    const asked = await get("group", { group: chosen.id, value: choice.value ?? "" }).catch(async (error) => {
      this.#desk.say(error.message, "fault");
      return get("group", { group: chosen.id });
    });
    [this.#group, this.#choice] = [asked, choice]; // together, since a key acts on the group that is shown
    if (isAnother) this.#layOut(asked);
    this.#showChoice(asked);
  }

  /** @param {GroupHeading} group */
  #keyOf({ id }) {
    return `group ${this.#desk.list.folder} ${id}`;
  }

  /** @param {Group} group */
  #layOut({ title }) {
    const hasLevels = this.#desk.list.rubric.levels.length > 0;
    const about = hasLevels
      ? "Choose the level that this calls for. A student's other faults still count, and no mark that you gave goes up."
      : "Say how many points this costs, beyond those that each proposal has lost already; 0 accepts the proposals.";
    const headings = ["Student", "What was found", "Now", "Then"].map((text) => make("th", {}, text));
    this.#comment.value = this.#choice.comment;
    this.#points.value = String(this.#choice.value ?? "");
    fill(this.#scale, !hasLevels && make("label", { className: "row" }, "Take off", this.#points, "more"));
    const table = make("table", {}, make("thead", {}, make("tr", {}, ...headings)), this.#members);
    const form = make("div", { className: "ruling" }, make("p", { className: "aside" }, about), this.#scale, this.#comment, this.#apply);
    fill(byId("group"), make("h2", {}, title), form, table);
  }

  /** @param {Group} group */
  #showChoice({ members }) {
    const levels = this.#desk.list.rubric.levels.map(({ mark, text, key }) => {
      const level = button("", () => this.#chooseValue(mark === this.#choice.value ? null : mark));
      fill(level, `${mark} `, key && make("kbd", {}, key));
      return Object.assign(level, { title: text, ariaPressed: String(mark === this.#choice.value) });
    });
    const chosen = this.#desk.list.rubric.levels.find(({ mark }) => mark === this.#choice.value);
    if (levels.length) fill(this.#scale, ...levels, chosen?.text);
    fill(this.#members, ...members.map((member) => this.#rowOf(member)));
    this.#showCount();
  }

  #showCount() {
    fill(this.#apply, `Apply to ${counted(this.#ticked.length, "student")} `, make("kbd", {}, "Enter"));
  }

  /** @param {Member} member */
  #isTicked({ id, state }) {
    return Object.hasOwn(this.#choice.ticks, id) ? this.#choice.ticks[id] : state !== "marked";
  }

  get #ticked() {
    return this.#group?.members.filter((member) => this.#isTicked(member)) ?? [];
  }

  /** @param {Member} member */
  #rowOf(member) {
    const tick = make("input", { type: "checkbox", checked: this.#isTicked(member), "aria-label": `Include ${member.who}` });
    tick.onchange = () => {
      this.#choose({ ticks: { ...this.#choice.ticks, [member.id]: tick.checked } });
      this.#showCount();
    };
    const others = member.others.length > 0 && make("small", {}, `Also: ${member.others.join("; ")}`);
    const cells = [[tick, make("a", { href: hashOf("student", member.id) }, member.who)], [sentence(member.evidence), others], [stateInWords(member)], [member.outcome]];
    return make("tr", {}, ...cells.map((contents) => make("td", {}, ...contents)));
  }

  /** The browser keeps it, so that the marker can look at a student and come back. @param {Partial<Choice>} change */
  #choose(change) {
    Object.assign(this.#choice, change);
    if (this.#group) localStorage.setItem(this.#keyOf(this.#group), JSON.stringify(this.#choice));
  }

  /** @param {number | null} value */
  #chooseValue(value) {
    this.#choose({ value });
    this.#desk.run(() => {
      this.#desk.say("Nothing is saved until you apply it.");
      return this.show("");
    });
  }

  #save() {
    if (this.#desk.isMoving) return this.#desk.ignoreKey();
    this.#desk.move(async () => {
      if (!this.#group) return;
      const versions = Object.fromEntries(this.#ticked.map(({ id, version }) => [id, version]));
      const { id } = this.#group;
      await this.#desk.decide("ruling", { group: id, versions, value: this.#choice.value, comment: this.#choice.comment });
      localStorage.removeItem(this.#keyOf(this.#group));
      this.#group = undefined;
      await this.#desk.readList();
      await this.#desk.go("groups", id);
    });
  }
}

/** @param {GroupHeading[]} groups @param {GroupHeading | undefined} chosen */
function linksTo(groups, chosen) {
  return [false, true].flatMap((needsEyes) => {
    const links = groups
      .filter((own) => own.needsEyes === needsEyes)
      .map((own) => {
        const count = make("small", {}, own.unmarked ? `${own.unmarked} of ${own.size} to mark` : `${own.size} marked`);
        return make("a", { href: hashOf("groups", own.id), ariaCurrent: own === chosen ? "page" : null }, own.title, count);
      });
    return links.length ? [make("h2", {}, needsEyes ? "To look at" : "Faults"), ...links] : [];
  });
}

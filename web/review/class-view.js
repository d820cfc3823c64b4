/** The whole class: progress, the spread of marks, the commonest faults, stray files, and programs that look alike. */

import { button, byId, counted, fill, make } from "../dom.js";
import { questionOf } from "./checks.js";
import { hashOf } from "./desk.js";
import { fileView, listing } from "./files.js";
import { overlay } from "./overlay.js";
import { get, post } from "./server.js";
import { stateInWords } from "./student-view.js";

/** @import { Child } from "../dom.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Likeness, Overview, Ring } from "./types.js" */

const STATES = { marked: "Marked", "clear-cut": "Clear-cut, to accept", "needs eyes": "Need your eyes", changed: "Changed since you marked" };

/** @param {string} title @param {Child[]} contents */
export function card(title, ...contents) {
  return make("section", { className: "card" }, make("h2", {}, title), ...contents);
}

export class ClassView {
  #desk;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
  }

  async show() {
    /** @type {Overview} */
    const { mean, spread, faults, strays, rings } = await get("overview");
    const strayViews = strays.flatMap(({ question, file }) => [questionOf(this.#desk, question), fileView("", file, false).element]);
    const faultLinks = faults.map(({ id, title, size }) => make("li", {}, make("b", {}, String(size)), make("a", { href: hashOf("groups", id) }, title)));
    fill(
      byId("class-view"),
      this.#progress(),
      card("Spread of marks", ...bars(spread), make("p", { className: "aside" }, `Pale bars are proposals.${mean && ` The mean mark is ${mean}.`}`)),
      card("Commonest faults", faults.length ? make("ul", { className: "tally" }, ...faultLinks) : make("p", {}, "None was found.")),
      strays.length > 0 && card("Files with no owner", ...strayViews),
      rings.length > 0 && this.#rings(rings),
      this.#students(),
    );
  }

  #progress() {
    const { students } = this.#desk.list;
    const counts = Object.entries(STATES).flatMap(([state, words]) => {
      const { length } = students.filter((own) => own.state === state);
      return length || state === "marked" ? [make("li", {}, make("b", {}, String(length)), words)] : [];
    });
    const clearCut = students.filter(({ state }) => state === "clear-cut");
    const versions = Object.fromEntries(clearCut.map(({ id, version }) => [id, version]));
    const accept = () => this.#desk.run(() => this.#desk.decide("clear-cut", { versions }).then(() => this.#desk.refresh()));
    const next = students.find(({ state }) => state !== "marked");
    const [href, words] = next ? [hashOf("student", next.id), "Mark one by one"] : ["#grades", "Fill the gradebook"];
    const buttons = make(
      "p",
      { className: "row" },
      make("a", { className: "button primary", href }, words),
      clearCut.length > 0 && button(`Accept ${counted(clearCut.length, "clear-cut proposal")}`, accept),
    );
    return card(counted(students.length, "student"), make("ul", { className: "tally" }, ...counts), buttons);
  }

  /** @param {Ring[]} rings */
  #rings(rings) {
    const rows = rings.map((ring) => {
      const [names, parts] = [ring[0].sides.map(({ who }) => who), ring.map((own) => own.title)];
      const title = [new Intl.ListFormat("en-GB").format(names), parts.join(", ")].filter(Boolean).join(": ");
      return make("li", {}, make("span", {}, title), button("Compare", () => this.#desk.run(() => compare(title, ring))));
    });
    const caution = "These are the same but for names and layout. That is something to look at, and changes no mark.";
    return card("Programs that look alike", make("p", { className: "aside" }, caution), make("ul", { className: "rings" }, ...rows));
  }

  #students() {
    const links = this.#desk.list.students.map((own) =>
      make("li", { "data-state": own.state }, make("a", { href: hashOf("student", own.id) }, own.who), make("span", {}, stateInWords(own))),
    );
    return card("Everyone", make("ul", { className: "everyone" }, ...links));
  }
}

/** @param {Overview["spread"]} spread */
function bars(spread) {
  const most = Math.max(1, ...spread.map(({ marked, proposed }) => marked + proposed));
  /** @param {string} className @param {number} count */
  const bar = (className, count) => {
    const element = make("i", { className });
    element.style.width = `${(100 * count) / most}%`;
    return element;
  };
  return spread.map(({ label, marked, proposed }) => {
    const count = [marked && `${marked} marked`, proposed && `${proposed} proposed`].filter(Boolean).join(", ");
    const track = make("span", {}, bar("marked", marked), bar("proposed", proposed));
    return make("p", { className: "band" }, make("b", {}, label), track, make("small", {}, count));
  });
}

/** @param {string} title @param {Ring} ring */
async function compare(title, ring) {
  const parts = ring.map(async ({ sides }) => make("div", { className: "side-by-side" }, ...(await Promise.all(sides.map(columnOf)))));
  overlay(title, ...(await Promise.all(parts)));
}

/** @param {Likeness["sides"][number]} side */
async function columnOf({ id, who, file, place }) {
  /** @type {{text: string}} */
  const { text } = await post("program", { student: id, ...place });
  return make("div", {}, make("h3", {}, `${who}: ${file}`), listing(text.trimEnd().split("\n").map((line) => [["plain", line]])));
}

/** The proposal with its evidence, and the levels or points to give. */

import { button, make, sentence } from "../dom.js";

/** @import { Rubric, Student } from "./types.js" */

/** @param {Student} student @param {Rubric} rubric */
export function proposalOf(student, { top, note }) {
  const { state, mark, proposal, evidence } = student;
  const heading = state === "marked" ? `Mark: ${mark} out of ${top}` : `Proposed: ${proposal}`;
  const aside = state === "marked" ? `proposed: ${proposal}` : state === "changed" && `was ${mark}; look again`;
  const [why, how] = whyEnterStops(student);
  const items = evidence.map(({ text, needsEyes }) => make("li", { className: needsEyes ? "doubt" : "fault" }, sentence(text)));
  return [
    make("h2", { className: state === "marked" ? "met" : "" }, heading, aside && make("small", {}, aside)),
    why && make("p", { className: state === "changed" ? "warning" : "aside" }, `${why} `, make("span", { className: "how" }, how)),
    items.length ? make("ul", {}, ...items) : make("p", {}, "Every file is there, and every check is met."),
    note && make("p", { className: "aside" }, note),
  ];
}

/** Why, and which key gives the proposal instead; nothing if Enter doesn't stop. @param {Student} student */
export function whyEnterStops({ state, mark, doubt, proposedLevel }) {
  const how = `Enter stops here. Once you have looked, Shift+Enter gives ${proposedLevel}.`;
  if (state === "changed") return [`You gave ${mark}, but ${doubt}, so they have no mark now.`, how];
  return state === "needs eyes" ? ["This one needs your eyes.", how] : [];
}

/** @param {Student} student @param {Rubric} rubric @param {(mark: number) => unknown} give */
export function levelsOf(student, { levels }, give) {
  return levels.map(({ mark, text, key }) => {
    const level = button("", () => give(mark));
    const words = key === String(mark) ? text : `${mark}: ${text}`;
    level.append(make("kbd", {}, key || " "), make("span", {}, words));
    level.title = words;
    level.className = `level ${mark === student.proposedLevel ? "proposed" : ""}`;
    level.ariaPressed = String(student.state === "marked" && mark === student.level);
    return level;
  });
}

/** @param {Rubric} rubric */
export function pointBoxesOf({ rows }) {
  return rows.map(({ points, text, key }) => {
    const box = make("input", { type: "number", min: "0", max: String(points), step: "any", required: true });
    return make("label", { className: "level" }, make("kbd", {}, key || " "), make("span", {}, text), box, `/ ${points}`);
  });
}

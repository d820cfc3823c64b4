/** What the checks found for one student, and the questions that `mark` left open. */

import { button, make, sentence } from "../dom.js";
import { stepThrough } from "./replay.js";

/** @import { Desk } from "./desk.js" */
/** @import { Form, Question, Student } from "./types.js" */

const MOST_QUESTIONS_FIRST = 2; // more would push the checks out of sight
const SIGNS = { met: "✓", fault: "✗", doubt: "?", "": "" };

/** @param {Desk} desk @param {Student} student */
export function checksOf(desk, student) {
  const reports = student.reports.map(reportOf).sort((one, other) => Number(other.open) - Number(one.open));
  const open = student.questions.filter(({ answer }) => !answer);
  const first = open.length > MOST_QUESTIONS_FIRST ? open.filter(({ kind }) => kind !== "which part").slice(0, MOST_QUESTIONS_FIRST) : open;
  return [
    make("h2", { className: "unseen" }, "Checks"),
    ...first.map((question) => questionOf(desk, question)),
    make("ul", { className: "forms" }, ...student.forms.map((form) => formOf(student, form))),
    ...student.notes.map((note) => make("p", { className: "remark" }, sentence(note))),
    ...reports,
    ...student.questions.filter((question) => !first.includes(question)).map((question) => questionOf(desk, question)),
  ];
}

/** @param {Student} student @param {Form} form */
function formOf(student, form) {
  const play = button(form.runs.length ? "Step through" : "Run", () => stepThrough(student, form), "quiet");
  play.ariaLabel = `${play.textContent} ${form.title}`;
  const words = make("span", {}, make("b", {}, `${SIGNS[form.tone]} ${form.title}`), ` ${form.summary}`);
  return make("li", { className: form.tone }, words, form.place && play);
}

/**
 * flowdeck's own report, in which the student's words are escaped. Its summary opens it, and its charts wait until then.
 * @param {string} html
 */
function reportOf(html) {
  const summary = make("div", { innerHTML: html.slice(0, html.indexOf("</p>")) }).querySelector(".summary");
  const body = make("div");
  const details = make("details", { className: "report", open: !summary?.classList.contains("met") }, make("summary", {}, summary), body);
  details.ontoggle = () => {
    if (details.open && !body.firstChild) body.innerHTML = html;
  };
  return details;
}

/** @param {Desk} desk @param {Question} question */
export function questionOf(desk, { id, text, choices, student = "", answer = "", guess = "" }) {
  const options = [{ value: "", label: "Not settled" }, ...choices];
  const shown = options.map(({ value, label }) => new Option(value && value === guess && !answer ? `Guess: ${label}` : label, value));
  const menu = make("select", {}, ...shown);
  menu.value = answer || guess;
  const settle = () =>
    desk.run(async () => {
      if (menu.value === answer) return;
      desk.say("Checking again…");
      await desk.decide("answer", { student, question: id, was: answer, value: menu.value });
      await desk.refresh();
    });
  return make("div", { className: `question ${answer ? "" : "open"}` }, make("label", {}, text, menu), button("Settle", settle));
}

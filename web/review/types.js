// What src/flowdeck/review/ gives the page. A mark that is a string is ready to show, and is empty if there is none.

/**
 * @typedef {object} Rubric  It has either levels or rows.
 * @property {string} top
 * @property {string} note
 * @property {{mark: number, text: string, key: string}[]} levels
 * @property {{points: number, text: string, key: string}[]} rows
 */

/**
 * @typedef {object} Entry  A student in the list of the class.
 * @property {string} id
 * @property {string} who
 * @property {"marked" | "clear-cut" | "needs eyes" | "changed"} state
 * @property {string} mark
 * @property {string} proposal  Such as "at most 4".
 * @property {string} version  It goes back with a decision, which is refused if the student has changed since.
 */

/** @typedef {{title: string, folder: string, rubric: Rubric, students: Entry[]}} ClassList  `folder` tells it from another. */
/** @typedef {"met" | "fault" | "doubt" | ""} Tone */
/** @typedef {{name: string, id: string, tone?: Tone, remark?: string}} HandedFile  One that has no copy has no id. */
/** @typedef {{part: number, form: number}} Place  Of a program, in a student's results. */
/** @typedef {{title: string, entries: string[], seed: number}} Replay */
/** @typedef {{title: string, tone: Tone, summary: string, place: Place | null, runs: Replay[]}} Form */
/** @typedef {{id: string, kind: string, text: string, choices: {value: string, label: string}[], student?: string, answer?: string, guess?: string}} Question */

/**
 * @typedef {object} Work
 * @property {string[]} flags
 * @property {string} doubt  Why their mark must be confirmed again.
 * @property {number | null} level  Their mark, as a number.
 * @property {number} proposedLevel
 * @property {number[]} points  For each row of the rubric: those given, or else those proposed.
 * @property {number} total  The mark that those points give.
 * @property {{text: string, needsEyes: boolean}[]} evidence
 * @property {string} work  A digest of their files. It goes back with a comment, to say what that is about.
 * @property {string} comment
 * @property {string} oldComment  On files that have changed since. It is not sent to them.
 * @property {string[]} reusable
 * @property {string[]} notes
 * @property {Question[]} questions
 * @property {HandedFile[]} files
 * @property {Form[]} forms
 * @property {string[]} reports  The HTML of their feedback page's sections.
 */

/** @typedef {Entry & Work} Student */

/**
 * @typedef {{note?: string, drawing?: {faults: string[], pictures: string[]}} & (
 *   {kind: "pages", sizes: [width: number, height: number][]} | {kind: "photo"} | {kind: "svg"} | {kind: "none"} |
 *   {kind: "html", html: string} | {kind: "text", lines: import("../player/types.js").Pieces[]}
 * )} Preview
 */

/** @typedef {{id: string, title: string, needsEyes: boolean, size: number, unmarked: number}} GroupHeading */
/** @typedef {Entry & {evidence: string, others: string[], outcome: string}} Member */
/** @typedef {GroupHeading & {members: Member[]}} Group */
/** @typedef {{title: string, sides: {id: string, who: string, file: string, place: Place}[]}} Likeness  In one part. */
/** @typedef {Likeness[]} Ring  Of students whose programs are alike. */

/**
 * @typedef {object} Overview
 * @property {string} mean
 * @property {{label: string, marked: number, proposed: number}[]} spread
 * @property {GroupHeading[]} faults
 * @property {{question: Question, file: HandedFile}[]} strays
 * @property {Ring[]} rings
 */

/** @typedef {{choice: "column" | "out_of", message: string, values: string[]}} Needed */

/**
 * @typedef {object} Filled
 * @property {string} summary
 * @property {[heading: string, lines: string[]][]} problems
 * @property {string[]} notes
 * @property {{id: string, who: string, rows: {key: string, who: string}[]}[]} unmatched
 * @property {string} gradebook  In base 64, as the zip of feedback is.
 * @property {string} feedback
 */

/** @typedef {{message: string, action: number, student: string, warning: string}} Done */

export {};

// What the page and the engine say about editing a chart. src/flowdeck/workbench/drawing.py makes the answers.

/**
 * @typedef {object} Blank  One box of a form.
 * @property {string} name
 * @property {string} label
 * @property {string} value
 * @property {string} example
 * @property {boolean} isOptional
 * @property {string[]} signs  Those worth a key of their own.
 * @property {string[]} choices  If it takes only one of these.
 */

/** @typedef {{kind: string, title: string, purpose: string, blanks: Blank[]}} Addition */

/**
 * @typedef {object} Gap  A place on an arrow where something can be put.
 * @property {"gap"} is
 * @property {number} key  Keys run in the order of the text, and hold only for one text.
 * @property {number} x  In the chart's own units,
 * @property {number} y  as is this.
 * @property {string} words  Where it is.
 * @property {boolean} mayReturn
 */

/**
 * @typedef {object} Shown  A statement, or a function's heading. A counted loop has three, with one key.
 * @property {"symbol" | "function"} is
 * @property {number} key
 * @property {number} statements  More than one, for declarations that share a symbol.
 * @property {number} line
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {string} shape  A symbol's kind, or "jump" for an Exit or a Continue.
 * @property {string} words
 * @property {Blank[]} blanks
 * @property {[number, number]} within  The keys of all that moves with it, and of the gap at each end.
 * @property {boolean} isAPart  It is deleted alone, as an Else If is.
 * @property {{title: string, blanks: Blank[]}} [branch]  The further test that can follow it.
 * @property {Blank[]} [renaming]  If it has a variable: which one, and its new name.
 * @property {number} [newElse]  The gap that would give it an Else.
 */

/** @typedef {Gap | Shown} Handle */

/**
 * @typedef {object} Editing
 * @property {Record<string, Handle[]>} handles  By chart, in the order of their keys.
 * @property {Addition[]} additions
 * @property {Blank[]} newFunction
 * @property {string[]} variables
 * @property {string[]} functions
 * @property {boolean} isEmpty
 */

/**
 * @typedef {object} Gesture
 * @property {"add" | "add_branch" | "add_function" | "reword" | "rename" | "delete" | "move" | "copy"} action
 * @property {number} [symbol]
 * @property {number} [statements]
 * @property {number} [gap]
 * @property {string} [kind]
 * @property {Record<string, string>} [answers]
 */

/**
 * @typedef {object} Outcome
 * @property {{text: string, focus: number, lines: string[]} | null} made  Null if it is refused.
 * @property {import("../engine/types.js").Problem | null} remark  Why it is refused, or a caution.
 * @property {Record<string, string> | null} inQuotes  Other answers, if these look like a message that lacks quotes.
 */

export {};

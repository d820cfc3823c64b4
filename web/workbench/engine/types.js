// What the page and the engine say to each other. src/flowdeck/workbench/ makes all the answers.

/**
 * @typedef {object} Program
 * @property {string} main  The file that starts it. Its ending says the language: .py, or else pseudocode.
 * @property {Record<string, string>} files  Texts, by path. Those that aren't code are there for a run to read.
 * @property {string} [notation]  Of pseudocode, if it is not to be recognised: as in Analysis.
 * @property {boolean} [isLanguageChosen]  By the student, so that it is never changed for them.
 * @property {{xml: string, part: string, text: string}} [drawing]  From draw.io. It is charted and run while `main` has its text.
 * @property {boolean} [onlyReachable]  Leave out the functions that it never calls.
 */

/**
 * @typedef {object} Problem
 * @property {"error" | "warning" | "note"} severity
 * @property {string} file  One of the program's paths, or "".
 * @property {number | null} line  From 1.
 * @property {string} message  Plain text, with code between backticks.
 * @property {string} hint
 */

/**
 * @typedef {object} Chart
 * @property {string} name
 * @property {string} svg  Safe to use as markup. A symbol is `.node[data-name][data-line]`.
 * @property {string[]} [words]  The chart as numbered sentences, for someone who can't see it.
 * @property {string[] | null} [wordsByPseudocode]  The same for Python, numbered by the pseudocode written from it.
 * @property {string} file  The source of its function,
 * @property {number} firstLine  and the lines that it spans there. A script's span may enclose other charts'.
 * @property {number} lastLine
 */

/** @typedef {"" | "both" | "other" | "neither" | "cpp"} Doubt  Of a text with signs of the other language: those in which it is valid. C++ is like neither. */

/**
 * @typedef {object} Analysis
 * @property {Problem[]} problems
 * @property {Chart[] | null} charts  Null if the text is too broken to draw.
 * @property {Record<string, {file: string, line: number}>} origins  The source of each symbol's `data-line`.
 * @property {string} notation  "python", "textbook", "classroom", "classroom1", "cambridge", "aqa", "ocr", "ap" or "flowgorithm".
 * @property {Doubt} doubt
 * @property {boolean} [isDrawn]  The charts are the program's `drawing`, as it was read.
 * @property {import("../drawing/types.js").Editing} [editing]  Of pseudocode that has charts.
 */

/** @typedef {{name: string, text: string, problems: Problem[]}} OtherForm */

/**
 * @typedef {object} RunSettings
 * @property {string[]} entries  All that has been typed so far.
 * @property {number} seed  A whole number. Keep it for the length of a run.
 * @property {string[]} [options]  Such as ["--players", "3"].
 * @property {number} [mostSteps]  Of `run`, in place of the usual limit.
 * @property {boolean} [asChecked]  Read the program as a check does, which runs Python as far as a misspelt name.
 */

/**
 * @typedef {object} RunResult
 * @property {"waiting" | "finished" | "failed" | "stopped"} state  "waiting" wants an entry; "stopped" met a limit.
 * @property {({output: string} | {entry: string})[]} transcript  From the start.
 * @property {Problem | null} error
 * @property {Record<string, string>} written  The files that it wrote.
 */

/**
 * @typedef {object} Trace
 * @property {any} program  For the player's `load`,
 * @property {any} run  with this.
 * @property {{columns: string[], rows: string[][], steps: number[], omitted: number}} table  `steps` has each
 *   row's step in the player. Of a very long run, the last `omitted` rows are left out.
 * @property {Problem | null} error
 * @property {Record<string, string>} written  The files that it wrote.
 */

/**
 * @typedef {object} CheckResult
 * @property {string} requirement
 * @property {string} text
 * @property {"met" | "not met" | "not checked"} verdict
 * @property {[string, string][]} details  Labels and words: Entries, Expected, Happened, Hint, Why.
 * @property {RunSettings | null} replay  For `trace`: the run that shows it.
 */

/**
 * @typedef {object} CheckReport  What `flowdeck check --format json` prints, and a little more.
 * @property {string} against
 * @property {boolean} passed
 * @property {"met" | "not met" | "not checked"} verdict
 * @property {string} summary
 * @property {Problem[]} errors  What keeps the program from running at all.
 * @property {CheckResult[]} checks
 * @property {string[]} warnings
 * @property {{kind: string, message: string}[]} [faults]  Of a drawing.
 * @property {string[]} left_to_marker
 * @property {string[]} arrows_not_taken
 * @property {boolean} needsRealPython  Some checks could be made only with `realPython`.
 */

/** @typedef {{title?: string, name?: string, course?: string, paper?: "letter" | "a4"}} Heading */

/** @typedef {"pdf" | "png" | "svg" | "drawio" | "fprg"} ChartFormat */

/** @typedef {{name: string, type: string, bytes: Uint8Array<ArrayBuffer>}} MadeFile */

/**
 * @typedef {object} Download
 * @property {MadeFile[]} files
 * @property {MadeFile | null} zip  All of them in one, if there are several.
 * @property {string[]} warnings
 * @property {Record<string, CheckReport>} [reports]  Of a hand-in: how each part fares.
 */

/**
 * @typedef {object} Status
 * @property {"engine" | "documents" | "python"} part  "documents" is the PDF engine; "python" is real Python.
 * @property {"idle" | "loading" | "ready" | "failed"} state
 * @property {number} fraction  Of the download.
 * @property {number} megabytes  The size of the download.
 * @property {string} message  Why it failed.
 */

/**
 * @typedef {object} Part
 * @property {string} id  ASSIGNMENT/NAME, which no other part of the course has.
 * @property {string} name
 * @property {string} title
 * @property {string} changesFrom  The `id` of the part that this one starts from, or "".
 * @property {string} language  That a new draft is in.
 * @property {boolean} hasSolution  For `loadSolution`.
 * @property {{name: string, least: number, most: number}[]} options  What its run may be given, as `--NAME VALUE`.
 */

/**
 * @typedef {object} Assignment
 * @property {string} name
 * @property {string} title
 * @property {string} page  Its address, from the workbench's.
 * @property {string[]} handsIn  The kinds of file: "flowchart", "pseudocode", "source", "program" or "zip".
 * @property {Part[]} parts
 */

/**
 * @typedef {object} Opened  One of the programs in a file.
 * @property {string} title  What tells it from the others, if there are any.
 * @property {string[]} notes  Which lines were taken, and any doubts.
 * @property {Program} program
 */

/**
 * @typedef {object} Catalog
 * @property {string} site  Its name.
 * @property {string} course  Its name for a heading, or "" if it has none of its own.
 * @property {"letter" | "a4"} paper
 * @property {string} licences  The address of the page that lists what the workbench is made from.
 * @property {Record<string, {name: string, title: string, suffixes: string[], is_translated: boolean}>} languages
 * @property {Assignment[]} assignments
 * @property {{name: string, title: string, program: Program, analysis: Analysis}[]} examples  The first is for a
 *   newcomer. Each has its analysis, to show before the engine has loaded.
 * @property {{keywords: string[], firstWords: string[]}} words  Pseudocode's, in small letters.
 */

export {};

/** The editor, which shows one file of the desk's program and passes every change to the desk. */

import * as commands from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, Transaction } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightActiveLineGutter, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { make, sentence } from "../../dom.js";
import { isTranslated, languageOf } from "../work/program.js";
import { difference } from "./difference.js";
import { hangingLines } from "./hanging-lines.js";
import { keepHistories, recallHistories } from "./kept-history.js";
import { SYNTAX } from "./languages.js";

/** @import { ViewUpdate } from "@codemirror/view" */
/** @import { Problem } from "../engine/types.js" */
/** @import { Desk } from "../work/desk.js" */

/** @type {Record<string, string>} */
const PLACEHOLDERS = {
  pseudocode:
    'Type or paste your program here. Try:\n\nDisplay "What is your name?"\nInput name\nDisplay "Hello, ", name' +
    "\n\nOr draw it: choose + on the flowchart.",
  python: 'Type or paste your program here. Try:\n\nname = input("What is your name? ")\nprint("Hello,", name)',
  cpp:
    "Type or paste your program here. Try:\n\n#include <iostream>\nusing namespace std;\n\n" +
    'int main()\n{\n    cout << "Hello" << endl;\n}',
};

/**
 * Events:
 * - `cursor`: the user has put the cursor on another line.
 * - `change`: the text or the file is another. `canUndo` and `canRedo` may have changed.
 */
export class Editor extends EventTarget {
  /** The file that is showing. */
  path = "";
  /** Whether the last change pasted in most of the text. */
  wasPasted = false;
  /**
   * The other files that have been shown, each with its cursor and history.
   * @type {Map<string, EditorState>}
   */
  #setAside = new Map();
  #language = new Compartment();
  #desk;

  /**
   * @param {HTMLElement} parent
   * @param {Desk} desk
   */
  constructor(parent, desk) {
    super();
    this.#desk = desk;
    this.view = new EditorView({ parent });
    this.view.dom.inert = true; // until something is open. Meanwhile a click gives `parent` the focus, to pass on
    desk.addEventListener("open", () => {
      this.#setAside = recallHistories(desk, (path) => this.#extensions(path));
      this.#load(desk.program.main);
      this.view.dom.inert = false;
      if (document.activeElement === parent) this.view.focus();
    });
    // The last moment that a phone's browser is sure to give a page, and a reload gives it too.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) keepHistories(desk, new Map(this.#setAside).set(this.path, this.view.state));
    });
    desk.addEventListener("edit", () => this.#catchUp());
  }

  /** The cursor's line, from 1. */
  get line() {
    return lineOfCursor(this.view.state);
  }

  get canUndo() {
    return commands.undoDepth(this.view.state) > 0;
  }

  get canRedo() {
    return commands.redoDepth(this.view.state) > 0;
  }

  undo() {
    commands.undo(this.view);
  }

  redo() {
    commands.redo(this.view);
  }

  /**
   * Replaces the file's text, as one step of the undo history. Neither the focus nor the chart's view moves.
   * @param {string} text
   */
  applyText(text) {
    this.view.dispatch({ changes: this.#changesTo(text), annotations: commands.isolateHistory.of("full") });
  }

  /** @param {string} path */
  showFile(path) {
    if (path === this.path || !Object.hasOwn(this.#desk.program.files, path)) return;
    this.#setAside.set(this.path, this.view.state);
    this.#load(path);
  }

  /**
   * Puts the cursor at a line's first word, and brings it into view.
   * @param {string} path
   * @param {number} number
   */
  goTo(path, number) {
    this.showFile(path);
    const anchor = wordsOfLine(this.view.state, number).from;
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { yMargin: 60 }) });
  }

  /** @param {Problem[]} problems */
  markProblems(problems) {
    const { state } = this.view;
    const here = problems.filter(({ file, line }) => line && (file || this.#desk.program.main) === this.path);
    const diagnostics = here.map(({ severity, line, message, hint }) => ({
      ...wordsOfLine(state, line ?? 1),
      severity: severity === "note" ? /** @type {const} */ ("info") : severity,
      message,
      renderMessage: () => make("div", {}, sentence(message), hint && make("p", { className: "hint" }, sentence(hint))),
    }));
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }

  /** @param {string} path */
  #load(path) {
    this.path = path;
    this.wasPasted = false;
    const doc = this.#desk.program.files[path];
    this.view.setState(this.#setAside.get(path) ?? EditorState.create({ doc, extensions: this.#extensions(path) }));
    this.view.scrollDOM.scrollTop = 0;
    this.#catchUp();
    this.dispatchEvent(new Event("change"));
  }

  /** Follows a change that wasn't typed here: another tab's, or a change of language. */
  #catchUp() {
    const { main, files } = this.#desk.program;
    if (!Object.hasOwn(files, this.path)) {
      this.path = main;
      this.view.dispatch({ effects: this.#language.reconfigure(this.#languageSupport(main)) });
    }
    if (files[this.path] === this.view.state.doc.toString()) return;
    const annotations = [Transaction.remote.of(true), commands.isolateHistory.of("full")];
    this.view.dispatch({ changes: this.#changesTo(files[this.path]), annotations });
  }

  /** @param {string} text */
  #changesTo(text) {
    return difference(this.view.state.doc.toString(), text.replace(/\r\n?/g, "\n"));
  }

  /** @param {ViewUpdate} update */
  #onUpdate({ docChanged, state, startState, transactions }) {
    if (docChanged) {
      const isPaste = transactions.some((each) => each.isUserEvent("input.paste"));
      this.wasPasted = isPaste && transactions.some((each) => insertedLength(each) > state.doc.length / 2);
      if (!transactions.some((each) => each.annotation(Transaction.remote))) {
        const { program } = this.#desk;
        this.#desk.edit({ ...program, files: { ...program.files, [this.path]: state.doc.toString() } });
      }
      this.dispatchEvent(new Event("change"));
    }
    const wasMoved = transactions.some((each) => each.selection);
    if (wasMoved && lineOfCursor(state) !== lineOfCursor(startState)) this.dispatchEvent(new Event("cursor"));
  }

  /** @param {string} path */
  #languageSupport(path) {
    const { program } = this.#desk;
    const language = languageOf({ ...program, main: path });
    const isData = path !== program.main && !isTranslated(program);
    return isData ? [] : [SYNTAX[language], placeholder(PLACEHOLDERS[language])];
  }

  /** @param {string} path */
  #extensions(path) {
    return [
      lintGutter(),
      lineNumbers(),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      hangingLines,
      commands.history(),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      this.#language.of(this.#languageSupport(path)),
      keymap.of([...commands.defaultKeymap, ...commands.historyKeymap, ...searchKeymap, commands.indentWithTab]),
      EditorView.contentAttributes.of({ "aria-label": "Your program", "aria-describedby": "leaving-hint", tabindex: "0" }),
      // A dropped file opens as a program of its own: see the library.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.updateListener.of((update) => this.#onUpdate(update)),
    ];
  }
}

/** @param {EditorState} state */
const lineOfCursor = (state) => state.doc.lineAt(state.selection.main.head).number;

/**
 * @param {EditorState} state
 * @param {number} number
 */
function wordsOfLine({ doc }, number) {
  const { from, to, text } = doc.line(Math.max(1, Math.min(number, doc.lines)));
  return { from: to - text.trimStart().length, to: text.trim() ? from + text.trimEnd().length : to };
}

/** @param {Transaction} transaction */
function insertedLength({ changes }) {
  let length = 0;
  changes.iterChangedRanges((_from, _to, newFrom, newTo) => (length += newTo - newFrom));
  return length;
}

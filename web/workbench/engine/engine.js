// All that the page can ask of flowdeck's Python, which runs in workers.

import { nextFrame } from "../../dom.js";
import { catalog, solutions } from "./built.js";
import { download, fetched, isStored, sizeOf } from "./downloads.js";
import { EngineError } from "./errors.js";
import { keepForOffline } from "./offline.js";
import { PythonWorker } from "./python-worker.js";

/** @import * as T from "./types.js" */

export { catalog, EngineError };

const CORE = ["worker", "interpreter", "library", "flowdeck"];
const DOCUMENTS = [...CORE, "tools", "more-library", "typst", "documents", "font"];
const IN_CJK_FONT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Bopomofo}\u3000-\u30ff\uff01-\uffee]/u;
const NO_FONT = "The font for Chinese, Japanese and Korean could not be fetched. Check your connection, and make the files again.";
const IDLE_BEFORE_WARMING = 1500;

/**
 * @param {string} part  Its `id`.
 * @returns {Promise<T.Program>}
 */
export async function loadSolution(part) {
  if (!Object.hasOwn(solutions, part)) throw new EngineError("refused", "This site has no such solution.");
  return JSON.parse(await (await fetched(solutions[part])).text());
}

/**
 * The font for Chinese, Japanese and Korean is large, so it is fetched only for words that need it.
 * @param {unknown} words  Any data that has them.
 */
const fontsFor = (words) => (IN_CJK_FONT.test(JSON.stringify(words)) ? ["cjk-font"] : []);

/** Its events are "status", whose detail is a Status, and "update", when a reload would bring a newer site. */
export class Engine extends EventTarget {
  /** @type {Map<T.Status["part"], T.Status>} */
  #statuses = new Map();
  // The live worker never runs a program, so the chart follows the text whatever a run is doing.
  #live = new PythonWorker({ packs: CORE }, this.#reporter("engine"));
  #runner = new PythonWorker({ packs: [...CORE, "tools"] });
  #python = new PythonWorker({ packs: [...CORE, "tools", "more-library"], isolated: true }, this.#reporter("python"));
  #documents = new PythonWorker({ packs: DOCUMENTS }, this.#reporter("documents"));
  /** @type {Promise<unknown>} */
  #lastAnalysis = Promise.resolve();
  #analyses = 0;
  #firstFrame = nextFrame(); // loading Python would compete with it

  async start() {
    await this.#whenLive();
    // The first reading imports most of the code, so have it done before the first edit.
    if (!this.#analyses) this.#live.ask("analyse", { program: catalog.examples[0].program }).catch(() => {});
    keepForOffline(() => this.dispatchEvent(new Event("update")));
    setTimeout(() => this.#warmRunner(), IDLE_BEFORE_WARMING);
  }

  retry() {
    this.#live.start().catch(() => {}); // the status says so
  }

  /** @param {T.Status["part"]} part */
  status(part) {
    return /** @type {T.Status} */ (this.#statuses.get(part));
  }

  /** Ends any run, trace or check. */
  stop() {
    if (this.#python.isBusy) this.#python.stop();
    if (this.#runner.isBusy) {
      this.#runner.stop();
      this.#warmRunner();
    }
  }

  /**
   * @param {T.Program} program
   * @param {boolean} isQuick  Leave out what the charts need not wait for: advice, `words`, `doubt` and `editing`.
   * @returns {Promise<T.Analysis | null>} Null if a later call overtook this one.
   */
  analyse(program, isQuick = false) {
    const own = ++this.#analyses;
    const isLatest = () => own === this.#analyses;
    const analysis = Promise.all([this.#lastAnalysis, this.#whenLive()])
      .then(() => (isLatest() ? this.#live.ask("analyse", { program, is_quick: isQuick }) : null))
      .then((answer) => (isLatest() ? answer : null));
    this.#lastAnalysis = analysis.catch(() => {});
    return analysis;
  }

  /**
   * @param {T.Program} program
   * @param {string} [language]
   * @returns {Promise<T.OtherForm>}
   */
  otherForm(program, language) {
    return this.#askLive("other_form", { program, language });
  }

  /**
   * @param {T.Program} program
   * @returns {Promise<T.Doubt>}
   */
  languageDoubt(program) {
    return this.#askLive("language_doubt", { program });
  }

  /**
   * The text that a gesture on the chart would leave.
   * @param {T.Program} program
   * @param {import("../drawing/types.js").Gesture} gesture
   * @returns {Promise<import("../drawing/types.js").Outcome>}
   */
  edit(program, gesture) {
    return this.#askLive("edit", { program, gesture });
  }

  /**
   * The programs that they hold.
   * @param {{name: string, bytes: Uint8Array | ArrayBuffer}[]} files
   * @returns {Promise<T.Opened[]>}
   */
  async openFiles(files) {
    const encoded = files.map(({ name, bytes }) => ({ name, data: toBase64(new Uint8Array(bytes)) }));
    return (await this.#askLive("open_files", { files: encoded })).choices;
  }

  /**
   * @param {T.Program} program
   * @param {T.RunSettings} settings
   * @returns {Promise<T.RunResult>}
   */
  run(program, settings) {
    return this.#runner.ask("run", { program, settings });
  }

  /**
   * @param {T.Program} program
   * @param {T.RunSettings} settings
   * @returns {Promise<T.Trace>}
   */
  trace(program, settings) {
    return this.#runner.ask("trace", { program, settings });
  }

  /**
   * @param {T.Program} program
   * @param {T.RunSettings} settings
   * @returns {Promise<T.RunResult>}
   */
  runPython(program, settings) {
    return this.#python.ask("run_python", { program, settings });
  }

  /**
   * @param {T.Program} program
   * @param {string} part  Its `id`.
   * @returns {Promise<T.CheckReport>}
   */
  check(program, part, { realPython = false } = {}) {
    return (realPython ? this.#python : this.#runner).ask("check", { program, part, real_python: realPython });
  }

  /**
   * @param {T.Program} program
   * @param {T.ChartFormat} kind
   * @param {T.Heading} heading
   * @param {string} name  What the files' names begin with, in place of the program's.
   */
  exportChart(program, kind, heading, name = "") {
    return this.#make("export_chart", { program, kind, heading, name }, kind === "pdf" || kind === "png");
  }

  /**
   * @param {T.Program} program
   * @param {"pdf" | "txt"} kind
   * @param {T.Heading} heading
   * @param {string} name
   */
  exportPseudocode(program, kind, heading, name = "") {
    return this.#make("export_pseudocode", { program, kind, heading, name }, kind !== "txt");
  }

  /**
   * @param {string} assignment
   * @param {Record<string, T.Program>} parts  By each part's `name`.
   * @param {T.Heading} heading
   * @param {{flowchart?: T.ChartFormat, pseudocode?: "pdf" | "txt"}} [formats]
   */
  handIn(assignment, parts, heading, { flowchart = "pdf", pseudocode = "pdf" } = {}) {
    return this.#make("hand_in", { assignment, parts, heading, flowchart, pseudocode }, true);
  }

  /**
   * The download that would let PDFs with these words be made offline: 0 if the browser has kept it all.
   * @param {unknown} words
   */
  async megabytesForOffline(words) {
    const packs = [...DOCUMENTS, ...fontsFor(words)];
    const stored = await Promise.all(packs.map(isStored));
    return sizeOf(packs.filter((_, index) => !stored[index])) / 1e6;
  }

  /** @param {unknown} words */
  async fetchForOffline(words) {
    await this.#fetchForDocuments([...DOCUMENTS, ...fontsFor(words)]);
  }

  /** @param {string[]} packs */
  #fetchForDocuments(packs) {
    const [report, megabytes] = [this.#reporter("documents"), sizeOf(packs) / 1e6];
    /** @param {"loading" | "idle"} state */
    const say = (state, fraction = 1) => report({ state, fraction, megabytes, message: "" });
    return download(packs, (fraction) => say("loading", fraction)).finally(() => say("idle"));
  }

  /**
   * @param {string} request
   * @param {object} args
   */
  async #askDocuments(request, args) {
    // Without its font a document is still made, with a warning that lists the characters.
    const fonts = await this.#fetchForDocuments(fontsFor(args)).catch(() => null);
    const made = await this.#documents.ask(request, args, fonts ?? []);
    return fonts ? made : { ...made, warnings: [NO_FONT, ...made.warnings] };
  }

  /**
   * @param {string} request
   * @param {object} args
   * @param {boolean} needsTypesetter
   * @returns {Promise<T.Download>}
   */
  async #make(request, args, needsTypesetter) {
    const made = await (needsTypesetter ? this.#askDocuments(request, args) : this.#askLive(request, args));
    return { ...made, files: made.files.map(decoded), zip: made.zip && decoded(made.zip) };
  }

  /**
   * @param {string} request
   * @param {object} args
   */
  async #askLive(request, args) {
    await this.#whenLive();
    return this.#live.ask(request, args);
  }

  /** After a failed download, this waits for a retry that succeeds. */
  async #whenLive() {
    await this.#firstFrame;
    if (this.status("engine").state !== "failed") this.retry();
    while (this.status("engine").state !== "ready") {
      await new Promise((resolve) => this.addEventListener("status", resolve, { once: true }));
    }
  }

  #warmRunner() {
    this.#runner.start().catch(() => {}); // a run will try again, and say why
  }

  /**
   * @param {T.Status["part"]} part
   * @returns {(status: Omit<T.Status, "part">) => void}
   */
  #reporter(part) {
    return (status) => {
      this.#statuses.set(part, { part, ...status });
      this.dispatchEvent(new CustomEvent("status", { detail: this.status(part) }));
    };
  }
}

/** @param {Uint8Array} bytes */
function toBase64(bytes) {
  const STRIDE = 8192; // a call takes only so many arguments
  let text = "";
  for (let start = 0; start < bytes.length; start += STRIDE) {
    text += String.fromCharCode(...bytes.subarray(start, start + STRIDE));
  }
  return btoa(text);
}

/**
 * @param {{name: string, type: string, data: string}} file
 * @returns {T.MadeFile}
 */
function decoded({ name, type, data }) {
  return { name, type, bytes: Uint8Array.from(atob(data), (character) => character.charCodeAt(0)) };
}

// A worker: starts Pyodide from the packs that the page sends, then answers its requests. A request may bring more packs.

import { loadPyodide, version } from "pyodide";
// @ts-expect-error: the package has no types for this file
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { unpack } from "../packs.js";

/** @import { PyodideAPI } from "pyodide" */

const OWN_FILES = "pyodide/"; // in a pack, what Pyodide would fetch; any other path is a place on its disk
const [GRAPHVIZ, CPP_GRAMMAR] = ["graphviz.js", "cpp-grammar.js"];
const PAUSE_BEFORE_COLLECTING = 50;
// Once modules have been imported, what is left is set aside, so that later collections don't walk it.
const COLLECT = `
gc.collect()
if len(sys.modules) > modules:
    gc.freeze()
    modules = len(sys.modules)`;

/** @type {(request: string) => string} */
let answer;
/** @type {PyodideAPI} */
let pyodide;
let collecting = 0;

/** A request waits for the packs of the one before, which would otherwise be there only in part. */
let earlier = Promise.resolve();
self.onmessage = ({ data }) => (earlier = earlier.then(() => handle(data)));

/** @param {{id: number, packs: Blob[], request?: string}} message */
async function handle({ id, packs, request }) {
  try {
    const files = new Map((await Promise.all(packs.map(unpack))).flatMap((pack) => [...pack]));
    if (request) install(files);
    else answer = await start(files);
    if (files.has(CPP_GRAMMAR)) await supplyCppGrammar(files);
    self.postMessage({ id, reply: request && answer(request) });
    if (request && JSON.parse(request).name === "analyse") collectSoon();
  } catch (error) {
    self.postMessage({ id, crash: String(error) });
  }
}

/** Between keys, or every so often a key would wait while the garbage of all those before it was collected. */
function collectSoon() {
  clearTimeout(collecting);
  collecting = setTimeout(() => pyodide.runPython(COLLECT), PAUSE_BEFORE_COLLECTING);
}

/** @param {Map<string, Uint8Array<ArrayBuffer>>} files */
async function start(files) {
  const ownFile = (/** @type {string} */ name) => files.get(OWN_FILES + name);
  // Pyodide is given its files in place of the network, which no worker needs.
  self.fetch = async (address) => {
    const file = ownFile(String(address).split("/").pop() ?? "");
    if (!file) throw new TypeError("the workbench has no network");
    return new Response(file, { headers: { "Content-Type": "application/wasm" } });
  };
  pyodide = await orFailure(
    loadPyodide({
      indexURL: `file:///${version}/`,
      lockFileContents: new TextDecoder().decode(ownFile("pyodide-lock.json")),
      createPyodideModule,
      jsglobals: {},
      env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0", PYTHONPATH: "/lib/packages:/lib/more-library.zip" },
    }),
  );
  install(files);
  supplyMemoryGauge();
  const graphviz = files.get(GRAPHVIZ);
  if (graphviz) await supplyGraphviz(graphviz);
  files.clear();
  // As on the command line, the collector would otherwise walk the modules and each tree over and over.
  pyodide.runPython("import gc, sys; gc.set_threshold(200_000); modules = 0");
  return pyodide.pyimport("flowdeck.workbench.requests").answer;
}

/**
 * A browser that can't run the interpreter gets only a warning from Pyodide, and a promise that never settles.
 * @param {Promise<PyodideAPI>} loading
 */
async function orFailure(loading) {
  const instantiate = WebAssembly.instantiateStreaming;
  /** @type {Promise<never>} */
  const failure = new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...args) => {
      const instance = instantiate(...args);
      instance.catch(reject);
      return instance;
    };
  });
  return Promise.race([loading, failure]);
}

/** @param {Map<string, Uint8Array>} files */
function install(files) {
  const { FS } = pyodide;
  for (const [path, bytes] of files) {
    if (!path.startsWith("/")) continue;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes, { canOwn: true });
  }
  if (files.size) pyodide.runPython("import importlib; importlib.invalidate_caches()");
}

/** The runner limits a program's memory by way of Python's `resource` module, which Pyodide lacks. */
function supplyMemoryGauge() {
  const { _module: interpreter } = /** @type {any} */ (pyodide);
  const getrusage = () => ({ ru_maxrss: interpreter.HEAPU8.length / 1024 });
  pyodide.registerJsModule("resource", { RUSAGE_SELF: 0, getrusage });
}

/** @param {Uint8Array<ArrayBuffer> | undefined} script */
function imported(script) {
  return import(URL.createObjectURL(new Blob(script && [script], { type: "text/javascript" })));
}

/** @param {Map<string, Uint8Array<ArrayBuffer>>} files */
async function supplyCppGrammar(files) {
  const { load } = await imported(files.get(CPP_GRAMMAR));
  const rows = await load(files.get("web-tree-sitter.wasm"), files.get("tree-sitter-cpp.wasm"));
  pyodide.registerJsModule("cpp_grammar", { rows });
}

/** @param {Uint8Array<ArrayBuffer>} script */
async function supplyGraphviz(script) {
  const viz = await (await imported(script)).instance();
  const draw = (/** @type {string} */ text, /** @type {string} */ engine) => viz.renderString(text, { format: "svg", engine });
  pyodide.registerJsModule("browser_graphviz", { draw });
}

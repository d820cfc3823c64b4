/** Hands files to the browser's downloads. */

import { make } from "../../dom.js";
import { findPart } from "../course.js";
import { named, stemOf } from "../work/program.js";

/** @import { MadeFile } from "../engine/types.js" */
/** @import { Desk } from "../work/desk.js" */

/** Chromium drops downloads that come faster than about ten a second. */
const BETWEEN_FILES = 200;
const TIME_TO_SAVE = 60_000;

/** @param {MadeFile} file */
export function saveFile({ name, type, bytes }) {
  const href = URL.createObjectURL(new Blob([bytes], { type }));
  make("a", { href, download: name.replace(/^.*\//, "") }).click();
  setTimeout(() => URL.revokeObjectURL(href), TIME_TO_SAVE);
}

/** @param {MadeFile[]} files */
export function saveFiles(files) {
  files.forEach((file, index) => setTimeout(() => saveFile(file), index * BETWEEN_FILES));
}

/**
 * @param {string} name
 * @param {string} text
 * @returns {MadeFile}
 */
function textFile(name, text) {
  // As text/plain, some browsers would add .txt to the name.
  return { name, type: "application/octet-stream", bytes: new TextEncoder().encode(text) };
}

/**
 * @param {string} name
 * @param {string} text
 */
export function saveText(name, text) {
  saveFile(textFile(name, text));
}

/**
 * What the names of the open work's downloads begin with: "part1" for a part, and "My-game" for "My game!".
 * @param {Desk} desk
 */
export function fileStem({ work, ownPart }) {
  const fromTitle = work.title.match(/[\p{L}\p{M}\p{N}_]+/gu)?.join("-");
  return findPart(ownPart)?.name ?? fromTitle ?? stemOf(work.program.main);
}

/**
 * Just as it was typed. This needs no engine, so it works whatever else has failed.
 * @param {Desk} desk
 */
export function saveOwnText(desk) {
  const { files } = named(desk.program, fileStem(desk));
  saveFiles(Object.entries(files).map(([name, text]) => textFile(name, text)));
}

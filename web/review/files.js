/** A student's files, as they look. */

import { fill, make, sentence } from "../dom.js";
import { overlay } from "./overlay.js";
import { addressOf, get, Refusal } from "./server.js";

/** @import { HandedFile, Preview } from "./types.js" */
/** @import { Pieces } from "../player/types.js" */

/** Of one student's files; the others wait for a click. */
export const MOST_OPEN = 12;
const MOST_KEPT = 60;

/** @type {Map<string, Promise<Preview>>} */
const previews = new Map();

/** @param {string} student @param {HandedFile} file @returns {Promise<Preview>} */
function previewOf(student, { id }) {
  const key = `${id} ${student}`;
  const preview =
    previews.get(key) ??
    get("preview", { student, file: id }).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      previews.delete(key);
      return { kind: "none", note: `It can't be shown here: ${error.message}` };
    });
  previews.set(key, preview);
  if (previews.size > MOST_KEPT) previews.delete([...previews.keys()][0]);
  return preview;
}

/** One at a time, so as not to hold up the student who is showing. @param {string} student @param {HandedFile[]} files */
export async function fetchAhead(student, files) {
  for (const file of files.slice(0, MOST_OPEN)) {
    const { kind } = await previewOf(student, file);
    if (kind !== "pages" && kind !== "photo") continue;
    const picture = make("img", { src: addressOf("picture", { student, file: file.id, page: 0 }) });
    await new Promise((resolve) => (picture.onload = picture.onerror = resolve));
  }
}

/** @param {string} student is empty for a stray @param {HandedFile} file @param {boolean} isOpen */
export function fileView(student, file, isOpen) {
  const body = make("div", { className: "file-body" });
  const link = make("a", { href: addressOf("file", { student, file: file.id }), download: "" }, "Download");
  const summary = make("summary", { className: file.tone ?? "" }, file.name);
  const details = make("details", { open: isOpen }, summary, body);
  /** It has ended when the first picture, if there is one, has come. */
  const load = async () => {
    if (!details.open || body.firstChild) return;
    fill(body, make("p", { className: "remark waiting" }, "Opening…"));
    const preview = await previewOf(student, file);
    const isRepeated = preview.note && file.remark?.includes(preview.note);
    const remarks = [file.remark, !isRepeated && preview.note].map((text) => text && make("p", { className: "remark" }, sentence(text)));
    fill(body, ...remarks, ...asRead(file.name, preview), ...contentsOf(student, file, preview));
    const first = body.querySelector("img");
    if (first) await Object.assign(first, { loading: "eager" }).decode().catch(() => {});
  };
  summary.onclick = () => setTimeout(load);
  return { element: make("div", { className: "file" }, details, file.id && link), load };
}

/** @param {string} student @param {HandedFile} file @param {Preview} preview */
function contentsOf(student, { name, id }, preview) {
  /** @param {number} page */
  const address = (page) => addressOf("picture", { student, file: id, page });
  switch (preview.kind) {
    case "pages":
      return preview.sizes.map(([width, height], page) =>
        picture(`${name}, page ${page + 1}`, address(page), { width, height }),
      );
    case "photo":
      return [picture(name, address(0))];
    case "svg":
      return [picture(name, addressOf("file", { student, file: id }))];
    case "html": // which the server has cleaned
      return [make("div", { className: "document", innerHTML: preview.html, onclick: enlarge })];
    case "text":
      return [listing(preview.lines)];
    default:
      return [];
  }
}

/** A drawing as it was recovered, in markup that the server has escaped. @param {string} name @param {Preview} preview */
function asRead(name, { drawing, note }) {
  if (!drawing) return [];
  const clean = note ? "Part of it was left out, so look at that yourself." : "No fault of drawing was found.";
  const words = `This is the drawing as it was read. ${drawing.faults.length ? "Confirm each numbered fault." : clean}`;
  const pictures = drawing.pictures.map((innerHTML) => {
    const onclick = () => overlay(name, make("div", { className: "as-read", innerHTML }));
    return make("button", { type: "button", className: "page as-read", title: "Enlarge", innerHTML, onclick });
  });
  const faults = make("ol", { className: "drawing-faults" }, ...drawing.faults.map((text) => make("li", {}, sentence(text))));
  return [make("p", { className: "remark" }, words), faults, ...pictures];
}

/** @param {string} alt @param {string} src @param {{width?: number, height?: number}} size */
function picture(alt, src, size = {}) {
  const image = make("img", { loading: "lazy", alt, src, ...size });
  const frame = make("button", { type: "button", className: "page", title: "Enlarge" }, image);
  frame.onclick = () => overlay(alt, make("img", { className: "enlarged", alt, src }));
  image.onload = () => (image.style.background = "white"); // not before, or it would pass for a blank page
  image.onerror = () => frame.replaceWith(make("p", { className: "remark" }, `${alt} can't be shown here.`));
  return frame;
}

/** @param {MouseEvent} event */
function enlarge({ target }) {
  if (target instanceof HTMLImageElement && target.src) {
    overlay(target.alt, make("img", { className: "enlarged", alt: target.alt, src: target.src }));
  }
}

/** @param {Pieces[]} lines */
export function listing(lines) {
  const rows = lines.map((pieces) => make("li", {}, ...pieces.map(([className, text]) => make("span", { className }, text))));
  return make("ol", { className: "listing" }, ...rows);
}

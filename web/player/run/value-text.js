// A value on one line, and the labels of its parts.

import { counted } from "../../dom.js";

/** @import { Holder, Memory } from "./memory.js" */

const ROOM = 64; // characters
const OUTLINE_ROOM = 44;
const BRACKETS = { scope: "()", object: "()", tuple: "()", list: "[]", set: "{}", dictionary: "{}" };
const ORDINAL_ENDINGS = { one: "st", two: "nd", few: "rd" };
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });

/** The part that stands for the rest of a very long list. @param {string} label */
const isRemainder = (label) => label === "…";

export class ValueText {
  /** @param {Memory} memory @param {boolean} countsFromZero */
  constructor(memory, countsFromZero) {
    this.memory = memory;
    this.countsFromZero = countsFromZero;
  }

  /** In full if it is short; otherwise as much as says what it is. @param {string | number} value */
  of(value) {
    if (typeof value === "string") return value;
    return this.whole(value) ?? this.#outline(value);
  }

  /** An object's first fields, without what is inside them. @param {number} value */
  #outline(value) {
    const { kind, title, parts } = this.memory.holder(value);
    if (kind !== "object") return this.summary(value);
    const fields = [];
    let left = OUTLINE_ROOM - title.length;
    for (const [name, part] of parts) {
      const field = `${name}: ${typeof part === "string" ? part : this.summary(part)}`;
      left -= field.length + 2;
      fields.push(left < 0 ? "…" : field);
      if (left < 0) break;
    }
    return `${title}(${fields.join(", ")})`;
  }

  /** Unless that takes too much room. @param {string | number} value @returns {string | undefined} */
  whole(value, room = ROOM) {
    if (typeof value === "string") return value.length <= room ? value : undefined;
    const holder = this.memory.holder(value);
    const texts = [];
    let left = room - holder.title.length - 2;
    for (const [label, part] of holder.parts) {
      const name = label && `${label}: `;
      const text = left > 0 ? this.whole(part, left - name.length) : undefined;
      if (text === undefined) return undefined;
      texts.push(name + text);
      left -= name.length + text.length + 2;
    }
    const [open, close] = BRACKETS[holder.kind];
    return holder.title + open + texts.join(", ") + close;
  }

  /** @param {number} value */
  summary(value) {
    const { kind, title, parts } = this.memory.holder(value);
    if (kind === "object") return title;
    const [open, close] = BRACKETS[kind];
    const isCut = isRemainder(parts.at(-1)?.[0] ?? "");
    return open + (isCut ? `over ${counted(parts.length - 1, "item")}` : counted(parts.length, "item")) + close;
  }

  /** @param {Holder} holder @param {number} position */
  label(holder, position) {
    const [label] = holder.parts[position];
    if (holder.kind === "dictionary" && !isRemainder(label)) return `[${label}]`;
    return label || (holder.kind === "set" ? "" : `[${this.subscript(position)}]`);
  }

  /** Where arrays have bounds of their own the run doesn't know them, so it says "3rd". @param {number} position */
  subscript(position) {
    if (this.countsFromZero) return String(position);
    const form = /** @type {keyof typeof ORDINAL_ENDINGS} */ (ordinals.select(position + 1));
    return `${position + 1}${ORDINAL_ENDINGS[form] ?? "th"}`;
  }
}

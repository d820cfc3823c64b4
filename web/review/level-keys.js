/** The keys that give a level: its own, or its mark typed out. So the 0 of a typed 10 never gives 0. */

/** @import { Desk } from "./desk.js" */

const PAUSE = 1500; // milliseconds, after which a digit starts another number

let [typed, typedAt] = ["", 0];

export function endNumber() {
  typed = "";
}

/** @param {string} key */
export function isOfNumber(key) {
  return /^[\d.,]$/.test(key);
}

/** @param {Desk} desk @param {(mark: number) => unknown} give @returns {Record<string, () => unknown>} */
export function levelKeys(desk, give) {
  const { levels } = desk.list.rubric;
  /** @param {string} number */
  const levelOf = (number) => levels.find(({ mark }) => mark === Number(number));
  /** @param {string} sign */
  const type = (sign) => {
    if (performance.now() - typedAt > PAUSE) endNumber();
    const isLonger = `${typed}${sign}`.includes(".") || levels.some(({ mark }) => String(mark).startsWith(typed + sign));
    if (levelOf(typed) && !isLonger) endNumber(); // the marker has changed their mind
    [typed, typedAt] = [typed + sign, performance.now()];
    if (sign === ".") return;
    const [number, level] = [typed, levelOf(typed)];
    if (level) return give(level.mark);
    const all = levels.map(({ mark, key }) => (key && key !== String(mark) ? `${mark} (press ${key})` : mark)).join(", ");
    desk.run(() => desk.say(`${number} is not a level. The levels are ${all}.`, "doubt"));
  };
  return Object.fromEntries([
    ...levels.map(({ key, mark }) => [key.toLowerCase(), () => give(mark)]),
    ...[..."0123456789.,"].map((sign) => [sign, () => type(sign.replace(",", "."))]).filter(() => levels.length),
  ]);
}

// ESLint rules that hold scripts to the oldest browsers, which package.json lists. They are made from MDN's data.

import data from "@mdn/browser-compat-data" with { type: "json" };
import manifest from "../../package.json" with { type: "json" };

const MESSAGE = "One of the oldest browsers in package.json lacks it.";
const MDN_NAMES = { ios: "safari_ios" };
const INSTANCES = { Document: "document", Navigator: "navigator", Window: "window" };

/** "17.2" is before "17.10". */
const isNoLaterThan = (version, oldest) => version.replace("≤", "").localeCompare(oldest, "en", { numeric: true }) <= 0;

function isEverywhere(feature) {
  return Object.entries(manifest.oldestBrowsers).every(([browser, oldest]) =>
    [feature.__compat.support[MDN_NAMES[browser] ?? browser]].flat().some((support) => {
      const isPlain = !(support.flags || support.prefix || support.alternative_name);
      const isGone = support.version_removed && isNoLaterThan(support.version_removed, oldest);
      return isPlain && !isGone && support.version_added && isNoLaterThan(support.version_added, oldest);
    }),
  );
}

/** An event is listed as its handler. */
const partsOf = (features, owner = "") =>
  Object.entries(features)
    .filter(([, feature]) => feature.__compat)
    .map(([key, feature]) => {
      const name = key.replace(/_static$/, "").replace(/(.*)_event$/, "on$1");
      return { owner, name, feature, isSafe: isEverywhere(feature) };
    });

/** A linter can't tell what a name belongs to, so one that is safe anywhere is let through. */
function neverSafe(parts) {
  const safe = new Set(parts.filter((part) => part.isSafe).map((part) => part.name));
  return [...new Set(parts.map((part) => part.name))].filter((name) => !safe.has(name));
}

const owners = partsOf({ ...data.api, ...data.javascript.builtins });
const members = owners.filter((owner) => owner.isSafe).flatMap(({ name, feature }) => partsOf(feature, name));
const attributes = [data.html.global_attributes, ...Object.values(data.html.elements)]
  .flatMap((element) => partsOf(element))
  .filter(({ name }) => name !== "autocorrect"); // a browser that ignores it corrects nothing

/** Our own objects have such names too, so these are caught only after their owner's, as in `Promise.try`. */
const isPlainWord = (name) => /^[a-z]+$/.test(name) && !name.startsWith("on");

export const compatibilityRules = {
  "no-restricted-globals": [
    "error",
    ...neverSafe([...owners, ...partsOf(data.api.Window)]).map((name) => ({ name, message: MESSAGE })),
  ],
  "no-restricted-properties": [
    "error",
    ...neverSafe(members).filter((name) => !isPlainWord(name)).map((property) => ({ property, message: MESSAGE })),
    ...members.filter((member) => !member.isSafe).map(({ owner, name }) => ({ object: INSTANCES[owner] ?? owner, property: name, message: MESSAGE })),
  ],
  "no-restricted-syntax": [
    "error",
    {
      selector: `CallExpression[callee.property.name=setAttribute][arguments.0.value=/^(${neverSafe(attributes).join("|")})$/]`,
      message: MESSAGE,
    },
  ],
};

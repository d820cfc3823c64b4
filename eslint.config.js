import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";
import { compatibilityRules } from "./web/build/compatibility.js";

const PREFIXED_BY_ESBUILD = ["user-select"];
/** A browser that ignores these loses nothing that matters. */
const ONLY_A_FINISH = ["accent-color", "field-sizing", "forced-color-adjust", "overflow-anchor", "scrollbar-width"];

export default [
  { ...js.configs.recommended, files: ["**/*.js"] },
  {
    files: ["web/**/*.js", "docs/assets/pages/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      ...compatibilityRules,
      complexity: ["error", 15],
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["web/workbench/engine/workers/*.js"],
    languageOptions: { globals: { ...globals.worker, ...globals.serviceworker } },
  },
  { files: ["docs/assets/pages/*.js"], languageOptions: { sourceType: "script" } },
  { files: ["web/build/*.js"], languageOptions: { globals: globals.node } },
  {
    files: ["web/**/*.css", "docs/assets/pages/*.css"],
    plugins: { css },
    language: "css/css",
    // Baseline 2023 is what the oldest browsers in package.json all have.
    rules: { "css/use-baseline": ["error", { available: 2023, allowProperties: [...PREFIXED_BY_ESBUILD, ...ONLY_A_FINISH] }] },
  },
];

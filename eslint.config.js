import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  { files: ["web/**/*.js", "app/wasm/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["tests/web/*.js", "bench/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];

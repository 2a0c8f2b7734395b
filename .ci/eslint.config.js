import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { ignores: ["server/web/**"], languageOptions: { globals: globals.nodeBuiltin } },
  // The browser tests hand functions to the page.
  { files: ["server/web/**", "tests/web/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["server/web/**"],
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "A user's text must stay text: build nodes and set textContent.",
        })),
      ],
    },
  },
];

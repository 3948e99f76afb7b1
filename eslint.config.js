import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "test-results/", ".venv/", "**/vendor/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    files: ["crates/cutcard-web/web/**/*.js"],
    rules: {
      "no-restricted-imports": [
        "error",
        {
          patterns: [
            {
              regex: "^(\\.\\./)+(lab|learn|lobby|me|pit|table)/",
              message: "What pages share belongs in components/, felt/ or lib/.",
            },
          ],
        },
      ],
    },
  },
  {
    files: ["*.js", "examples/**", "scripts/**", "tests/**", "js/*.js", "js/{schemas,tests}/**"],
    languageOptions: { globals: globals.node },
  },
];

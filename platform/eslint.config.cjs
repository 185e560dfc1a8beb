// ESLint's rules for the browser kit. `platform/dev test` runs it.
const { configs } = require("@eslint/js");

module.exports = [
  configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, sourceType: "script" },
    rules: {
      // The kit's files are joined into one script, and only tsc sees them all at once.
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      strict: ["error", "global"],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "The game's text only ever goes into text nodes.",
        })),
      ],
    },
  },
];

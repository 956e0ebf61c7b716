// Rules that find faults. Undefined names and wrong types are left to tsc.
const rules = `
  eqeqeq for-direction no-cond-assign no-const-assign no-constant-binary-expression
  no-debugger no-dupe-args no-dupe-class-members no-dupe-else-if no-dupe-keys
  no-duplicate-case no-eval no-fallthrough no-func-assign no-implied-eval no-invalid-regexp
  no-loss-of-precision no-new-func no-redeclare no-self-assign no-self-compare
  no-sparse-arrays no-unreachable no-unsafe-finally no-unsafe-negation
  no-unsafe-optional-chaining no-useless-escape no-var prefer-const use-isnan valid-typeof
`;

export default [
  {
    rules: {
      ...Object.fromEntries(rules.trim().split(/\s+/).map((rule) => [rule, "error"])),
      // The scripts of one page share their top-level names.
      "no-unused-vars": ["error", { vars: "local" }],
    },
  },
  { files: ["**/*.js"], ignores: ["test/**"], languageOptions: { sourceType: "script" } },
];

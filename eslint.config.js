import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build", "dist"] },
  js.configs.recommended,
  { files: ["web/engine/**"], languageOptions: { globals: { ...globals["shared-node-browser"] } } },
  { files: ["web/page/**"], languageOptions: { globals: globals.browser } },
  { files: ["web/worker/**"], languageOptions: { globals: { ...globals.worker, ...globals.serviceworker } } },
  { files: ["web/node/**", "scripts/**"], languageOptions: { globals: globals.node } },
  // Tests run in Node, and send functions to the page.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];

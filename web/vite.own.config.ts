// Bundles the page for a user's own game into crates/secateur-page, where the result is committed,
// so that its users need no Node.js.

import { readFileSync } from "node:fs";
import { defineConfig } from "vite";

const licence = readFileSync("node_modules/preact/LICENSE", "utf8");
const postBanner = `/* Built from web/src/own by \`cargo xtask web\`: do not edit. It includes Preact.\n\n${licence}*/`;

export default defineConfig({
  build: {
    outDir: "../crates/secateur-page/src/bundle",
    emptyOutDir: true,
    lib: {
      entry: "src/own/main.tsx",
      formats: ["iife"],
      name: "page",
      fileName: () => "page.js",
      cssFileName: "page",
    },
    rolldownOptions: { output: { postBanner } },
  },
});

import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

/** Each file costs a round trip and 650 bytes of headers, so what loads together is one file. */
const CHUNKS = {
  ending: /src\/(live\/Ending|shuffle\/(?!evidence))/,
  table: /src\/(table\/|cards\/|live\/|shuffle\/|pages\/TablePage|app\/PreferenceFields)/,
  lobby: /node_modules\/uqr|lobby\/(InvitePanel|LobbyRules|LobbyView|Seats)/,
  setup:
    /RulesInPlay|RunningScore|setup\/(SetupFields|OptionField|BotLevelField|GamePage|PlayPage|messages)/,
};

export default defineConfig({
  resolve: {
    alias: { "@api": fileURLToPath(new URL("src/generated/cardhall/v1", import.meta.url)) },
  },
  build: {
    // Lightning CSS rewrites light-dark() for phones that are a few years old.
    cssMinify: "lightningcss",
    cssTarget: ["chrome105", "safari15.4", "firefox121"],
    minify: "terser", // about 3% smaller than esbuild's, once compressed
    outDir: "../../services/web/cardhall_web/static",
    emptyOutDir: true,
    assetsInlineLimit: 0, // the content security policy allows no data: addresses
    cssCodeSplit: false,
    modulePreload: { polyfill: false },
    rollupOptions: {
      output: {
        onlyExplicitManualChunks: true,
        manualChunks: (id) => Object.entries(CHUNKS).find(([, files]) => files.test(id))?.[0],
      },
    },
  },
  server: {
    proxy: { "^/cardhall\\.v1\\.": process.env.CARDHALL_WEB_URL ?? "http://127.0.0.1:8080" },
  },
  test: { include: ["src/**/*.test.ts"] },
});

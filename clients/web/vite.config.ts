import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: {
    alias: { "@api": fileURLToPath(new URL("src/generated/cardhall/v1", import.meta.url)) },
  },
  build: {
    outDir: "../../services/web/cardhall_web/static",
    emptyOutDir: true,
    assetsInlineLimit: 0, // the content security policy allows no data: addresses
  },
  server: {
    proxy: { "^/cardhall\\.v1\\.": process.env.CARDHALL_WEB_URL ?? "http://127.0.0.1:8080" },
  },
  test: { include: ["src/**/*.test.ts"] },
});

import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vitest/config";

const policy = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

// Only in builds: the development server injects inline scripts and styles.
const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: policy }, injectTo: "head-prepend" },
  ],
};

export default defineConfig({
  plugins: [react(), contentSecurityPolicy],
  build: { assetsInlineLimit: 0, cssCodeSplit: false, modulePreload: { polyfill: false }, reportCompressedSize: false },
  server: { fs: { allow: [".", "../backend/problem/locales"] } },
  test: {
    environment: "jsdom",
    setupFiles: "src/testing/setup.ts",
    pool: "threads",
    css: { include: [/tokens\.css/] },
  },
});

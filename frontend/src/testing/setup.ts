import { cleanup } from "@testing-library/react";
import i18next from "i18next";
import { afterEach, vi } from "vitest";
import "../i18n";

await i18next.loadLanguages("it");
await i18next.changeLanguage("en");

afterEach(async () => {
  cleanup();
  vi.useRealTimers();
  await i18next.changeLanguage("en");
});

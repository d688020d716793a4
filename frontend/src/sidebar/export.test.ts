import { expect, test } from "vitest";
import { fileName } from "./export";

test.each([
  ["Perché così?", "Perché così.md"],
  ["../src/a.go:\n*fix*", "src a.go fix.md"],
  ["???", "Kosmo.md"],
  ["🙂".repeat(100), `${"🙂".repeat(60)}.md`],
])("the title %j is saved as %j", (title, want) => {
  expect(fileName(title)).toBe(want);
});

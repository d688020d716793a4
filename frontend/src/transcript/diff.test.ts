import { expect, test } from "vitest";
import { parseHunks } from "./diff";

test("lines are numbered in their own file, across hunks", () => {
  const hunks =
    "@@ -9,2 +9,3 @@\n a\n--- b\n+++ c\n+@@ -1 +1 @@\n@@ -40 +41 @@\n-d\n\\ No newline at end of file\n+d\n";
  expect(parseHunks(hunks).map(({ kind, number, text }) => [kind, number, text])).toEqual([
    ["context", 9, "a"],
    ["removed", 10, "-- b"],
    ["added", 10, "++ c"],
    ["added", 11, "@@ -1 +1 @@"],
    ["gap", undefined, ""],
    ["removed", 40, "d"],
    ["noNewline", undefined, ""],
    ["added", 41, "d"],
  ]);
});

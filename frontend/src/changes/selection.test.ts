import { expect, test } from "vitest";
import type { UndoChanged, UndoClash, UndoPreview } from "../api/generated";
import { parseHunks } from "../transcript/diff";
import { quotation } from "./quotation";
import { firstTicks, narrowed, noFiles, select, type Ticks } from "./selection";

const file = (path: string): UndoChanged => ({ path, kind: "modified", added: 1, removed: 1 });
const clash = (path: string, more: Partial<UndoClash> = {}): UndoClash => ({
  path,
  why: "since",
  hash: "h",
  edits: true,
  commands: false,
  both: true,
  ...more,
});
const preview = (more: Partial<UndoPreview>): UndoPreview => ({
  edits: [file("a")],
  commands: [file("c")],
  folders: [],
  conflicts: [],
  uncovered: [],
  ...more,
});
const picked = (hash: string) => ({ overwrite: new Map([["b", hash]]) });
const inBoth = { edits: [file("a"), file("c")], conflicts: [clash("c", { why: "byCommand", both: false })] };

test.each<[string, Partial<UndoPreview>, Partial<Ticks>, object]>([
  ["commands wait to be confirmed", {}, {}, {}],
  ["a conflict is left out", { conflicts: [clash("b")] }, {}, { only: ["a"] }],
  ["a picked conflict is overwritten", { conflicts: [clash("b")] }, picked("h"), { overwrite: { b: "h" } }],
  ["a pick is for one version", { conflicts: [clash("b")] }, picked("older"), { only: ["a"] }],
  ["a blocked file cannot be picked", { conflicts: [clash("b", { why: "blocked" })] }, picked("h"), { only: ["a"] }],
  ["a file in both groups stays while one is unticked", inBoth, {}, { only: ["a"] }],
  ["and goes back with both", inBoth, { commands: true }, { commands: true }],
])("%s", (_, shown, ticks, want) => {
  const { selection } = select(preview(shown), { ...firstTicks, ...ticks }, true);
  expect(selection).toEqual({ edits: true, commands: false, overwrite: {}, ...want });
});

test("one file's revert names that file, and with nothing left asks for nothing", () => {
  const shown = preview({ conflicts: [clash("b")] });
  expect(select(narrowed(shown, "a"), firstTicks, false).selection.only).toEqual(["a"]);
  expect(select(narrowed(shown, "b"), firstTicks, false)).toEqual({ selection: noFiles, count: 0 });
});

test.each([
  [0, 1, "a.go:20\n```\none\n```\n"],
  [1, 2, "a.go:11\n```diff\n-old\n```\n"],
  [0, 3, "a.go:20-21\n````diff\n one\n-old\n+```\n````\n"],
])("lines %i to %i are quoted with their numbers", (from, to, want) => {
  expect(quotation("a.go", parseHunks("@@ -10,2 +20,2 @@\n one\n-old\n+```\n").slice(from, to))).toBe(want);
});

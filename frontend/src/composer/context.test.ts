import { expect, test } from "vitest";
import { percentOf, scaledParts } from "./context";

test("the parts add up to what is in use, and an empty one is left out", () => {
  const parts = { instructions: 1, tools: 0, messages: 1, results: 1 };
  expect(scaledParts({ used: 100, window: 1000, parts })).toEqual([
    { kind: "instructions", tokens: 33 },
    { kind: "messages", tokens: 34 },
    { kind: "results", tokens: 33 },
  ]);
});

test("a window just short of a tenth full does not read as 10%", () => {
  expect([percentOf(999, 10_000), percentOf(1000, 10_000)]).toEqual([9, 10]);
});

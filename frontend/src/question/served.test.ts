import { expect, test } from "vitest";
import { readArguments } from "./served";

test("arguments are read whole, with no number rounded and no repeated name dropped", () => {
  const json = String.raw`{"id": 12345678901234567890, "id": "a,\"b\"\n{", "none": "", "deep": {"k": [1, {}]}}`;
  expect(readArguments(json)).toEqual([
    { name: "id", value: "12345678901234567890" },
    { name: "id", value: 'a,"b"\n{' },
    { name: "none", value: '""' },
    { name: "deep", value: '{\n  "k": [\n    1,\n    {}\n  ]\n}' },
  ]);
  expect(readArguments("{ }")).toEqual([]);
});

test.each(["[1]", "null", '{"a":'])("%s is left to be shown as it is", (json) => {
  expect(readArguments(json)).toBeUndefined();
});

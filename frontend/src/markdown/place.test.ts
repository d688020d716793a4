import { expect, test } from "vitest";
import { placeInCode, placeInLink } from "./place";

test.each([
  ["tax.go:12", "tax.go", 12, 12],
  ["src/app/[id]/page.tsx:3:14", "src/app/[id]/page.tsx", 3, 3],
  ["bin/run:4-9", "bin/run", 4, 9],
  ["Makefile:7", "Makefile", 7, 7],
  ["C:\\shop\\a.cs:2", "C:\\shop\\a.cs", 2, 2],
])("%s is a place", (code, path, line, last) => {
  expect(placeInCode(code)).toEqual({ path, line, last });
});

test.each([
  "tax.go",
  "localhost:8080",
  "127.0.0.1:80",
  "example.com:443",
  "http://a.b/c:1",
  "12:30",
  "cat a.go:1",
  "profile:2",
])("%s is only code", (code) => {
  expect(placeInCode(code)).toBeUndefined();
});

test.each([
  ["docs/read%20me.md#usage", { path: "docs/read me.md" }],
  ["./a.go#L3-L5", { path: "./a.go", line: 3, last: 5 }],
  ["a.go:3", { path: "a.go", line: 3, last: 3 }],
  ["100%.md", { path: "100%.md" }],
  ["#usage", undefined],
  ["//example.com/a", undefined],
  ["https://example.com/a.go:3", undefined],
  ["javascript:go()", undefined],
  ["tel:112", undefined],
])("the link %s", (href, place) => {
  expect(placeInLink(href)).toEqual(place);
});

import { expect, test } from "vitest";
import { mentionOf, triggerAt } from "./trigger";

test.each([
  ["@|", "", "X"],
  ["see @ta|", "ta", "see X"],
  ["see\n@ta|x.go now", "ta", "see\nXnow"],
  ["(@ta|)", "ta", "(X)"],
  ['@"my no|', "my no", "X"],
  ['@"my no|tes.md" now', "my no", "Xnow"],
  ['@"my no| says "hi"', "my no", 'Xsays "hi"'],
  ["@node_modules/@types|", "node_modules/@types", "X"],
  ["/pl|", "pl", "X"],
  ["/review @a|", "a", "/review X"],
])("%j asks for %j", (typed, query, replaced) => {
  const text = typed.replace("|", "");
  const trigger = triggerAt(text, typed.indexOf("|"));
  expect(trigger?.query).toBe(query);
  expect(`${text.slice(0, trigger?.start)}X${text.slice(trigger?.end)}`).toBe(replaced);
});

test.each(["ada@example.com", "@tax.go ", '@"my notes.md"', "and/or", "a /plan", "/plan "])(
  "%j opens nothing",
  (text) => {
    expect(triggerAt(text, text.length)).toBeUndefined();
  },
);

test("a path is quoted only where it would be misread", () => {
  expect(["a/b.go", "a b/", "diff"].map(mentionOf)).toEqual(["@a/b.go", '@"a b/"', '@"diff"']);
});

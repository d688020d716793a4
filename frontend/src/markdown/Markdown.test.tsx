import { fireEvent, render, screen, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";
import { backend } from "../testing/backend";
import { noBlocks, splitBlocks } from "./blocks";
import { Markdown } from "./Markdown";

const draw = (text: string) => render(<Markdown text={text} />).container;

test.each([
  '<img src="x" onerror="go()">',
  "<script>go()</script>",
  'before <a href="https://example.com">link</a> after',
  "<style>body { display: none }</style>",
  '<iframe src="https://example.com"></iframe>',
  "Vec<String> and Map<K, V>",
])("HTML stays text: %s", (html) => {
  const page = draw(html);
  expect(page.textContent).toBe(html);
  expect(page.querySelectorAll("p *")).toHaveLength(0);
});

test("nothing in the page can load or go to an address", () => {
  const page = draw("![chart](https://example.com/a.png?secret) [site](https://example.com) <https://example.com>");
  expect(page.querySelector("img, a, [href], [src]")).toBeNull();
  expect(screen.getAllByRole("link")).toHaveLength(3);
});

test("only web and mail links open, and through the app", () => {
  const calls = backend();
  draw(
    "[a](https://example.com/?x=1&amp;y=2) [b](javascript:go()) [c](file:///notes) [d](/wails/ipc.js) [e](data:text/html,x)",
  );
  for (const name of "abcde") fireEvent.click(screen.getByText(name));
  expect(calls("openURL")).toEqual([["https://example.com/?x=1&y=2"]]);
});

test.each([
  ["a &lt; b &amp;&amp; c &#8364; &#x41; &nope; &constructor;", "a < b && c € A &nope; &constructor;"],
  ["&amp;lt; &#38;lt;", "&lt; &lt;"],
  ["`&lt;` \\*x\\*", "&lt; *x*"],
  ["- [x] done", "done"],
  ["see https://example.com/?a=1&b=2", "see https://example.com/?a=1&b=2"],
])("%s reads %s", (source, text) => {
  expect(draw(source).textContent).toBe(text);
});

test("code is coloured, and stays text", async () => {
  const code = '<img src="x" onerror="go()">';
  const page = draw(`\`\`\`html\n${code}\n\`\`\``);
  await waitFor(() => expect(page.querySelector(".hljs-name")).not.toBeNull(), { timeout: 20_000 });
  expect(page.querySelector("pre")?.textContent).toBe(code);
  expect(page.querySelector("img")).toBeNull();
}, 30_000);

const answer = [
  "# Title\r\n\r\nSome *text*\nover lines\n\nUnderlined\n---\n\n1. one\n\n2. two\n   - inner\n\n   more\n",
  "```go\nfunc main() {\n\n}\n```\n\n| a | b |\n|---|--:|\n| 1 | 2 |\n\n> quoted\nlazily\n\n    indented\n\n    code\n",
  "- x \n\n\n- y\n\n<div>\nhtml\n</div>\n\nThe end.",
].join("\n");

test("a text streamed letter by letter has, at each step, the blocks that it would have whole", () => {
  let blocks = noBlocks;
  for (let length = 1; length <= answer.length; length++) {
    blocks = splitBlocks(answer.slice(0, length), blocks);
    expect(blocks.tokens).toEqual(splitBlocks(answer.slice(0, length)).tokens);
  }
  expect(blocks.text.slice(blocks.offset)).toBe("<div>\nhtml\n</div>\n\nThe end.");
});

test("more text leaves every block but the last as it was", () => {
  const before = splitBlocks(answer);
  const after = splitBlocks(`${answer} Really.`, before);
  expect(after.tokens.filter((token) => !before.tokens.includes(token)).map(({ raw }) => raw)).toEqual([
    "The end. Really.",
  ]);
});

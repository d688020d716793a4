import { fireEvent, render, screen } from "@testing-library/react";
import { expect, test, vi } from "vitest";
import type { Ending, Item, ToolUse } from "../api/generated";
import { createFeed } from "../chat/feed";
import { backend, fault, longPoll, nothingSpent, pass, view } from "../testing/backend";
import { Row } from "./Row";

async function draw(...items: Omit<Item, "index">[]) {
  vi.useFakeTimers();
  const views = longPoll(
    view({ reset: true, total: items.length, items: items.map((item, index) => ({ ...item, index })) }),
  );
  const calls = backend({ view: (_, since) => views.poll(since), items: () => [], output: () => "<b>PASS</b>" });
  const feed = createFeed("a");
  const { container } = render([...items.keys()].map((index) => <Row key={index} feed={feed} index={index} />));
  await pass(20);
  return { calls, text: () => container.textContent.replace(/\s+/g, " ").trim() };
}

const tool = (name: string, more: Partial<ToolUse>) => ({
  kind: "tool" as const,
  tool: { call: "c", name, subject: "x", ...more },
});
const ending = (more: Partial<Ending>) => ({
  kind: "ending" as const,
  ending: { status: "done" as const, mode: "agent" as const, set: 1, facts: { spent: nothingSpent }, ...more },
});

test.each([
  [tool("shell", {}), "Running x"],
  [tool("shell", { outcome: "errored", run: { command: "x", exit: 2 } }), "Ran x exit 2"],
  [tool("shell", { outcome: "refused" }), "Command x not allowed"],
  [tool("edit", { outcome: "errored" }), "Edit x failed"],
  [tool("grep", { outcome: "succeeded", search: { pattern: "x", matches: 1, hash: "" } }), "Searched x 1 match"],
  [tool("fetch", { outcome: "succeeded" }), "Fetched x"],
  [tool("edit", { outcome: "held" }), "Edit x on hold"],
  [tool("notes__add_one", { outcome: "succeeded" }), "Called notes › add_one x"],
  [tool("constructor", { outcome: "succeeded" }), "constructor x"],
  [ending({ status: "interrupted" }), "Interrupted"],
  [
    ending({ facts: { files: ["a", "b"], lastRun: { command: "make", exit: 0 }, spent: nothingSpent } }),
    "2 files changed Last command make exit 0 Undo",
  ],
  [
    ending({ mode: "chat", facts: { spent: { input: 900, output: 300, dollars: 0, unpriced: true } } }),
    "1.2K tokens · price unknown",
  ],
  [
    ending({ mode: "chat", facts: { spent: { input: 9, output: 3, dollars: 0.00042, estimated: true } } }),
    "~12 tokens · ~$0.00042",
  ],
])("row %# says what happened", async (item, words) => {
  expect((await draw(item)).text()).toBe(words);
});

test("a tool's output is fetched when its row opens", async () => {
  const { calls, text } = await draw(tool("read", { outcome: "succeeded" }));
  expect(calls("output")).toEqual([]);
  fireEvent.click(screen.getByRole("button", { expanded: false }));
  await pass();
  expect(text()).toContain("<b>PASS</b>");
});

test("only the last failure can be retried", async () => {
  const failure = ending({ status: "failed", problem: fault("boom") });
  const { calls } = await draw(failure, failure);
  expect(screen.getAllByRole("alert")).toHaveLength(2);
  fireEvent.click(screen.getByRole("button", { name: "Retry" }));
  await pass();
  expect(calls("retry")).toEqual([["a"]]);
});

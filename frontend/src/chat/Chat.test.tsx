import { fireEvent, render, screen } from "@testing-library/react";
import { beforeEach, describe, expect, test, vi } from "vitest";
import type { Question, Status } from "../api/generated";
import { guardMillis } from "../question/useDecision";
import { backend, fault, gate, longPoll, model, overview, pass, runningTurn, status, view } from "../testing/backend";
import { Chat } from "./Chat";

beforeEach(() => void vi.useFakeTimers());

async function open(first: Partial<Status> = {}, handlers: Parameters<typeof backend>[0] = {}) {
  const views = longPoll(view({ reset: true, status: status(first) }));
  const calls = backend({ view: (_, since) => views.poll(since), ...handlers });
  const { rerender } = render(<Chat id="a" />);
  await pass(20);
  return { calls, rerender, become: (next: Partial<Status>) => views.publish(view({ status: status(next) })) };
}

const box = (name = "Message") => screen.getByRole<HTMLTextAreaElement>("textbox", { name });
const type = (value: string, name?: string) => fireEvent.change(box(name), { target: { value } });

async function press(key: string, more: KeyboardEventInit = {}) {
  fireEvent.keyDown(document.activeElement ?? document.body, { key, ...more });
  await pass();
}

async function click(name: string) {
  fireEvent.click(screen.getByRole("button", { name }));
  await pass();
}

test("an unread conversation is marked read only once its window has the focus", async () => {
  const focus = vi.spyOn(document, "hasFocus").mockReturnValue(false);
  const { calls } = await open({ unread: true });
  expect(calls("markRead")).toEqual([]);
  focus.mockReturnValue(true);
  fireEvent.focus(window);
  await pass();
  focus.mockRestore();
  expect(calls("markRead")).toEqual([["a"]]);
});

test.each([
  [[{ quick: false }], "Ask, or describe a task in shop"],
  [[{ quick: true }], "Ask anything"],
  [[], "Ask anything"],
])("only a real project is named: %o", async (listed, words) => {
  const projects = listed.map((more) => ({ path: "/code/shop", name: "shop", branch: "", missing: false, ...more }));
  await open({}, { sidebar: longPoll({ projects, conversations: [] }).poll });
  expect(box().placeholder).toBe(words);
});

describe("the composer", () => {
  test("stops a compaction that has no turn", async () => {
    const { calls } = await open({ compacting: true });
    await click("Stop");
    expect(calls("stop")).toEqual([["a"]]);
  });

  test.each([
    ["during a composition", { isComposing: true }],
    ["that ends a composition in WebKit", { keyCode: 229 }],
    ["with Shift", { shiftKey: true }],
    ["held down", { repeat: true }],
  ])("sends nothing on Enter %s, and once on the next", async (_, key) => {
    const { calls } = await open();
    type("日本語");
    await press("Enter", key);
    expect(calls("send")).toEqual([]);
    await press("Enter");
    await press("Enter");
    expect(calls("send")).toEqual([["a", "日本語", []]]);
  });

  test("queues, steers and stops from the keyboard during a turn", async () => {
    const { calls } = await open({ turn: runningTurn });
    type("later");
    await press("Enter");
    type("now");
    await press("Enter", { ctrlKey: true });
    await press("Escape");
    expect([calls("send"), calls("sendToTurn"), calls("stop")]).toEqual([
      [["a", "later", []]],
      [["a", "now", []]],
      [["a"]],
    ]);
  });

  test("offers Chat for a model without tools", async () => {
    const { calls } = await open({}, { models: longPoll(overview([model({ tools: false })])).poll });
    expect(screen.getByRole("radio", { name: "Agent" })).toHaveProperty("disabled", true);
    await click("Switch to Chat");
    expect(calls("setMode")).toEqual([["a", "chat"]]);
  });

  test("names the reasoning level in force, wherever it was set", async () => {
    const at = (level: "low" | "high") =>
      overview([model({ reasoning: "adjustable", levels: ["auto", "low", "high"], level })]);
    const models = longPoll(at("low"));
    await open({}, { models: models.poll });
    await models.publish(at("high"));
    expect(screen.getByRole("button", { name: "Reasoning: High" }).getAttribute("aria-description")).toBe(
      "Goes up to High",
    );
  });
});

describe("a draft", () => {
  test.each([
    ["its box loses the focus", () => fireEvent.blur(box())],
    ["the page is hidden", () => fireEvent(document, new Event("visibilitychange", { bubbles: true }))],
  ])("is stored at once when %s", async (_, leave) => {
    const { calls } = await open();
    type("bozza");
    leave();
    await pass();
    expect(calls("saveDraft")).toEqual([["a", "bozza"]]);
  });

  test("stays with its conversation, however quickly the user leaves", async () => {
    const drafts = new Map<string, string>();
    const { rerender } = await open(
      {},
      { draft: (id) => drafts.get(id) ?? "", saveDraft: (id, text) => void drafts.set(id, text) },
    );
    type("bozza lunga");
    rerender(<Chat id="b" />);
    await pass();
    expect(box().value).toBe("");
    rerender(<Chat id="a" />);
    await pass();
    expect(box().value).toBe("bozza lunga");
  });

  test("keeps what is typed before the stored one arrives", async () => {
    const loading = gate();
    const { calls } = await open({}, { draft: () => loading.passed.then(() => "stored") });
    type("typed");
    await pass(1000);
    loading.open();
    await pass(1000);
    expect(box().value).toBe("stored\ntyped");
    expect(calls("saveDraft").at(-1)).toEqual(["a", "stored\ntyped"]);
  });

  test("comes back after a failed send, before what was typed since", async () => {
    const sending = gate();
    const { calls } = await open({}, { send: () => sending.passed.then(() => Promise.reject(fault("disk full"))) });
    type("first");
    await press("Enter");
    type("second");
    sending.open();
    await pass();
    expect(box().value).toBe("first\nsecond");
    expect(calls("saveDraft").at(-1)).toEqual(["a", "first\nsecond"]);
    expect(screen.getByRole("alert").textContent).toContain("disk full");
  });
});

describe("the queue", () => {
  const queued = { turn: runningTurn, queue: [{ id: "m", text: "uno" }] };

  test("leaves the turn running when Esc closes its editor", async () => {
    const { calls } = await open(queued);
    await click("Edit message");
    await press("Escape");
    expect(calls("stop")).toEqual([]);
    await click("Send to this turn");
    expect(calls("steer")).toEqual([["a", "m"]]);
  });

  test("keeps an edit whose message has its turn meanwhile", async () => {
    const { calls, become } = await open(queued);
    await click("Edit message");
    type("uno e due", "Queued message");
    await become({ turn: runningTurn });
    await click("Send as new");
    expect(calls("send")).toEqual([["a", "uno e due", []]]);
  });
});

describe("a permission card", () => {
  const question: Question = {
    id: "q1",
    kind: "command",
    call: "c1",
    choices: ["once", "always", "family", "deny"],
    command: "go test ./...",
    exact: [{ text: "go test ./..." }],
    family: [{ text: "go test *", family: true }],
  };
  const asking = (changes: Partial<Question> = {}) => ({ turn: runningTurn, question: { ...question, ...changes } });
  const chord = (digit: string, more?: KeyboardEventInit) =>
    press(digit, { ctrlKey: true, code: `Digit${digit}`, ...more });

  test("leaves the keyboard with someone who is typing", async () => {
    const { calls, become } = await open({ turn: runningTurn });
    await become(asking());
    await pass(guardMillis);
    for (const key of "add 2 tests") await press(key, { code: key === "2" ? "Digit2" : "" });
    type("add 2 tests");
    await press("Enter");
    expect(document.activeElement).toBe(box());
    expect([calls("send"), calls("answer")]).toEqual([[["a", "add 2 tests", []]], []]);
  });

  test.each([
    ["1", "once"],
    ["2", "always"],
    ["3", "family"],
    ["4", "deny"],
  ])("takes Ctrl %s as %s, once", async (digit, choice) => {
    const { calls } = await open(asking());
    await pass(guardMillis);
    await chord(digit);
    await chord(digit);
    expect(calls("answer")).toEqual([["a", "q1", choice, ""]]);
  });

  test.each([
    ["is new", { id: "q2" }],
    ["has changed", { command: "make release" }],
  ])("ignores stray answers when it %s", async (_, changes) => {
    const { calls, become } = await open(asking());
    await pass(guardMillis);
    await become(asking(changes));
    await chord("1");
    await click("Allow once");
    await pass(guardMillis);
    await chord("1", { repeat: true });
    expect(calls("answer")).toEqual([]);
    await click("Allow once");
    expect(calls("answer")).toHaveLength(1);
  });

  test("has no key for a choice that is not offered, and says why", async () => {
    const { calls } = await open(
      asking({ choices: ["once", "deny"], parts: [{ text: "rm -rf out", caution: "destructive" }] }),
    );
    await pass(guardMillis);
    await chord("2");
    await chord("3");
    type("keep it", "Reason for denying (optional)");
    expect(screen.getByRole("region", { name: "Run this command?" }).textContent).toContain("can destroy files");
    await click("Deny");
    expect(calls("answer")).toEqual([["a", "q1", "deny", "keep it"]]);
  });

  test("shows every rule that the family would save", async () => {
    await open(asking({ family: [{ text: "go test *", family: true }, { text: "sh -c 'x'" }] }));
    expect(screen.getByRole("button", { name: "Always allow go test *" })).toBeDefined();
    expect(screen.getByText(/also saves/).textContent).toContain("sh -c 'x'");
  });

  test("shows the characters that would hide or reorder a command", async () => {
    await open(asking({ command: "echo\u00a0però\u202e\u200b\r\u001b\u{e0041}\u3164\n\tls" }));
    expect(document.querySelector("code")?.textContent).toBe(
      "echoU+00A0peròU+202EU+200BU+000DU+001BU+E0041U+3164\n\tls",
    );
  });
});

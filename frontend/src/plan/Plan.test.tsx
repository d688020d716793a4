import { act, fireEvent, render, screen } from "@testing-library/react";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import type { Evidence, Plan, Question, Status } from "../api/generated";
import { Chat } from "../chat/Chat";
import { guardMillis } from "../question/useDecision";
import { backend, fault, longPoll, pass, runningTurn, status, view } from "../testing/backend";
import { citations, notFresh, verdict } from "./citations";
import { edits } from "./edits";
import "./PlanPanel";

beforeEach(() => {
  vi.useFakeTimers();
  edits.set({});
  vi.stubGlobal(
    "ResizeObserver",
    class {
      observe() {}
      disconnect() {}
    },
  );
});

const file = (path: string, more: Partial<Evidence> = {}): Evidence => ({
  ref: path,
  kind: "file",
  path,
  status: "fresh",
  hash: "h",
  ...more,
});

const step = { title: "Round", files: ["a.go"], evidence: ["E1"], background: ["E2", "b.go"] };

const plan = (more: Partial<Plan> = {}): Plan => ({
  revision: 1,
  title: "Cents",
  steps: [step],
  phase: "proposed",
  proposedAt: "2027-01-01T00:00:00Z",
  progress: ["pending"],
  evidence: [file("a.go"), file("a.go", { ref: "E1" }), file("a.go", { ref: "E2" }), file("b.go")],
  ...more,
});

const hold: Question = {
  id: "h1",
  kind: "evidence",
  call: "c",
  choices: ["revise", "continue", "skip", "whitespace"],
  step: 1,
  held: [1],
  evidence: [{ ...file("a.go", { status: "changed", whitespace: true }), found: "other" }],
};

async function settle() {
  await pass(20);
  await act(() => vi.dynamicImportSettled());
}

async function open(first: Partial<Status>, handlers: Parameters<typeof backend>[0] = {}, width = 1200) {
  onTestFinished(vi.spyOn(Element.prototype, "clientWidth", "get").mockReturnValue(width).mockRestore);
  const views = longPoll(view({ reset: true, status: status(first) }));
  const calls = backend({
    view: (_, since) => views.poll(since),
    revision: (_, revision) => ({ plan: plan({ revision }) }),
    ...handlers,
  });
  render(<Chat id="a" />);
  await settle();
  await pass(guardMillis);
  async function become(next: Partial<Status>) {
    views.set(view({ status: status(next) }));
    await settle();
  }
  return { calls, become };
}

async function click(name: string) {
  fireEvent.click(screen.getByRole("button", { name }));
  await pass();
}

describe("evidence", () => {
  test("shows a file once, at its worst, and background never counts against approval", () => {
    const stale = file("a.go", { ref: "E1", status: "stale" });
    const moved = plan({
      evidence: [file("a.go"), stale, file("a.go", { ref: "E2" }), file("b.go", { status: "missing" })],
    });
    expect(citations(moved, step).map(({ evidence, role }) => `${evidence.ref} ${role}`)).toEqual([
      "E1 file",
      "b.go background",
    ]);
    expect(notFresh(moved)).toEqual([stale]);
    expect(notFresh({ ...moved, progress: ["skipped"] })).toEqual([]);
  });

  test.each<[Partial<Evidence>, string]>([
    [{ hash: "" }, "absent"],
    [{ hash: "", unseen: true, status: "missing" }, "missing"],
    [{ written: true }, "written"],
    [{ written: true, status: "changed" }, "changed"],
    [{ whitespace: true, status: "changed" }, "whitespace"],
  ])("%o reads as %s", (more, want) => {
    expect(verdict(file("a.go", more))).toBe(want);
  });

  test("of a command can be run again when idle or on hold, and not in mid-turn", async () => {
    const cited = plan({ evidence: [{ ref: "E1", kind: "command", command: "make", status: "fresh", hash: "h" }] });
    const { calls, become } = await open({ plan: cited });
    for (const now of [{}, { turn: runningTurn }, { turn: runningTurn, question: hold }]) {
      await become({ plan: cited, ...now });
      await click("Run again and compare");
    }
    expect(calls("rerunEvidence")).toEqual([
      ["a", "E1"],
      ["a", "E1"],
    ]);
  });
});

test("Approve ignores a click meant for the revision before, and then names the new one, once", async () => {
  const { calls, become } = await open({ plan: plan() });
  await become({ plan: plan({ revision: 2 }) });
  await click("Approve");
  expect(calls("approve")).toEqual([]);
  expect(screen.getAllByRole("heading", { name: "Cents" })).toHaveLength(1);
  await pass(guardMillis);
  await click("Approve");
  await click("Approve");
  expect(calls("approve")).toEqual([["a", 2]]);
});

test("as a sheet, the plan gives way to a turn and comes back on request", async () => {
  const { become } = await open({ plan: plan() }, {}, 440);
  expect(screen.getByRole("button", { name: "Approve" })).toBeDefined();
  await become({ plan: plan({ phase: "approved" }), turn: runningTurn });
  expect(screen.queryByRole("region", { name: "Plan" })).toBeNull();
  await click("Show the plan");
  expect(screen.getByRole("region", { name: "Plan" })).toBeDefined();
});

test("an edit outlives a refusal, a closed panel and a newer revision", async () => {
  const { calls, become } = await open({ plan: plan() }, { editPlan: () => Promise.reject(fault("no")) });
  const files = () => screen.getByRole<HTMLTextAreaElement>("textbox", { name: "Files to change" });
  await click("Edit the plan");
  fireEvent.change(files(), { target: { value: " a.go\n\nmy file.go\n" } });
  await click("Save as revision 2");
  expect(calls("editPlan")).toMatchObject([["a", 1, { steps: [{ ...step, files: ["a.go", "my file.go"] }] }]]);
  await click("Close the plan");
  await become({ plan: plan({ revision: 2 }) });
  expect(files().value).toBe(" a.go\n\nmy file.go\n");
  expect(screen.getByText(/Revision 2 arrived/)).toBeDefined();
});

test.each([
  ["1", "revise"],
  ["2", "continue"],
  ["3", "whitespace"],
  ["4", "skip"],
])("the evidence card takes Ctrl %s as %s, once", async (digit, choice) => {
  const { calls } = await open({ turn: runningTurn, question: hold, plan: plan({ phase: "approved", hold }) });
  for (const _ of [1, 2]) fireEvent.keyDown(document.body, { key: digit, ctrlKey: true });
  await pass();
  expect(calls("resolveHold")).toEqual([["a", "h1", choice]]);
});

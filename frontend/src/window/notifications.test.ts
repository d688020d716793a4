import { expect, onTestFinished, test, vi } from "vitest";
import type { Summary } from "../api/generated";
import { backend, listing, longPoll, pass, status } from "../testing/backend";
import { notifyOfUnread } from "./notifications";

const summary = (id: string, changes: Partial<Summary> = {}): Summary => ({ ...status(), id, title: id, ...changes });

async function launch(...conversations: Summary[]) {
  vi.useFakeTimers();
  const sidebar = longPoll(listing(...conversations));
  const calls = backend({ sidebar: sidebar.poll });
  onTestFinished(notifyOfUnread());
  await pass(20);
  return { list: (...next: Summary[]) => sidebar.publish(listing(...next)), sent: () => calls("notify") };
}

test.each<[Partial<Summary>, string]>([
  [{ activity: "asking" }, "Kosmo needs your permission to go on."],
  [{ activity: "asking", standing: "held" }, "A step is on hold: its evidence changed."],
  [{ standing: "proposed" }, "A plan is ready for your approval."],
  [{}, "The turn has ended. See how it went."],
])("what stays unread is told once: %o", async (state, body) => {
  const { list, sent } = await launch(summary("a"));
  await list(summary("a", { ...state, unread: true }));
  expect(sent()).toEqual([]);
  await pass(1000);
  await list(summary("b"), summary("a", { ...state, unread: true }));
  await pass(5000);
  expect(sent()).toEqual([["a", body, "a"]]);
});

test("nothing is told of what was unread at launch, or was read at once", async () => {
  const old = summary("old", { unread: true });
  const { list, sent } = await launch(old, summary("a"));
  await list(old, summary("a", { unread: true }));
  await list(old, summary("a"));
  await pass(5000);
  expect(sent()).toEqual([]);
});

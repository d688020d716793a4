import { expect, onTestFinished, test, vi } from "vitest";
import type { Item } from "../api/generated";
import { backend, gate, longPoll, pass, status, view } from "../testing/backend";
import { createFeed } from "./feed";

const text = (index: number, text: string): Item => ({ index, kind: "text", text });

async function open() {
  vi.useFakeTimers();
  const views = longPoll(view({ reset: true, total: 250, items: [text(248, "old"), text(249, "Ci")] }));
  const page = gate();
  const calls = backend({
    view: (_, since) => views.poll(since),
    items: (_, from) => page.passed.then(() => [text(from, "paged"), text(from + 1, "paged")]),
  });
  const feed = createFeed("a");
  onTestFinished(feed.subscribe(() => {}));
  await pass(20);
  return { feed, publish: views.publish, page, calls };
}

test("a change replaces only what it names", async () => {
  const { feed, publish } = await open();
  const before = { status: feed.get().status, item: feed.get().items.get(248) };
  await publish(view({ total: 250, items: [text(249, "Ciao")] }));
  expect(feed.get().items.get(249)?.text).toBe("Ciao");
  expect(feed.get().items.get(248)).toBe(before.item);
  expect(feed.get().status).toBe(before.status);
  expect(feed.get().streamed).toBe(2);

  await publish(view({ total: 250, status: status({ mode: "chat" }) }));
  expect(feed.get().status?.mode).toBe("chat");
});

test("an earlier page is fetched once, and never overwrites a newer item", async () => {
  const { feed, publish, page, calls } = await open();
  for (const index of [130, 131, 249]) feed.need(index);
  await publish(view({ total: 250, items: [text(101, "newer")] }));
  page.open();
  await pass();
  expect(calls("items")).toEqual([["a", 100, 200]]);
  expect([100, 101].map((index) => feed.get().items.get(index)?.text)).toEqual(["paged", "newer"]);
});

test("a reset forgets every other item, and the page that was on its way", async () => {
  const { feed, publish, page } = await open();
  feed.need(0);
  await publish(view({ reset: true, total: 250, items: [text(249, "anew")] }));
  page.open();
  await pass();
  expect([...feed.get().items.keys()]).toEqual([249]);
});

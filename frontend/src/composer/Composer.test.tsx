import { act, fireEvent, render, screen, waitFor } from "@testing-library/react";
import { beforeAll, expect, test, vi } from "vitest";
import { backend, fault, gate, status } from "../testing/backend";
import { Composer } from "./Composer";
import { createDraft, quote } from "./draft";

const box = () => screen.getByRole<HTMLTextAreaElement>("textbox", { name: "Message" });
const type = (value: string) => fireEvent.change(box(), { target: { value } });
const press = (key: string, more = {}) => fireEvent.keyDown(box(), { key, ...more });
const settle = () => act(() => new Promise((resolve) => setTimeout(resolve)));
const options = () => screen.queryAllByRole("option").map((option) => option.getAttribute("aria-label"));
const found = (...paths: string[]) => paths.map((path) => ({ path, positions: [] }));
const notes = { id: "1", name: "notes.txt", mime: "text/plain", bytes: 5 };
const paste = (...files: File[]) =>
  fireEvent.paste(box(), { clipboardData: { files, types: ["Files"], getData: () => "" } });

// What jsdom lacks.
beforeAll(() => {
  Element.prototype.scrollIntoView = () => {};
  document.execCommand = (_command, _interface, text = "") => {
    const { value, selectionStart, selectionEnd } = box();
    return type(value.slice(0, selectionStart) + text + value.slice(selectionEnd));
  };
});

async function open(handlers: Parameters<typeof backend>[0] = {}) {
  const calls = backend({ skills: () => [], ...handlers });
  const { unmount } = render(<Composer draft={createDraft("a")} status={status()} onSent={() => {}} />);
  await settle();
  return { calls, unmount };
}

test("a late answer to an earlier key is never shown", async () => {
  const slow = gate();
  await open({ findFiles: (_, query) => (query === "t" ? slow.passed.then(() => found("tea")) : found("tax.go")) });
  type("@t");
  type("@ta");
  await settle();
  slow.open();
  await settle();
  expect(options()).toEqual(["tax.go"]);
});

test("Enter before the answer picks from that answer, and sends nothing", async () => {
  const slow = gate();
  const { calls } = await open({
    findFiles: (_, query) => (query === "t" ? found("tea", "x") : slow.passed.then(() => found("tax.go"))),
  });
  type("@t");
  await settle();
  type("@tax");
  expect(options()).toEqual([]);
  press("Enter");
  slow.open();
  await settle();
  expect([box().value, calls("send")]).toEqual(["@tax.go ", []]);
});

test("the arrows wrap, Tab picks, and an input method keeps its keys", async () => {
  await open({ findFiles: () => found("a1", "a2", "a 3") });
  type("@a");
  await settle();
  press("ArrowUp");
  press("ArrowUp", { isComposing: true });
  press("Enter", { keyCode: 229 });
  press("Escape", { isComposing: true });
  press("Tab");
  expect(box().value).toBe('@"a 3" ');
});

test("a command runs without its list too, and what follows it stays", async () => {
  const { calls } = await open();
  type("/plan add refunds");
  press("Enter");
  await settle();
  expect([calls("setMode"), calls("send"), box().value]).toEqual([[["a", "plan"]], [], "add refunds"]);
});

test("a message that is only a path is sent", async () => {
  const { calls } = await open();
  type("/etc/hosts");
  press("Enter");
  await settle();
  expect(calls("send")).toEqual([["a", "/etc/hosts", []]]);
});

test("an oversized file is refused unread, and the next is attached and survives a failed send", async () => {
  const { calls } = await open({ addAttachment: () => notes, send: () => Promise.reject(fault("no")) });
  const huge = new File([], "huge.log");
  vi.spyOn(huge, "size", "get").mockReturnValue(9 << 20);
  paste(huge, new File(["hello"], "notes.txt"));
  await screen.findByText("notes.txt");
  await settle();
  expect(screen.getByRole("alert").textContent).toContain("huge.log is over the limit of 8 MB");
  expect(calls("addAttachment")).toEqual([["a", "notes.txt", btoa("hello")]]);
  press("Enter");
  await settle();
  expect(calls("send")).toEqual([["a", "", [notes]]]);
  expect(screen.queryByText("notes.txt")).not.toBeNull();
});

test("a file and a quote reach a draft that has left the screen", async () => {
  const slow = gate();
  let stored = "";
  const handlers = {
    draft: () => stored,
    saveDraft(_: string, text: string) {
      stored = text;
    },
    addAttachment: () => slow.passed.then(() => notes),
  };
  const { unmount } = await open(handlers);
  type("Why?");
  paste(new File(["hello"], "notes.txt"));
  await settle();
  unmount();
  slow.open();
  await waitFor(() => expect(stored).toContain("notes.txt"));
  quote("a", "> line");
  await settle();
  await open(handlers);
  expect(box().value).toBe("Why?\n> line");
  expect(screen.queryByText("notes.txt")).not.toBeNull();
});

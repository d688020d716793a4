import { fireEvent, render, screen, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Signal } from "../api/generated";
import { backend, listing, longPoll, overview, runningTurn, status, view } from "../testing/backend";
import { start } from "./start";

const click = async (name: string) => fireEvent.click(await screen.findByRole("button", { name }));

test("the assistant asks for a model, takes the cursor, hides on Esc without stopping, and moves to the main window", async () => {
  const working = status({ title: "Which port?", activity: "working", turn: runningTurn });
  const models = longPoll({ ...overview(), chosen: false });
  const signals = longPoll<Omit<Signal, "version">>({ kind: "" });
  const views = longPoll(view({ reset: true, status: working }));
  const calls = backend({
    models: models.poll,
    sidebar: longPoll(listing(working)).poll,
    signal: signals.poll,
    view: (_, since) => views.poll(since),
    surfaceConversation: () => working,
  });
  const Assistant = start();
  render(<Assistant />);

  await click("Choose a model");
  await waitFor(() => expect(calls("hideAssistant")).toHaveLength(1));
  models.set(overview());

  (await screen.findByRole("button", { name: "Stop" })).focus();
  signals.set({ kind: "focus" });
  const composer = screen.getByRole("textbox", { name: "Message" });
  await waitFor(() => expect(document.activeElement).toBe(composer));

  fireEvent.keyDown(composer, { key: "Escape" });
  await waitFor(() => expect(calls("hideAssistant")).toHaveLength(2));

  await click("Move to the main window");
  await waitFor(() => expect(calls("hideAssistant")).toHaveLength(3));
  expect(calls("showInMain")).toEqual([[""], ["a"]]);
  expect(calls("newSurfaceConversation")).toEqual([["assistant", "/code/shop"]]);
  expect(calls("stop")).toEqual([]);
}, 30_000);

import { fireEvent, render, screen, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Signal, Summary } from "../api/generated";
import { backend, listing, longPoll, overview, status, view } from "../testing/backend";
import { App } from "./App";
import { startNavigation } from "./navigation";

const patience = { timeout: 20_000 }; // the lazy screens are compiled on first use

const summary = (id: string, title: string): Summary => ({ ...status(), id, title });

const click = async (role: string, name: string) => fireEvent.click(await screen.findByRole(role, { name }, patience));
const heading = (name: string) => screen.findByRole("heading", { level: 1, name }, patience);

test("the window goes from first start to the last visit, follows signals, and asks before it deletes or quits", async () => {
  const [latest, visited, fresh] = [summary("a", "Latest"), summary("b", "Visited"), summary("c", "From the terminal")];
  const models = longPoll({ ...overview(), chosen: false });
  const sidebar = longPoll(listing(latest, visited));
  const signals = longPoll<Omit<Signal, "version">>({ kind: "" });
  const views = longPoll(view({ reset: true }));
  const calls = backend({
    models: models.poll,
    sidebar: sidebar.poll,
    signal: signals.poll,
    view: (_, since) => views.poll(since),
    dashboard: longPoll({ waiting: [], working: [], days: [] }).poll,
    surfaceConversation: () => summary("w", ""),
    preference: () => "b",
    setDefaultModel: () => models.set(overview()),
    delete: () => sidebar.set(listing(latest, visited)),
  });
  await startNavigation();
  render(<App />);

  await heading("Welcome to Kosmo");
  expect(screen.getByText("Price unknown")).toBeDefined();
  await click("button", "Use this model");
  await heading("Visited");
  expect(calls("setDefaultModel")).toEqual([["test/m"]]);

  signals.set({ kind: "open", conversation: "c" });
  sidebar.set(listing(fresh, latest, visited));
  await heading("From the terminal");

  await click("button", "Actions for From the terminal");
  await click("menuitem", "Delete");
  await screen.findByRole("alertdialog", undefined, patience);
  expect(calls("delete")).toEqual([]);
  await click("button", "Delete");
  await heading("Dashboard");

  signals.set({ kind: "confirmQuit" });
  await click("button", "Stop and quit");
  await waitFor(() => expect(calls("quit")).toHaveLength(1));
}, 60_000);

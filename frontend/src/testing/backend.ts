import { act } from "@testing-library/react";
import { vi } from "vitest";
import type { Api, Model, Overview, Problem, Sidebar, Status, Summary, View } from "../api/generated";

type Handlers = {
  [Method in keyof Api]?: (
    ...args: Parameters<Api[Method]>
  ) => ReturnType<Api[Method]> | Awaited<ReturnType<Api[Method]>>;
};

/** Stands in for Go behind the bridge. A handler refuses by throwing a Problem. Returns the arguments of a method's calls. */
export function backend(handlers: Handlers = {}) {
  const calls: { method: string; args: unknown[] }[] = [];
  const all: Handlers = {
    draft: () => "",
    models: longPoll(overview()).poll,
    sidebar: longPoll(listing()).poll,
    ...handlers,
  };
  async function Call(method: keyof Api, json: string) {
    const args: unknown[] = JSON.parse(json);
    calls.push({ method, args });
    try {
      const handler = all[method] as ((...args: unknown[]) => unknown) | undefined;
      return JSON.stringify({ result: await handler?.(...args) });
    } catch (problem) {
      return JSON.stringify({ problem });
    }
  }
  window.go = { app: { Bridge: { Call } } };
  return (method: keyof Api) => calls.filter((call) => call.method === method).map((call) => call.args);
}

let lastVersion = 0;

/** A value that answers a long poll, and the way to change it. */
export function longPoll<T>(first: T) {
  let current = { ...first, version: ++lastVersion };
  let change = gate();
  function set(next: T) {
    current = { ...next, version: ++lastVersion };
    change.open();
    change = gate();
  }
  return {
    async poll(since: number) {
      if (since >= current.version) await change.passed;
      return current;
    },
    set,
    /** Sets the value, and lets two frames pass on the fake clock. */
    async publish(next: T) {
      set(next);
      await pass(40);
    },
  };
}

/** Something for a handler to wait on until the test lets it go. */
export function gate() {
  let open = () => {};
  const passed = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { passed, open };
}

/** Moves the fake clock on, and lets promises and React settle. */
export const pass = (millis = 0) => act(() => vi.advanceTimersByTimeAsync(millis));

export const fault = (cause: string): Problem => ({ code: "general.internal", args: { cause } });

export const nothingSpent = { input: 0, output: 0, dollars: 0 };

export const runningTurn: Status["turn"] = {
  mode: "agent",
  model: "test/m",
  started: "2027-01-01T00:00:00Z",
  facts: { spent: nothingSpent },
};

export function status(changes: Partial<Status> = {}): Status {
  return {
    id: "a",
    project: "/code/shop",
    title: "",
    updated: "2027-01-01T00:00:00Z",
    activity: "idle",
    mode: "agent",
    model: "",
    queue: [],
    paused: false,
    jobs: [],
    recordings: 0,
    context: { used: 0, window: 8000, parts: { instructions: 0, tools: 0, messages: 0, results: 0 } },
    spent: nothingSpent,
    ...changes,
  };
}

export function listing(...conversations: Summary[]): Omit<Sidebar, "version"> {
  return { projects: [{ path: "/code/shop", name: "shop", branch: "main", missing: false }], conversations };
}

export function view(changes: Partial<View> = {}): View {
  return { version: 0, status: status(), total: 0, items: [], reset: false, ...changes };
}

export function model(changes: Partial<Model> = {}): Model {
  return {
    id: "test/m",
    provider: "test",
    name: "m",
    label: "M",
    tools: true,
    images: false,
    context: 8000,
    reasoning: "none",
    levels: ["auto"],
    level: "auto",
    ...changes,
  };
}

export function overview(models = [model()]): Overview {
  return {
    providers: [
      {
        id: "test",
        label: "Test",
        api: "openai-chat",
        baseUrl: "",
        local: true,
        key: "none",
        needsKey: false,
        removable: true,
        state: "connected",
        models,
      },
    ],
    default: "test/m",
    chosen: true,
    searching: false,
    language: "",
    config: "config.toml",
    ollama: { installed: false, running: false, suggested: "", bytes: 0 },
  };
}

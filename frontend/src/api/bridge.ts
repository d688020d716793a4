import type { Api, Problem } from "./generated";

declare global {
  interface Window {
    /** `Assistant` is there only in the floating assistant's window. */
    go: { app: { Bridge: { Call(method: string, args: string): Promise<string> }; Assistant?: object } };
  }
}

class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.code);
  }
}

/** The problem that the backend gave, or an internal fault for any other error. */
export function problemOf(error: unknown): Problem {
  return error instanceof Refusal ? error.problem : { code: "general.internal", args: { cause: String(error) } };
}

async function call(method: string, args: unknown[]): Promise<unknown> {
  const json = await window.go.app.Bridge.Call(method, JSON.stringify(args));
  const reply: { result?: unknown; problem?: Problem } = JSON.parse(json);
  if (reply.problem) throw new Refusal(reply.problem);
  return reply.result;
}

const lastCalls = new Map<unknown, Promise<unknown>>();

function callInOrder(method: string, args: unknown[]): Promise<unknown> {
  const [subject] = args;
  const result = (lastCalls.get(subject) ?? Promise.resolve()).then(() => call(method, args));
  const forget = () => lastCalls.get(subject) === settled && lastCalls.delete(subject);
  const settled: Promise<unknown> = result.then(forget, forget);
  lastCalls.set(subject, settled);
  return result;
}

function client(send: typeof call): Api {
  return new Proxy({} as Api, {
    get:
      (_, method: string) =>
      (...args: unknown[]) =>
        send(method, args),
  });
}

/** The backend. Calls that overlap may reach it in any order. */
export const api = client(call);

/** The backend, where calls with the same first argument, such as a conversation's id, run one after another. */
export const ordered = client(callInOrder);

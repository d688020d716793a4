import { beforeEach, expect, test, vi } from "vitest";
import { backend, fault, gate, pass } from "../testing/backend";
import { ordered, problemOf } from "./bridge";
import { watch } from "./watch";

beforeEach(() => void vi.useFakeTimers());

test("calls on one conversation wait for each other, even after a refusal, and hold up no other", async () => {
  const slow = gate();
  const calls = backend({ send: () => slow.passed.then(() => Promise.reject(fault("no"))) });
  const refusal = ordered.send("a", "one", []).catch(problemOf);
  void ordered.stop("a");
  void ordered.stop("b");
  await pass();
  expect(calls("stop")).toEqual([["b"]]);
  slow.open();
  await pass();
  expect(calls("stop")).toEqual([["b"], ["a"]]);
  expect(await refusal).toEqual(fault("no"));
});

test("a watch polls at most every other frame, and ends when stopped", async () => {
  const poll = vi.fn(async (since: number) => ({ version: since + 1 }));
  const stop = watch(poll, vi.fn(), vi.fn());
  await pass(160);
  stop();
  await pass(1000);
  expect(poll.mock.calls.flat()).toEqual([0, 1, 2, 3, 4, 5]);
});

test("a watch goes on in a hidden window, which has no frames", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const frames = vi.spyOn(window, "requestAnimationFrame").mockReturnValue(0);
  const onChange = vi.fn();
  const stop = watch(async (since) => ({ version: since + 1 }), onChange, vi.fn());
  await pass(300);
  stop();
  frames.mockRestore();
  expect(onChange).toHaveBeenCalledTimes(4);
});

test("a watch passes over an unchanged answer, and starts afresh after a failure", async () => {
  const poll = vi.fn(async (_since: number) => ({ version: 7 }));
  const [onChange, onProblem] = [vi.fn(), vi.fn()];
  const stop = watch(poll, onChange, onProblem);
  await pass(100);
  expect(onChange).toHaveBeenCalledTimes(1);
  poll.mockClear().mockRejectedValueOnce(new Error("gone"));
  await pass(1100);
  stop();
  expect(onProblem).toHaveBeenCalledExactlyOnceWith(fault("Error: gone"));
  expect(poll.mock.calls.slice(0, 2).flat()).toEqual([7, 0]);
  expect(onChange).toHaveBeenCalledTimes(2);
});

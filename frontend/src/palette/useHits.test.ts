import { renderHook } from "@testing-library/react";
import { beforeEach, expect, test, vi } from "vitest";
import { backend, fault, gate, pass, status } from "../testing/backend";
import { useHits } from "./useHits";

beforeEach(() => void vi.useFakeTimers());

test("only the answer to the query in the box is given, in whatever order the answers come", async () => {
  const slow = gate();
  backend({
    async search(query) {
      if (query === "slow") await slow.passed;
      if (query === "bad") throw fault("no");
      return [{ conversation: status(), item: 1, before: "", match: query, after: "" }];
    },
  });
  const { result, rerender } = renderHook(useHits, { initialProps: "slow" });
  await pass(100);
  rerender("fast");
  await pass(100);
  slow.open();
  await pass();
  expect(result.current.hits?.map(({ match }) => match)).toEqual(["fast"]);

  rerender("bad");
  expect(result.current).toEqual({ pending: true });
  await pass(100);
  expect(result.current.problem).toEqual(fault("no"));
  rerender(" ");
  expect(result.current).toEqual({ pending: false });
});

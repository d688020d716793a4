import { useEffect, useState } from "react";
import { problemOf } from "./bridge";
import type { Problem } from "./generated";

/** Runs `load`, which must be memoised, and again whenever it or `revision` changes. The last value stays meanwhile. */
export function useLoad<T>(load: () => Promise<T>, revision?: unknown): { value?: T; problem?: Problem } {
  const [state, setState] = useState({});
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new revision is the request to load again
  useEffect(() => {
    let current = true;
    load().then(
      (value) => current && setState({ value }),
      (error) => current && setState({ problem: problemOf(error) }),
    );
    return () => {
      current = false;
    };
  }, [load, revision]);
  return state;
}

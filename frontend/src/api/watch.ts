import { problemOf } from "./bridge";
import type { Problem } from "./generated";
import { createStore, type Source } from "./store";

const hiddenFrameMillis = 100;
const retryMillis = 1000;

interface Versioned {
  version: number;
}

/**
 * One frame draws a change, and one is left for the user's keys, which would queue behind a stream that took them all.
 * A hidden window has no frames, so a timer stands in for them.
 */
function twoFrames(): Promise<void> {
  return new Promise((resolve) => {
    const done = () => {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
      resolve();
    };
    let frame = requestAnimationFrame(() => {
      frame = requestAnimationFrame(done);
    });
    const timer = setTimeout(done, hiddenFrameMillis);
  });
}

/** Loops on a long poll, at most every other frame, until the function that it returns is called. */
export function watch<T extends Versioned>(
  poll: (since: number) => Promise<T>,
  onChange: (value: T) => void,
  onProblem: (problem: Problem) => void,
): () => void {
  let stopped = false;
  async function loop() {
    let since = 0;
    while (!stopped) {
      try {
        const value = await poll(since);
        if (stopped) return;
        if (since === 0 || value.version !== since) onChange(value);
        since = value.version;
        await twoFrames();
      } catch (error) {
        if (stopped) return;
        onProblem(problemOf(error));
        since = 0;
        await new Promise((resolve) => setTimeout(resolve, retryMillis));
      }
    }
  }
  void loop();
  return () => {
    stopped = true;
  };
}

export interface Mirror<T> extends Source<{ value?: T; problem?: Problem }> {
  /** Resolves once the copy holds the effect of every call that has returned. */
  catchUp(): Promise<void>;
}

/** A copy of something in the backend, kept current while anything listens to it. */
export function mirror<T extends Versioned>(poll: (since: number) => Promise<T>): Mirror<T> {
  const store = createStore<{ value?: T; problem?: Problem }>({}, () =>
    watch(poll, accept, (problem) => store.set({ value: store.get().value, problem })),
  );
  function accept(value: T) {
    if (value.version >= (store.get().value?.version ?? 0)) store.set({ value });
  }
  return { ...store, catchUp: () => poll(0).then(accept) };
}

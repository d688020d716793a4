import { useSyncExternalStore } from "react";

/** A value that lives outside React and says when it changes. */
export interface Source<T> {
  get(): T;
  subscribe(listener: () => void): () => void;
}

export interface Store<T> extends Source<T> {
  set(value: T): void;
}

/** `start` runs when the first listener comes, and what it returns runs when the last one leaves. */
export function createStore<T>(initial: T, start?: () => () => void): Store<T> {
  let value = initial;
  let stop: (() => void) | undefined;
  const listeners = new Set<() => void>();
  return {
    get: () => value,
    set(next) {
      if (Object.is(next, value)) return;
      value = next;
      for (const listener of listeners) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      if (listeners.size === 1) stop = start?.();
      return () => {
        listeners.delete(listener);
        if (listeners.size === 0) stop?.();
      };
    },
  };
}

export function useStore<T>(source: Source<T>): T {
  return useSyncExternalStore(source.subscribe, source.get);
}

/** Renders again only when the picked part changes, so `pick` must not build a new object. */
export function usePart<T, Part>(source: Source<T>, pick: (value: T) => Part): Part {
  return useSyncExternalStore(source.subscribe, () => pick(source.get()));
}

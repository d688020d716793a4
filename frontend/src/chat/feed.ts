import { api, problemOf } from "../api/bridge";
import type { Item, Problem, Status, View } from "../api/generated";
import { createStore, type Source } from "../api/store";
import { watch } from "../api/watch";

const pageSize = 100;

export interface FeedState {
  status?: Status;
  problem?: Problem;
  total: number;
  /** The items fetched so far, by index. The map is shared between states; each item is immutable. */
  items: ReadonlyMap<number, Item>;
  /** How many characters of text and reasoning have arrived while watching. */
  streamed: number;
}

/** One conversation, kept current while anything listens to it. */
export interface Feed extends Source<FeedState> {
  id: string;
  /** Fetches the page that holds an item, unless it is here or on its way. */
  need(index: number): void;
}

export function createFeed(id: string): Feed {
  let items = new Map<number, Item>();
  const pending = new Set<number>();
  const store = createStore<FeedState>({ total: 0, items, streamed: 0 }, () =>
    watch((since) => api.view(id, since), apply, fail),
  );

  function fail(problem: Problem) {
    store.set({ ...store.get(), problem });
  }

  function apply(view: View) {
    let { status, streamed } = store.get();
    if (view.reset) {
      items = new Map();
      pending.clear();
    }
    for (const item of view.items) {
      if (!view.reset && (item.kind === "text" || item.kind === "reasoning")) {
        streamed += (item.text?.length ?? 0) - (items.get(item.index)?.text?.length ?? 0);
      }
      items.set(item.index, item);
    }
    // An unchanged status keeps its identity, so that streaming redraws nothing but the growing row.
    if (JSON.stringify(status) !== JSON.stringify(view.status)) status = view.status;
    store.set({ status, total: view.total, items, streamed });
  }

  async function need(index: number) {
    const from = index - (index % pageSize);
    if (items.has(index) || pending.has(from)) return;
    pending.add(from);
    const target = items; // a reset meanwhile replaces the map, and so drops this page
    try {
      for (const item of await api.items(id, from, Math.min(from + pageSize, store.get().total))) {
        if (!target.has(item.index)) target.set(item.index, item); // the watch's copy may be newer
      }
      store.set({ ...store.get() });
    } catch (error) {
      fail(problemOf(error));
    }
    pending.delete(from);
  }

  return { id, get: store.get, subscribe: store.subscribe, need };
}

import { ordered } from "../api/bridge";
import { createStore, type Source } from "../api/store";
import { attempt } from "../ui/Alerts";

const saveEveryMillis = 200;

/** A conversation's unsent text. It is fetched when something first listens, and stored as it changes. */
export interface Draft extends Source<string> {
  edit(text: string): void;
  /** Stores now what would otherwise wait a moment. */
  flush(): void;
  /** Empties the draft and hands its text to `deliver`. If that fails, the text comes back. */
  submit(deliver: (text: string) => Promise<unknown>): Promise<void>;
}

export function createDraft(id: string): Draft {
  let loaded = false;
  let loading: Promise<void> | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const store = createStore("", () => {
    attempt(load());
    const listening = new AbortController();
    for (const event of ["blur", "pagehide", "visibilitychange"]) {
      window.addEventListener(event, flush, { signal: listening.signal });
    }
    return () => {
      listening.abort();
      flush();
    };
  });

  const beforeTyped = (text: string) => [text, store.get()].filter(Boolean).join("\n");

  function load() {
    loading ??= ordered.draft(id).then((stored) => {
      loaded = true;
      store.set(beforeTyped(stored));
    });
    return loading;
  }

  function save() {
    clearTimeout(timer);
    timer = undefined;
    // Never before the stored draft is in hand, which this would overwrite.
    attempt(loaded ? ordered.saveDraft(id, store.get()) : load().then(save));
  }

  function flush() {
    if (timer) save();
  }

  function edit(text: string) {
    store.set(text);
    timer ??= setTimeout(save, saveEveryMillis);
  }

  async function submit(deliver: (text: string) => Promise<unknown>) {
    const text = store.get();
    store.set("");
    try {
      await deliver(text);
    } catch (error) {
      store.set(beforeTyped(text));
      throw error;
    } finally {
      save();
    }
  }

  return { get: store.get, subscribe: store.subscribe, edit, flush, submit };
}

import { ordered } from "../api/bridge";
import type { Attachment } from "../api/generated";
import { createStore, type Source } from "../api/store";
import { visibleChat } from "../chat/visible";
import { attempt } from "../ui/Alerts";

const saveEveryMillis = 200;

interface Content {
  text: string;
  attachments: Attachment[];
}

/** A conversation's unsent text and attachments. It is fetched when something first listens, and stored as it changes. */
export interface Draft extends Source<string> {
  id: string;
  attachments: Source<Attachment[]>;
  edit(text: string): void;
  /** Adds a paragraph, and stores the draft whether or not it is on screen. */
  append(text: string): Promise<void>;
  /** Adds an attachment once it is kept, even if the draft has left the screen by then. */
  attach(coming: Promise<Attachment>): Promise<void>;
  detach(attachment: Attachment): void;
  /** Stores now what would otherwise wait a moment. */
  flush(): void;
  /** Empties the draft and hands its content to `deliver`. If that fails, the content comes back. */
  submit(deliver: (text: string, attachments: Attachment[]) => Promise<unknown>): Promise<void>;
}

/** Starts a stored draft that is JSON. Any other is the text itself. */
const structured = "\0";

function encode(content: Content): string {
  const plain = content.attachments.length === 0 && !content.text.startsWith(structured);
  return plain ? content.text : structured + JSON.stringify(content);
}

function decode(stored: string): Content {
  return stored.startsWith(structured) ? JSON.parse(stored.slice(1)) : { text: stored, attachments: [] };
}

/** The drafts that something listens to. Two of one conversation would overwrite each other. */
const live = new Map<string, Draft>();

/** Adds text to the end of a conversation's draft, and puts the cursor after it. */
export function quote(id: string, text: string): void {
  attempt(createDraft(id).append(text));
  const chat = visibleChat.get();
  if (chat?.id === id) chat.focusComposer();
}

export function createDraft(id: string): Draft {
  return live.get(id) ?? newDraft(id);
}

function newDraft(id: string): Draft {
  let loaded = false;
  let loading: Promise<void> | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const store = createStore<Content>({ text: "", attachments: [] }, () => {
    live.set(id, draft);
    attempt(load());
    const listening = new AbortController();
    for (const event of ["blur", "pagehide", "visibilitychange"]) {
      window.addEventListener(event, flush, { signal: listening.signal });
    }
    return () => {
      live.delete(id);
      listening.abort();
      flush();
    };
  });

  function putFirst(earlier: Content) {
    const { text, attachments } = store.get();
    store.set({
      text: [earlier.text, text].filter(Boolean).join("\n"),
      attachments: distinct([...earlier.attachments, ...attachments]),
    });
  }

  function load() {
    loading ??= ordered.draft(id).then((stored) => {
      loaded = true;
      putFirst(decode(stored));
    });
    return loading;
  }

  function save() {
    clearTimeout(timer);
    timer = undefined;
    // Never before the stored draft is in hand, which this would overwrite.
    attempt(loaded ? ordered.saveDraft(id, encode(store.get())) : load().then(save));
  }

  function flush() {
    if (timer) save();
  }

  function change(part: Partial<Content>) {
    store.set({ ...store.get(), ...part });
    timer ??= setTimeout(save, saveEveryMillis);
  }

  /** Keeps the draft live through work that may outlast its composer, then stores it. */
  async function holding(work: () => Promise<unknown>) {
    const release = store.subscribe(() => {});
    try {
      await work();
    } finally {
      save();
      release();
    }
  }

  const draft: Draft = {
    id,
    get: () => store.get().text,
    subscribe: store.subscribe,
    attachments: { get: () => store.get().attachments, subscribe: store.subscribe },
    edit: (text) => change({ text }),
    flush,
    append: (text) =>
      holding(async () => {
        change({ text: [draft.get().trimEnd(), text].filter(Boolean).join("\n\n") });
        await load();
      }),
    attach: (coming) =>
      holding(async () => {
        const added = await coming;
        change({ attachments: distinct([...store.get().attachments, added]) });
      }),
    detach: (gone) => change({ attachments: store.get().attachments.filter((kept) => kept.id !== gone.id) }),
    submit: (deliver) =>
      holding(async () => {
        const content = store.get();
        store.set({ text: "", attachments: [] });
        await deliver(content.text, content.attachments).catch((error) => {
          putFirst(content);
          throw error;
        });
      }),
  };
  return draft;
}

const distinct = (attachments: Attachment[]) => [...new Map(attachments.map((one) => [one.id, one])).values()];

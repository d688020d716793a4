import { useEffect } from "react";
import { api } from "../api/bridge";
import { createStore } from "../api/store";
import { attempt } from "../ui/Alerts";

interface VisibleChat {
  id: string;
  focusComposer(): void;
  /** Scrolls to a row and marks it for a moment. It may be called before the conversation has loaded. */
  showItem(index: number): void;
}

/** The chat that is on screen, for commands that come from outside it. Its mode is set with `api.setMode`. */
export const visibleChat = createStore<VisibleChat | undefined>(undefined);

/** Makes a chat the visible one while it is drawn. Its functions must be memoised. */
export function useVisible({ id, focusComposer, showItem }: VisibleChat) {
  useEffect(() => {
    const chat = { id, focusComposer, showItem };
    visibleChat.set(chat);
    return () => {
      if (visibleChat.get() === chat) visibleChat.set(undefined);
    };
  }, [id, focusComposer, showItem]);
}

/** Marks a conversation as read as soon as the user can be looking at it. */
export function useMarkRead(id: string, unread: boolean) {
  useEffect(() => {
    if (!unread) return;
    const mark = () => document.hasFocus() && !document.hidden && attempt(api.markRead(id));
    const listening = new AbortController();
    window.addEventListener("focus", mark, { signal: listening.signal });
    document.addEventListener("visibilitychange", mark, { signal: listening.signal });
    mark();
    return () => listening.abort();
  }, [id, unread]);
}

import { t } from "i18next";
import { api } from "../api/bridge";
import { attentionOf } from "../sidebar/Attention";
import { sidebar, titleOf } from "../sidebar/listing";

/** Long enough for a window that shows the conversation to mark it read. */
const graceMillis = 1000;

function notify(id: string) {
  const summary = sidebar.get().value?.conversations.find((candidate) => candidate.id === id);
  if (!summary) return;
  const attention = attentionOf(summary);
  const news = attention && attention !== "working" ? attention : "unread";
  // A desktop may have nothing that shows notifications, and the sidebar has the same news.
  api.notify(titleOf(summary), t(`notifications.${news}`), id).catch(() => {});
}

/** Tells the desktop, once, of each conversation that becomes unread and stays so. */
export function notifyOfUnread(): () => void {
  let known: Set<string> | undefined;
  const timers = new Map<string, number>();
  return sidebar.subscribe(() => {
    const conversations = sidebar.get().value?.conversations;
    if (!conversations) return;
    const unread = new Set(conversations.filter((summary) => summary.unread).map(({ id }) => id));
    for (const [id, timer] of timers) {
      if (unread.has(id)) continue;
      clearTimeout(timer);
      timers.delete(id);
    }
    for (const id of unread) {
      if (known && !known.has(id)) timers.set(id, window.setTimeout(notify, graceMillis, id));
    }
    known = unread;
  });
}

import { t } from "i18next";
import { api, ordered } from "../api/bridge";
import { createStore } from "../api/store";
import { mirror, watch } from "../api/watch";
import { attempt, showProblem } from "../ui/Alerts";

const rememberedConversation = "conversation";

/** The projects and their conversations. */
export const sidebar = mirror(api.sidebar);

/** What the main window shows. It is undefined until the last visit has been recalled. */
export const place = createStore<{ screen: "chat" | "settings"; conversation?: string } | undefined>(undefined);

export const confirmingQuit = createStore(false);

export function showConversation(conversation: string) {
  place.set({ screen: "chat", conversation });
  attempt(ordered.setPreference(rememberedConversation, conversation));
}

export function toggleSettings() {
  const now = place.get();
  place.set({ ...now, screen: now?.screen === "settings" ? "chat" : "settings" });
}

export function showSettings() {
  place.set({ ...place.get(), screen: "settings" });
}

/** The sidebar must list a conversation before it is shown, or it would be taken for a deleted one. */
async function showNew(conversation: string) {
  await sidebar.catchUp();
  showConversation(conversation);
}

/** Starts a conversation in a project: by default the one in view, or else the first that is still there. */
export async function newConversation(project?: string): Promise<void> {
  const { projects = [], conversations = [] } = sidebar.get().value ?? {};
  const inView = conversations.find(({ id }) => id === place.get()?.conversation)?.project;
  const present = projects.filter(({ missing }) => !missing).map(({ path }) => path);
  const path = project ?? present.find((candidate) => candidate === inView) ?? present[0];
  return path ? showNew((await api.newConversation(path)).id) : openProject();
}

export async function openProject(): Promise<void> {
  const folder = await api.pickFolder(t("sidebar.pickProject"));
  if (folder) await newConversation((await api.openProject(folder)).path);
}

export async function relinkProject(path: string) {
  const folder = await api.pickFolder(t("sidebar.pickMoved"));
  if (folder) await api.relinkProject(path, folder);
}

/** Falls back on the latest conversation when the one in view is gone. */
function keepPlaceValid() {
  const now = place.get();
  const conversations = sidebar.get().value?.conversations;
  if (!now || !conversations || conversations.some(({ id }) => id === now.conversation)) return;
  if (conversations[0]?.id !== now.conversation) place.set({ ...now, conversation: conversations[0]?.id });
}

/** Opens where the user left off, and from then on obeys the app's signals. */
export async function startNavigation() {
  sidebar.subscribe(keepPlaceValid);
  watch(
    api.signal,
    ({ kind, conversation }) => {
      if (kind === "open" && conversation) attempt(showNew(conversation));
      if (kind === "confirmQuit") confirmingQuit.set(true);
    },
    showProblem,
  );
  const conversation = await api.preference(rememberedConversation).catch(() => undefined);
  if (!place.get()) place.set({ screen: "chat", conversation });
  keepPlaceValid();
}

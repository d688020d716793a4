import { t } from "i18next";
import { api, ordered } from "../api/bridge";
import { createStore } from "../api/store";
import { watch } from "../api/watch";
import { visibleChat } from "../chat/visible";
import { pickProject, recentProjects, sidebar } from "../sidebar/listing";
import { attempt, showProblem } from "../ui/Alerts";

const rememberedConversation = "conversation";

export const settingsPages = ["ai", "permissions", "mcp", "appearance", "shortcuts"] as const;
export type SettingsPage = (typeof settingsPages)[number];

/** With no conversation it is the dashboard. Settings lies over either. */
interface Place {
  conversation?: string;
  settings?: SettingsPage;
}

/** What the main window shows. It is undefined until the last visit has been recalled. */
export const place = createStore<Place | undefined>(undefined);

export const confirmingQuit = createStore(false);
export const searching = createStore(false);

export function showConversation(conversation: string | undefined) {
  place.set({ conversation });
  attempt(ordered.setPreference(rememberedConversation, conversation ?? ""));
}

/** Shows a conversation at one of its rows, as soon as it is drawn, unless the user goes elsewhere first. */
export function showRow(conversation: string, index: number) {
  showConversation(conversation);
  const stops = [visibleChat.subscribe(seek), place.subscribe(stop)];
  function stop() {
    for (const unsubscribe of stops) unsubscribe();
  }
  function seek() {
    const chat = visibleChat.get();
    if (chat?.id !== conversation) return;
    stop();
    chat.showItem(index);
  }
  seek();
}

export const showDashboard = () => showConversation(undefined);

export function showSettings(settings: SettingsPage | undefined) {
  place.set({ ...place.get(), settings });
}

export const toggleSettings = () => showSettings(place.get()?.settings ? undefined : "ai");

/** The sidebar must list a conversation before it is shown, or it would be taken for a deleted one. */
async function showNew(conversation: string) {
  await sidebar.catchUp();
  showConversation(conversation);
  keepPlaceValid();
}

/** The project in view, or else the latest that is still there. */
export function currentProject(): string | undefined {
  const listing = sidebar.get().value;
  const inView = listing?.conversations.find(({ id }) => id === place.get()?.conversation)?.project;
  const present = (listing ? recentProjects(listing) : []).filter(({ missing }) => !missing).map(({ path }) => path);
  return present.find((candidate) => candidate === inView) ?? present[0];
}

export async function newConversation(path = currentProject()): Promise<void> {
  return path ? showNew((await api.newConversation(path)).id) : openProject();
}

export async function openProject(): Promise<void> {
  const project = await pickProject();
  if (project) await newConversation(project.path);
}

/** Shows a project's latest conversation, or starts its first. */
export async function showProject(path: string) {
  const latest = sidebar.get().value?.conversations.find(({ project }) => project === path);
  return latest ? showConversation(latest.id) : newConversation(path);
}

export async function relinkProject(path: string) {
  const folder = await api.pickFolder(t("sidebar.pickMoved"));
  if (folder) await api.relinkProject(path, folder);
}

/** Asks first while a turn is running. */
export function quit() {
  if (sidebar.get().value?.conversations.some(({ activity }) => activity !== "idle")) confirmingQuit.set(true);
  else attempt(api.quit());
}

/** Goes home when the conversation in view is gone. */
function keepPlaceValid() {
  const now = place.get();
  const conversations = sidebar.get().value?.conversations;
  if (!now?.conversation || !conversations || conversations.some(({ id }) => id === now.conversation)) return;
  place.set({ settings: now.settings });
}

/** Goes back to the conversation that was last in view, unless another has been asked for meanwhile. */
export async function recallPlace() {
  const conversation = await api.preference(rememberedConversation).catch(() => "");
  if (!place.get()?.conversation) place.set({ conversation: conversation || undefined });
  keepPlaceValid();
}

/** Opens where the user left off, and from then on obeys the app's signals. */
export async function startNavigation() {
  sidebar.subscribe(keepPlaceValid);
  watch(
    api.signal,
    ({ kind, conversation, problem }) => {
      if (kind === "open" && conversation) attempt(showNew(conversation));
      if (kind === "confirmQuit") confirmingQuit.set(true);
      if (kind === "problem") showProblem(problem);
    },
    showProblem,
  );
  await recallPlace();
}

import { t } from "i18next";
import {
  Folder,
  FolderOpen,
  Languages,
  LayoutDashboard,
  type LucideIcon,
  MessageSquare,
  PictureInPicture2,
  Power,
  Search,
  Settings,
  SlidersHorizontal,
  Square,
  SquarePen,
  SunMoon,
  TextSearch,
  ZoomIn,
  ZoomOut,
} from "lucide-react";
import { api, ordered } from "../api/bridge";
import type { Sidebar as Listing, SearchHit } from "../api/generated";
import { setTheme, themes } from "../appearance/theme";
import { resetZoom, zoomIn, zoomOut } from "../appearance/zoom";
import { visibleChat } from "../chat/visible";
import { languages } from "../i18n/languages";
import { exportActions } from "../sidebar/export";
import { nameOf, projectAt, recentProjects, titleOf } from "../sidebar/listing";
import { type Chord, chords } from "../ui/keys";
import * as go from "../window/navigation";

export interface Entry {
  key: string;
  label: string;
  icon: LucideIcon;
  /** Shown dimly, and searched too. */
  detail?: string;
  chord?: Chord;
  /** Where in a conversation the query was found. */
  snippet?: Pick<SearchHit, "before" | "match" | "after">;
  run(): unknown;
}

export interface Section {
  label: string;
  items: Entry[];
}

function action(label: string, icon: LucideIcon, run: () => unknown, chord?: Chord): Entry {
  return { key: label, label, icon, run, chord };
}

function commonActions({ conversations }: Listing): Entry[] {
  const busy = conversations.find(({ id, activity }) => id === visibleChat.get()?.id && activity !== "idle");
  return [
    ...(busy ? [action(t("composer.stop"), Square, () => ordered.stop(busy.id))] : []),
    action(t("sidebar.newConversation"), SquarePen, go.newConversation, chords.newConversation),
    action(t("sidebar.openProject"), FolderOpen, go.openProject, chords.openProject),
    action(t("dashboard.title"), LayoutDashboard, go.showDashboard, chords.dashboard),
    action(t("assistant.title"), PictureInPicture2, api.toggleAssistant),
    action(t("settings.title"), Settings, () => go.showSettings("ai"), chords.settings),
  ];
}

function modeActions(): Entry[] {
  const chat = visibleChat.get();
  if (!chat) return [];
  return (["chat", "agent", "plan"] as const).map((mode) =>
    action(`${t("mode.label")}: ${t(`mode.${mode}`)}`, SlidersHorizontal, () => ordered.setMode(chat.id, mode)),
  );
}

function documentActions({ conversations }: Listing): Entry[] {
  const summary = conversations.find(({ id }) => id === visibleChat.get()?.id);
  return summary ? exportActions(summary).map(({ label, icon, run }) => action(label, icon, run)) : [];
}

const rareActions = (listing: Listing): Entry[] => [
  ...documentActions(listing),
  ...modeActions(),
  ...go.settingsPages.map((page) =>
    action(`${t("settings.title")} → ${t(`settings.tabs.${page}`)}`, Settings, () => go.showSettings(page)),
  ),
  ...themes.map((name) => action(`${t("settings.theme")}: ${t(`themes.${name}`)}`, SunMoon, () => setTheme(name))),
  ...languages().map(({ value, label }) =>
    action(`${t("settings.language")}: ${label}`, Languages, () => api.setLanguage(value)),
  ),
  action(t("zoom.in"), ZoomIn, zoomIn, chords.zoomIn),
  action(t("zoom.out"), ZoomOut, zoomOut, chords.zoomOut),
  action(t("zoom.reset"), Search, resetZoom, chords.resetZoom),
  action(t("quit.name"), Power, go.quit, chords.quit),
];

const conversations = (listing: Listing): Entry[] =>
  listing.conversations
    .filter(({ title }) => title)
    .map(({ id, title, project }) => ({
      key: id,
      label: title,
      detail: nameOf(projectAt(listing, project)),
      icon: MessageSquare,
      run: () => go.showConversation(id),
    }));

const projects = (listing: Listing): Entry[] =>
  recentProjects(listing).map(({ path, name }) => ({
    key: path,
    label: name,
    icon: Folder,
    run: () => go.showProject(path),
  }));

const passage = (listing: Listing, { conversation, item, ...snippet }: SearchHit): Entry => ({
  key: `${conversation.id} ${item}`,
  label: titleOf(conversation),
  detail: nameOf(projectAt(listing, conversation.project)),
  icon: TextSearch,
  snippet: item < 0 ? undefined : snippet,
  run: () => (item < 0 ? go.showConversation(conversation.id) : go.showRow(conversation.id, item)),
});

const plain = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * What has every word of the query, whatever its case and accents. With no query, the common and the recent.
 * The hits come last, so that their arrival moves nothing.
 */
export function find(listing: Listing, query: string, hits: SearchHit[] = []): Section[] {
  const words = plain(query).split(/\s+/).filter(Boolean);
  const matching = (entries: Entry[], most: number) =>
    entries
      .filter(({ label, detail = "" }) => words.every((word) => plain(`${label} ${detail}`).includes(word)))
      .slice(0, most);
  const most = words.length > 0 ? 50 : 5;
  const actions =
    words.length > 0 ? matching([...commonActions(listing), ...rareActions(listing)], most) : commonActions(listing);
  const titled = matching(conversations(listing), most);
  const unlisted = hits.filter((hit) => hit.item >= 0 || !titled.some(({ key }) => key === hit.conversation.id));
  return [
    { label: t("palette.actions"), items: actions },
    { label: t("palette.conversations"), items: titled },
    { label: t("projects.title"), items: matching(projects(listing), most) },
    { label: t("palette.messages"), items: unlisted.map((hit) => passage(listing, hit)) },
  ].filter(({ items }) => items.length > 0);
}

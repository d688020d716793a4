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
  ZoomIn,
  ZoomOut,
} from "lucide-react";
import { api, ordered } from "../api/bridge";
import type { Sidebar as Listing } from "../api/generated";
import { setTheme, themes } from "../appearance/theme";
import { resetZoom, zoomIn, zoomOut } from "../appearance/zoom";
import { visibleChat } from "../chat/visible";
import { languages } from "../i18n/languages";
import { nameOf, projectAt, recentProjects } from "../sidebar/listing";
import { type Chord, chords } from "../ui/keys";
import * as go from "../window/navigation";

export interface Entry {
  key: string;
  label: string;
  icon: LucideIcon;
  /** Shown dimly, and searched too. */
  detail?: string;
  chord?: Chord;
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

const rareActions = (): Entry[] => [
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

const plain = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** What has every word of the query, whatever its case and accents. With no query, the common and the recent. */
export function find(listing: Listing, query: string): Section[] {
  const words = plain(query).split(/\s+/).filter(Boolean);
  const matching = (entries: Entry[], most: number) =>
    entries
      .filter(({ label, detail = "" }) => words.every((word) => plain(`${label} ${detail}`).includes(word)))
      .slice(0, most);
  const most = words.length > 0 ? 50 : 5;
  const actions =
    words.length > 0 ? matching([...commonActions(listing), ...rareActions()], most) : commonActions(listing);
  return [
    { label: t("palette.actions"), items: actions },
    { label: t("palette.conversations"), items: matching(conversations(listing), most) },
    { label: t("projects.title"), items: matching(projects(listing), most) },
  ].filter(({ items }) => items.length > 0);
}

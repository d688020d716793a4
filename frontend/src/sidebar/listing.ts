import { t } from "i18next";
import { api } from "../api/bridge";
import type { Project, Sidebar, Summary } from "../api/generated";
import { mirror } from "../api/watch";

/** The projects and their conversations. */
export const sidebar = mirror(api.sidebar);

export const titleOf = (summary: Summary) => summary.title || t("sidebar.untitled");

/** Kosmo's own folder for quick questions is no project, and is listed only once it has a conversation. */
export const nameOf = (project?: Project) => (project && !project.quick ? project.name : t("projects.none"));

export const projectAt = (listing: Sidebar | undefined, path: string) =>
  listing?.projects.find((project) => project.path === path);

/** The user's own folders, the one that was last worked in first. */
export function recentProjects({ projects, conversations }: Sidebar): Project[] {
  const order = [...new Set([...conversations.map(({ project }) => project), ...projects.map(({ path }) => path)])];
  return projects.filter(({ quick }) => !quick).sort((a, b) => order.indexOf(a.path) - order.indexOf(b.path));
}

/** Asks for a folder and adds it to the projects. Gives nothing if the user cancels. */
export async function pickProject(): Promise<Project | undefined> {
  const folder = await api.pickFolder(t("sidebar.pickProject"));
  return folder ? api.openProject(folder) : undefined;
}

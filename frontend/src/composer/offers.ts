import { t } from "i18next";
import { BookOpen, File, FileDiff, Folder, type LucideIcon } from "lucide-react";
import type { FileMatch, Skill } from "../api/generated";
import { type Command, commands } from "./commands";
import { mentionOf } from "./trigger";

/** A row of the list that `@` or `/` opens. */
export interface Offer {
  icon: LucideIcon;
  label: string;
  /** Where the label has the typed characters. */
  positions: number[];
  /** What it does. A path has none. */
  detail?: string;
  /** What picking it puts in the message, unless it is a command. */
  text: string;
  command?: Command;
}

/** The positions of a query in a name, which follows a sign. */
function positionsIn(name: string, query: string): number[] {
  const first = name.indexOf(query) + 1;
  return Array.from({ length: query.length }, (_, i) => first + i);
}

export function fileOffers(typed: string, matches: FileMatch[]): Offer[] {
  const files = matches.map(({ path, positions }) => ({
    icon: path.endsWith("/") ? Folder : File,
    label: path,
    positions,
    text: mentionOf(path),
  }));
  const query = typed.toLowerCase();
  if (!"diff".startsWith(query)) return files;
  const positions = positionsIn("diff", query);
  return [{ icon: FileDiff, label: "@diff", positions, detail: t("suggestions.diff"), text: "@diff" }, ...files];
}

/** Kosmo's commands and the skills that they do not hide: a whole name first, then by how early the query comes. */
export function slashOffers(typed: string, skills: Skill[]): Offer[] {
  const query = typed.toLowerCase();
  const rank = ({ name }: { name: string }) => (name === query ? -1 : name.indexOf(query));
  return [
    ...commands.map((command) => ({ name: command.name, icon: command.icon, detail: command.describe(), command })),
    ...skills
      .filter((skill) => !commands.some((command) => command.name === skill.name))
      .map(({ name, description }) => ({ name, icon: BookOpen, detail: description })),
  ]
    .filter(({ name }) => name.includes(query))
    .sort((a, b) => rank(a) - rank(b))
    .map(({ name, ...rest }) => ({
      ...rest,
      label: `/${name}`,
      text: `/${name}`,
      positions: positionsIn(name, query),
    }));
}

/** Those of an earlier query's offers that fit this one too, so that the list does not blink at each key. */
export function narrowed(offers: Offer[], query: string): Offer[] {
  return offers.filter(({ label }) => {
    const name = label.toLowerCase();
    let next = 0;
    for (const letter of query.toLowerCase()) {
      next = name.indexOf(letter, next) + 1;
      if (next === 0) return false;
    }
    return true;
  });
}

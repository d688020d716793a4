import { t } from "i18next";
import { FoldVertical, ListChecks, type LucideIcon, MessageCircle, Wrench } from "lucide-react";
import { ordered } from "../api/bridge";
import type { Mode } from "../api/generated";

/** Something that Kosmo does itself, and never sends to a model. */
export interface Command {
  name: string;
  icon: LucideIcon;
  describe(): string;
  run(id: string): Promise<void>;
}

const switchTo = (mode: Mode, icon: LucideIcon): Command => ({
  name: mode,
  icon,
  describe: () => t(`mode.hints.${mode}`),
  run: (id) => ordered.setMode(id, mode),
});

export const commands: Command[] = [
  switchTo("chat", MessageCircle),
  switchTo("agent", Wrench),
  switchTo("plan", ListChecks),
  { name: "compact", icon: FoldVertical, describe: () => t("suggestions.compact"), run: (id) => ordered.compact(id) },
];

/** The command that a text starts with, and what follows it. */
export function commandIn(text: string): { command: Command; rest: string } | undefined {
  const [whole = "", name] = /^\s*\/(\S+)\s*/.exec(text) ?? [];
  const command = commands.find((one) => one.name === name?.toLowerCase());
  return command && { command, rest: text.slice(whole.length) };
}

import { t } from "i18next";
import { Copy, FileDown } from "lucide-react";
import { api } from "../api/bridge";
import type { Summary } from "../api/generated";
import { announce, attempt } from "../ui/Alerts";
import { titleOf } from "./listing";

/** At four bytes each, this many characters fit in any file system's name. */
const longestName = 60;

/** A name that every system accepts, and that does not hide the file. */
export function fileName(title: string): string {
  const words = title.replace(/[\p{C}\s<>:"/\\|?*]+/gu, " ");
  const name = [...words]
    .slice(0, longestName)
    .join("")
    .replace(/^[. ]+|[. ]+$/g, "");
  return `${name || "Kosmo"}.md`;
}

async function save(summary: Summary) {
  const path = await api.saveDocument(t("export.save"), fileName(titleOf(summary)), await api.markdown(summary.id));
  if (path) announce(t("export.saved", { path }));
}

async function copy({ id }: Summary) {
  await api.copy(await api.markdown(id));
  announce(t("export.copied"));
}

/** The ways to take a conversation out of Kosmo, for its menu and the palette. */
export const exportActions = (summary: Summary) => [
  { label: t("export.save"), icon: FileDown, run: () => attempt(save(summary)) },
  { label: t("export.copy"), icon: Copy, run: () => attempt(copy(summary)) },
];

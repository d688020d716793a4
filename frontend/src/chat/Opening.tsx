import { Orbit } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Status } from "../api/generated";
import { folderName } from "../i18n/format";
import { Button } from "../ui/Button";
import { Empty } from "../ui/layout";

const ideas = { chat: ["explain", "entry", "risks"], agent: ["explain", "tests", "risks"] } as const;

/** A conversation before its first message. */
export function Opening({ status, onSuggest }: { status: Status; onSuggest(text: string): void }) {
  const { t } = useTranslation();
  const mode = status.mode === "chat" ? "chat" : "agent";
  return (
    <Empty icon={Orbit} title={t("opening.title", { project: folderName(status.project) })} text={t(`opening.${mode}`)}>
      {ideas[mode].map((idea) => (
        <Button key={idea} onClick={() => onSuggest(t(`opening.ideas.${idea}`))}>
          {t(`opening.ideas.${idea}`)}
        </Button>
      ))}
    </Empty>
  );
}

import { Orbit } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Status } from "../api/generated";
import { Button } from "../ui/Button";
import { Empty } from "../ui/layout";
import { useProjectName } from "./project";

const ideas = {
  chat: ["explain", "entry", "risks"],
  agent: ["explain", "tests", "risks"],
  plan: ["refactor", "coverage"],
} as const;

/** A conversation before its first message. */
export function Opening({ status, onSuggest }: { status: Status; onSuggest(text: string): void }) {
  const { t } = useTranslation();
  const { mode } = status;
  const project = useProjectName(status.project);
  if (!project) return <Empty icon={Orbit} title={t("opening.quickTitle")} text={t("opening.quick")} />;
  return (
    <Empty icon={Orbit} title={t("opening.title", { project })} text={t(`opening.${mode}`)}>
      {ideas[mode].map((idea) => (
        <Button key={idea} onClick={() => onSuggest(t(`opening.ideas.${idea}`))}>
          {t(`opening.ideas.${idea}`)}
        </Button>
      ))}
    </Empty>
  );
}

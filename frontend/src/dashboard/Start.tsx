import { FolderOpen, MessagesSquare, SquarePen } from "lucide-react";
import { useTranslation } from "react-i18next";
import { attempt } from "../ui/Alerts";
import { Button } from "../ui/Button";
import { Empty, Group } from "../ui/layout";
import { newConversation, openProject } from "../window/navigation";

/** How to begin, until something has been said. */
export function Start({ hasProjects }: { hasProjects: boolean }) {
  const { t } = useTranslation();
  const wording = hasProjects ? "start.noConversation" : "start.noProject";
  return (
    <Group title={t("start.title")}>
      <Empty icon={hasProjects ? MessagesSquare : FolderOpen} title={t(`${wording}.title`)} text={t(`${wording}.text`)}>
        {hasProjects && (
          <Button look="primary" icon={SquarePen} onClick={() => attempt(newConversation())}>
            {t("start.begin")}
          </Button>
        )}
        <Button look={hasProjects ? "outline" : "primary"} icon={FolderOpen} onClick={() => attempt(openProject())}>
          {t("start.open")}
        </Button>
      </Empty>
    </Group>
  );
}

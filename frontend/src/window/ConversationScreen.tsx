import { useTranslation } from "react-i18next";
import type { Project, Summary } from "../api/generated";
import { Chat } from "../chat/Chat";
import { Cost } from "../chat/Cost";
import { nameOf, titleOf } from "../sidebar/listing";
import { attempt } from "../ui/Alerts";
import { Button } from "../ui/Button";
import { TitleBar } from "../ui/layout";
import { Notice } from "../ui/Status";
import styles from "./App.module.css";
import { relinkProject } from "./navigation";

interface Props {
  summary: Summary;
  project?: Project;
}

export function ConversationScreen({ summary, project }: Props) {
  const { t } = useTranslation();
  const relink = <Button onClick={() => attempt(relinkProject(summary.project))}>{t("sidebar.relink")}</Button>;
  return (
    <Chat
      id={summary.id}
      header={(status) => (
        <>
          <TitleBar title={titleOf(summary)}>
            <span className={`${styles.where} dim small clip`} title={project?.quick ? undefined : summary.project}>
              {[nameOf(project), !project?.quick && project?.branch].filter(Boolean).join(" · ")}
            </span>
            {status && <Cost spend={status.spent} of="conversation" />}
          </TitleBar>
          <div className={styles.notices}>
            {project?.missing && (
              <Notice tone="warn" actions={relink}>
                {t("sidebar.missingText", { path: project.path })}
              </Notice>
            )}
          </div>
        </>
      )}
    />
  );
}

import { FileCheck, FileDiff, FolderGit2, Redo2, RefreshCw } from "lucide-react";
import { useCallback, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/bridge";
import type { ChangeSet, Problem, Status } from "../api/generated";
import { useLoad } from "../api/useLoad";
import { Button, IconButton } from "../ui/Button";
import { Empty } from "../ui/layout";
import { Loading, ProblemNotice } from "../ui/Status";
import { BackButton } from "./buttons";
import { FileList } from "./FileList";
import styles from "./files.module.css";
import { fromConversation, fromGit } from "./listed";

/** What the conversation changed, in one change set or in all. Its key must change with the set. */
export function Recorded({ status, set, onUncommitted }: { status: Status; set?: ChangeSet; onUncommitted(): void }) {
  const { t } = useTranslation();
  const { id, recordings } = status;
  const number = set?.number;
  const scope = { set: number };
  const load = useCallback(async () => {
    const { files } = await api.changes(id, { set: number });
    return { files: files.map(fromConversation), diffOf: (path: string) => api.changeDiff(id, { set: number }, path) };
  }, [id, number]);
  const { value, problem } = useLoad(load, recordings);
  if (!value) return <Pending problem={problem} />;

  const again = set?.undo;
  const label = t(again ? "undo.again" : set ? "undo.turn" : "undo.all");
  return (
    <>
      {value.files.length === 0 ? (
        <Empty icon={FileDiff} title={t("changes.none")} text={t(set ? "changes.noneInTurn" : "changes.noneText")}>
          <Button onClick={onUncommitted}>{t("changes.seeUncommitted")}</Button>
        </Empty>
      ) : (
        <FileList
          status={status}
          {...value}
          action={
            <BackButton
              icon={again ? Redo2 : undefined}
              request={{ kind: "undo", scope, again }}
              label={label}
              text={label}
            />
          }
          actionOn={(path) => <BackButton request={{ kind: "undo", scope, path }} label={t("undo.file")} />}
        />
      )}
      {status.turn?.facts.lastRun && <p className={styles.foot}>{t("changes.later")}</p>}
    </>
  );
}

/** What git has not committed. It is read again as Kosmo works, and when the user comes back to the window. */
export function Uncommitted({ status }: { status: Status }) {
  const { t } = useTranslation();
  const { project, recordings, turn } = status;
  const [looks, setLooks] = useState(0);
  const look = useCallback(() => setLooks((count) => count + 1), []);
  const load = useCallback(async () => {
    const files = await api.uncommitted(project);
    return { files: files.map(fromGit), diffOf: (path: string) => api.uncommittedDiff(project, path) };
  }, [project]);
  const { value, problem } = useLoad(load, `${recordings} ${turn?.started} ${looks}`);

  useEffect(() => {
    window.addEventListener("focus", look);
    return () => window.removeEventListener("focus", look);
  }, [look]);

  const again = (
    <Button icon={RefreshCw} onClick={look}>
      {t("changes.refresh")}
    </Button>
  );
  if (problem?.code === "git.notARepository") {
    return (
      <Empty icon={FolderGit2} title={t("changes.noRepository")} text={t("changes.noRepositoryText")}>
        {again}
      </Empty>
    );
  }
  if (!value) return <Pending problem={problem} />;
  if (value.files.length === 0) {
    return (
      <Empty icon={FileCheck} title={t("changes.clean")} text={t("changes.cleanText")}>
        {again}
      </Empty>
    );
  }
  return (
    <FileList
      status={status}
      {...value}
      action={<IconButton icon={RefreshCw} label={t("changes.refresh")} onClick={look} />}
    />
  );
}

function Pending({ problem }: { problem?: Problem }) {
  if (!problem) return <Loading />;
  return (
    <div className={styles.notes}>
      <ProblemNotice problem={problem} />
    </div>
  );
}

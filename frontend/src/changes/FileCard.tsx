import { ExternalLink, Terminal } from "lucide-react";
import { type ReactNode, useCallback, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/bridge";
import type { Diff, Status } from "../api/generated";
import { useLoad } from "../api/useLoad";
import { DiffView } from "../transcript/DiffView";
import { parseHunks } from "../transcript/diff";
import { attempt } from "../ui/Alerts";
import { IconButton } from "../ui/Button";
import { Badge, ProblemNotice } from "../ui/Status";
import { Counts } from "./Counts";
import { FileLine } from "./FileLine";
import styles from "./files.module.css";
import type { Listed } from "./listed";
import { Quotable } from "./Quotable";

const tones = {
  created: "ok",
  added: "ok",
  untracked: "ok",
  deleted: "bad",
  renamed: "plain",
  conflicted: "warn",
} as const;
const shownLines = 200;

interface Props {
  status: Status;
  file: Listed;
  open: boolean;
  onToggle(): void;
  /** Must be memoised, and be a new function whenever the diffs may have changed. */
  diffOf(path: string): Promise<Diff>;
  action?: ReactNode;
}

/** A changed file. Its diff is fetched when it opens. */
export function FileCard({ status, file, open, onToggle, diffOf, action }: Props) {
  const { t } = useTranslation();
  const { path, kind, lacks } = file;

  async function openInEditor() {
    const lines = lacks ? [] : parseHunks((await diffOf(path)).hunks);
    const first = lines.find((line) => line.kind === "added" || line.kind === "removed");
    await api.openInEditor(status.project, path, first?.number ?? 1);
  }

  return (
    <section aria-label={path} className={styles.card}>
      <header>
        <FileLine path={path} open={open} onToggle={onToggle}>
          {file.byCommand && <Terminal className="chevron dim" role="img" aria-label={t("changes.byCommand")} />}
          {kind !== "modified" && <Badge tone={tones[kind]}>{t(`changes.kinds.${kind}`)}</Badge>}{" "}
          {lacks && <Badge>{t(`changes.lacks.${lacks}.short`)}</Badge>}{" "}
          {file.uncounted && <Badge>{t("changes.uncounted")}</Badge>} <Counts of={file} />
        </FileLine>
        <IconButton
          icon={ExternalLink}
          label={t("changes.openInEditor")}
          disabled={kind === "deleted"}
          onClick={() => attempt(openInEditor())}
        />
        {action}
      </header>
      {open && (
        <div className={styles.body}>
          {file.from && <p className={styles.words}>{t("changes.renamedFrom", { path: file.from })}</p>}
          {file.byCommand && <p className={styles.words}>{t("changes.byCommand")}</p>}
          {lacks && <p className={styles.words}>{t(`changes.lacks.${lacks}.long`)}</p>}
          {!lacks && <FileDiff path={path} diffOf={diffOf} conversation={status.id} />}
        </div>
      )}
    </section>
  );
}

/** With a `conversation`, lines can be quoted into its composer. */
export function FileDiff({
  path,
  diffOf,
  conversation,
}: {
  path: string;
  diffOf: Props["diffOf"];
  conversation?: string;
}) {
  const { t } = useTranslation();
  const { value: diff, problem } = useLoad(useCallback(() => diffOf(path), [diffOf, path]));
  const hunks = diff?.hunks ?? "";
  const lines = useMemo(() => parseHunks(hunks), [hunks]);
  if (problem) return <ProblemNotice problem={problem} />;
  if (!diff) return <p className={styles.words}>{t("common.loading")}</p>;
  if (!conversation) return <DiffView diff={diff} path={path} />;
  return (
    <Quotable key={hunks} conversation={conversation} path={path} lines={lines}>
      {(picking) => <DiffView diff={diff} path={path} preview={shownLines} picking={picking} />}
    </Quotable>
  );
}

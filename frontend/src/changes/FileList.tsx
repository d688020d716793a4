import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Virtualizer } from "virtua";
import type { Diff, Status } from "../api/generated";
import { Counts } from "./Counts";
import { FileCard } from "./FileCard";
import styles from "./files.module.css";
import type { Listed } from "./listed";
import { totals } from "./review";

/** With more files than this, each waits to be opened, so that the list of them is what shows. */
const mostOpen = 3;
const closedPixels = 42;

interface Props {
  status: Status;
  files: Listed[];
  diffOf(path: string): Promise<Diff>;
  /** What can be done with all of them. */
  action: ReactNode;
  actionOn?(path: string): ReactNode;
}

/** Changed files under their totals. Only the open ones and those near the viewport are in the page. */
export function FileList({ status, files, diffOf, action, actionOn }: Props) {
  const { t } = useTranslation();
  const [opened, setOpened] = useState(() => new Set(files.length <= mostOpen ? files.map((file) => file.path) : []));

  function toggle(path: string) {
    const next = new Set(opened);
    if (!next.delete(path)) next.add(path);
    setOpened(next);
  }

  return (
    <>
      <div className={styles.bar}>
        <span className="dim small">{t("changes.files", { count: files.length })}</span> <Counts of={totals(files)} />
        <span className="grow" />
        {action}
      </div>
      <div className={styles.list}>
        <Virtualizer
          data={files}
          itemSize={closedPixels}
          keepMounted={files.flatMap((file, place) => (opened.has(file.path) ? place : []))}
        >
          {(file) => (
            <div key={file.path} className={styles.spaced}>
              <FileCard
                status={status}
                file={file}
                open={opened.has(file.path)}
                onToggle={() => toggle(file.path)}
                diffOf={diffOf}
                action={actionOn?.(file.path)}
              />
            </div>
          )}
        </Virtualizer>
      </div>
    </>
  );
}

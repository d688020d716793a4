import { use, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Diff } from "../api/generated";
import styles from "./DiffView.module.css";
import { parseHunks } from "./diff";
import { FoldsContext } from "./Fold";
import { Lines, type Picking } from "./Lines";

interface Props {
  diff: Diff;
  path?: string;
  /** How many lines show until the user asks for the rest. */
  preview?: number;
  picking?: Picking;
}

export function DiffView({ diff, path, preview = 24, picking }: Props) {
  const { t } = useTranslation();
  const { onToggle } = use(FoldsContext);
  const lines = useMemo(() => parseHunks(diff.hunks), [diff.hunks]);
  const [whole, setWhole] = useState(false);
  const shown = whole ? lines : lines.slice(0, preview);
  const rest = lines.length - shown.length;
  function showRest() {
    onToggle();
    setWhole(true);
  }
  return (
    <Lines lines={shown} path={path} picking={picking}>
      {rest > 0 && (
        <button type="button" className={styles.more} onClick={showRest}>
          {t("diff.more", { count: rest })}
        </button>
      )}
      {rest === 0 && diff.clipped && <p className={styles.more}>{t("diff.clipped")}</p>}
      {lines.length === 0 && !diff.clipped && <p className={styles.more}>{t("diff.empty")}</p>}
    </Lines>
  );
}

import { GitBranch } from "lucide-react";
import { useTranslation } from "react-i18next";
import ending from "./EndingRow.module.css";
import styles from "./Transcript.module.css";

/** Heads the rows that a rewind left behind. */
export function AbandonedRow({ first, open, onToggle }: { first: boolean; open: boolean; onToggle(): void }) {
  const { t } = useTranslation();
  return (
    <div className={styles.row} data-first={first || undefined}>
      <button type="button" className={`${ending.divider} ${styles.marker}`} aria-expanded={open} onClick={onToggle}>
        <GitBranch />
        <span>
          {t("transcript.abandoned")} · {t(open ? "transcript.hide" : "transcript.show")}
        </span>
      </button>
    </div>
  );
}

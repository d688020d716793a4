import { FoldVertical } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Item, Shrinking } from "../api/generated";
import { percentOf } from "../composer/context";
import { Markdown } from "../markdown/Markdown";
import ending from "./EndingRow.module.css";
import { useFold } from "./Fold";
import styles from "./Transcript.module.css";

/** Marks a compaction, and opens to the summary that the model now has in place of the earlier messages. */
export function SummaryRow({ item, shrank }: { item: Item; shrank: Shrinking }) {
  const { t } = useTranslation();
  const { open, toggle } = useFold(item.index);
  const shares = { before: percentOf(shrank.before, shrank.window), after: percentOf(shrank.after, shrank.window) };
  return (
    <>
      <button type="button" className={`${ending.divider} ${styles.marker}`} aria-expanded={open} onClick={toggle}>
        <FoldVertical />
        <span>
          {t("context.compacted", shares)} · {t(open ? "context.hideSummary" : "context.showSummary")}
        </span>
      </button>
      {open && (
        <div className={styles.summary}>
          <Markdown text={item.text ?? ""} />
        </div>
      )}
    </>
  );
}

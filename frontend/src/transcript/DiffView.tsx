import { use, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Diff } from "../api/generated";
import { Literal } from "../ui/Literal";
import styles from "./DiffView.module.css";
import { parseHunks } from "./diff";
import { FoldsContext } from "./Fold";

const previewLines = 24;
const signs = { added: "+", removed: "-", context: "", gap: "⋯", noNewline: "" };

export function DiffCounts({ diff }: { diff: Diff }) {
  return (
    <>
      {diff.added > 0 && (
        <span className="toned small" data-tone="ok">
          +{diff.added}
        </span>
      )}{" "}
      {diff.removed > 0 && (
        <span className="toned small" data-tone="bad">
          -{diff.removed}
        </span>
      )}
    </>
  );
}

export function DiffView({ diff }: { diff: Diff }) {
  const { t } = useTranslation();
  const { onToggle } = use(FoldsContext);
  const lines = useMemo(() => parseHunks(diff.hunks), [diff.hunks]);
  const [whole, setWhole] = useState(false);
  const shown = whole ? lines : lines.slice(0, previewLines);
  const rest = lines.length - shown.length;
  function showRest() {
    onToggle();
    setWhole(true);
  }
  return (
    <div className={styles.diff}>
      {shown.map(({ kind, number, text }, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a diff never changes
        <div key={place} className={styles.line} data-kind={kind}>
          <code className={styles.number}>{number}</code>
          <code className={styles.sign}>{signs[kind]}</code>
          <Literal text={kind === "noNewline" ? t("diff.noNewline") : text} />
        </div>
      ))}
      {rest > 0 && (
        <button type="button" className={styles.more} onClick={showRest}>
          {t("diff.more", { count: rest })}
        </button>
      )}
      {rest === 0 && diff.clipped && <p className={styles.more}>{t("diff.clipped")}</p>}
      {lines.length === 0 && !diff.clipped && <p className={styles.more}>{t("diff.empty")}</p>}
    </div>
  );
}

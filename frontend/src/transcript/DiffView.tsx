import { memo, use, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Diff } from "../api/generated";
import { useHighlight } from "../markdown/useHighlight";
import { Literal } from "../ui/Literal";
import styles from "./DiffView.module.css";
import { parseHunks } from "./diff";
import { FoldsContext } from "./Fold";

const previewLines = 24;
/** Past these, a line stays plain: colouring it would hold up the window. */
const colouredLines = 300;
const colouredCharacters = 400;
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

/** `path` names the file whose lines these are. Without one they have neither numbers nor colours. */
export function DiffView({ diff, path }: { diff: Diff; path?: string }) {
  const { t } = useTranslation();
  const { onToggle } = use(FoldsContext);
  const lines = useMemo(() => parseHunks(diff.hunks), [diff.hunks]);
  const [whole, setWhole] = useState(false);
  const shown = whole ? lines : lines.slice(0, previewLines);
  const rest = lines.length - shown.length;
  const language =
    path
      ?.split(/[./\\]/)
      .at(-1)
      ?.toLowerCase() ?? "";
  function showRest() {
    onToggle();
    setWhole(true);
  }
  return (
    <div className={styles.diff} data-numbered={path !== undefined}>
      {shown.map(({ kind, number, text }, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a line has no identity but its place
        <div key={place} className={styles.line} data-kind={kind}>
          <code className={styles.number}>{path !== undefined && number}</code>
          <code className={styles.sign}>{signs[kind]}</code>
          {kind === "noNewline" ? (
            <Literal text={t("diff.noNewline")} />
          ) : (
            <Code text={text} language={place < colouredLines && text.length <= colouredCharacters ? language : ""} />
          )}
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

const literally = (text: string) => <Literal text={text} />;

const Code = memo(function Code({ text, language }: { text: string; language: string }) {
  const highlight = useHighlight(language !== "");
  return <code className={styles.code}>{highlight?.(text, language, literally) ?? literally(text)}</code>;
});

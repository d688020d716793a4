import { memo } from "react";
import { useTranslation } from "react-i18next";
import { CopyButton } from "../ui/CopyButton";
import styles from "./CodeBlock.module.css";
import { useHighlight } from "./useHighlight";

/** Longer code stays plain: colouring it would hold up the window. */
const longestHighlighted = 50_000;

/** While code grows it is coloured twenty lines at a time, so that each frame redoes only the last of them. */
const pieces = /(?:[^\n]*\n){1,20}|[^\n]+/g;

export function CodeBlock({ code, language, growing }: { code: string; language: string; growing: boolean }) {
  const { t } = useTranslation();
  const coloured = code.length <= longestHighlighted ? language : "";
  return (
    <div className={styles.block}>
      <div className={styles.bar}>
        <span className="clip">{language}</span>
        <CopyButton text={code} label={t("transcript.copyCode")} />
      </div>
      <pre>
        <code>
          {(growing ? (code.match(pieces) ?? []) : [code]).map((piece, place) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a piece of a text has no identity but its place
            <Coloured key={place} code={piece} language={coloured} />
          ))}
        </code>
      </pre>
    </div>
  );
}

const Coloured = memo(function Coloured({ code, language }: { code: string; language: string }) {
  return <span className={styles.piece}>{useHighlight(language !== "")?.(code, language) ?? code}</span>;
});

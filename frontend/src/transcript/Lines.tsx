import { type KeyboardEvent, memo, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useHighlight } from "../markdown/useHighlight";
import { Literal } from "../ui/Literal";
import styles from "./DiffView.module.css";
import type { DiffLine } from "./diff";

/** Past these, a line stays plain: colouring it would hold up the window. */
const colouredLines = 401;
const colouredCharacters = 400;
const signs = { added: "+", removed: "-", context: "", gap: "⋯", noNewline: "" };

/** The places that stand out: from one up to, but not including, another. */
export interface Picking {
  from: number;
  to: number;
  /** The one line whose number Tab reaches. The arrow keys go on from it. */
  head?: number;
  onPick?(place: number, extend: boolean): void;
}

interface Props {
  lines: DiffLine[];
  /** Names the file whose lines these are. Without one they have neither numbers nor colours. */
  path?: string;
  picking?: Picking;
  children?: ReactNode;
}

export function Lines({ lines, path, picking = { from: 0, to: 0 }, children }: Props) {
  const { t } = useTranslation();
  const { from, to, head, onPick } = picking;
  const language =
    path
      ?.split(/[./\\]/)
      .at(-1)
      ?.toLowerCase() ?? "";

  function step(event: KeyboardEvent<HTMLElement>) {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    const numbers = [
      ...(event.currentTarget.closest("[data-numbered]")?.querySelectorAll<HTMLElement>("[data-place] > button") ?? []),
    ];
    const next = numbers[numbers.indexOf(event.currentTarget) + (event.key === "ArrowUp" ? -1 : 1)];
    next?.focus();
    if (next) onPick?.(Number(next.parentElement?.dataset.place), event.shiftKey);
  }

  return (
    <div className={styles.diff} data-numbered={path !== undefined}>
      {lines.map(({ kind, number, text }, place) => (
        <div
          // biome-ignore lint/suspicious/noArrayIndexKey: a line has no identity but its place
          key={place}
          className={styles.line}
          data-kind={kind}
          data-place={place}
          data-picked={(from <= place && place < to) || undefined}
        >
          {onPick && number !== undefined ? (
            <button
              type="button"
              className={styles.number}
              tabIndex={place === head ? 0 : -1}
              aria-label={t(kind === "removed" ? "diff.removedLine" : "diff.line", { number })}
              aria-pressed={from <= place && place < to}
              title={t("diff.pickHint")}
              onClick={(event) => onPick(place, event.shiftKey)}
              onKeyDown={step}
            >
              <code>{number}</code>
            </button>
          ) : (
            <code className={styles.number}>{path !== undefined && number}</code>
          )}
          <code className={styles.sign}>{signs[kind]}</code>
          {kind === "noNewline" ? (
            <Literal text={t("diff.noNewline")} />
          ) : (
            <Code text={text} language={place < colouredLines && text.length <= colouredCharacters ? language : ""} />
          )}
        </div>
      ))}
      {children}
    </div>
  );
}

const literally = (text: string) => <Literal text={text} />;

const Code = memo(function Code({ text, language }: { text: string; language: string }) {
  const highlight = useHighlight(language !== "");
  return <code className={styles.code}>{highlight?.(text, language, literally) ?? literally(text)}</code>;
});

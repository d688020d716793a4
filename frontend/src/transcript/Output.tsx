import { useTranslation } from "react-i18next";
import type { Problem } from "../api/generated";
import { CopyButton } from "../ui/CopyButton";
import { Literal } from "../ui/Literal";
import { ProblemNotice } from "../ui/Status";
import styles from "./Output.module.css";

interface Props {
  /** Missing while it loads. */
  text?: string;
  problem?: Problem;
  /** The command that printed it, which its row may have had to cut short. */
  command?: string;
  /** It is still growing, so its end is what shows. */
  live?: boolean;
}

export function Output({ text, problem, command, live }: Props) {
  const { t } = useTranslation();
  if (problem) return <ProblemNotice problem={problem} />;
  const absent = text === undefined ? "common.loading" : live ? "tools.noOutputYet" : "tools.noOutput";
  return (
    <div className={styles.output}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className={styles.scroller} data-live={live} tabIndex={0}>
        {command && <Literal className={styles.command} text={command} />}
        <pre>{text?.trimEnd() || <span className="dim">{t(absent)}</span>}</pre>
      </div>
      {text && !live && <CopyButton text={text} label={t("tools.copy")} />}
    </div>
  );
}

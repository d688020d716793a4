import { CircleAlert, Info, LoaderCircle, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Problem } from "../api/generated";
import { wordProblem } from "../i18n/problem";
import styles from "./Status.module.css";

export type Tone = "plain" | "accent" | "ok" | "warn" | "bad";

export function Badge({ tone = "plain", children }: { tone?: Tone; children: ReactNode }) {
  return (
    <span className={styles.badge} data-tone={tone}>
      {children}
    </span>
  );
}

export function Spinner() {
  return <LoaderCircle className={styles.spinner} />;
}

/** Fills the place of something that is on its way. It stays blank through a short wait. */
export function Loading() {
  const { t } = useTranslation();
  return (
    <div role="status" className={styles.loading}>
      <Spinner /> {t("common.loading")}
    </div>
  );
}

const noticeIcons = { plain: Info, warn: TriangleAlert, bad: CircleAlert };

interface NoticeProps {
  tone?: keyof typeof noticeIcons;
  actions?: ReactNode;
}

export function Notice({ tone = "plain", actions, children }: NoticeProps & { children: ReactNode }) {
  const Icon = noticeIcons[tone];
  return (
    <div role={tone === "bad" ? "alert" : "status"} className={styles.notice} data-tone={tone}>
      <Icon className="toned" />
      <div className={styles.words}>{children}</div>
      {actions}
    </div>
  );
}

export function ProblemText({ problem }: { problem: Problem }) {
  return wordProblem(problem, useTranslation().i18n.language);
}

/** Shows the problem, if there is one. */
export function ProblemNotice({ problem, tone = "bad", actions }: NoticeProps & { problem?: Problem }) {
  if (!problem) return null;
  return (
    <Notice tone={tone} actions={actions}>
      <ProblemText problem={problem} />
    </Notice>
  );
}

import { X } from "lucide-react";
import { useTranslation } from "react-i18next";
import { problemOf } from "../api/bridge";
import type { Problem } from "../api/generated";
import { createStore, useStore } from "../api/store";
import { IconButton } from "./Button";
import styles from "./popup.module.css";
import { ProblemNotice } from "./Status";

const latest = createStore<Problem | undefined>(undefined);

export const showProblem = latest.set;

/** For a call whose failure has no place of its own on screen: shows it at the top of the window. */
export function attempt(call: Promise<unknown>): void {
  call.catch((error) => showProblem(problemOf(error)));
}

export function Alerts() {
  const { t } = useTranslation();
  const problem = useStore(latest);
  if (!problem) return null;
  const dismiss = <IconButton icon={X} label={t("common.dismiss")} onClick={() => latest.set(undefined)} />;
  return (
    <div className={styles.alert}>
      <ProblemNotice problem={problem} actions={dismiss} />
    </div>
  );
}

import { X } from "lucide-react";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { problemOf } from "../api/bridge";
import type { Problem } from "../api/generated";
import { createStore, useStore } from "../api/store";
import { IconButton } from "./Button";
import styles from "./popup.module.css";
import { Notice, ProblemNotice } from "./Status";

const latest = createStore<Problem | undefined>(undefined);

const news = createStore<{ text: string } | undefined>(undefined);
const newsMillis = 4000;

export const showProblem = latest.set;

/** Says for a moment that something was done, where nothing else on screen shows it. */
export const announce = (text: string) => news.set({ text });

/** For a call whose failure has no place of its own on screen: shows it at the top of the window. */
export function attempt(call: Promise<unknown>): void {
  call.catch((error) => showProblem(problemOf(error)));
}

export function Alerts() {
  const { t } = useTranslation();
  const problem = useStore(latest);
  const done = useStore(news);
  useEffect(() => {
    if (!done) return;
    const timer = setTimeout(() => news.set(undefined), newsMillis);
    return () => clearTimeout(timer);
  }, [done]);
  if (!problem && !done) return null;
  const dismiss = <IconButton icon={X} label={t("common.dismiss")} onClick={() => latest.set(undefined)} />;
  return (
    <div className={styles.alert}>
      <ProblemNotice problem={problem} actions={dismiss} />
      {done && <Notice>{done.text}</Notice>}
    </div>
  );
}

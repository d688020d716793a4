import { Unplug } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Problem } from "../api/generated";
import { wordProblem } from "../i18n/problem";
import { Empty } from "./layout";
import styles from "./layout.module.css";

/** Fills a place that cannot be drawn for now. Whatever was wanted is being asked for again. */
export function Failure({ problem }: { problem: Problem }) {
  const { t, i18n } = useTranslation();
  return (
    <div role="alert" className={styles.failure}>
      <Empty icon={Unplug} title={t("common.unavailable")} text={wordProblem(problem, i18n.language)} />
    </div>
  );
}

import { CirclePause, Files, RotateCcw, Terminal } from "lucide-react";
import { useTranslation } from "react-i18next";
import { ordered } from "../api/bridge";
import type { Ending, Facts } from "../api/generated";
import { usePart } from "../api/store";
import { Cost } from "../chat/Cost";
import type { Feed } from "../chat/feed";
import { attempt } from "../ui/Alerts";
import { Button } from "../ui/Button";
import { Literal } from "../ui/Literal";
import { ProblemNotice } from "../ui/Status";
import styles from "./EndingRow.module.css";

export function EndingRow({ feed, index, ending }: { feed: Feed; index: number; ending: Ending }) {
  const { t } = useTranslation();
  const last = usePart(feed, (state) => index === state.total - 1 && !state.status?.turn);
  const { status, facts } = ending;
  const listed = Boolean(facts.files?.length || facts.lastRun) || (ending.mode === "agent" && status === "done");
  const cost = <Cost spend={facts.spent} of="turn" />;
  const retry = last && status === "failed" && (
    <Button icon={RotateCcw} onClick={() => attempt(ordered.retry(feed.id))}>
      {t("ending.retry")}
    </Button>
  );
  return (
    <div className={styles.ending}>
      {status === "interrupted" && (
        <p className={styles.divider}>
          <CirclePause /> {t("ending.interrupted")} {!listed && cost}
        </p>
      )}
      <ProblemNotice problem={ending.problem} actions={retry} />
      <div className={styles.facts}>
        {listed && <FactList facts={facts} />}
        {(listed || status !== "interrupted") && cost}
      </div>
    </div>
  );
}

/** Kosmo's own account of a turn, to hold against what the model says it did. */
function FactList({ facts: { files = [], lastRun } }: { facts: Facts }) {
  const { t } = useTranslation();
  return (
    <>
      <span className={styles.fact} title={files.join("\n")}>
        <Files /> {files.length > 0 ? t("ending.files", { count: files.length }) : t("ending.noFiles")}
      </span>{" "}
      <span className={styles.fact} title={lastRun?.command}>
        <Terminal /> {t(lastRun ? "ending.lastRun" : "ending.noRun")}{" "}
        {lastRun && <Literal className="clip" text={lastRun.command} />}{" "}
        {lastRun?.exit !== undefined && <ExitStatus exit={lastRun.exit} />}
        {lastRun && lastRun.exit === undefined && (
          <span>{lastRun.job ? t("tools.background", { job: lastRun.job }) : t("ending.unfinished")}</span>
        )}
      </span>
    </>
  );
}

export function ExitStatus({ exit }: { exit: number }) {
  const { t } = useTranslation();
  return (
    <span className="toned" data-tone={exit === 0 ? "ok" : "bad"}>
      {t("tools.exit", { exit })}
    </span>
  );
}

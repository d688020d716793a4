import { CirclePause, Files, RotateCcw, Terminal } from "lucide-react";
import { use } from "react";
import { useTranslation } from "react-i18next";
import { ordered } from "../api/bridge";
import type { Ending, Facts } from "../api/generated";
import { usePart } from "../api/store";
import { BackButton } from "../changes/buttons";
import { Review } from "../changes/review";
import { Cost } from "../chat/Cost";
import type { Feed } from "../chat/feed";
import { attempt } from "../ui/Alerts";
import { Button } from "../ui/Button";
import { Literal } from "../ui/Literal";
import { ProblemNotice } from "../ui/Status";
import styles from "./EndingRow.module.css";

interface Props {
  feed: Feed;
  index: number;
  ending: Ending;
  /** A rewind has left it behind. */
  aside: boolean;
}

export function EndingRow({ feed, index, ending, aside }: Props) {
  const { t } = useTranslation();
  const last = usePart(feed, (state) => index === state.total - 1 && !state.status?.turn);
  const { all } = use(Review);
  const { status, facts, set } = ending;
  // An MCP server's tool may change files too, and only the record tells of that.
  const acted = Boolean(facts.files?.length || facts.lastRun || all?.sets.some(({ number }) => number === set));
  const listed = acted || (ending.mode === "agent" && status === "done");
  const cost = <Cost spend={facts.spent} of="turn" />;
  const retry = last && !aside && status === "failed" && (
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
        {listed && <FactList facts={facts} set={acted ? set : undefined} />}{" "}
        <div className={styles.actions}>
          {acted && (
            <BackButton request={{ kind: "undo", scope: { set } }} label={t("undo.turn")} text={t("undo.short")} />
          )}
          {(listed || status !== "interrupted") && cost}
        </div>
      </div>
    </div>
  );
}

/** Kosmo's own account of a turn, to hold against what the model says it did. */
function FactList({ facts: { files = [], lastRun }, set }: { facts: Facts; set?: number }) {
  const { t } = useTranslation();
  const { show } = use(Review);
  const edited = (
    <>
      <Files /> {files.length > 0 ? t("ending.files", { count: files.length }) : t("ending.noFiles")}
    </>
  );
  return (
    <>
      {set ? (
        <button
          type="button"
          className={styles.fact}
          title={[t("changes.review"), ...files].join("\n")}
          onClick={() => show(set)}
        >
          {edited}
        </button>
      ) : (
        <span className={styles.fact}>{edited}</span>
      )}{" "}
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

import { Square } from "lucide-react";
import { useCallback, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/bridge";
import type { Job } from "../api/generated";
import { useLoad } from "../api/useLoad";
import { elapsed } from "../i18n/format";
import { Output } from "../transcript/Output";
import { attempt } from "../ui/Alerts";
import { Button } from "../ui/Button";
import { Literal } from "../ui/Literal";
import { Spinner } from "../ui/Status";
import { useNow } from "../ui/useNow";
import styles from "./tray.module.css";

/** The commands that run in the background. */
export function Jobs({ conversation, jobs }: { conversation: string; jobs: Job[] }) {
  const { t } = useTranslation();
  if (jobs.length === 0) return null;
  return (
    <section aria-label={t("jobs.title")} className={styles.tray}>
      {jobs.map((job) => (
        <JobRow key={job.job} conversation={conversation} job={job} />
      ))}
    </section>
  );
}

function JobRow({ conversation, job }: { conversation: string; job: Job }) {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  const now = useNow(1000);
  return (
    <div>
      <div className={styles.row}>
        <Spinner />
        <span className="dim">{t("jobs.name", { job: job.job })}</span>
        <Literal className="grow clip" text={job.command} />
        <span className="dim small">{elapsed(job.started, now)}</span>
        <Button look="quiet" aria-expanded={open} onClick={() => setOpen(!open)}>
          {t("jobs.output")}
        </Button>
        <Button icon={Square} onClick={() => attempt(api.stopJob(conversation, job.job))}>
          {t("jobs.stop")}
        </Button>
      </div>
      {open && <JobOutput conversation={conversation} job={job.job} now={now} />}
    </div>
  );
}

function JobOutput({ conversation, job, now }: { conversation: string; job: number; now: number }) {
  const load = useCallback(() => api.jobOutput(conversation, job), [conversation, job]);
  const { value, problem } = useLoad(load, now);
  return (
    <div className={styles.output}>
      <Output text={value} problem={problem} live />
    </div>
  );
}

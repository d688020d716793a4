import { Circle, CircleCheck, CircleDot, CirclePause, CircleSlash } from "lucide-react";
import { Fragment } from "react";
import { useTranslation } from "react-i18next";
import type { Plan, PlanStep, Status } from "../api/generated";
import { Markdown } from "../markdown/Markdown";
import { citations, isFinished, isOpen } from "./citations";
import { EvidenceRow, Rerun, Seen } from "./EvidenceRow";
import styles from "./PlanPanel.module.css";

const looks = {
  pending: [Circle, "plain"],
  running: [CircleDot, "accent"],
  done: [CircleCheck, "ok"],
  held: [CirclePause, "warn"],
  skipped: [CircleSlash, "plain"],
} as const;

interface Props {
  status: Status;
  plan: Plan;
  step: PlanStep;
  number: number;
}

export function StepCard({ status, plan, step, number }: Props) {
  const { t } = useTranslation();
  const progress = plan.progress[number - 1] ?? "pending";
  const [Icon, tone] = looks[progress];
  const cited = citations(plan, step);
  const live = isOpen(plan) && !isFinished(progress);
  const firstBackground = cited.find(({ role }) => role === "background");
  const title = `${number}. ${step.title}`;
  return (
    <section aria-label={title} className={styles.step} data-progress={progress} data-tone={tone}>
      <header>
        <Icon className="toned" />
        <h3>{title}</h3>
        <span className={progress === "pending" ? "unseen" : "toned small"}>{t(`plan.progress.${progress}`)}</span>
      </header>
      {step.detail && (
        <div className={styles.detail}>
          <Markdown text={step.detail} />
        </div>
      )}
      {cited.map((citation) => (
        <Fragment key={citation.evidence.path ?? citation.evidence.ref}>
          {citation === firstBackground && <p className={styles.background}>{t("plan.roles.background")}</p>}
          <EvidenceRow evidence={citation.evidence} use={citation.role}>
            <Seen conversation={status.id} revision={plan.revision} evidence={citation.evidence} />
          </EvidenceRow>
          {live && <Rerun status={status} evidence={citation.evidence} />}
        </Fragment>
      ))}
    </section>
  );
}

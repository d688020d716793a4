import { Pencil } from "lucide-react";
import { type ReactNode, use, useState } from "react";
import { useTranslation } from "react-i18next";
import { ordered } from "../api/bridge";
import type { Plan, Status } from "../api/generated";
import { Warning } from "../question/details";
import { useDecision } from "../question/useDecision";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/popups";
import { ProblemNotice } from "../ui/Status";
import { finishedSteps, isOpen, notFresh } from "./citations";
import { editOf, setEdit } from "./edits";
import { HoldChoices } from "./HoldCard";
import styles from "./PlanPanel.module.css";
import { ShowPlan } from "./usePanel";

interface Props {
  status: Status;
  /** The revision on screen. */
  plan: Plan;
  latest: Plan;
  /** Beside the chat, it repeats the choices of an open hold. A sheet has that card right below it. */
  beside: boolean;
  onDone(): void;
}

/** The foot of the panel. Its key must change whenever the panel opens or shows another revision. */
export function PlanActions({ status, plan, latest, beside, onDone }: Props) {
  const { t } = useTranslation();
  const show = use(ShowPlan);
  const [dropping, setDropping] = useState(false);
  const { revision, hold } = plan;
  const busy = Boolean(status.turn || status.compacting);

  if (revision !== latest.revision) {
    return (
      <footer className={styles.foot}>
        <div className={styles.buttons}>
          <span className="grow dim small">{t("plan.past")}</span>
          <Button onClick={() => show()}>{t("plan.showLatest")}</Button>
        </div>
      </footer>
    );
  }
  if (!isOpen(plan)) return null;

  const others = (
    <>
      <Button
        look="quiet"
        icon={Pencil}
        aria-label={t("plan.editor.title")}
        disabled={busy}
        title={busy ? t("plan.busy") : undefined}
        onClick={() => setEdit(status.id, editOf(plan))}
      >
        {t("plan.edit")}
      </Button>
      <Button look="quiet" aria-label={t("plan.drop.action")} onClick={() => setDropping(true)}>
        {t("plan.drop.short")}
      </Button>
    </>
  );
  return (
    <footer className={styles.foot}>
      {beside && hold && hold.id === status.question?.id && (
        <HoldChoices key={hold.id} status={status} hold={hold} keyed={false} onAnswered={onDone} />
      )}
      {plan.phase === "proposed" ? (
        <Approval key={busy ? "busy" : "idle"} conversation={status.id} plan={plan} busy={busy} onDone={onDone}>
          {others}
        </Approval>
      ) : (
        <div className={styles.buttons}>
          <span className="grow dim small">{t("plan.done", { done: finishedSteps(plan), of: plan.steps.length })}</span>
          {others}
        </div>
      )}
      {dropping && (
        <Confirm
          title={t("plan.drop.title")}
          text={t("plan.drop.text")}
          action={t("plan.drop.action")}
          onConfirm={() => ordered.dropPlan(status.id, revision).then(onDone)}
          onClose={() => setDropping(false)}
        />
      )}
    </footer>
  );
}

interface ApprovalProps {
  conversation: string;
  plan: Plan;
  busy: boolean;
  onDone(): void;
  children: ReactNode;
}

function Approval({ conversation, plan, busy, onDone, children }: ApprovalProps) {
  const { t } = useTranslation();
  const { enabled, problem, decide } = useDecision();
  const { revision } = plan;
  const count = notFresh(plan).length;
  const words = t("plan.approveRevision", { revision });
  return (
    <>
      {count > 0 && (
        <div role="status">
          <Warning text={t("plan.notFresh", { count })} />
        </div>
      )}
      <ProblemNotice problem={problem} />
      <div className={styles.buttons}>
        <Button
          look="primary"
          aria-label={t("plan.approve")}
          aria-description={words}
          title={t(busy ? "plan.busy" : "plan.approveHint")}
          disabled={busy || !enabled}
          onClick={() => decide(() => ordered.approve(conversation, revision)) && onDone()}
        >
          {words}
        </Button>
        <span className="grow" />
        {children}
      </div>
    </>
  );
}

import { Check, ChevronDown, GitCompareArrows, History, Maximize2, X } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Plan, Status } from "../api/generated";
import { usePart } from "../api/store";
import { PanelTabs } from "../chat/PanelTabs";
import { Markdown } from "../markdown/Markdown";
import { DiffView } from "../transcript/DiffView";
import { Button, IconButton } from "../ui/Button";
import { ActionMenu, usePopup } from "../ui/popups";
import { ProblemNotice } from "../ui/Status";
import { edits } from "./edits";
import { PanelHold } from "./HoldCard";
import { PhaseBadge } from "./PhaseBadge";
import { PlanActions } from "./PlanActions";
import { PlanEditor } from "./PlanEditor";
import styles from "./PlanPanel.module.css";
import { StepCard } from "./StepCard";
import type { Panel } from "./usePanel";
import { useRevision } from "./useRevision";

interface Props {
  status: Status;
  latest: Plan;
  panel: Panel;
  /** Called when the control that had the focus goes away. */
  onDone(): void;
  onExpand?(): void;
}

/** Any revision of the plan with its evidence, and all that the user can decide about the latest. */
export function PlanPanel({ status, latest, panel, onDone, onExpand }: Props) {
  const { t } = useTranslation();
  const revision = panel.chosen ?? latest.revision;
  const { plan, diff, problem } = useRevision(status.id, revision, latest);
  const edit = usePart(edits, (all) => all[status.id]);
  const [comparing, setComparing] = useState(false);
  const hold = plan?.hold?.id !== status.question?.id && plan?.hold;
  const tabbed = !edit && (status.recordings > 0 || panel.switched);

  function close() {
    panel.close();
    onDone();
  }

  return (
    <section aria-label={t("plan.title")} className={styles.panel} data-shown={panel.shown}>
      <header className={styles.top}>
        {tabbed ? <PanelTabs panel={panel} /> : <h2>{t(edit ? "plan.editor.title" : "plan.title")}</h2>}
        <span className={styles.phase}>{plan && !edit && !tabbed && <PhaseBadge plan={plan} />}</span>
        {!edit && <RevisionPicker revision={revision} of={latest.revision} onChoose={panel.show} />}
        {!edit && revision > 1 && (
          <IconButton
            icon={GitCompareArrows}
            label={t("plan.compare", { revision: revision - 1 })}
            aria-expanded={comparing}
            onClick={() => setComparing(!comparing)}
          />
        )}
        {onExpand && <IconButton icon={Maximize2} label={t("plan.expand")} onClick={onExpand} />}
        <IconButton icon={X} label={t("plan.close")} onClick={close} />
      </header>
      {edit && <PlanEditor conversation={status.id} latest={latest} edit={edit} onDone={onDone} />}
      {!edit && (
        // A new key scrolls back to the top, where a hold and the comparison appear.
        <div key={`${revision} ${comparing} ${Boolean(hold)}`} className={styles.content}>
          <ProblemNotice problem={problem} />
          {hold && <PanelHold key={panel.openings} status={status} hold={hold} onAnswered={onDone} />}
          {comparing && diff && (
            <div className={styles.comparison}>
              <h3>{t("plan.compare", { revision: revision - 1 })}</h3>
              <DiffView diff={diff} />
            </div>
          )}
          {plan && tabbed && (
            <div className={styles.phase}>
              <PhaseBadge plan={plan} />
            </div>
          )}
          {plan && <Revision status={status} plan={plan} />}
        </div>
      )}
      {!edit && plan && (
        <PlanActions
          key={panel.openings}
          status={status}
          plan={plan}
          latest={latest}
          beside={panel.shown === "beside"}
          onDone={onDone}
        />
      )}
    </section>
  );
}

function Revision({ status, plan }: { status: Status; plan: Plan }) {
  const { t } = useTranslation();
  return (
    <>
      <div className={styles.heading}>
        <h3>{plan.title}</h3>
        {plan.summary && <Markdown text={plan.summary} />}
        {plan.acceptsWhitespace && <p className="small">{t("plan.acceptsWhitespace")}</p>}
      </div>
      {plan.steps.map((step, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a revision never changes
        <StepCard key={place} status={status} plan={plan} step={step} number={place + 1} />
      ))}
    </>
  );
}

function RevisionPicker({ revision, of, onChoose }: { revision: number; of: number; onChoose(n: number): void }) {
  const { t } = useTranslation();
  const { trigger, popup } = usePopup("menu");
  const actions = Array.from({ length: of }, (_, place) => of - place).map((number) => ({
    label: t("plan.revision", { revision: number }),
    icon: number === revision ? Check : History,
    run: () => onChoose(number),
  }));
  if (of === 1) return <span className={styles.only}>{t("plan.revision", { revision })}</span>;
  return (
    <>
      <Button look="quiet" {...trigger}>
        {t("plan.revisionOf", { revision, of })}
        <ChevronDown className="chevron" />
      </Button>
      {popup && <ActionMenu {...popup} label={t("plan.revisions")} actions={actions} />}
    </>
  );
}

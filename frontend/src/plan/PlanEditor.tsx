import { ArrowDown, ArrowUp, Plus, Trash2 } from "lucide-react";
import { useId } from "react";
import { useTranslation } from "react-i18next";
import { ordered } from "../api/bridge";
import type { Plan } from "../api/generated";
import { useAction } from "../api/useAction";
import { Button, IconButton } from "../ui/Button";
import { Input, TextArea } from "../ui/fields";
import { Literal } from "../ui/Literal";
import { Notice, ProblemNotice } from "../ui/Status";
import { subjectOf } from "./citations";
import { draftOf, type Edit, editOf, linesOf, moved, type StepEdit, setEdit, withNewStep } from "./edits";
import styles from "./PlanEditor.module.css";
import panel from "./PlanPanel.module.css";

interface Props {
  conversation: string;
  latest: Plan;
  edit: Edit;
  onDone(): void;
}

/** The user's own edit of the plan, which becomes its next revision. */
export function PlanEditor({ conversation, latest, edit, onDone }: Props) {
  const { t } = useTranslation();
  const saving = useAction();
  const change = (part: Partial<Edit>) => setEdit(conversation, { ...edit, ...part });
  const untouched = JSON.stringify(draftOf(edit)) === JSON.stringify(draftOf(editOf(latest)));

  function leave() {
    setEdit(conversation, undefined);
    onDone();
  }
  const save = () => saving.run(() => ordered.editPlan(conversation, latest.revision, draftOf(edit)).then(leave));

  return (
    <>
      <div className={panel.content}>
        <Input
          autoFocus
          className={styles.title}
          aria-label={t("plan.editor.planTitle")}
          placeholder={t("plan.editor.planTitle")}
          value={edit.title}
          onChange={(event) => change({ title: event.target.value })}
        />
        <Field label={t("plan.editor.summary")} value={edit.summary} onChange={(summary) => change({ summary })} />
        {edit.steps.map((step) => (
          <Step key={step.key} plan={latest} steps={edit.steps} step={step} onChange={(steps) => change({ steps })} />
        ))}
        <div>
          <Button icon={Plus} onClick={() => change({ steps: withNewStep(edit.steps) })}>
            {t("plan.editor.add")}
          </Button>
        </div>
      </div>
      <footer className={panel.foot}>
        {edit.base !== latest.revision && !saving.busy && (
          <Notice tone="warn">{t("plan.editor.overtaken", { revision: latest.revision })}</Notice>
        )}
        <ProblemNotice problem={saving.problem} />
        {latest.phase === "approved" && <p className="dim small">{t("plan.editor.voids")}</p>}
        <div className={panel.buttons}>
          <Button look="primary" disabled={untouched || saving.busy} onClick={save}>
            {t("plan.editor.save", { revision: latest.revision + 1 })}
          </Button>
          <Button onClick={leave}>{t("common.cancel")}</Button>
        </div>
      </footer>
    </>
  );
}

interface StepProps {
  plan: Plan;
  steps: StepEdit[];
  step: StepEdit;
  onChange(steps: StepEdit[]): void;
}

function Step({ plan, steps, step, onChange }: StepProps) {
  const { t } = useTranslation();
  const place = steps.indexOf(step);
  const change = (part: Partial<StepEdit>) => onChange(steps.with(place, { ...step, ...part }));
  const move = (by: number) => onChange(moved(steps, step, by));
  const name = t("plan.editor.step", { step: place + 1 });
  const cited = linesOf(`${step.evidence}\n${step.background}`);
  const labels = plan.evidence.filter((one) => cited.includes(one.ref) && subjectOf(one) !== one.ref);
  return (
    <section aria-label={name} className={styles.step}>
      <header>
        <h3 className="grow">{name}</h3>
        <IconButton icon={ArrowUp} label={t("plan.editor.up")} disabled={place === 0} onClick={() => move(-1)} />
        <IconButton
          icon={ArrowDown}
          label={t("plan.editor.down")}
          disabled={place === steps.length - 1}
          onClick={() => move(1)}
        />
        <IconButton icon={Trash2} label={t("plan.editor.remove")} onClick={() => onChange(steps.toSpliced(place, 1))} />
      </header>
      <Input
        autoFocus={step.title === ""}
        className={styles.title}
        aria-label={t("plan.editor.stepTitle")}
        placeholder={t("plan.editor.stepTitle")}
        value={step.title}
        onChange={(event) => change({ title: event.target.value })}
      />
      <Field label={t("plan.editor.detail")} value={step.detail} onChange={(detail) => change({ detail })} />
      {(["files", "evidence", "background"] as const).map((list) => (
        <Field
          key={list}
          label={t(`plan.editor.${list}`)}
          example={t(list === "files" ? "plan.editor.paths" : "plan.editor.refs")}
          value={step[list]}
          onChange={(text) => change({ [list]: text })}
        />
      ))}
      {labels.map((evidence) => (
        <p key={evidence.ref} className="dim small clip">
          {evidence.ref}: <Literal className="clip" text={subjectOf(evidence)} />
        </p>
      ))}
    </section>
  );
}

interface FieldProps {
  label: string;
  /** Given for a list of paths. */
  example?: string;
  value: string;
  onChange(value: string): void;
}

function Field({ label, example, value, onChange }: FieldProps) {
  const id = useId();
  return (
    <div className={styles.field}>
      <label htmlFor={id}>{label}</label>
      <TextArea
        id={id}
        className={example ? `${styles.box} ${styles.paths}` : styles.box}
        placeholder={example}
        spellCheck={!example}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
    </div>
  );
}

import { ChevronRight, ListChecks } from "lucide-react";
import { use } from "react";
import { useTranslation } from "react-i18next";
import type { Plan } from "../api/generated";
import { Badge } from "../ui/Status";
import { finishedSteps, notFresh } from "./citations";
import { PhaseBadge } from "./PhaseBadge";
import styles from "./rows.module.css";
import { ShowPlan } from "./usePanel";

/** An open plan in one line, for when its panel is out of sight. */
export function PlanBar({ plan }: { plan: Plan }) {
  const { t } = useTranslation();
  const show = use(ShowPlan);
  const done = finishedSteps(plan);
  const warning = plan.hold ? "plan.onHold" : notFresh(plan).length > 0 && "plan.groundMoved";
  return (
    <button type="button" className={styles.bar} aria-label={t("plan.show")} onClick={() => show()}>
      <ListChecks className="toned" data-tone="accent" />
      <span className="grow clip">{plan.title}</span>
      {plan.phase === "approved" && (
        <span className="dim small">{t("plan.done", { done, of: plan.steps.length })}</span>
      )}
      {warning && <Badge tone="warn">{t(warning)}</Badge>}
      {!warning && plan.phase === "proposed" && <PhaseBadge plan={plan} />}
      <ChevronRight className="chevron dim" />
    </button>
  );
}

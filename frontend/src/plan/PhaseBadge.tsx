import { useTranslation } from "react-i18next";
import type { Plan } from "../api/generated";
import { Badge } from "../ui/Status";
import { clock } from "./words";

const tones = { proposed: "accent", approved: "ok", finished: "ok", dropped: "plain", superseded: "plain" } as const;

export function PhaseBadge({ plan: { phase, approvedAt } }: { plan: Plan }) {
  const { t } = useTranslation();
  return <Badge tone={tones[phase]}>{t(`plan.phases.${phase}`, { time: approvedAt && clock(approvedAt) })}</Badge>;
}

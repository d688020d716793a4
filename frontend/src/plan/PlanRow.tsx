import { CircleCheck, CircleOff, ListChecks, ShieldCheck, SkipForward, Undo2 } from "lucide-react";
import { use } from "react";
import { useTranslation } from "react-i18next";
import type { PlanEntry } from "../api/generated";
import { usePart } from "../api/store";
import type { Feed } from "../chat/feed";
import { distinct } from "./citations";
import { PhaseBadge } from "./PhaseBadge";
import styles from "./rows.module.css";
import { ShowPlan } from "./usePanel";
import { useRevision } from "./useRevision";
import { clock } from "./words";

const icons = { approved: CircleCheck, dropped: CircleOff, accepted: ShieldCheck, skipped: SkipForward, revise: Undo2 };

/** A moment in a plan's life: a card for a revision, and a line for each of the user's decisions. */
export function PlanRow({ feed, entry }: { feed: Feed; entry: PlanEntry }) {
  const { t } = useTranslation();
  const { what, revision, step } = entry;
  if (what === "proposed" || what === "edited") return <RevisionCard feed={feed} entry={entry} />;
  const Icon = icons[what];
  return (
    <p className={styles.moment}>
      <Icon /> {t(`plan.moments.${what}`, { revision, step })} · {clock(entry.at)}
    </p>
  );
}

function RevisionCard({ feed, entry }: { feed: Feed; entry: PlanEntry }) {
  const { t } = useTranslation();
  const show = use(ShowPlan);
  const latest = usePart(feed, (state) => state.status?.plan);
  const { revision } = entry;
  const { plan } = useRevision(feed.id, revision, latest);
  const name = t("plan.card", { revision });
  const facts = [
    entry.what === "edited" && t("plan.byUser"),
    t("plan.steps", { count: entry.steps }),
    plan && t("plan.pieces", { count: distinct(plan.evidence).length }),
  ];
  return (
    <button type="button" className={styles.card} aria-label={name} title={entry.title} onClick={() => show(revision)}>
      <ListChecks className="toned" data-tone="accent" />
      <span className="grow clip dim">
        <strong>{name}</strong> · {facts.filter(Boolean).join(" · ")}
      </span>
      {plan && <PhaseBadge plan={plan} />}
    </button>
  );
}

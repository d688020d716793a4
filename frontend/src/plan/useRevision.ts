import { useCallback } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/bridge";
import type { Plan } from "../api/generated";
import { useLoad } from "../api/useLoad";

/** A revision and how it differs from the one before. The latest is live; an earlier one is as it last stood. */
export function useRevision(conversation: string, revision: number, latest: Plan | undefined) {
  const { t } = useTranslation();
  const load = useCallback(() => {
    const headings = {
      files: t("plan.headings.files"),
      evidence: t("plan.headings.evidence"),
      background: t("plan.headings.background"),
    };
    return api.revision(conversation, revision, headings);
  }, [conversation, revision, t]);
  const { value, problem } = useLoad(load, latest?.revision);
  const past = value?.plan.revision === revision ? value : undefined;
  return { plan: revision === latest?.revision ? latest : past?.plan, diff: past?.diff, problem };
}

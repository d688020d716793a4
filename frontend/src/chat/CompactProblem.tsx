import { useTranslation } from "react-i18next";
import { usePart } from "../api/store";
import { Notice, ProblemText } from "../ui/Status";
import type { Feed } from "./feed";

/** Why the last compaction failed, unless the turn that it ended already says so. */
export function CompactProblem({ feed }: { feed: Feed }) {
  const { t } = useTranslation();
  const problem = usePart(feed, (state) => state.status?.compactProblem);
  const told = usePart(feed, ({ items, total }) => items.get(total - 1)?.ending?.problem?.code);
  if (!problem || problem.code === told) return null;
  return (
    <Notice tone="warn">
      {t("context.failed")} <ProblemText problem={problem} />
    </Notice>
  );
}

import { useTranslation } from "react-i18next";
import type { Retrying } from "../api/generated";
import { Notice, ProblemText } from "../ui/Status";
import { useNow } from "../ui/useNow";

export function RetryNotice({ retry }: { retry: Retrying }) {
  const { t } = useTranslation();
  const seconds = Math.ceil((Date.parse(retry.at) - useNow(250)) / 1000);
  return (
    <Notice tone="warn">
      {retry.problem && <ProblemText problem={retry.problem} />}
      <div className="dim small" aria-live="off">
        {t(seconds > 0 ? "retry.soon" : "retry.now", { seconds, attempt: retry.attempt, of: retry.of })}
      </div>
    </Notice>
  );
}

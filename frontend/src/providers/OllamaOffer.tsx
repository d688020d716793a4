import { useTranslation } from "react-i18next";
import { api } from "../api/bridge";
import type { Overview } from "../api/generated";
import { useAction } from "../api/useAction";
import { gigabytes } from "../i18n/format";
import { allModels } from "../models/roster";
import { attempt } from "../ui/Alerts";
import { Button } from "../ui/Button";
import { Link } from "../ui/Link";
import { Entry, Group } from "../ui/layout";
import { ProblemNotice, Spinner } from "../ui/Status";
import styles from "./providers.module.css";

/** The next step towards a model on this computer: get Ollama, start it, pull a model. Nothing once there is one. */
export function OllamaOffer({ overview }: { overview: Overview }) {
  const { t } = useTranslation();
  const action = useAction();
  const { installed, running, suggested, bytes, pull } = overview.ollama;
  const local = allModels({
    ...overview,
    providers: overview.providers.filter((provider) => provider.api === "ollama"),
  });
  if (!pull && local.some((model) => model.tools)) return null;

  const offer = (label: string, call: () => Promise<unknown>) => (
    <>
      {action.busy && <Spinner />}
      <Button disabled={action.busy} onClick={() => action.run(call)}>
        {label}
      </Button>
    </>
  );

  function step() {
    if (pull) {
      return {
        title: t("ollama.pulling", { model: pull.model }),
        detail:
          pull.total > 0
            ? t("ollama.progress", { done: gigabytes(pull.done), total: gigabytes(pull.total) })
            : t("common.loading"),
        controls: <Button onClick={() => attempt(api.cancelPull())}>{t("common.cancel")}</Button>,
      };
    }
    if (running) {
      return {
        title: suggested,
        detail: t("ollama.suits", { size: gigabytes(bytes) }),
        controls: offer(t("ollama.pull"), api.pullModel),
      };
    }
    if (installed)
      return { title: "Ollama", detail: t("ollama.stopped"), controls: offer(t("ollama.start"), api.startOllama) };
    return {
      title: "Ollama",
      detail: (
        <>
          {t("ollama.missing")} <Link to="https://ollama.com/download">{t("ollama.get")}</Link>
        </>
      ),
      controls: offer(t("ollama.lookAgain"), api.refreshModels),
    };
  }

  return (
    <Group title={t("ollama.title")}>
      <Entry {...step()}>
        {pull && (
          <progress
            className={styles.progress}
            aria-label={t("ollama.pulling", { model: pull.model })}
            value={pull.done}
            max={pull.total || 1}
          />
        )}
        <ProblemNotice problem={action.problem} />
      </Entry>
    </Group>
  );
}

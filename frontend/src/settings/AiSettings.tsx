import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/bridge";
import type { Overview } from "../api/generated";
import { DefaultModel } from "../models/DefaultModel";
import { ConfigProblem } from "../providers/ConfigProblem";
import { ConnectForm } from "../providers/ConnectForm";
import { OllamaOffer } from "../providers/OllamaOffer";
import { ProviderEntry } from "../providers/ProviderEntry";
import { attempt } from "../ui/Alerts";
import { Button } from "../ui/Button";
import { Entry, Group } from "../ui/layout";
import { ModelLevels } from "./ModelLevels";

export function AiSettings({ overview }: { overview: Overview }) {
  const { t } = useTranslation();
  const [adding, setAdding] = useState(false);
  const close = () => setAdding(false);
  return (
    <>
      <ConfigProblem problem={overview.problem} />
      <Group title={t("settings.defaultModel")}>
        <DefaultModel id={overview.default} onChange={(id) => attempt(api.setDefaultModel(id))} />
      </Group>
      <ModelLevels overview={overview} />
      <Group title={t("providers.title")}>
        {overview.providers.map((provider) => (
          <ProviderEntry key={provider.id} provider={provider} />
        ))}
        <Entry
          title={t("providers.other")}
          detail={t("providers.otherText")}
          controls={!adding && <Button onClick={() => setAdding(true)}>{t("providers.addServer")}</Button>}
        >
          {adding && <ConnectForm onDone={close} onCancel={close} />}
        </Entry>
      </Group>
      <OllamaOffer overview={overview} />
      <p className="dim small">{t("settings.config", { path: overview.config })}</p>
    </>
  );
}

import { Orbit, Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/bridge";
import type { Overview, Provider } from "../api/generated";
import { useAction } from "../api/useAction";
import { DefaultModel } from "../models/DefaultModel";
import { useModel } from "../models/roster";
import { ConfigProblem } from "../providers/ConfigProblem";
import { ConnectForm } from "../providers/ConnectForm";
import { OllamaOffer } from "../providers/OllamaOffer";
import { ProviderEntry } from "../providers/ProviderEntry";
import { Button } from "../ui/Button";
import { Entry, Group } from "../ui/layout";
import { Segmented } from "../ui/Segmented";
import { ProblemNotice, Spinner } from "../ui/Status";
import styles from "./Welcome.module.css";

/** The first start: what Kosmo found and what it would cost, before any paid request. */
export function Welcome({ overview }: { overview: Overview }) {
  const { t } = useTranslation();
  const [picked, setPicked] = useState("");
  const [adding, setAdding] = useState(false);
  const starting = useAction();
  const model = useModel(picked);
  const found = overview.providers.filter(({ state }) => state === "connected" || state === "failing");

  return (
    <main className={styles.welcome}>
      <div className={styles.column}>
        <header>
          <Orbit className={styles.emblem} />
          <h1>{t("welcome.title")}</h1>
          <p className="dim">{t(model ? "welcome.ready" : "welcome.needsModel")}</p>
        </header>
        <ConfigProblem problem={overview.problem} />
        {(found.length > 0 || overview.searching) && (
          <Group title={t("welcome.found")}>
            {found.map((provider) => (
              <ProviderEntry key={provider.id} provider={provider} />
            ))}
            {overview.searching && <Entry detail={t("models.searching")} controls={<Spinner />} />}
          </Group>
        )}
        {model && (
          <>
            <Group title={t("welcome.model")}>
              <DefaultModel id={model.id} onChange={setPicked} />
            </Group>
            <ProblemNotice problem={starting.problem} />
            <div className={styles.buttons}>
              <Button look="quiet" icon={Plus} aria-expanded={adding} onClick={() => setAdding(!adding)}>
                {t("welcome.another")}
              </Button>
              <Button
                look="primary"
                disabled={starting.busy}
                onClick={() => starting.run(() => api.setDefaultModel(model.id))}
              >
                {t("welcome.start")}
              </Button>
            </div>
          </>
        )}
        {(adding || !model) && <Connect providers={overview.providers} onDone={() => setAdding(false)} />}
        {(adding || !model || overview.ollama.pull) && <OllamaOffer overview={overview} />}
      </div>
    </main>
  );
}

function Connect({ providers, onDone }: { providers: Provider[]; onDone(): void }) {
  const { t } = useTranslation();
  const readyMade = providers.filter((provider) => provider.keyPage);
  const [choice, setChoice] = useState(readyMade[0]?.id ?? "");
  const options = [
    ...readyMade.map(({ id, label }) => ({ value: id, label })),
    { value: "", label: t("welcome.server") },
  ];
  return (
    <Group title={t("welcome.connect")}>
      <Entry>
        <div className={styles.choices}>
          <Segmented label={t("welcome.connect")} value={choice} options={options} onChange={setChoice} />
        </div>
        <ConnectForm key={choice} provider={readyMade.find(({ id }) => id === choice)} onDone={onDone} />
      </Entry>
    </Group>
  );
}

import { RefreshCw, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/bridge";
import type { Provider } from "../api/generated";
import { useAction } from "../api/useAction";
import { Button, IconButton } from "../ui/Button";
import { Entry } from "../ui/layout";
import { Confirm } from "../ui/popups";
import { Badge, Notice, ProblemNotice } from "../ui/Status";
import { ConnectForm } from "./ConnectForm";

const tones = { absent: "plain", checking: "plain", connected: "ok", failing: "bad" } as const;

/** One provider: where its key is, whether it works, and the ways to change that. */
export function ProviderEntry({ provider }: { provider: Provider }) {
  const { t } = useTranslation();
  const [step, setStep] = useState<"key" | "remove">();
  const testing = useAction();
  const { id, label, key, keyEnv, state, models } = provider;
  const keyless = provider.needsKey && key === "none";
  const shownState = testing.busy ? "checking" : state;
  const close = () => setStep(undefined);

  function source() {
    if (key !== "none" || keyless) return t(`providers.keys.${key}`, { variable: keyEnv });
    return provider.local && state === "connected" && !provider.removable ? t("providers.found") : provider.baseUrl;
  }

  const controls = (
    <>
      {!step && (keyless || (state === "failing" && key !== "environment")) && (
        <Button onClick={() => setStep("key")}>{t(key === "none" ? "providers.addKey" : "providers.changeKey")}</Button>
      )}
      {!keyless && <Badge tone={tones[shownState]}>{t(`providers.states.${shownState}`)}</Badge>}
      {!keyless && (
        <IconButton
          icon={RefreshCw}
          label={t("providers.test", { provider: label })}
          onClick={() => testing.run(() => api.testProvider(id))}
        />
      )}
      {provider.removable && (
        <IconButton
          icon={Trash2}
          label={t("providers.remove", { provider: label })}
          onClick={() => setStep("remove")}
        />
      )}
    </>
  );

  return (
    <Entry
      title={label}
      detail={models.length > 0 ? `${source()} · ${t("providers.models", { count: models.length })}` : source()}
      controls={controls}
    >
      {key === "memory" && (
        <Notice tone="warn">
          {t(keyEnv ? "providers.noKeyring" : "providers.noKeyringUnnamed", { variable: keyEnv })}
        </Notice>
      )}
      {!testing.busy && (
        <ProblemNotice problem={provider.problem ?? (state === "connected" ? undefined : testing.problem)} />
      )}
      {step === "key" && <ConnectForm provider={provider} onDone={close} onCancel={close} />}
      {step === "remove" && (
        <Confirm
          title={t("providers.removeTitle", { provider: label })}
          text={t("providers.removeText")}
          action={t("common.remove")}
          onConfirm={() => api.disconnect(id)}
          onClose={close}
        />
      )}
    </Entry>
  );
}

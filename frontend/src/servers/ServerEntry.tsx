import { RefreshCw, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, ordered } from "../api/bridge";
import type { McpServerStatus, McpState } from "../api/generated";
import { useAction } from "../api/useAction";
import { IconButton } from "../ui/Button";
import { Literal } from "../ui/Literal";
import { Entry } from "../ui/layout";
import { Confirm } from "../ui/popups";
import { Badge, Notice, ProblemNotice, type Tone } from "../ui/Status";
import { Switch } from "../ui/Switch";
import { Consent } from "./Consent";
import { Particulars } from "./Particulars";
import styles from "./Servers.module.css";

const tones: Record<McpState, Tone> = {
  off: "plain",
  needsConsent: "warn",
  needsProject: "plain",
  starting: "accent",
  ready: "ok",
  failed: "bad",
};

/** One server: how it is doing, what it offers, and the ways to change that. */
export function ServerEntry({ project, server }: { project: string; server: McpServerStatus }) {
  const { t } = useTranslation();
  const [step, setStep] = useState<"remove" | "consent">();
  const change = useAction();
  const { name, state, enabled, source, unsaved } = server;
  // Switching on a project's server is consent, which is given only with its whole definition in view.
  const barred = source === "project" && !enabled;
  const asking = barred && (state === "needsConsent" || step === "consent");
  const close = () => setStep(undefined);

  function enable(on: boolean) {
    void change.run(() => ordered.enableServer(project, name, on).then(close));
  }

  const controls = (
    <>
      <Badge tone={tones[state]}>{t(`mcp.states.${state}`)}</Badge>
      {enabled && state !== "needsProject" && (
        <IconButton
          icon={RefreshCw}
          label={t("mcp.restart", { name })}
          onClick={() => change.run(() => ordered.restartServer(project, name))}
        />
      )}
      {source === "config" && (
        <IconButton icon={Trash2} label={t("mcp.remove", { name })} onClick={() => setStep("remove")} />
      )}
      {!asking && (
        <Switch label={t("mcp.use", { name })} on={enabled} onChange={barred ? () => setStep("consent") : enable} />
      )}
    </>
  );
  const target = <Literal className={`${styles.target} clip`} text={server.command ?? server.url ?? ""} />;

  return (
    <Entry title={name} detail={!asking && target} controls={controls}>
      <ProblemNotice problem={change.problem} />
      <ProblemNotice problem={server.problem} tone={state === "failed" ? "bad" : "warn"} />
      {unsaved.length > 0 && <Notice tone="warn">{t("mcp.unsaved", { variables: unsaved.join(", ") })}</Notice>}
      {state === "needsProject" && <p className="dim small">{t("mcp.needsProject")}</p>}
      {asking ? <Consent server={server} onAnswer={enable} /> : <Particulars server={server} />}
      {step === "remove" && (
        <Confirm
          title={t("mcp.removeTitle", { name })}
          text={t("mcp.removeText")}
          action={t("common.remove")}
          onConfirm={() => api.removeServer(name)}
          onClose={close}
        />
      )}
    </Entry>
  );
}

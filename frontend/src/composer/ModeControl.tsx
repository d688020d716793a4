import { useTranslation } from "react-i18next";
import { ordered } from "../api/bridge";
import type { Mode, Status } from "../api/generated";
import { useModel } from "../models/roster";
import { attempt } from "../ui/Alerts";
import { Button } from "../ui/Button";
import { chords, useKey } from "../ui/keys";
import { Segmented } from "../ui/Segmented";
import { Badge, Notice } from "../ui/Status";

const modes = ["chat", "agent", "plan"] as const;

export function ModeControl({ status }: { status: Status }) {
  const { t } = useTranslation();
  const chatOnly = useModel(status.model)?.tools === false;
  const usable: Mode[] = modes.filter((mode) => mode === "chat" || !chatOnly);
  const choose = (mode: Mode) => attempt(ordered.setMode(status.id, mode));
  useKey(chords.switchMode, () => choose(usable[usable.indexOf(status.mode) + 1] ?? "chat"));

  const options = modes.map((mode) => {
    const disabled = !usable.includes(mode);
    return {
      value: mode,
      label: t(`mode.${mode}`),
      hint: t(disabled ? "mode.needsTools" : `mode.hints.${mode}`),
      disabled,
    };
  });
  return (
    <>
      <Segmented label={t("mode.label")} value={status.mode} options={options} onChange={choose} />
      {chatOnly && (
        <span title={t("mode.needsTools")}>
          <Badge>{t("models.chatOnly")}</Badge>
        </span>
      )}
    </>
  );
}

/** Offers Chat when the mode needs tools that the model lacks. */
export function ChatOnlyNotice({ status }: { status: Status }) {
  const { t } = useTranslation();
  const model = useModel(status.model);
  if (!model || model.tools || status.mode === "chat") return null;
  const offer = <Button onClick={() => attempt(ordered.setMode(status.id, "chat"))}>{t("mode.useChat")}</Button>;
  return (
    <Notice tone="warn" actions={offer}>
      {t("mode.chatOnly", { model: model.label })} {t("mode.needsTools")}
    </Notice>
  );
}

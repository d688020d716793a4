import { ArrowUp, Square } from "lucide-react";
import { type KeyboardEvent, memo, type RefObject } from "react";
import { useTranslation } from "react-i18next";
import { ordered } from "../api/bridge";
import type { Status } from "../api/generated";
import { useStore } from "../api/store";
import { useAction } from "../api/useAction";
import { useProjectName } from "../chat/project";
import { ModelPicker } from "../models/ModelPicker";
import { ReasoningControl } from "../models/ReasoningControl";
import { useModel } from "../models/roster";
import { attempt } from "../ui/Alerts";
import { IconButton } from "../ui/Button";
import { TextArea } from "../ui/fields";
import { chords, isChord, isSubmit } from "../ui/keys";
import { ProblemNotice } from "../ui/Status";
import styles from "./Composer.module.css";
import { ContextGauge } from "./ContextGauge";
import type { Draft } from "./draft";
import { ChatOnlyNotice, ModeControl } from "./ModeControl";

interface Props {
  ref?: RefObject<HTMLTextAreaElement | null>;
  draft: Draft;
  /** Missing while the conversation loads; typing can start before that. */
  status?: Status;
  onSent(): void;
}

export function Composer({ ref, draft, status, onSent }: Props) {
  const { t } = useTranslation();
  const text = useStore(draft);
  const sending = useAction();
  const project = useProjectName(status?.project);
  const busy = Boolean(status?.turn || status?.compacting);
  const blank = text.trim() === "";

  function send(method: "send" | "sendToTurn") {
    if (blank || !status) return;
    void sending.run(() => draft.submit((message) => ordered[method](status.id, message, [])));
    ref?.current?.focus();
    onSent();
  }

  function stop() {
    if (status) attempt(ordered.stop(status.id));
    ref?.current?.focus();
  }

  function onKeyDown({ nativeEvent: event }: KeyboardEvent) {
    if (!isSubmit(event)) return;
    event.preventDefault();
    if (!event.repeat) send(status?.turn && isChord(event, chords.sendToTurn) ? "sendToTurn" : "send");
  }

  function placeholder() {
    if (!status) return "";
    if (busy) return t("composer.busy");
    if (status.mode === "plan" && status.plan?.phase === "proposed") return t("composer.feedback");
    return project ? t(`composer.placeholders.${status.mode}`, { project }) : t("composer.anything");
  }

  return (
    <>
      {status && <ChatOnlyNotice status={status} />}
      <ProblemNotice problem={sending.problem} />
      <div className={styles.composer}>
        <TextArea
          ref={ref}
          autoFocus
          className={styles.text}
          aria-label={t("composer.message")}
          placeholder={placeholder()}
          value={text}
          onChange={(event) => draft.edit(event.target.value)}
          onKeyDown={onKeyDown}
          onBlur={draft.flush}
        />
        <div className={styles.bar}>
          {status && <Controls status={status} />}
          {!(busy && blank) && (
            <IconButton solid icon={ArrowUp} label={t("composer.send")} disabled={blank} onClick={() => send("send")} />
          )}
          {busy && (
            <IconButton
              solid
              icon={Square}
              label={t("composer.stop")}
              aria-keyshortcuts="Escape"
              // The second half of a double click on Send lands here.
              onClick={(event) => event.detail < 2 && stop()}
            />
          )}
        </div>
      </div>
    </>
  );
}

const Controls = memo(function Controls({ status }: { status: Status }) {
  const model = useModel(status.model);
  return (
    <>
      <ModeControl status={status} />
      <ModelPicker value={status.model} onChange={(id) => attempt(ordered.setModel(status.id, id))} />
      {model && <ReasoningControl model={model} />}
      <span className="grow" />
      <ContextGauge status={status} />
    </>
  );
});

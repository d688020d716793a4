import { ArrowUp, Square } from "lucide-react";
import { type ClipboardEvent, type KeyboardEvent, memo, type RefObject } from "react";
import { useTranslation } from "react-i18next";
import { ordered } from "../api/bridge";
import type { Attachment, Status } from "../api/generated";
import { useStore } from "../api/store";
import { useAction } from "../api/useAction";
import { useProjectName } from "../chat/project";
import { ModelPicker } from "../models/ModelPicker";
import { ReasoningControl } from "../models/ReasoningControl";
import { useModel } from "../models/roster";
import { attempt } from "../ui/Alerts";
import { Button, IconButton } from "../ui/Button";
import { TextArea } from "../ui/fields";
import { chords, isChord, isSubmit } from "../ui/keys";
import { Notice, ProblemNotice } from "../ui/Status";
import { AttachButton, DropZone, Refusals } from "./Attach";
import { Attachments } from "./Attachments";
import styles from "./Composer.module.css";
import { ContextGauge } from "./ContextGauge";
import { type Command, commandIn } from "./commands";
import { isImage } from "./content";
import { type Draft, quote } from "./draft";
import { dropped, type Incoming, pasted } from "./incoming";
import { ChatOnlyNotice, ModeControl } from "./ModeControl";
import { Suggestions } from "./Suggestions";
import { useIntake } from "./useIntake";
import { useSuggestions } from "./useSuggestions";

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
  const attachments = useStore(draft.attachments);
  const intake = useIntake(draft);
  const model = useModel(status?.model ?? "");
  const unseen = status && model && !model.images ? attachments.filter(isImage) : [];
  const blank = text.trim() === "" && attachments.length === 0;
  const sendable = !blank && !intake.busy && unseen.length === 0;
  const suggesting = useSuggestions({ project: status?.project, text, onCommand: run, onEnter: () => send("send") });
  const focus = () => ref?.current?.focus();

  function run(command: Command) {
    void sending.run(() => command.run(draft.id));
  }

  function send(method: "send" | "sendToTurn") {
    const typed = commandIn(text);
    if (typed) {
      draft.edit(typed.rest);
      run(typed.command);
    } else if (sendable && status) {
      void sending.run(() => draft.submit((...message) => ordered[method](status.id, ...message)));
      intake.dismiss();
      onSent();
    }
    focus();
  }

  function attach(files: Incoming[] | Promise<Incoming[]>) {
    intake.take(files);
    focus();
  }

  function detach(...gone: Attachment[]) {
    gone.forEach(draft.detach);
    focus();
  }

  function onPaste(event: ClipboardEvent) {
    const files = pasted(event.clipboardData);
    if (!files) return;
    event.preventDefault();
    attach(files);
  }

  function onDrop(data: DataTransfer) {
    const files = dropped(data);
    if (files) attach(files);
    else quote(draft.id, data.getData("text/uri-list").trim());
  }

  function stop() {
    if (status) attempt(ordered.stop(status.id));
    focus();
  }

  function onKeyDown({ nativeEvent: event }: KeyboardEvent) {
    if (suggesting.takeKey(event) || !isSubmit(event)) return;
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
      <div className={styles.notices}>
        {status && <ChatOnlyNotice status={status} />}
        <ProblemNotice problem={sending.problem} />
        <Refusals problems={intake.problems} onDismiss={intake.dismiss} />
        {unseen.length > 0 && (
          <Notice
            tone="warn"
            actions={
              <Button onClick={() => detach(...unseen)}>
                {t("attachments.removeImages", { count: unseen.length })}
              </Button>
            }
          >
            {t("attachments.blind", { model: model?.label })}
          </Notice>
        )}
      </div>
      <DropZone onDrop={onDrop} />
      <div className={styles.composer}>
        {suggesting.open && <Suggestions {...suggesting} />}
        <div className={styles.attached}>
          <Attachments id={draft.id} attachments={attachments} adding={intake.busy} onRemove={detach} />
        </div>
        <TextArea
          ref={ref}
          autoFocus
          className={styles.text}
          aria-label={t("composer.message")}
          placeholder={placeholder()}
          value={text}
          {...suggesting.field}
          onChange={(event) => {
            draft.edit(event.target.value);
            suggesting.follow(event);
          }}
          onPaste={onPaste}
          onKeyDown={onKeyDown}
          onBlur={() => {
            draft.flush();
            suggesting.close();
          }}
        />
        <div className={styles.bar}>
          <AttachButton onFiles={attach} />
          {status ? <Controls status={status} /> : <span className="grow" />}
          {!(busy && blank) && (
            <IconButton
              solid
              icon={ArrowUp}
              label={t("composer.send")}
              disabled={!sendable}
              onClick={() => send("send")}
            />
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

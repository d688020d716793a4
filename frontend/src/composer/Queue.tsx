import { CirclePause, Clock, CornerDownRight, Pencil, Play, X } from "lucide-react";
import { type KeyboardEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { ordered } from "../api/bridge";
import type { Queued, Status } from "../api/generated";
import { attempt } from "../ui/Alerts";
import { Button, IconButton } from "../ui/Button";
import { TextArea } from "../ui/fields";
import { isEscape, isSubmit } from "../ui/keys";
import { Attachments } from "./Attachments";
import styles from "./tray.module.css";

interface Props {
  status: Status;
  /** Called when the control that had the focus goes away. */
  onDone(): void;
}

/** The messages that wait for their turn. */
export function Queue({ status, onDone }: Props) {
  const { t } = useTranslation();
  // Kept here, so that the words being typed outlive a message whose turn comes meanwhile.
  const [editing, setEditing] = useState<Queued>();
  const { id, queue } = status;
  const departed = editing !== undefined && !queue.some((message) => message.id === editing.id);
  const messages = departed ? [editing, ...queue] : queue;
  if (messages.length === 0) return null;

  function act(call: Promise<unknown>) {
    attempt(call);
    onDone();
  }

  function closeEditor() {
    setEditing(undefined);
    onDone();
  }

  function save(message: Queued) {
    const call = departed
      ? ordered.send(id, message.text, message.attachments ?? [])
      : ordered.editQueued(id, message.id, message.text);
    attempt(call.then(closeEditor));
  }

  return (
    <section aria-label={t("queue.title")} className={styles.tray}>
      {status.paused && queue.length > 0 && (
        <div className={styles.row}>
          <CirclePause className="toned" data-tone="warn" />
          <span className="grow dim">{t("queue.paused", { count: queue.length })}</span>
          <Button icon={Play} onClick={() => act(ordered.resume(id))}>
            {t("queue.resume")}
          </Button>
        </div>
      )}
      {messages.map((message) =>
        message.id === editing?.id ? (
          <Editor
            key={message.id}
            message={editing}
            departed={departed}
            onChange={setEditing}
            onSave={save}
            onCancel={closeEditor}
          />
        ) : (
          <div key={message.id} className={styles.row}>
            {message.steering ? <CornerDownRight className="toned" data-tone="accent" /> : <Clock className="dim" />}
            <div className={`${styles.message} grow`}>
              {message.text && (
                <span className="clip" title={message.text}>
                  {message.text}
                </span>
              )}
              <Attachments id={id} attachments={message.attachments} />
            </div>
            {message.steering && <span className="dim small">{t("queue.steering")}</span>}
            {!message.steering && status.turn && (
              <Button icon={CornerDownRight} onClick={() => act(ordered.steer(id, message.id))}>
                {t("queue.steer")}
              </Button>
            )}
            <IconButton icon={Pencil} label={t("queue.edit")} onClick={() => setEditing(message)} />
            <IconButton icon={X} label={t("queue.remove")} onClick={() => act(ordered.removeQueued(id, message.id))} />
          </div>
        ),
      )}
    </section>
  );
}

interface EditorProps {
  message: Queued;
  departed: boolean;
  onChange(message: Queued): void;
  onSave(message: Queued): void;
  onCancel(): void;
}

function Editor({ message, departed, onChange, onSave, onCancel }: EditorProps) {
  const { t } = useTranslation();
  const blank = message.text.trim() === "";
  function onKeyDown({ nativeEvent: event }: KeyboardEvent) {
    if (isEscape(event)) onCancel();
    else if (!isSubmit(event)) return;
    else if (!blank && !event.repeat) onSave(message);
    event.preventDefault();
  }
  return (
    <div className={styles.row}>
      <div className="grow">
        <TextArea
          autoFocus
          className={styles.editor}
          aria-label={t("queue.message")}
          value={message.text}
          onFocus={({ target }) => target.setSelectionRange(target.value.length, target.value.length)}
          onChange={(event) => onChange({ ...message, text: event.target.value })}
          onKeyDown={onKeyDown}
        />
        {departed && <p className="dim small">{t("queue.departed")}</p>}
      </div>
      <Button look="primary" disabled={blank} onClick={() => onSave(message)}>
        {t(departed ? "queue.sendAnew" : "common.save")}
      </Button>
      <Button onClick={onCancel}>{t("common.cancel")}</Button>
    </div>
  );
}

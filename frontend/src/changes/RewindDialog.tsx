import { type KeyboardEvent, use, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { ordered } from "../api/bridge";
import type { Item } from "../api/generated";
import { createStore, usePart } from "../api/store";
import { Attachments } from "../composer/Attachments";
import { Button } from "../ui/Button";
import { TextArea } from "../ui/fields";
import { isSubmit } from "../ui/keys";
import { Segmented } from "../ui/Segmented";
import { Modal } from "./Modal";
import { Preview, Refusal } from "./Preview";
import styles from "./Preview.module.css";
import { Review } from "./review";
import { isEmpty, noFiles } from "./selection";
import { usePreview } from "./usePreview";

/** What has been typed and not sent, by conversation and row. It outlives the dialog, so that Esc loses nothing. */
const typed = createStore<Record<string, string | undefined>>({});

interface Props {
  id: string;
  item: Item;
  onSent(): void;
  onClose(): void;
}

/** Edits one of the user's messages, and goes on from there. */
export function RewindDialog({ id, item, onSent, onClose }: Props) {
  const { t } = useTranslation();
  const { busy } = use(Review);
  const input = useRef<HTMLTextAreaElement>(null);
  const key = `${id} ${item.index}`;
  const text = usePart(typed, (all) => all[key]) ?? item.text ?? "";
  const [attachments, setAttachments] = useState(item.attachments ?? []);
  const [files, setFiles] = useState<"back" | "keep">("back");
  const previewing = usePreview(id, { fromItem: item.index });
  const { preview, problem, count, current, applying, refusal, apply } = previewing;
  const back = files === "back";
  const hasFiles = preview ? !isEmpty(preview) : problem !== undefined;
  const ready = !busy && !applying && (current || !back) && (text.trim() !== "" || attachments.length > 0);
  const setText = (next?: string) => typed.set({ ...typed.get(), [key]: next });

  function send() {
    apply(async (selection) => {
      await ordered.rewind(id, item.index, back ? selection : noFiles, text, attachments);
      onSent();
      setText();
    });
  }

  function cancel() {
    onClose();
    setText();
  }

  function onKeyDown({ nativeEvent: event }: KeyboardEvent) {
    if (!isSubmit(event)) return;
    event.preventDefault();
    if (ready && !event.repeat) send();
  }

  const outcome = back && count > 0 ? t("undo.count", { count }) : t("rewind.filesStay");
  return (
    <Modal
      title={t("rewind.title")}
      text={t("rewind.text")}
      focus={input}
      notice={<Refusal problem={refusal} />}
      onClose={onClose}
      buttons={
        <>
          <span role="status" className="grow dim small">
            {busy ? t("plan.busy") : hasFiles && outcome}
          </span>
          <Button onClick={cancel}>{t("common.cancel")}</Button>
          <Button look="primary" disabled={!ready} onClick={send}>
            {t("rewind.send")}
          </Button>
        </>
      }
    >
      <TextArea
        ref={input}
        dir="auto"
        className={styles.message}
        aria-label={t("rewind.message")}
        value={text}
        onFocus={({ target }) => target.setSelectionRange(target.value.length, target.value.length)}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={onKeyDown}
      />
      <Attachments
        id={id}
        attachments={attachments}
        onRemove={(gone) => setAttachments(attachments.filter((one) => one !== gone))}
      />
      {hasFiles && (
        <div>
          <Segmented<typeof files>
            label={t("rewind.files")}
            value={files}
            options={[
              { value: "back", label: t("rewind.back") },
              { value: "keep", label: t("rewind.keep") },
            ]}
            onChange={setFiles}
          />
        </div>
      )}
      {hasFiles && back && <Preview previewing={previewing} />}
    </Modal>
  );
}

import { FileText, ImageOff, X } from "lucide-react";
import { useCallback, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/bridge";
import type { Attachment } from "../api/generated";
import { useLoad } from "../api/useLoad";
import { IconButton } from "../ui/Button";
import { deferred } from "../ui/deferred";
import { Spinner } from "../ui/Status";
import styles from "./Attachments.module.css";
import { dataURL, isImage, size } from "./content";

const Preview = deferred(async () => (await import("./Preview")).Preview);

interface Props {
  /** The conversation that holds them. */
  id: string;
  attachments?: Attachment[];
  /** Without it, they cannot be removed. */
  onRemove?(attachment: Attachment): void;
  /** Whether more are on their way. */
  adding?: boolean;
}

/** A message's attachments, each of which opens larger. */
export function Attachments({ id, attachments = [], onRemove, adding }: Props) {
  const { t } = useTranslation();
  const [opened, setOpened] = useState<Attachment>();
  if (attachments.length === 0 && !adding) return null;
  return (
    <>
      <ul aria-label={t("attachments.title")} className={styles.list}>
        {attachments.map((attachment) => (
          <li key={attachment.id} className={styles.chip}>
            <button
              type="button"
              className={styles.open}
              title={attachment.name}
              aria-label={t("attachments.open", { name: attachment.name })}
              onClick={() => setOpened(attachment)}
            >
              <span className={styles.picture}>
                {isImage(attachment) ? <Thumbnail id={id} attachment={attachment} /> : <FileText />}
              </span>
              <span className={styles.words}>
                <span className="clip">{attachment.name}</span>
                <span className="dim">{size(attachment.bytes)}</span>
              </span>
            </button>
            {onRemove && (
              <IconButton
                icon={X}
                label={t("attachments.remove", { name: attachment.name })}
                onClick={() => onRemove(attachment)}
              />
            )}
          </li>
        ))}
        {adding && (
          <li className={`${styles.chip} ${styles.open} dim`}>
            <span className={styles.picture}>
              <Spinner />
            </span>
            {t("attachments.adding")}
          </li>
        )}
      </ul>
      {opened && <Preview id={id} attachment={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

function Thumbnail({ id, attachment }: { id: string; attachment: Attachment }) {
  const { value, problem } = useLoad(useCallback(() => api.readAttachment(id, attachment.id), [id, attachment.id]));
  if (problem) return <ImageOff />;
  return value && <img alt="" draggable={false} src={dataURL(attachment, value)} />;
}

import { Dialog } from "@base-ui/react/dialog";
import { X } from "lucide-react";
import { useCallback } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/bridge";
import type { Attachment } from "../api/generated";
import { useLoad } from "../api/useLoad";
import { IconButton } from "../ui/Button";
import popupStyles from "../ui/popup.module.css";
import { Loading, ProblemNotice } from "../ui/Status";
import styles from "./Attachments.module.css";
import { beginning, dataURL, isImage, size } from "./content";

/** As much of a text as a page lays out without a pause. */
const shownBytes = 60_000;

/** One attachment, as large as the window allows. */
export function Preview({ id, attachment, onClose }: { id: string; attachment: Attachment; onClose(): void }) {
  const { t } = useTranslation();
  const { value, problem } = useLoad(useCallback(() => api.readAttachment(id, attachment.id), [id, attachment.id]));
  const image = isImage(attachment);
  const clipped = !image && attachment.bytes > shownBytes;
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Backdrop className={popupStyles.backdrop} />
        <Dialog.Popup data-popup className={styles.preview}>
          <header>
            <Dialog.Title className="clip">{attachment.name}</Dialog.Title>
            <span className="dim small">
              {clipped
                ? t("attachments.beginning", { shown: size(shownBytes), size: size(attachment.bytes) })
                : size(attachment.bytes)}
            </span>
            <IconButton icon={X} label={t("attachments.close")} onClick={onClose} />
          </header>
          <ProblemNotice problem={problem} />
          {!value && !problem && <Loading />}
          {value && image && <img alt={attachment.name} draggable={false} src={dataURL(attachment, value)} />}
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          {value && !image && <pre tabIndex={0}>{beginning(value, shownBytes)}</pre>}
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

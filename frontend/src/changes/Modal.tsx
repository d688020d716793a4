import { Dialog } from "@base-ui/react/dialog";
import { X } from "lucide-react";
import type { ReactNode, RefObject } from "react";
import { useTranslation } from "react-i18next";
import { IconButton } from "../ui/Button";
import popup from "../ui/popup.module.css";
import styles from "./Modal.module.css";

interface Props {
  title: ReactNode;
  text?: string;
  /** Wide, and closed by a click outside it. It is for looking, with nothing to lose. */
  viewer?: boolean;
  focus?: RefObject<HTMLElement | null>;
  /** Stays in sight above the buttons. */
  notice?: ReactNode;
  buttons: ReactNode;
  onClose(): void;
  children: ReactNode;
}

/** A dialog whose middle scrolls. */
export function Modal({ title, text, viewer, focus, notice, buttons, onClose, children }: Props) {
  const { t } = useTranslation();
  return (
    <Dialog.Root open disablePointerDismissal={!viewer} onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Backdrop className={popup.backdrop} />
        <Dialog.Popup data-popup data-viewer={viewer} className={styles.modal} initialFocus={focus}>
          <header>
            <div className="grow">
              <Dialog.Title>{title}</Dialog.Title>
              {text && <Dialog.Description className="dim">{text}</Dialog.Description>}
            </div>
            <IconButton icon={X} label={t("changes.closeDialog")} onClick={onClose} />
          </header>
          <div className={styles.middle}>{children}</div>
          <footer>
            {notice}
            <div className={styles.buttons}>{buttons}</div>
          </footer>
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

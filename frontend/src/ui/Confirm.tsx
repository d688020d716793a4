import { AlertDialog } from "@base-ui/react/alert-dialog";
import { useTranslation } from "react-i18next";
import { attempt } from "./Alerts";
import { Button } from "./Button";
import styles from "./popup.module.css";

interface Props {
  title: string;
  text: string;
  action: string;
  onConfirm(): Promise<unknown>;
  onClose(): void;
}

/** Asks before something that cannot be taken back. The focus starts on Cancel. */
export function Confirm({ title, text, action, onConfirm, onClose }: Props) {
  const { t } = useTranslation();
  function confirm() {
    onClose();
    attempt(onConfirm());
  }
  return (
    <AlertDialog.Root open onOpenChange={onClose}>
      <AlertDialog.Portal>
        <AlertDialog.Backdrop className={styles.backdrop} />
        <AlertDialog.Popup data-popup className={styles.dialog}>
          <AlertDialog.Title>{title}</AlertDialog.Title>
          <AlertDialog.Description className="dim">{text}</AlertDialog.Description>
          <footer>
            <Button onClick={onClose}>{t("common.cancel")}</Button>
            <Button look="danger" onClick={confirm}>
              {action}
            </Button>
          </footer>
        </AlertDialog.Popup>
      </AlertDialog.Portal>
    </AlertDialog.Root>
  );
}

import { Paperclip, X } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { useTranslation } from "react-i18next";
import type { Problem } from "../api/generated";
import { IconButton } from "../ui/Button";
import { Notice, ProblemText } from "../ui/Status";
import styles from "./Composer.module.css";
import { fromFiles, type Incoming, mayHoldFiles } from "./incoming";

export function AttachButton({ onFiles }: { onFiles(files: Incoming[]): void }) {
  const { t } = useTranslation();
  // Held, so that it is not collected while its dialog is open.
  const chooser = useRef<HTMLInputElement>(null);
  function choose() {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
    input.onchange = () => onFiles(fromFiles(input.files ?? []));
    chooser.current = input;
    input.click();
  }
  return <IconButton icon={Paperclip} label={t("attachments.add")} onClick={choose} />;
}

const silenceMillis = 150;

/** Takes files that are dropped anywhere on the window, and says so while they are over it. */
export function DropZone({ onDrop }: { onDrop(data: DataTransfer): void }) {
  const { t } = useTranslation();
  const [over, setOver] = useState(false);
  const leaving = useRef<ReturnType<typeof setTimeout>>(undefined);
  const onDrag = useEffectEvent((event: DragEvent) => {
    const { type, dataTransfer } = event;
    if (!mayHoldFiles(dataTransfer)) return;
    event.preventDefault();
    clearTimeout(leaving.current);
    // Leaving the window looks like leaving any element, but for the silence that follows.
    if (type === "dragleave") leaving.current = setTimeout(() => setOver(false), silenceMillis);
    else setOver(type !== "drop");
    if (type === "drop") onDrop(dataTransfer);
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["dragenter", "dragover", "dragleave", "drop"] as const) {
      window.addEventListener(type, onDrag, { signal: listening.signal });
    }
    // WebKitGTK does not report the end of every drag.
    window.addEventListener("pointermove", () => setOver(false), { signal: listening.signal });
    return () => listening.abort();
  }, []);
  if (!over) return null;
  return createPortal(
    <div className={styles.drop}>
      <Paperclip />
      {t("attachments.drop")}
    </div>,
    document.body,
  );
}

/** Why files were not attached. */
export function Refusals({ problems, onDismiss }: { problems: Problem[]; onDismiss(): void }) {
  const { t } = useTranslation();
  if (problems.length === 0) return null;
  return (
    <Notice tone="bad" actions={<IconButton icon={X} label={t("common.dismiss")} onClick={onDismiss} />}>
      {problems.map((problem, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the list only grows
        <p key={index}>
          <ProblemText problem={problem} />
        </p>
      ))}
    </Notice>
  );
}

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

/** Takes files that are dropped anywhere on the window, and says so while they are over it. */
export function DropZone({ onDrop }: { onDrop(data: DataTransfer): void }) {
  const { t } = useTranslation();
  const [over, setOver] = useState<EventTarget | null>(null);
  const onDrag = useEffectEvent(({ type, target, dataTransfer }: DragEvent) => {
    // A drag enters the next element before it leaves the last.
    if (type === "dragleave") return setOver((last) => (last === target ? null : last));
    if (!mayHoldFiles(dataTransfer)) return;
    setOver(type === "drop" ? null : target);
    if (type === "drop") onDrop(dataTransfer);
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["dragenter", "dragleave", "drop"] as const) {
      window.addEventListener(type, onDrag, { signal: listening.signal });
    }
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

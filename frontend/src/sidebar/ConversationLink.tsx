import { Ellipsis, Pencil, Trash2 } from "lucide-react";
import { useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { ordered } from "../api/bridge";
import type { Summary } from "../api/generated";
import { age } from "../i18n/format";
import { attempt } from "../ui/Alerts";
import { Button, IconButton } from "../ui/Button";
import { Input } from "../ui/fields";
import { isEscape, isSubmit } from "../ui/keys";
import { ActionMenu, Confirm, usePopup } from "../ui/popups";
import { showConversation } from "../window/navigation";
import { AttentionMark, attentionOf } from "./Attention";
import { exportActions } from "./export";
import { titleOf } from "./listing";
import styles from "./Sidebar.module.css";

export function ConversationLink({ summary, current, now }: { summary: Summary; current: boolean; now: number }) {
  const { t } = useTranslation();
  const { trigger, popup } = usePopup("menu");
  const [step, setStep] = useState<"rename" | "delete">();
  const link = useRef<HTMLButtonElement>(null);
  const { id } = summary;
  const attention = attentionOf(summary);
  const name = titleOf(summary);
  const menuLabel = t("sidebar.actions", { name });
  const actions = [
    { label: t("sidebar.rename"), icon: Pencil, run: () => setStep("rename") },
    ...exportActions(summary),
    { label: t("sidebar.delete"), icon: Trash2, danger: true, run: () => setStep("delete") },
  ];

  function rename(title: string) {
    setStep(undefined);
    if (title && title !== summary.title) attempt(ordered.rename(id, title));
  }

  return (
    <li className={styles.conversation}>
      <Button
        ref={link}
        look="row"
        title={attention ? `${name}\n${t(`attention.${attention}`)}` : name}
        aria-current={current ? "page" : undefined}
        aria-description={attention && t(`attention.${attention}`)}
        data-unread={summary.unread}
        onClick={() => showConversation(id)}
        onDoubleClick={() => setStep("rename")}
      >
        <span className="grow clip">{name}</span>
        <span className={styles.mark} aria-hidden="true">
          {attention ? <AttentionMark attention={attention} /> : age(summary.updated, now)}
        </span>
      </Button>
      <IconButton icon={Ellipsis} label={menuLabel} {...trigger} />
      {popup && <ActionMenu {...popup} label={menuLabel} actions={actions} />}
      {step === "rename" && (
        <Input
          autoFocus
          aria-label={t("sidebar.name")}
          defaultValue={summary.title}
          onFocus={(event) => event.target.select()}
          onBlur={(event) => rename(event.target.value.trim())}
          onKeyDown={(event) => {
            if (isEscape(event.nativeEvent)) event.currentTarget.value = "";
            else if (!isSubmit(event.nativeEvent)) return;
            event.preventDefault();
            link.current?.focus();
          }}
        />
      )}
      {step === "delete" && (
        <Confirm
          title={t("sidebar.deleteTitle", { name })}
          text={t("sidebar.deleteText")}
          action={t("sidebar.delete")}
          onConfirm={() => ordered.delete(id)}
          onClose={() => setStep(undefined)}
        />
      )}
    </li>
  );
}

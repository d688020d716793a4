import { CornerDownRight, Pencil } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Item } from "../api/generated";
import { BackButton } from "../changes/buttons";
import { Attachments } from "../composer/Attachments";
import styles from "./Transcript.module.css";

/** One of the user's messages. Unless it has been set `aside`, the conversation can go back to it. */
export function UserRow({ conversation, item, aside }: { conversation: string; item: Item; aside: boolean }) {
  const { t } = useTranslation();
  return (
    <div className={styles.user}>
      {!aside && <BackButton icon={Pencil} request={{ kind: "rewind", item }} label={t("rewind.edit")} />}
      <div className={styles.message}>
        <Attachments id={conversation} attachments={item.attachments} />
        {item.text && (
          <p className={styles.bubble} dir="auto">
            {item.text}
          </p>
        )}
        {item.steered && (
          <span className={styles.steered}>
            <CornerDownRight /> {t("transcript.steered")}
          </span>
        )}
      </div>
    </div>
  );
}

import { useTranslation } from "react-i18next";
import { chordLabel, chords } from "../ui/keys";
import { Entry, Group } from "../ui/layout";
import styles from "./Settings.module.css";

export function Shortcuts() {
  const { t } = useTranslation();
  const groups = {
    window: {
      [t("sidebar.newConversation")]: chordLabel(chords.newConversation),
      [t("sidebar.openProject")]: chordLabel(chords.openProject),
      [t("settings.title")]: chordLabel(chords.settings),
    },
    conversation: {
      [t("composer.send")]: "Enter",
      [t("shortcuts.newLine")]: "Shift Enter",
      [t("queue.steer")]: chordLabel(chords.sendToTurn),
      [t("composer.stop")]: "Esc",
      [t("shortcuts.switchMode")]: chordLabel(chords.switchMode),
      [t("shortcuts.focusComposer")]: chordLabel(chords.focusComposer),
    },
    questions: {
      [t("question.choices.once")]: chordLabel(chords.once),
      [t("question.choices.always")]: chordLabel(chords.always),
      [t("question.familyHint")]: chordLabel(chords.family),
      [t("question.choices.deny")]: chordLabel(chords.deny),
    },
  };
  return (["window", "conversation", "questions"] as const).map((group) => (
    <Group key={group} title={t(`shortcuts.${group}`)}>
      {Object.entries(groups[group]).map(([action, keys]) => (
        <Entry key={action} title={action} controls={<kbd className={styles.key}>{keys}</kbd>} />
      ))}
    </Group>
  ));
}
